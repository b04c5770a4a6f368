import { say } from "../message.ts";
import { type Entry, mayRun } from "./entry.ts";

/** The person may have made the write in the app, so their word stands. They may also have been mistaken. */
function doneByHand(outcome: Entry, settler: string | undefined, who: string): Entry {
  const reason = say(
    `Settled as done by ${settler}, but the write of ${who} was not made. Check that it was done by hand.`,
    `已由 ${settler} 核实为完成，但 ${who} 的写入并未生效。请确认该行已手动处理。`,
  );
  return { ...outcome, state: "done", made: outcome.of, reason };
}

/**
 * What to store of an outcome that comes after others have made entries for its row: a machine has slept or been cut off, and
 * a person has settled the row meanwhile. `later` are those entries, oldest first, and `who` is the machine that was late.
 */
export function lateOutcome(outcome: Entry, later: readonly Pick<Entry, "state" | "by">[], who: string): Entry | undefined {
  const last = later.at(-1);
  const second = later.findLast(({ state }) => state === "sending");
  if (!last) return undefined;
  if (mayRun(outcome)) return last.state === "done" && !second ? doneByHand(outcome, last.by, who) : undefined;
  // It was settled as not done, and it may have been done after all. Nobody must write it again.
  if (last.state === "cleared" || last.state === "failed") return outcome;
  if (!second) return undefined;
  const reason = say(
    `it may have been written twice: ${who} had sent it before it was settled as not done, and ${second.by} has begun it again`,
    `可能被写入了两次：在被核实为未完成之前 ${who} 已经发送，之后 ${second.by} 又再次发起`,
  );
  return { ...outcome, state: "in-doubt", made: 0, heldBefore: undefined, reason };
}
