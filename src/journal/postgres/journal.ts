import { APP_JOB, type Entry, type Job, RUNNABLE_STATES, rowChanged } from "../../core/batch/entry.ts";
import type { Attention, Journal, RowClaim } from "../journal.ts";
import { PostgresClaim } from "./claim.ts";
import type { Database } from "./database.ts";
import {
  ENTRY_COLUMNS,
  entryOf,
  INTO_HISTORY,
  IS_HELD,
  isoTime,
  type JobTables,
  keyOf,
  NOW,
  type StoredEntry,
  toStored,
} from "./rows.ts";
import { migrate } from "./schema.ts";
import { PostgresTeam } from "./team.ts";

/** The rows are taken in the order of their keys, so that two such statements cannot deadlock. */
const AMEND = `WITH changed AS (
    INSERT INTO showonce.rows (job, key, identity, serial, state, detail, made_by, made_at)
    SELECT $1, key, identity, serial, state, detail, made_by, coalesce(made_at, ${NOW})
    FROM unnest($2::uuid[], $3::text[], $4::integer[], $5::text[], $6::text[], $7::text[], $8::timestamptz[])
      AS given (key, identity, serial, state, detail, made_by, made_at) ORDER BY key
    ON CONFLICT (job, key) DO UPDATE SET serial = excluded.serial, state = excluded.state, detail = excluded.detail,
      made_by = excluded.made_by, made_at = excluded.made_at, claim = NULL, ending = NULL, ended_at = '-infinity'
    WHERE rows.serial = excluded.serial - 1 AND NOT ${IS_HELD} RETURNING *)
  ${INTO_HISTORY}`;

/** Many machines may have one job open. It owns its `Database`. */
export class PostgresJournal implements Journal {
  readonly team: PostgresTeam;
  readonly #claims = new Set<PostgresClaim>();

  private constructor(
    readonly job: Job,
    private readonly tables: JobTables,
  ) {
    this.team = new PostgresTeam(tables);
  }

  /** It does not wait for a database that is down already. */
  static async open(job: Job, database: Database, attention?: Attention): Promise<Journal> {
    try {
      await migrate(database);
      const names = [job.traceId, job.origin, job.name];
      await database.query("INSERT INTO showonce.jobs (trace, origin, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", names);
      const sql = `SELECT id, mark, ${isoTime(NOW)} AS since FROM showonce.jobs WHERE trace = $1 AND origin = $2 AND name = $3`;
      const [found] = await database.query(sql, names);
      database.attention = attention;
      return new PostgresJournal(job, { ...(found as Pick<JobTables, "id" | "mark" | "since">), database, serials: new Map() });
    } catch (thrown) {
      await database.close();
      throw thrown;
    }
  }

  async lastEntries(): Promise<Map<string, Entry>> {
    const { database, id, serials } = this.tables;
    const sql = `SELECT ${ENTRY_COLUMNS} FROM showonce.rows WHERE job = $1 AND serial > 0 AND NOT ${IS_HELD} ORDER BY made_at`;
    const stored = await database.patientQuery<StoredEntry>(sql, [id]);
    for (const { identity, serial } of stored) serials.set(identity, serial);
    return new Map(stored.map((row) => [row.identity, entryOf(row)]));
  }

  async sentElsewhere(identities: readonly string[]): Promise<Map<string, string>> {
    const { database, id } = this.tables;
    const sql = `SELECT identity, name FROM showonce.rows JOIN showonce.jobs ON jobs.id = job
      WHERE trace = $1 AND origin = $2 AND job <> $3 AND key = ANY($4::uuid[]) AND state <> ALL($5) ORDER BY made_at`;
    const values = [this.job.traceId, this.job.origin, id, identities.map(keyOf), RUNNABLE_STATES];
    const stored = await database.patientQuery<{ identity: string; name: string }>(sql, values);
    return new Map(stored.map(({ identity, name }) => [identity, name]));
  }

  async sentByOtherTasks(identities: readonly string[], writes: string): Promise<Set<string>> {
    const sql = `SELECT ${ENTRY_COLUMNS} FROM showonce.rows JOIN showonce.jobs ON jobs.id = job
      WHERE trace <> $1 AND origin = $2 AND key = ANY($3::uuid[]) AND state <> ALL($4)`;
    const values = [this.job.traceId, this.job.origin, identities.map(keyOf), RUNNABLE_STATES];
    const stored = await this.tables.database.patientQuery<StoredEntry>(sql, values);
    return new Set(stored.flatMap((row) => (entryOf(row).writes === writes ? row.identity : [])));
  }

  async sentInApp(writes: string): Promise<Map<string, Entry[]>> {
    const { database, id } = this.tables;
    const sql = `SELECT trace, ${ENTRY_COLUMNS} FROM showonce.rows JOIN showonce.jobs ON jobs.id = job
      WHERE origin = $1 AND name = $2 AND job <> $3 AND state <> ALL($4) AND (trace = $5 OR strpos(detail, $6) > 0)`;
    // `detail` is JSON that is kept as text.
    const field = writes ? `"writes":${JSON.stringify(writes)}` : null;
    const values = [this.job.origin, APP_JOB, id, RUNNABLE_STATES, this.job.traceId, field];
    const stored = await database.patientQuery<StoredEntry & { trace: string }>(sql, values);
    return new Map([...Map.groupBy(stored, ({ trace }) => trace)].map(([trace, rows]) => [trace, rows.map(entryOf)]));
  }

  async claim(identity: string): Promise<RowClaim | undefined> {
    for (const claim of this.#claims) if (claim.isReleased) this.#claims.delete(claim);
    const claim = await PostgresClaim.take(this.tables, identity);
    if (claim) this.#claims.add(claim);
    return claim;
  }

  async amend(entries: readonly Entry[], { keepsTimes = false } = {}): Promise<void> {
    const { database, id, serials } = this.tables;
    const stored = entries.map((entry) => ({ ...toStored(entry), serial: (serials.get(entry.identity) ?? 0) + 1 }));
    const column = (name: keyof StoredEntry): unknown[] => stored.map((row) => row[name]);
    const keys = stored.map(({ identity }) => keyOf(identity));
    const times = keepsTimes ? column("at") : [];
    const values = [id, keys, column("identity"), column("serial"), column("state"), column("detail"), column("by"), times];
    await database.patiently(() =>
      database.transaction(async (query) => {
        if ((await query(AMEND, values)).length < stored.length) throw rowChanged();
      }),
    );
    for (const { identity, serial } of stored) serials.set(identity, serial);
  }

  async noteResults(sha256: string): Promise<void> {
    const { database, id } = this.tables;
    await database.query("INSERT INTO showonce.results VALUES ($1, $2) ON CONFLICT DO NOTHING", [id, sha256]);
  }

  async wroteResults(sha256: string): Promise<boolean> {
    const { database, id } = this.tables;
    return (
      (await database.patientQuery("SELECT 1 FROM showonce.results WHERE job = $1 AND sha256 = $2", [id, sha256])).length > 0
    );
  }

  async close(): Promise<void> {
    for (const claim of this.#claims) claim.abandon();
    await this.team.leave();
    await this.tables.database.close();
  }
}
