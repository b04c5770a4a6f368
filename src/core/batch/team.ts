// What a machine reports of the rows that the others have run.
import { joinMessages, say } from "../message.ts";
import { type Entry, mayRun } from "./entry.ts";
import type { PlannedRow } from "./plan.ts";
import { type RowResult, resultAtStart } from "./results.ts";

/** How a turn at a row ended that left it unwritten. The runs that were at work then take that over, and do not try it too. */
export interface Ending extends Pick<RowResult, "message" | "outputs" | "at"> {
  status: "failed" | "skipped";
  by?: string;
}

/** Where a row stands in the team's journal. */
export interface TeamRowState {
  entry?: Entry;
  /** A machine that is alive has its claim. */
  isHeld: boolean;
  /** Only one that came after this run began. */
  ending?: Ending;
}

export function endingOf({ status, message, outputs }: RowResult): Ending | undefined {
  return status === "failed" || status === "skipped" ? { status, message, outputs } : undefined;
}

/** The same result, with who came to it named in its message. */
export function credited(result: RowResult, by: string | undefined): RowResult {
  if (!by || !result.message) return result;
  return { ...result, message: joinMessages([say(`[${by}]`, `[${by}]`), result.message]) };
}

/** A row's result, or else whether it is another machine's for now or nobody's. */
export function accountFor(row: PlannedRow, state: TeamRowState | undefined, ticket: string): RowResult | "held" | "free" {
  if (!state) return "free";
  const { entry, isHeld, ending } = state;
  if (isHeld) return "held";
  if (!mayRun(entry)) return credited(resultAtStart({ ...row, earlier: entry }, ticket), entry?.by);
  if (!ending) return "free";
  const { by, ...result } = ending;
  return credited({ row: row.row, ...result }, by);
}

/**
 * What holds at the end, where the journal knows better than `result`: a row in doubt may have been settled, and one that
 * failed here, or in the preview, may have been written elsewhere.
 */
export function corrected(
  row: PlannedRow,
  result: RowResult,
  state: TeamRowState | undefined,
  ticket: string,
): RowResult | undefined {
  const entry = state?.entry;
  // It was settled as not done. That is no doubt any more, and no success either.
  if (result.status === "in-doubt" && entry && mayRun(entry) && !state.isHeld)
    return { row: row.row, status: "failed", message: entry.reason, at: entry.at };
  const latest = accountFor(row, state, ticket);
  if (typeof latest === "string" || mayRun(entry) || latest.status === result.status) return undefined;
  const isOwnWrite = result.status === "done" && latest.status === "already-done";
  const wasNotStartedOver = row.finished?.at === entry?.at;
  return isOwnWrite || wasNotStartedOver ? undefined : latest;
}
