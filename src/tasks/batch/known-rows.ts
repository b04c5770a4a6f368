// What is known of a sheet's rows beyond the entries that its job has under their identities.
import { carriedOver } from "../../core/batch/carry-over.ts";
import { APP_JOB, type Entry } from "../../core/batch/entry.ts";
import { type Elsewhere, isPending, type PlannedRow } from "../../core/batch/plan.ts";
import { recordedRow } from "../../core/batch/recorded-row.ts";
import { writesMark } from "../../core/batch/writes.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { hasWrites } from "../../core/trace/steps.ts";
import type { Journal } from "../../journal/journal.ts";

/** The app's job outlasts edits of its task. On the site where the task was recorded, it begins with that row. */
export function entriesInApp(stored: ReadonlyMap<string, Entry>, trace: Trace, origin: string): Map<string, Entry> {
  const entries = carriedOver(stored, trace);
  const recorded = origin === new URL(trace.startUrl).origin ? recordedRow(trace, new Date().toISOString()) : undefined;
  if (recorded && !entries.has(recorded.identity)) entries.set(recorded.identity, recorded);
  return entries;
}

export async function sentElsewhere(rows: readonly PlannedRow[], trace: Trace, journal: Journal): Promise<Elsewhere> {
  const pending = rows.filter(isPending).map(({ identity }) => identity);
  const mark = writesMark(trace);
  const jobs = await journal.sentElsewhere(pending);
  const otherTasks = mark ? await journal.sentByOtherTasks(pending, mark) : new Set<string>();
  if (!hasWrites(trace) || pending.length === 0) return { jobs, otherTasks };
  for (const [traceId, entries] of await journal.sentInApp(mark)) {
    const known = carriedOver(new Map(entries.map((entry) => [entry.identity, entry])), trace, rows[0]?.keyColumns);
    for (const identity of pending.filter((identity) => known.has(identity)))
      if (traceId === trace.id) jobs.set(identity, APP_JOB);
      else otherTasks.add(identity);
  }
  return { jobs, otherTasks };
}
