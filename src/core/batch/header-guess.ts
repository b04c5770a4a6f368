// A first guess at how a sheet fits a task, for a person to look at and change.
import type { Values } from "../trace/template.ts";
import { tidy } from "./sheet-cells.ts";
import { headingKey } from "./sheet-columns.ts";
import type { SheetGrid, SheetRow } from "./sheet-grid.ts";

/** A title or a note may stand above the header, but not many. */
const ROWS_ABOVE_HEADER = 10;

const countNamed = ({ cells }: SheetRow, keys: ReadonlySet<string>): number =>
  cells.filter((cell) => keys.has(headingKey(cell))).length;
const namesAny = (row: SheetRow, keys: ReadonlySet<string>): boolean => countNamed(row, keys) > 0;
const keysOf = (headers: readonly string[]): Set<string> => new Set(headers.map(headingKey).filter(Boolean));
const widthOf = ({ cells }: SheetRow): number => cells.filter(tidy).length;

const firstWithMost = (rows: readonly SheetRow[], measure: (row: SheetRow) => number): SheetRow | undefined =>
  rows.toSorted((a, b) => measure(b) - measure(a))[0];

/**
 * The first row that names one of `expected`, unless one just below names more: a line such as `Supplier, North Mill` may stand
 * above the table. Where none names any, the widest near the top.
 */
export function guessHeader({ rows }: SheetGrid, expected: readonly string[]): SheetRow | undefined {
  const keys = keysOf(expected);
  const first = rows.findIndex((row) => namesAny(row, keys));
  if (first < 0) return firstWithMost(rows.slice(0, ROWS_ABOVE_HEADER), widthOf);
  return firstWithMost(rows.slice(first, first + ROWS_ABOVE_HEADER), (row) => countNamed(row, keys));
}

/** The sheets of a workbook that name one of `expected` and have rows below that. */
export function fittingGrids(grids: readonly SheetGrid[], expected: readonly string[]): SheetGrid[] {
  const keys = keysOf(expected);
  return grids.filter(({ rows }) => rows.slice(0, -1).some((row) => namesAny(row, keys)));
}

/** By name, its header: the one that a person chose for an earlier sheet, else the one that is spelt like it, else "". */
export function guessHeaders(names: readonly string[], headers: readonly string[], earlier: Values): Values {
  const like = (wanted: string | undefined): string | undefined =>
    wanted
      ? (headers.find((header) => header === wanted) ?? headers.find((header) => headingKey(header) === headingKey(wanted)))
      : undefined;
  return Object.fromEntries(
    names.map((name) => [name, like(Object.hasOwn(earlier, name) ? earlier[name] : "") ?? like(name) ?? ""]),
  );
}
