// Finds the table row around a node. A rebuilt page has no geometry and no styles, so nesting and class names say which tables are one grid.

import {
  attribute,
  classesOf,
  findInside,
  isElement,
  isShown,
  lineage,
  tagOf,
  type UiNode,
  walk,
  wordsOf,
} from "../../../element/node.ts";
import { isField, isToggle, popupOf } from "../../../element/parts.ts";
import { CLASS_HINTS } from "../../../lexicon/class-hints.ts";
import {
  columnTitle,
  headerLength,
  headerStacks,
  isMarkedHeader,
  layOutCells,
  type RowOfCells,
  type Slots,
  spanOf,
} from "../../../list/grid-markup.ts";
import type { RowContext } from "../../row-key.ts";

/** Enough to tell which column is a key. */
const MAX_ROWS = 200;
const MAX_COLUMNS = 200;
const MAX_GRID_DEPTH = 9;
const MAX_SPLIT_DEPTH = 4;
/** How many levels above a row the element may be that marks it as a header. */
const HEADER_DEPTH = 3;
/** With fewer columns, a styled first row is more likely a form's. */
const MIN_UNMARKED_COLUMNS = 3;
/** A row with a wider cell holds a heading or a row's details, and no record. */
const MAX_RECORD_SPAN = 2;

/** A header and the rows under it. A grid with fixed columns has several, side by side. */
interface Part {
  columns: string[];
  rows: UiNode[];
}

const hasRole = (node: UiNode, ...roles: string[]): boolean => roles.includes(attribute(node, "role"));
const isRow = (node: UiNode): boolean => tagOf(node) === "tr" || hasRole(node, "row");
const isCell = (node: UiNode): boolean =>
  ["td", "th"].includes(tagOf(node)) || hasRole(node, "cell", "gridcell", "columnheader", "rowheader");

/** The outermost nodes in `root` that pass `test`. */
const outermost = (root: UiNode, test: (node: UiNode) => boolean): UiNode[] => [
  ...walk(root, (node) => node === root || !test(node)).filter((node) => node !== root && isElement(node) && test(node)),
];
const cellsOf = (row: UiNode): UiNode[] => outermost(row, isCell).slice(0, MAX_COLUMNS);
const withCells = (element: UiNode): RowOfCells => ({ element, cells: cellsOf(element) });
const slotsOf = (rows: readonly UiNode[]): Slots<UiNode>[] => layOutCells(rows.slice(0, MAX_ROWS).map(withCells), MAX_COLUMNS);

function isCalledHeader(node: UiNode): boolean {
  const classes = attribute(node, "class");
  return CLASS_HINTS.recordedHeader.test(classes) && !(tagOf(node) === "table" && CLASS_HINTS.stickyHeaderTable.test(classes));
}

function isHeaderRow(element: UiNode): boolean {
  const row = withCells(element);
  return (
    row.cells.length > 0 && (isMarkedHeader(row, (cell) => !wordsOf(cell)) || lineage(element, HEADER_DEPTH).some(isCalledHeader))
  );
}

const titleOf = (cell: UiNode): string => wordsOf(cell, undefined, (inner) => isField(inner) && !isToggle(inner));

const columnsOf = (header: readonly UiNode[]): string[] =>
  headerStacks(slotsOf(header)).map((cells) => columnTitle(cells.map(titleOf)));

/** An old page marks its header by no more than bold type or a class on the first row. */
function looksLikeHeader(row: UiNode, next: UiNode | undefined): boolean {
  const cells = cellsOf(row);
  const isBold = (cell: UiNode): boolean => Boolean(findInside(cell, (inner) => ["b", "strong"].includes(tagOf(inner))));
  const isStyled = CLASS_HINTS.titleRow.test(attribute(row, "class")) || cells.every((cell) => isBold(cell) || !wordsOf(cell));
  return (
    cells.length >= MIN_UNMARKED_COLUMNS &&
    next !== undefined &&
    cellsOf(next).length === cells.length &&
    isStyled &&
    !findInside(row, (inner) => isField(inner) && !isToggle(inner))
  );
}

/** `hasHeaderAbove` is whether the table before this one was a header and nothing else. */
function countHeaderRows(rows: readonly UiNode[], hasHeaderAbove: boolean): number {
  const marked = headerLength(rows, cellsOf, isHeaderRow);
  if (marked > 0) return marked;
  const [first, second] = rows;
  return first && !hasHeaderAbove && looksLikeHeader(first, second) ? 1 : 0;
}

/** The tables in `root`, each body under its own header or else under the last table that is only a header. */
function tableParts(root: UiNode): Part[] {
  let pending: string[] = [];
  return (tagOf(root) === "table" ? [root] : outermost(root, (node) => tagOf(node) === "table")).flatMap((table) => {
    const all = outermost(table, isRow).filter((row) => !lineage(row, 2).some((outer) => tagOf(outer) === "tfoot"));
    const split = countHeaderRows(all, pending.length > 0);
    const own = columnsOf(all.slice(0, split));
    // A scrolling body may repeat its header without words, to keep the widths.
    const columns = own.some(Boolean) ? own : pending;
    const rows = all.slice(split).filter((row) => attribute(row, "aria-hidden") !== "true" && isShown(row));
    pending = split === all.length ? columns : [];
    return rows.length > 0 && columns.length > 0 ? [{ columns, rows }] : [];
  });
}

/** The outermost element that is named like the table itself: `el-table` around `el-table__body`. */
function gridAround(table: UiNode): UiNode {
  const around = lineage(table, MAX_GRID_DEPTH);
  const inner = around.slice(0, around.some(isCell) ? around.findIndex(isCell) : undefined);
  const family = inner
    .slice(0, MAX_SPLIT_DEPTH)
    .flatMap(classesOf)
    .map((name) => CLASS_HINTS.gridPrefix.exec(name)?.[0])
    .find(Boolean);
  return (family ? inner.findLast((outer) => classesOf(outer).some((name) => name.startsWith(family))) : undefined) ?? table;
}

function partsOfTable(row: UiNode): Part[] {
  const table = lineage(row).find((outer) => tagOf(outer) === "table");
  for (const root of table ? new Set([gridAround(table), ...lineage(table, MAX_SPLIT_DEPTH)]) : []) {
    const parts = tableParts(root);
    const own = parts.find(({ rows }) => rows.includes(row));
    if (own) return root === (table && gridAround(table)) ? parts.filter(({ rows }) => rows.length === own.rows.length) : [own];
  }
  return [];
}

/** Pinned columns are in containers of their own, and `aria-rowindex` says which rows belong together. */
function partsOfAriaGrid(row: UiNode): Part[] {
  const grid = lineage(row).find((outer) => hasRole(outer, "grid", "treegrid", "table"));
  const groups = [...Map.groupBy(grid ? outermost(grid, isRow) : [], (each) => each.parentNode).values()];
  const headers = groups.map((rows) => columnsOf(rows.filter(isHeaderRow)));
  const width = Math.max(0, ...headers.slice(0, MAX_COLUMNS).map((header) => header.length));
  const columns = Array.from({ length: width }, (_, at) => headers.map((header) => header[at]).find(Boolean) ?? "");
  const order = (each: UiNode): number => Number(attribute(each, "aria-rowindex")) || 0;
  const bodies = groups.map((rows) => rows.filter((each) => !isHeaderRow(each)).sort((a, b) => order(a) - order(b)));
  const own = bodies.find((rows) => rows.includes(row)) ?? [];
  const isAlongside = (rows: UiNode[]): boolean =>
    rows === own || (order(row) > 0 && rows.length === own.length && rows.some((each) => order(each) === order(row)));
  return bodies.filter(isAlongside).map((rows) => ({ columns, rows }));
}

export function rowInSnapshot(node: UiNode): RowContext | undefined {
  if (popupOf(node)) return undefined;
  // The nearest row may be one that only lays out a cell's buttons.
  for (const row of lineage(node).filter(isRow).slice(0, 2)) {
    const parts = tagOf(row) === "tr" ? partsOfTable(row) : partsOfAriaGrid(row);
    const context = contextOf(node, row, parts);
    if (context) return context;
  }
  return undefined;
}

function contextOf(node: UiNode, row: UiNode, parts: readonly Part[]): RowContext | undefined {
  const index = parts.find(({ rows }) => rows.includes(row))?.rows.indexOf(row);
  if (index === undefined || cellsOf(row).some((cell) => spanOf(cell, "colspan") > MAX_RECORD_SPAN)) return undefined;
  const first = Math.max(0, index - MAX_ROWS / 2);
  const byColumn = new Map<string, string[]>();
  const around = lineage(node);
  let column = "";
  for (const { columns, rows } of parts) {
    const grid = slotsOf(rows.slice(first));
    for (const [at, header] of columns.entries()) {
      const cell = grid[index - first]?.[at];
      if (cell && around.includes(cell)) column = header;
      if (header && cell && !byColumn.get(header)?.some(Boolean))
        byColumn.set(
          header,
          grid.map((cells) => (cells[at] ? wordsOf(cells[at]) : "")),
        );
    }
  }
  const values = [...byColumn.values()];
  const rows = (values[0] ?? []).map((_, at) => values.map((texts) => texts[at] ?? ""));
  const cells = rows[index - first];
  return cells && { columns: [...byColumn.keys()], cells, rows, column };
}
