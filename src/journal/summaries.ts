import { type Job, type RowState, shownState } from "../core/batch/entry.ts";
import { digestOf, type JobSummary } from "./journal.ts";

/** How many of a job's rows have a last entry of this kind, and the time of the latest. */
export interface Tally extends Job {
  state: RowState;
  by: string | null;
  isRunning: boolean;
  count: number;
  at: string;
}

/** Newest first. */
export function summariesOf(tallies: readonly Tally[]): JobSummary[] {
  const summaries = new Map<string, JobSummary>();
  for (const { traceId, origin, name, ...tally } of tallies.toSorted((a, b) => b.at.localeCompare(a.at))) {
    const job = { traceId, origin, name };
    const summary: JobSummary = summaries.get(digestOf(job)) ?? { job, counts: {}, people: [], at: tally.at };
    const state = shownState(tally.state, tally.isRunning);
    summary.counts[state] = (summary.counts[state] ?? 0) + tally.count;
    if (tally.by && !summary.people.includes(tally.by)) summary.people.push(tally.by);
    summaries.set(digestOf(job), summary);
  }
  return [...summaries.values()];
}
