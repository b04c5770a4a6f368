import { Database } from "./database.ts";
import { schemaVersion } from "./schema.ts";
import { TIMING } from "./timing.ts";

export interface Health {
  place: string;
  /** PostgreSQL's. */
  version: string;
  /** This user may add entries, or make the tables where there are none yet. */
  mayWrite: boolean;
  /** What is committed outlasts a power cut. */
  isDurable: boolean;
}

/** It changes nothing. Throws why the journal cannot be opened. */
export async function healthOf(address: string): Promise<Health> {
  const database = new Database(address, TIMING);
  try {
    const hasTables = (await schemaVersion(database.query, database.place)) > 0;
    const hasRight = hasTables
      ? "has_table_privilege('showonce.entries', 'INSERT')"
      : "has_database_privilege(current_database(), 'CREATE')";
    const [found] = await database.query(`SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
      ${hasRight} AND NOT current_setting('transaction_read_only')::boolean AS "mayWrite",
      current_setting('fsync')::boolean AS "isDurable"`);
    return { ...(found as Omit<Health, "place">), place: database.place };
  } finally {
    await database.close();
  }
}
