// A first guess at how a sheet fits a task, for a person to look at and change.
import type { Values } from "../trace/template.ts";
import { tidy } from "./sheet-cells.ts";
import { headingKey } from "./sheet-columns.ts";
import type { SheetGrid, SheetRow } from "./sheet-grid.ts";

/** A title or a note may stand above the header, but not many. */
const ROWS_ABOVE_HEADER = 10;

const namesAny = (row: SheetRow, keys: ReadonlySet<string>): boolean => row.cells.some((cell) => keys.has(headingKey(cell)));
const keysOf = (headers: readonly string[]): Set<string> => new Set(headers.map(headingKey).filter(Boolean));
const widthOf = ({ cells }: SheetRow): number => cells.filter(tidy).length;

/** The first row that names one of `expected`, as a batch takes it. Where none does, the first of the widest near the top. */
export function guessHeader({ rows }: SheetGrid, expected: readonly string[]): SheetRow | undefined {
  const keys = keysOf(expected);
  const top = rows.slice(0, ROWS_ABOVE_HEADER);
  const widest = Math.max(...top.map(widthOf));
  return rows.find((row) => namesAny(row, keys)) ?? top.find((row) => widthOf(row) === widest);
}

/** The sheets of a workbook that name one of `expected` and have rows below that. */
export function fittingGrids(grids: readonly SheetGrid[], expected: readonly string[]): SheetGrid[] {
  const keys = keysOf(expected);
  return grids.filter(({ rows }) => rows.slice(0, -1).some((row) => namesAny(row, keys)));
}

/** By name, its header: the one that is spelt like it, else the one that it had in an earlier sheet, else "". */
export function guessHeaders(names: readonly string[], headers: readonly string[], earlier: Values): Values {
  const like = (wanted: string | undefined): string | undefined =>
    wanted
      ? (headers.find((header) => header === wanted) ?? headers.find((header) => headingKey(header) === headingKey(wanted)))
      : undefined;
  return Object.fromEntries(
    names.map((name) => [name, like(name) ?? like(Object.hasOwn(earlier, name) ? earlier[name] : "") ?? ""]),
  );
}
