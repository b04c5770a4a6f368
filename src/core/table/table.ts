export type Cell = string | number | boolean | null;

/** How a column's text goes into a workbook. `auto` decides from all of the column's cells. */
export type ColumnType = "text" | "number" | "date" | "auto";

/** A table on its way to a file. The field names are the table artifact's. */
export interface Table {
  source?: string;
  sheet_name: string;
  columns: string[];
  /** May be walked more than once, and need not be in memory. */
  rows: Iterable<Cell[]>;
  types?: ColumnType[];
  partial?: boolean;
}

export interface TableArtifact extends Table {
  rows: Cell[][];
}
