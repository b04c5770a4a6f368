import type { PlannedRow } from "../core/batch/plan.ts";
import { countStatuses, countsText, type RowResult } from "../core/batch/results.ts";
import { say } from "../core/message.ts";
import { outputTexts } from "../core/trace/outputs.ts";
import type { Terminal } from "./terminal.ts";
import { textTable } from "./text-table.ts";

/** Every row with its values and its result, and then the totals. */
export function rowsTable(rows: readonly PlannedRow[], results: readonly RowResult[], terminal: Terminal): string {
  const read = [...new Set(results.flatMap(({ outputs = {} }) => Object.keys(outputs)))];
  const table = textTable(
    ["row", "status", ...Object.keys(rows[0]?.own ?? {}), ...read, "message"],
    results.map(({ row, status, message, outputs }, index) => [
      row,
      status,
      ...Object.values(rows[index]?.own ?? {}),
      ...read.map((name) => outputTexts(outputs)[name]),
      message && terminal.words(message),
    ]),
  );
  if (results.length === 0)
    return terminal.words(say("The list has no rows, so there is nothing to do.", "列表中没有数据，无需执行。"));
  return `${table}\n\n${terminal.words(countsText(countStatuses(results)))}`;
}
