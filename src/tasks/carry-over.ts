import { carriedOver } from "../core/batch/carry-over.ts";
import type { Trace } from "../core/trace/schema.ts";
import { journalsAt } from "../journal/store.ts";
import type { RunSettings } from "./context.ts";

/** Before a batch of a task that may have been edited: has the job's journal know its rows as the task now does. */
export async function carryOver(trace: Trace, job: string, { journal: address, baseUrl }: RunSettings): Promise<void> {
  const { origin } = new URL(baseUrl ?? trace.startUrl);
  const journal = await (await journalsAt(address)).open({ traceId: trace.id, origin, name: job });
  try {
    const entries = carriedOver(await journal.lastEntries(), trace, new Date().toISOString());
    if (entries.length > 0) await journal.amend(entries);
  } finally {
    await journal.close();
  }
}
