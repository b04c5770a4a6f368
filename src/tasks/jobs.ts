// What the journal knows of whole jobs, whoever ran them.
import { doubtOf, type Job, type RowState, shownState, waitsForPerson } from "../core/batch/entry.ts";
import { identityText } from "../core/batch/plan.ts";
import type { Message } from "../core/message.ts";
import { type JobSummary, ticketOf } from "../journal/journal.ts";
import { journalsAt } from "../journal/store.ts";

export type { JobSummary };

/** Where a row stands, by its last entry. */
export interface JournalRow {
  key: string;
  /** See `shownState`. */
  state: RowState;
  by?: string;
  at: string;
  reason?: Message;
  /** Of a row that waits for a person. */
  ticket?: string;
}

/** Newest first. `journal` is the address of the team's; without it, the user's own is read. */
export const listJobs = async (journal?: string): Promise<JobSummary[]> => (await journalsAt(journal)).jobs();

/** The rows that the journal has an entry of, in the order of their last entries. */
export async function rowsOfJob(job: Job, journal?: string): Promise<JournalRow[]> {
  const rows = await (await journalsAt(journal)).rowsOf(job);
  return rows.map(({ entry, isRunning }) => {
    const { identity, by, at, reason } = entry;
    const row = { key: identityText(identity), state: shownState(entry.state, isRunning), by, at, reason };
    return waitsForPerson(entry) && !isRunning ? { ...row, reason: doubtOf(entry), ticket: ticketOf(job, identity) } : row;
  });
}
