import type { JournalStore } from "./journal.ts";
import { localJournals } from "./sqlite.ts";

/** The team's journals at this address, or else the user's own. The PostgreSQL driver is loaded only when it is needed. */
export async function journalsAt(address: string | undefined): Promise<JournalStore> {
  return address === undefined ? localJournals : (await import("./postgres/store.ts")).teamJournals(address);
}
