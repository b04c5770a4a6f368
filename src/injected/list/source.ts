import type { Column } from "../../core/list/columns.ts";
import type { ListRemark } from "../../core/list/remarks.ts";
import type { CellValue } from "./cell-values.ts";
import type { DomRow } from "./cells.ts";

export interface Row {
  /** Fixed columns make one row several elements. */
  parts: HTMLElement[];
  top: number;
  texts: Record<string, string | null>;
  /** What the texts were read from, by column key. */
  values?: Map<string, CellValue>;
}

export interface RowsRead {
  columns: Column[];
  rows: Row[];
  hasBlanks?: boolean;
  remarks?: ListRemark[];
  /** Where the rows of sums stand. */
  sumsTops?: number[];
}

/** The texts of the rows under these columns. Null where a row has no such cell. */
export const textsUnder = (columns: readonly Column[], rows: readonly Row[]): (string | null)[][] =>
  rows.map(({ texts }) => columns.map(({ key }) => texts[key] ?? null));

/** Something on the page that has rows: a grid, a list of cards, or the items that a selector names. */
export interface Source {
  /** The whole widget. */
  root: HTMLElement;
  shape: string;
  weight: number;
  /** The columns that have a header. A list has none. */
  headed: Column[];
  /** The rows that are drawn, from the top down. Of a row in several parts, the main one. */
  lines: DomRow[];
  /** Every element that is part of a row, so that nothing in them is taken for a pager. */
  parts: Set<Element>;
  /** Reads the rows from this height in the window on. */
  read(fromTop?: number): RowsRead;
}
