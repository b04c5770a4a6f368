import { type Job, WAITING_STATES } from "../../core/batch/entry.ts";
import { type JournalStore, ticketOf } from "../journal.ts";
import { summariesOf, type Tally } from "../summaries.ts";
import { Database } from "./database.ts";
import { PostgresJournal } from "./journal.ts";
import { ENTRY_COLUMNS, entryOf, IS_HELD, isoTime, type StoredEntry } from "./rows.ts";
import { schemaVersion } from "./schema.ts";
import { TIMING, type Timing } from "./timing.ts";

const JOB_COLUMNS = 'trace AS "traceId", origin, name';
const ROWS_WITH_ENTRIES = "showonce.rows JOIN showonce.jobs ON jobs.id = job AND serial > 0";

/** The journals that a team keeps in one PostgreSQL database. */
export function teamJournals(address: string, timing: Timing = TIMING): JournalStore {
  /** On a connection of its own, with one try. Reading makes no tables where there are none. */
  async function select<Row>(sql: string, values: readonly unknown[] = []): Promise<Row[]> {
    const database = new Database(address, timing);
    try {
      return (await schemaVersion(database.query, database.place)) === 0 ? [] : await database.query<Row>(sql, values);
    } finally {
      await database.close();
    }
  }

  return {
    open: async (job, attention) => PostgresJournal.open(job, new Database(address, timing), attention),

    async openDoubts() {
      const sql = `SELECT ${JOB_COLUMNS}, ${ENTRY_COLUMNS} FROM ${ROWS_WITH_ENTRIES}
        WHERE state = ANY($1) AND NOT ${IS_HELD} ORDER BY made_at`;
      return (await select<Job & StoredEntry>(sql, [WAITING_STATES])).map(({ traceId, origin, name, ...row }) => {
        const job = { traceId, origin, name };
        return { ticket: ticketOf(job, row.identity), job, entry: entryOf(row) };
      });
    },

    async jobs() {
      const sql = `SELECT ${JOB_COLUMNS}, state, made_by AS "by", ${IS_HELD} AS "isRunning", count(*)::integer AS count,
        ${isoTime("max(made_at)")} AS at FROM ${ROWS_WITH_ENTRIES} GROUP BY jobs.id, state, made_by, "isRunning"`;
      return summariesOf(await select<Tally>(sql));
    },

    async rowsOf({ traceId, origin, name }) {
      const sql = `SELECT ${ENTRY_COLUMNS}, ${IS_HELD} AS "isRunning" FROM ${ROWS_WITH_ENTRIES}
        WHERE trace = $1 AND origin = $2 AND name = $3 ORDER BY made_at`;
      const rows = await select<StoredEntry & { isRunning: boolean }>(sql, [traceId, origin, name]);
      return rows.map((row) => ({ entry: entryOf(row), isRunning: row.isRunning }));
    },
  };
}
