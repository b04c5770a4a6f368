import { badInput, type Failure } from "../failure.ts";
import { say } from "../message.ts";
import { cut } from "../words.ts";

// Excel's limits. Past any of them it calls a workbook damaged.
export const MAX_SHEET_ROWS = 1_048_576;
export const MAX_SHEET_COLUMNS = 16_384;
export const MAX_CELL_LENGTH = 32_767;
const MAX_SHEET_NAME_LENGTH = 31;

export function legalSheetName(name: string): string {
  const cleaned = name.replace(/[\\/?*:[\]\p{Cc}\p{Cs}\ufffe\uffff]/gu, "_").replace(/_(x[\da-f]{4}_)/gi, "-$1");
  const legal = cut(cleaned, MAX_SHEET_NAME_LENGTH).replace(/^'|'$/g, "_");
  if (legal.trim() === "") return "Sheet1";
  return /^history$/i.test(legal) ? `${legal}_` : legal;
}

/** `A` for 0, `AA` for 26. */
export const columnName = (index: number): string =>
  (index >= 26 ? columnName(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));

export const columnIndex = (name: string): number =>
  [...name.toUpperCase()].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0) - 1;

export const tooBigForSheet = (count: number, limit: number, what: "rows" | "columns"): Failure => {
  const unit = what === "rows" ? "行" : "列";
  return badInput(
    `too-many-${what}`,
    say(
      `The sheet would need ${count} ${what}, and Excel holds ${limit}. Save the table as .csv or .json, or split it.`,
      `工作表需要 ${count} ${unit}，而 Excel 最多容纳 ${limit} ${unit}。请保存为 .csv 或 .json，或拆分表格。`,
    ),
  );
};
