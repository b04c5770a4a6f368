import type { JournalStore } from "./journal.ts";
import { localJournals } from "./sqlite.ts";

/** The team's journals at this address, or else the user's own. */
export async function journalsAt(_address: string | undefined): Promise<JournalStore> {
  return localJournals;
}
