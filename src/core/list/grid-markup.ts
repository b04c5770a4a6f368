// What a grid's markup says: which rows are its header, which column a cell is in, and what that column is called.
// The live page and one rebuilt from a recording are both read by this, so an imported column has the name that a run will look for.
import { attribute, tagOf, type UiNode } from "../element/node.ts";

/** HTML's limit on `colspan`, which `aria-colspan` lacks. */
const MAX_COLUMN_SPAN = 1000;
/** The most lines of title above a header. */
const MAX_TITLE_ROWS = 3;

export interface RowOfCells<Cell extends UiNode = UiNode> {
  element: UiNode;
  cells: readonly Cell[];
}

/** A row's cells by column. A cell is in every slot that it spans. */
export type Slots<Cell> = (Cell | undefined)[];

export const isInThead = ({ parentNode }: UiNode): boolean => parentNode !== null && tagOf(parentNode) === "thead";

const isHeading = (cell: UiNode): boolean =>
  (tagOf(cell) === "th" && attribute(cell, "scope").toLowerCase() !== "row") || attribute(cell, "role") === "columnheader";

export function isMarkedHeader<Cell extends UiNode>(
  { element, cells }: RowOfCells<Cell>,
  isBlank: (cell: Cell) => boolean,
): boolean {
  return isInThead(element) || (cells.some(isHeading) && cells.every((cell) => isHeading(cell) || isBlank(cell)));
}

/** The first row with several cells, or -1. A title may stand above the header, in a line of its own. */
export const firstAfterTitle = <Row>(rows: readonly Row[], cellsOf: (row: Row) => readonly UiNode[]): number =>
  rows.slice(0, MAX_TITLE_ROWS + 1).findIndex((row) => cellsOf(row).length > 1);

/** How many of the first rows are the header, with its title. */
export function headerLength<Row>(
  rows: readonly Row[],
  cellsOf: (row: Row) => readonly UiNode[],
  isHeader: (row: Row) => boolean,
): number {
  const start = Math.max(0, firstAfterTitle(rows, cellsOf));
  const length = rows.slice(start).findIndex((row) => !isHeader(row));
  if (length < 0) return rows.length;
  return length === 0 ? 0 : start + length;
}

/** A `td` or `th` goes by its own attribute, and any other cell by ARIA's. */
export function spanOf(cell: UiNode, name: "colspan" | "rowspan"): number {
  const written = cell.getAttribute?.(/^t[dh]$/i.test(cell.nodeName) ? name : `aria-${name}`);
  const span = written ? Number.parseInt(written, 10) : 1;
  if (name === "colspan") return span > 0 ? Math.min(span, MAX_COLUMN_SPAN) : 1;
  // A span of 0 reaches to the end of the row group.
  return span === 0 ? Infinity : Math.max(1, span || 1);
}

/** Lays cells out by their spans, after https://html.spec.whatwg.org/multipage/tables.html#forming-a-table. */
export function layOutCells<Cell extends UiNode>(rows: readonly RowOfCells<Cell>[], maxColumns = Infinity): Slots<Cell>[] {
  const matrix = rows.map((): Slots<Cell> => []);
  const groups = rows.map(({ element }) => element.parentNode);
  for (const [index, { element, cells }] of rows.entries()) {
    const isInTable = tagOf(element) === "tr";
    let at = 0;
    for (const cell of cells) {
      const stated = isInTable ? 0 : Number.parseInt(attribute(cell, "aria-colindex"), 10);
      if (stated > 0) at = stated - 1;
      else while (matrix[index]?.[at]) at++;
      const right = Math.min(maxColumns, at + spanOf(cell, "colspan"));
      const bottom = Math.min(rows.length, index + spanOf(cell, "rowspan"));
      for (let below = index; below < bottom && groups[below] === groups[index]; below++)
        for (let slot = at; slot < right; slot++) (matrix[below] as Slots<Cell>)[slot] = cell;
      at = right;
    }
  }
  return matrix;
}

/** For each column, the cells of a header that are over it, from the top down. */
export function headerStacks<Cell>(header: readonly Slots<Cell>[]): Cell[][] {
  // A line that is one cell across the whole table is its title.
  const lines = header.filter((slots, index) => index === header.length - 1 || new Set(slots).size > 1);
  return Array.from({ length: Math.max(0, ...lines.map(({ length }) => length)) }, (_, slot) =>
    [...new Set(lines.map((slots) => slots[slot]))].filter((cell) => cell !== undefined),
  );
}

/** A column under a group heading is named by both. */
export const columnTitle = (titles: readonly string[]): string => [...new Set(titles)].filter(Boolean).join(" / ");
