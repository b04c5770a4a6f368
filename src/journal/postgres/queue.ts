// pg-boss hands out the rows, in the sheet's order. It may hand one out twice or lose it: the claim decides who writes, and
// whoever finds a row that is free and not handed out offers it again. So a job that has been fetched is done with, and has no lease here.
import { PgBoss } from "pg-boss";
import type { Database } from "./database.ts";
import { type JobTables, keyOf } from "./rows.ts";

const ROWS_A_STATEMENT = 5000;
const MANY_ROWS = 1000;
const JOBS_A_DELETION = 100;

export class RowQueue {
  #hasOffered = false;
  readonly #fetched: string[] = [];

  private constructor(
    private readonly database: Database,
    private readonly boss: PgBoss,
    private readonly name: string,
    private readonly places: ReadonlyMap<string, number>,
  ) {}

  /** Machines with the same rows share a queue. One with another sheet would only be handed rows that it cannot run. */
  static async open({ database, id }: JobTables, identities: readonly string[]): Promise<RowQueue> {
    const name = `job-${id}-${keyOf(identities.join("\n"))}`;
    const boss = new PgBoss({
      db: database,
      schema: "showonce_queue",
      createSchema: false,
      supervise: false,
      schedule: false,
      registerInstance: false,
    });
    // Its background work meets the same outages as ours, which tells of them.
    boss.on("error", () => {});
    const queue = new RowQueue(database, boss, name, new Map(identities.map((identity, place) => [identity, place])));
    try {
      await database.patiently(async () => {
        await boss.start();
        await boss.createQueue(name);
      });
      return queue;
    } catch (thrown) {
      await queue.close(false);
      throw thrown;
    }
  }

  async offer(identities: readonly string[]): Promise<void> {
    const { database, boss, name } = this;
    const isRepeat = this.#hasOffered;
    this.#hasOffered = true;
    for (let from = 0; from < identities.length; from += ROWS_A_STATEMENT) {
      const jobs = identities
        .slice(from, from + ROWS_A_STATEMENT)
        .map((identity) => ({ id: keyOf(identity), data: { identity }, priority: -(this.places.get(identity) ?? 0) }));
      const ids = jobs.map(({ id }) => id);
      await database.patiently(async () => {
        // A job that was fetched may still be there, and pg-boss takes no second one with that id.
        if (isRepeat) await boss.deleteJob(name, ids);
        await boss.insert(name, jobs);
      });
    }
    // Until the server has counted them, it may sort all of them for each one that is fetched.
    if (identities.length >= MANY_ROWS) await database.query("ANALYZE (SKIP_LOCKED) showonce_queue.job_common").catch(() => {});
  }

  next(): Promise<string | undefined> {
    const { database, boss, name } = this;
    return database.patiently(async () => {
      if (this.#fetched.length >= JOBS_A_DELETION) await boss.deleteJob(name, this.#fetched.splice(0));
      const [job] = await boss.fetch<{ identity: string }>(name);
      if (job) this.#fetched.push(job.id);
      return job?.data.identity;
    });
  }

  async close(isLast: boolean): Promise<void> {
    if (isLast) await this.boss.deleteAllJobs(this.name).catch(() => {});
    await this.boss.stop({ graceful: false });
  }
}
