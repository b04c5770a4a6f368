// What keeps a write single: one holder a row, and an intent that is stored only while its claim holds.
import { setTimeout as sleep } from "node:timers/promises";
import { claimLost, type Entry, RUNNABLE_STATES, writeRepeated } from "../../core/batch/entry.ts";
import { lateOutcome } from "../../core/batch/late-outcome.ts";
import type { Ending } from "../../core/batch/team.ts";
import { userAtMachine } from "../../files/home.ts";
import { striker } from "../../files/secrets.ts";
import type { RowClaim } from "../journal.ts";
import { type Instant, Lease, thisInstant } from "./lease.ts";
import {
  ENTRY_COLUMNS,
  entryIn,
  INTO_HISTORY,
  IS_HELD,
  type JobTables,
  keyOf,
  leaseEnd,
  NOW,
  type StoredEntry,
  type StoredRow,
  toStored,
} from "./rows.ts";

/** How long a write's request waits in the browser for the database's word. */
const CONFIRM_MS = 2000;

const OWN_ROW = "job = $1 AND key = $2";
const MAY_RUN = `(rows.state IS NULL OR rows.state = ANY('{${RUNNABLE_STATES.join()}}'))`;

type Later = Pick<StoredEntry, "serial" | "state" | "by"> & { claim: string | null };

export class PostgresClaim implements RowClaim {
  readonly earlier: Entry | undefined;
  readonly #key: string;
  readonly #lease: Lease;
  #serial: number;
  #isDone = false;
  #isReleased = false;
  /** Others have made entries since, so that this claim has no more to say. */
  #isOvertaken = false;

  private constructor(
    private readonly tables: JobTables,
    private readonly token: string,
    row: StoredRow,
    askedAt: Instant,
  ) {
    const { database, id } = tables;
    this.earlier = entryIn(row);
    this.#key = keyOf(row.identity);
    this.#serial = row.serial;
    // A claim that has run out is never renewed: a person may have seen its row in doubt, and be about to settle it.
    const sql = `UPDATE showonce.rows SET held_until = ${leaseEnd(database)} WHERE ${OWN_ROW} AND claim = $3 AND ${IS_HELD} RETURNING 1`;
    const extend = async (): Promise<boolean> => (await database.query(sql, [id, this.#key, token])).length > 0;
    this.#lease = new Lease(askedAt, database.timing.leaseMs, extend);
  }

  /** Gives nothing either for a row whose turn has ended, failed or skipped, since this run began. */
  static take(tables: JobTables, identity: string): Promise<PostgresClaim | undefined> {
    const { database, id, since } = tables;
    const token = crypto.randomUUID();
    // The row has this token already if the answer to an earlier try was lost.
    const sql = `INSERT INTO showonce.rows (job, key, identity, claim, held_until) VALUES ($1, $2, $3, $4, ${leaseEnd(database)})
      ON CONFLICT (job, key) DO UPDATE SET claim = $4, held_until = ${leaseEnd(database)}
      WHERE rows.claim = $4 OR (NOT ${IS_HELD} AND ${MAY_RUN} AND rows.ended_at < $5)
      RETURNING ${ENTRY_COLUMNS}`;
    return database.patiently(async () => {
      const askedAt = thisInstant();
      const [row] = await database.query<StoredRow>(sql, [id, keyOf(identity), identity, token, since]);
      return row && new PostgresClaim(tables, token, row, askedAt);
    });
  }

  readonly hold = {
    confirm: async (): Promise<void> => {
      if (!this.#isDone) await Promise.race([this.#lease.renew(), sleep(CONFIRM_MS, undefined, { ref: false })]);
    },
    isLost: (): boolean => !this.#isDone && this.#lease.isOver,
  };

  async intend(entry: Entry): Promise<void> {
    if (this.#isReleased) throw writeRepeated();
    if (await this.#add(entry, `claim = $3 AND ${IS_HELD}`)) return;
    this.#lease.end();
    throw claimLost();
  }

  /** An outcome is true however late it comes, so it needs no lease. */
  async record(entry: Entry): Promise<void> {
    if (this.#isOvertaken || (await this.#add(entry, "claim = $3"))) return;
    this.#lease.end();
    for (;;) {
      const later = await this.#laterEntries();
      const late = lateOutcome(entry, later, userAtMachine());
      this.#isOvertaken = late !== entry;
      // Taking the row's claim keeps whoever has it from beginning the write again.
      if (!late || (await this.#add(late, "true", later.at(-1)?.serial))) return;
    }
  }

  /** Stores the entry after the one numbered `last`, in the statement that checks `condition`. */
  async #add(entry: Entry, condition: string, last = this.#serial): Promise<boolean> {
    const { database, id, serials } = this.tables;
    const { state, detail, by } = toStored(entry);
    const sql = `WITH changed AS (
        UPDATE showonce.rows SET serial = serial + 1, state = $5, detail = $6, made_by = $7, made_at = ${NOW}, claim = $3
        WHERE ${OWN_ROW} AND serial = $4 AND ${condition} RETURNING *)
      ${INTO_HISTORY}`;
    const added = await database.patientQuery(sql, [id, this.#key, this.token, last, state, detail, by]);
    // It may be there from a try whose answer was lost.
    if (added.length === 0 && (await this.#laterEntries(last))[0]?.claim !== this.token) return false;
    this.#serial = last + 1;
    this.#isDone = state === "done";
    serials.set(entry.identity, this.#serial);
    return true;
  }

  #laterEntries(last = this.#serial): Promise<Later[]> {
    const sql = `SELECT serial, state, made_by AS "by", claim FROM showonce.entries WHERE ${OWN_ROW} AND serial > $3 ORDER BY serial`;
    return this.tables.database.patientQuery<Later>(sql, [this.tables.id, this.#key, last]);
  }

  async release(ending?: Ending): Promise<void> {
    this.abandon();
    const { database, id } = this.tables;
    const sql = `UPDATE showonce.rows SET claim = NULL, held_until = '-infinity', ending = $4,
      ended_at = CASE WHEN $4::text IS NULL THEN '-infinity' ELSE ${NOW} END WHERE ${OWN_ROW} AND claim = $3`;
    const told = ending && JSON.stringify({ ...striker.json(ending), by: userAtMachine() });
    // A claim that cannot be given back runs out.
    await database.patientQuery(sql, [id, this.#key, this.token, told]).catch(() => {});
  }

  /** Renews it no more. */
  abandon(): void {
    this.#isReleased = true;
    this.#lease.end();
  }

  get isReleased(): boolean {
    return this.#isReleased;
  }
}
