// Libraries cut one table into many: a header here, a body there, copies for fixed columns. Geometry puts them together again.
import { dialogOf } from "../../core/element/parts.ts";
import { CLASS_HINTS } from "../../core/lexicon/class-hints.ts";
import { firstAfterTitle, headerLength, isInThead, isMarkedHeader } from "../../core/list/grid-markup.ts";
import { isVisible } from "../dom.ts";
import { readableText } from "../text.ts";
import {
  boxOf,
  ENTRY_FIELDS,
  hasClassOrId,
  LEVEL_PX,
  levelsTo,
  overlapOf,
  SAME_LINE_PX,
  shownSpan,
  WRAPPER_LEVELS,
} from "./boxes.ts";
import { cellsOf, type DomRow, domRow, isTableRow, rowBox, withCells } from "./cells.ts";

/** The most room between a header and its rows. */
const MAX_GAP_PX = 60;
/** The most levels from a part of a table up to its widget. */
const MAX_LEVELS = 9;
/** A row this flat only measures the columns, as Ant Design's first one does. */
const MEASURE_ROW_PX = 2;
/** A block with more rows than this is no header, whatever its class says. */
const MAX_HEADER_ROWS = 3;
/** How many rows a line is compared with, to tell whether it is their header. */
const COMPARED_ROWS = 3;
const MAX_LABEL_LENGTH = 40;
/** The edges of cells are rounded to this before they are compared. */
const EDGE_STEP_PX = 4;
/** How far the tops of a table's panes may differ, and how wide the border between them may be. */
const PANE_OFFSET_PX = 8;
const PANE_BORDER_PX = 2.5;
const GRIDS = "[role=grid],[role=treegrid],[role=table]";

/** Header rows and the rows under them, one column for one. */
export interface Pane {
  elements: HTMLElement[];
  head: DomRow[];
  body: DomRow[];
  /** The rows of its footer, which are no records. */
  foot: DomRow[];
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const holderOf = (pane: Pane): HTMLElement => pane.elements[0] as HTMLElement;

const hasInside = (rows: readonly DomRow[], inner: Pane): boolean =>
  rows.some(({ element }) => element.contains(holderOf(inner)));

/** Whether `inner` lies in one of the rows of `outer`. */
export const isNestedIn = (inner: Pane, outer: Pane): boolean => hasInside(outer.head, inner) || hasInside(outer.body, inner);

const isHeaderRow = (row: DomRow): boolean => isMarkedHeader(withCells(row), (cell) => !cell.textContent.trim());

/** The weight of a row's letters and its background, as one text to compare. */
function styleOf(row: DomRow): string {
  const cell = cellsOf(row).findLast((inner) => inner.textContent.trim()) ?? row.element;
  const styles = [row.element, cell, cell.querySelector("b,strong") ?? cell].map((element) => getComputedStyle(element));
  return styles.map(({ fontWeight, backgroundColor, backgroundImage }) => fontWeight + backgroundColor + backgroundImage).join();
}

/** Words that end in a colon belong to a form. */
const isLabel = (text: string): boolean => text.length < MAX_LABEL_LENGTH && !/[:：]$/.test(text);
const hasFigure = (text: string): boolean => /\d\d|^\d/.test(text);
/** A code, an amount or a date, where a header would have a year or a month at most. */
const hasValue = (text: string): boolean => /\d{5}|\d[.-]\d\d/.test(text);

/** A header that nothing marks as one is a line of short labels that looks unlike the rows, or stands over figures. */
function looksLikeHeader(row: DomRow, below: readonly DomRow[]): boolean {
  const labels = cellsOf(row).map(readableText).filter(Boolean);
  if (labels.length < 2 || !labels.every(isLabel) || row.element.querySelector(ENTRY_FIELDS)) return false;
  const style = styleOf(row);
  const standsOut = below.length > 1 && below.every((other) => styleOf(other) !== style);
  if (labels.some(hasFigure)) return standsOut && !labels.some(hasValue);
  const isBold = /(^|,)[6-9]00/.test(style);
  return standsOut || isBold || below.every((other) => cellsOf(other).map(readableText).some(hasFigure));
}

/** Rows that are reused while scrolling are out of order in the document, and a sticky header lies among them. */
function inDrawnOrder(rows: readonly DomRow[]): DomRow[] {
  const isLeading = (row: DomRow): boolean =>
    isTableRow(row) ? isInThead(row.element) : Boolean(row.element.querySelector("[role=columnheader]"));
  return rows
    .map((row) => ({ row, rank: isLeading(row) ? 0 : 1, top: rowBox(row).top }))
    .sort((a, b) => a.rank - b.rank || a.top - b.top)
    .map(({ row }) => row);
}

/** How many of a block's first rows its markup or its class calls a header. */
function markedHeaderLength(rows: readonly DomRow[]): number {
  const first = rows[0] as DomRow;
  const isNamed = (hint: RegExp): boolean => hasClassOrId(first.element, hint, WRAPPER_LEVELS);
  const goesByClass = rows.length <= MAX_HEADER_ROWS && !isHeaderRow(first);
  if (goesByClass && isNamed(CLASS_HINTS.gridHeader) && !isNamed(CLASS_HINTS.gridBody)) return rows.length;
  return headerLength(rows, cellsOf, isHeaderRow);
}

/** The rows of one element, as a pane of their own. */
function blockOf(holder: HTMLElement, drawn: readonly DomRow[]): Pane {
  const rows = inDrawnOrder(drawn);
  const first = rows[0] as DomRow;
  const last = rows.at(-1) as DomRow;
  const split = markedHeaderLength(rows);
  const goesByHolder = holder.localName === "table" || first.looseCells || getComputedStyle(first.element).display === "contents";
  return {
    elements: [holder],
    head: rows.slice(0, split),
    body: rows.slice(split),
    foot: [...((holder as HTMLTableElement).tFoot?.rows ?? [])].filter(isVisible).map(domRow),
    ...shownSpan(holder, boxOf(goesByHolder ? holder : first.element)),
    top: boxOf(first.element).top,
    bottom: boxOf(last.element).bottom,
  };
}

/** Takes the first lines of a pane for its header, if they look like one. */
function withGuessedHeader(pane: Pane): Pane {
  const { body } = pane;
  const start = firstAfterTitle(body, cellsOf);
  const first = body[start];
  if (!first) return pane;
  const end = start + Math.max(...cellsOf(first).map((cell) => (cell as HTMLTableCellElement).rowSpan || 1));
  if (!looksLikeHeader(first, body.slice(end, end + COMPARED_ROWS))) return pane;
  return { ...pane, head: body.slice(start, end), body: body.slice(end) };
}

const columnEdges = (row: DomRow): string =>
  cellsOf(row)
    .map((cell) => Math.round(boxOf(cell).left / EDGE_STEP_PX))
    .join();

/** A caption beside its field. The label of a tick box has its field inside. */
function isFormItem(row: DomRow): boolean {
  const [first] = cellsOf(row);
  const isCaption = first && (first.localName === "label" || CLASS_HINTS.label.test(first.getAttribute("class") ?? ""));
  return Boolean(isCaption && !isTableRow(row) && !first.querySelector("input") && row.element.querySelector(ENTRY_FIELDS));
}

/** Whether a block without a header holds the rows, or further rows, of `pane`. */
function continues(block: Pane, pane: Pane): boolean {
  const holder = holderOf(block);
  const isNear = block.top - pane.bottom < MAX_GAP_PX || holder.parentElement?.closest(GRIDS)?.contains(holderOf(pane));
  const isBelow = block.bottom > pane.top && overlapOf(block, pane) >= (block.right - block.left) / 2;
  if (!isNear || !isBelow || levelsTo(holder, holderOf(pane)) > MAX_LEVELS) return false;
  if (hasInside(pane.body, block) || hasInside(block.body, pane)) return false;
  if (dialogOf(holder) !== dialogOf(holderOf(pane))) return false;
  const [above] = pane.body;
  if (!above) return !isFormItem(block.body[0] as DomRow);
  // More rows go on where the others end, and in the same columns.
  return block.top > pane.bottom - SAME_LINE_PX && columnEdges(block.body[0] as DomRow) === columnEdges(above);
}

/** Whether a block that continues `pane` holds its sums. Only the classes below the element that both are in count. */
function isFooter(block: Pane, pane: Pane): boolean {
  const { element } = block.body[0] as DomRow;
  const isCalledFooter = hasClassOrId(element, CLASS_HINTS.gridFooter, levelsTo(element, holderOf(pane)));
  return isCalledFooter && (pane.body.length > 0 || block.body.length === 1);
}

const isDrawn = (row: DomRow): boolean =>
  rowBox(row).height > MEASURE_ROW_PX &&
  row.element.parentElement?.localName !== "tfoot" &&
  getComputedStyle(row.element).visibility === "visible";

/** Sorts rows into panes. */
export function panesOf(rows: readonly DomRow[]): Pane[] {
  const groups = Map.groupBy(
    rows.filter(isDrawn),
    (row) => (isTableRow(row) && row.element.closest("table")) || row.element.parentElement,
  );
  const blocks = [...groups].flatMap(([holder, members]) => (holder ? [blockOf(holder, members)] : []));
  const panes = blocks.filter(({ head }) => head.length > 0);
  for (const block of blocks.filter(({ head }) => head.length === 0).sort((a, b) => a.top - b.top)) {
    const distance = (pane: Pane): number =>
      LEVEL_PX * levelsTo(holderOf(block), holderOf(pane)) +
      Math.abs(pane.left - block.left) +
      Math.abs(pane.right - block.right);
    const [pane] = panes.filter((other) => continues(block, other)).sort((a, b) => distance(a) - distance(b));
    if (!pane) panes.push(withGuessedHeader(block));
    else if (isFooter(block, pane)) pane.foot.push(...block.body);
    else {
      pane.foot.push(...block.foot);
      pane.elements.push(...block.elements);
      pane.body = pane.body.concat(block.body);
      pane.bottom = block.bottom;
    }
  }
  return panes;
}

/** Panes that touch or overlap, with their headers level, are one table. */
function belongTogether(a: Pane, b: Pane): boolean {
  const haveLevelHeaders = a.head.length > 0 && b.head.length > 0 && Math.abs(a.top - b.top) < PANE_OFFSET_PX;
  const touch = overlapOf(a, b) > -PANE_BORDER_PX;
  if (!haveLevelHeaders || !touch) return false;
  return levelsTo(holderOf(a), holderOf(b)) <= MAX_LEVELS && !isNestedIn(a, b) && !isNestedIn(b, a);
}

/** Groups panes by the table that they make up. */
export function joinPanes(panes: readonly Pane[]): Pane[][] {
  let groups: Pane[][] = [];
  for (const pane of panes) {
    const joined = groups.filter((group) => group.some((other) => belongTogether(pane, other)));
    groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), pane]];
  }
  return groups;
}
