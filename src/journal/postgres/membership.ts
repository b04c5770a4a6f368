import { disagreement, type Terms } from "../../core/batch/terms.ts";
import { sha256 } from "../../files/digest.ts";
import { userAtMachine } from "../../files/home.ts";
import { striker } from "../../files/secrets.ts";
import { Lease, thisInstant } from "./lease.ts";
import { type JobTables, leaseEnd, NOW } from "./rows.ts";

/** This run's place among those that are at work on a job. It is given only to a run that agrees with them. */
export class Membership {
  readonly #id = crypto.randomUUID();
  #lease: Lease | undefined;
  #terms: Terms | undefined;

  constructor(private readonly tables: JobTables) {}

  /**
   * Gives who joined last, if that was with another trace. `objection` is for a run that has to be the first: it is given a
   * member's name, and what it gives is thrown.
   */
  async join(terms: Terms, objection?: (who: string) => Error): Promise<string | undefined> {
    const { database, id: job } = this.tables;
    const text = JSON.stringify(striker.json(terms));
    const digest = sha256(text);
    const askedAt = thisInstant();
    const predecessor = await database.patiently(() =>
      database.transaction(async (query) => {
        // One run joins at a time, so that each sees all that came before it.
        const [last] = await query<{ task: string | null; who: string }>(
          "SELECT last_task AS task, last_joined_by AS who FROM showonce.jobs WHERE id = $1 FOR NO KEY UPDATE",
          [job],
        );
        await query(`DELETE FROM showonce.members WHERE job = $1 AND (id = $2 OR present_until < ${NOW})`, [job, this.#id]);
        const others = await query<{ who: string; terms: string | null }>(
          "SELECT DISTINCT ON (digest) who, CASE WHEN digest <> $2 THEN terms END AS terms FROM showonce.members WHERE job = $1",
          [job, digest],
        );
        for (const other of others) {
          const refusal = objection?.(other.who) ?? (other.terms && disagreement(terms, JSON.parse(other.terms), other.who));
          if (refusal) throw refusal;
        }
        const values = [this.#id, job, userAtMachine(), digest, text];
        await query(`INSERT INTO showonce.members VALUES ($1, $2, $3, $4, $5, ${leaseEnd(database)})`, values);
        await query("UPDATE showonce.jobs SET last_task = $2, last_joined_by = $3 WHERE id = $1", [
          job,
          terms.task,
          userAtMachine(),
        ]);
        return last?.task && last.task !== terms.task ? last.who : undefined;
      }),
    );
    // Whoever joins deletes the members that have run out. One that is still there has missed nobody, and may be renewed late.
    const sql = `UPDATE showonce.members SET present_until = ${leaseEnd(database)} WHERE id = $1 RETURNING 1`;
    this.#terms = terms;
    this.#lease?.end();
    this.#lease = new Lease(askedAt, database.timing.leaseMs, async () => (await database.query(sql, [this.#id])).length > 0);
    return predecessor;
  }

  /** While this machine slept, another may have begun the job on other terms. */
  async rejoinIfAbsent(): Promise<void> {
    if (this.#terms && this.#lease?.isOver) await this.join(this.#terms);
  }

  /** Gives whether it was the last. */
  async leave(): Promise<boolean> {
    if (!this.#lease) return false;
    const { database, id: job } = this.tables;
    this.#lease.end();
    await database.query("DELETE FROM showonce.members WHERE id = $1", [this.#id]);
    return (await database.query(`SELECT 1 FROM showonce.members WHERE job = $1 AND present_until > ${NOW}`, [job])).length === 0;
  }
}
