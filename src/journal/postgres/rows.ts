// How an entry is kept in `showonce.rows`, and the parts that the statements on that table share.
import type { Entry, RowState } from "../../core/batch/entry.ts";
import { sha256 } from "../../files/digest.ts";
import { userAtMachine } from "../../files/home.ts";
import { striker } from "../../files/secrets.ts";
import type { Database } from "./database.ts";

/** One job's place in the database. */
export interface JobTables {
  database: Database;
  id: number;
  mark: string;
  /** When this run opened the job, by the database's clock. */
  since: string;
  /** By identity, the number of each row's last entry that this run knows of. */
  serials: Map<string, number>;
}

/** `now()` stands still within a statement, also while that waits for a lock. */
export const NOW = "clock_timestamp()";
export const IS_HELD = `rows.held_until > ${NOW}`;
export const leaseEnd = ({ timing }: Database): string => `${NOW} + interval '${timing.leaseMs} milliseconds'`;

/** As JavaScript spells a time, whatever the server's date style and time zone are. */
export const isoTime = (sql: string): string => `to_char(${sql} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

export const ENTRY_COLUMNS = `identity, serial, state, detail, ${isoTime("made_at")} AS at, made_by AS "by"`;

/** Adds to the history what a statement named `changed` has put into `showonce.rows`. */
export const INTO_HISTORY = `INSERT INTO showonce.entries
  SELECT job, key, serial, state, detail, made_at, made_by, claim FROM changed RETURNING serial`;

export interface StoredEntry {
  identity: string;
  serial: number;
  state: RowState;
  detail: string;
  at: string;
  by: string;
}

/** A row that has been claimed may have no entry yet. */
export type StoredRow = StoredEntry | { identity: string; serial: number; state: null };

/** An identity may be too long for an index, and pg-boss knows its jobs by a UUID. */
export const keyOf = (identity: string): string => sha256(identity).slice(0, 32);

export const entryOf = ({ identity, state, detail, at, by }: StoredEntry): Entry => ({
  ...JSON.parse(detail),
  identity,
  state,
  at,
  by,
});

export const entryIn = (row: StoredRow): Entry | undefined => (row.state === null ? undefined : entryOf(row));

export function toStored({ identity, state, at, by = userAtMachine(), ...detail }: Entry): Omit<StoredEntry, "serial"> {
  return { identity, state, at, by, detail: JSON.stringify(striker.json(detail)) };
}
