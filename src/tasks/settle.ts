// A person says what became of a row in doubt.
import { waitsForPerson } from "../core/batch/entry.ts";
import { identityText } from "../core/batch/plan.ts";
import { badInput } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { userName } from "../files/home.ts";
import type { OpenDoubt } from "../journal/journal.ts";
import { journalsAt } from "../journal/store.ts";
import { openJournal } from "./move-over.ts";

export type Settlement = "done" | "not-done";

/** `address` is that of the team's journal, here and below. Without it, the user's own is meant. */
export const openDoubts = async (address?: string): Promise<OpenDoubt[]> => (await journalsAt(address)).openDoubts();

/** The rows in doubt with this ticket or key. A key may be in doubt in several jobs. */
export async function doubtsNamed(reference: string, address?: string): Promise<OpenDoubt[]> {
  return (await openDoubts(address)).filter(
    ({ ticket, entry }) => ticket === reference || identityText(entry.identity) === reference,
  );
}

/** A row that is `done` is never written again. One that is `not-done` is written by the next run. */
export async function settleDoubt({ job, entry }: OpenDoubt, as: Settlement, note?: string, address?: string): Promise<void> {
  const { identity, values, formerly, of, keyColumns, begun, writes, outputs } = entry;
  const user = userName();
  const remark = note ? ` (${note})` : "";
  const reason = say(`Settled as ${as} by ${user}${remark}.`, `已由 ${user} 核实为 ${as}${remark}。`);
  const journal = await openJournal(job, address);
  try {
    // Someone may have settled it, and run it, since it was listed.
    const latest = (await journal.lastEntries()).get(identity);
    if (!waitsForPerson(latest) || latest?.at !== entry.at)
      throw badInput("no-such-doubt", say("That row has just been settled.", "该行刚刚已被核实。"));
    const progress = as === "done" ? { state: "done" as const, made: of, outputs } : { state: "cleared" as const, made: 0 };
    await journal.amend([
      { ...progress, identity, values, formerly, of, keyColumns, begun, writes, reason, at: new Date().toISOString() },
    ]);
  } finally {
    await journal.close();
  }
}
