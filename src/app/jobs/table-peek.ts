import type { Table } from "../../core/table/table.ts";

export const PEEKED_ROWS = 8;

/** The top of a table, for a person to see that it is the right one. */
export interface TablePeek {
  columns: string[];
  rows: string[][];
}

export const peekAt = ({ columns, rows }: Table): TablePeek => ({
  columns,
  rows: Array.from(Iterator.from(rows).take(PEEKED_ROWS), (cells) => cells.map((cell) => String(cell ?? ""))),
});
