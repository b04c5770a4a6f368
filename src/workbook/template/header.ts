import { fold } from "../../core/words.ts";
import type { Area } from "./references.ts";

export interface TemplateCell {
  style: number;
  /** Empty for a formula. */
  text: string;
  formula?: string;
}

interface TemplateRow {
  /** By column, from 0. */
  cells: Map<number, TemplateCell>;
}

export interface TemplateSheet {
  name: string;
  /** By row number, in order. */
  rows: Map<number, TemplateRow>;
  merges: Area[];
}

export interface Header {
  /** Its last row. */
  row: number;
  /** The sheet's column for each of the table's; undefined for one that the row does not name. */
  places: (number | undefined)[];
  /** Columns of the table that the row names more often than the table has them. */
  ambiguous: string[];
  /** The run of headed columns that holds the named ones. */
  left: number;
  right: number;
}

export const isBlankRow = ({ cells }: TemplateRow): boolean => cells.values().every(({ text, formula }) => !text && !formula);

/** Further down, a row that names the columns is taken for data. */
const MAX_HEADER_ROW = 1000;

/** Templates mark required columns with a star. */
const keyOf = (text: string): string => fold(text).replace(/^\*|[*:]$/g, "");

export function headerAt(sheet: TemplateSheet, row: number, columns: string[]): Header {
  const near = sheet.merges.filter(({ top, bottom }) => top <= row && bottom >= row - 1);
  const mergeAt = (number: number, column: number): Area | undefined =>
    near.find(({ top, bottom, left, right }) => top <= number && number <= bottom && left <= column && column <= right);
  const textAt = (number: number, column: number): string => {
    const { top, left } = mergeAt(number, column) ?? { top: number, left: column };
    return sheet.rows.get(top)?.cells.get(left)?.text ?? "";
  };

  const named = new Map<string, number[]>();
  const starts = new Set([...(sheet.rows.get(row)?.cells.keys() ?? []), ...near.map(({ left }) => left)]);
  for (const column of [...starts].sort((a, b) => a - b)) {
    const text = textAt(row, column);
    if (!text || (mergeAt(row, column)?.left ?? column) !== column) continue;
    for (const key of [keyOf(text), keyOf(`${textAt(row - 1, column)}/${text}`)])
      named.set(key, [...(named.get(key) ?? []), column]);
  }
  const places = columns.map((name) => named.get(keyOf(name))?.shift());
  const found = places.filter((place) => place !== undefined);

  let left = Math.min(...found);
  let right = Math.max(...found);
  while (found.length > 0 && left > 0 && textAt(row, left - 1)) left--;
  while (found.length > 0 && textAt(row, right + 1)) right++;
  const bottom = Math.max(row, ...found.map((column) => mergeAt(row, column)?.bottom ?? row));
  return { row: bottom, places, ambiguous: columns.filter((name) => named.get(keyOf(name))?.length), left, right };
}

export const missingCount = (header: Header): number => header.places.filter((place) => place === undefined).length;

/** The first row that names every column, else the one that names most. `预算 / 金额` is found under its group heading. */
export function findHeader(sheet: TemplateSheet, columns: string[]): Header | undefined {
  let best: Header | undefined;
  for (const row of sheet.rows.keys()) {
    if (row > MAX_HEADER_ROW || (best && missingCount(best) === 0)) break;
    const header = headerAt(sheet, row, columns);
    if (missingCount(header) < (best ? missingCount(best) : columns.length)) best = header;
  }
  return best;
}
