import { popupOf } from "../../core/element/parts.ts";
import { WORDS } from "../../core/lexicon/languages.ts";
import type { Column } from "../../core/list/columns.ts";
import { commonAncestor, MAX_WEIGHED_WIDTH, SAME_LINE_PX } from "./boxes.ts";
import { type DomRow, headingOver, headingsOf, isTableRow, markedRows, rowBox, slotsOf } from "./cells.ts";
import { isNestedIn, joinPanes, type Pane, panesOf } from "./panes.ts";
import { type ListLine, readRecords } from "./records.ts";
import type { Source } from "./source.ts";

/** Height beyond this makes a table no likelier to be the page's main one. */
const MAX_WEIGHED_HEIGHT = 1500;
/** A header counts as this much height, so that an empty table has a weight too. */
const HEADER_HEIGHT = 100;
/** What a table's area is multiplied by. Without a header it is more often a form or a page's layout. */
const HEADER_FACTORS = { several: 3, one: 1, none: 0.5 };
/** What it is multiplied by for 0, 1, 2 and 3 columns. More count in full. */
const NARROW_FACTORS = [2 / 6, 3 / 6, 4 / 6, 5 / 6];
/** A pane with rows is the main one, however much wider one without is. */
const HAS_ROWS_FACTOR = 1000;
/** A row of so few cells, where one of them spans columns, holds no record. */
const MAX_SPARSE_CELLS = 2;
/** A table of so few rows and no header may be part of a cell's content, and does not make the table around it a layout. */
const MAX_INLINE_ROWS = 2;

export interface Grid extends Source {
  /** The line that holds an element. */
  lineOf(element: Element): ListLine | undefined;
}

/** `side` keeps the columns without a name apart from those of the other panes. */
function readPane({ head, body }: Pane, side: number): { columns: Column[]; lines: ListLine[] } {
  const headings = headingsOf(head);
  const matrix = slotsOf(body);
  const isIndexed = headings.every(({ cell }) => cell.ariaColIndex && !cell.matches("th,td"));
  const columns = new Map<number, Column>();
  const columnAt = (slot: number, name = ""): Column => {
    let column = columns.get(slot);
    if (!column) {
      const twins = [...columns.values()].filter((other) => other.name === name).length;
      column = { name, key: name ? `${name}#${isIndexed ? slot : twins}` : `${side}#${slot}` };
      columns.set(slot, column);
    }
    return column;
  };
  for (const { slot, name } of headings) columnAt(slot, name);
  // A header may have one more cell than its rows, over the scroll bar.
  const least = (headings.findLast(({ name }) => name)?.slot ?? -1) + 1;
  const most = (headings.at(-1)?.slot ?? -1) + 1;
  const headTable = head[0]?.element.closest("table");
  const lines = body.map((row, at): ListLine => {
    const slots = matrix[at] ?? [];
    const isSameTable = isTableRow(row) && row.element.closest("table") === headTable;
    const hasIndexes = isIndexed && slots.some((cell) => cell?.ariaColIndex);
    const fitsHeader = slots.length >= least && slots.length <= most;
    const goesBySlot = headings.length === 0 || isSameTable || hasIndexes || fitsHeader;
    const cells = new Map<string, HTMLElement[]>();
    let count = 0;
    for (const [slot, cell] of slots.entries()) {
      if (!cell || cell === slots[slot - 1]) continue;
      const { key } = columnAt(goesBySlot ? slot : (headingOver(cell, headings)?.slot ?? most + slot));
      cells.set(key, [...(cells.get(key) ?? []), cell]);
      count++;
    }
    const hasWideCells = count < slots.length && (count <= MAX_SPARSE_CELLS || count <= slots.length / 2);
    const isSparse = isTableRow(row) ? hasWideCells : count === 1 && headings.length > 1;
    return {
      row,
      parts: [...(row.looseCells ?? [row.element])],
      top: rowBox(row).top,
      cells,
      hasSpan: count < slots.length,
      isSparse,
    };
  });
  return { columns: [...columns].sort(([a], [b]) => a - b).map(([, column]) => column), lines };
}

/** Adds a pane's part of each row: in order where the counts agree, since heights may be out of step, and else by height. */
function addParts(lines: ListLine[], others: readonly ListLine[]): void {
  for (const [index, other] of others.entries()) {
    const line =
      others.length === lines.length ? lines[index] : lines.find(({ top }) => Math.abs(top - other.top) < SAME_LINE_PX);
    line?.parts.push(...other.parts);
    for (const [key, cells] of other.cells) line?.cells.set(key, [...(line.cells.get(key) ?? []), ...cells]);
  }
}

/** How much a table looks like what the page is about; 0 if it is no table of data. */
function weightOf(panes: readonly Pane[], main: Pane, columns: readonly Column[], dataRows: number): number {
  const headers = columns.filter(({ name }) => name).length;
  if (headers === 0 && (dataRows < 2 || columns.length < 2)) return 0;
  const width = Math.max(...panes.map(({ right }) => right)) - Math.min(...panes.map(({ left }) => left));
  const height = Math.min(main.bottom - main.top, MAX_WEIGHED_HEIGHT) + (headers > 0 ? HEADER_HEIGHT : 0);
  const factor = HEADER_FACTORS[headers === 0 ? "none" : headers === 1 ? "one" : "several"];
  return factor * height * Math.min(width, MAX_WEIGHED_WIDTH) * (NARROW_FACTORS[columns.length] ?? 1);
}

function gridOf(panes: Pane[]): Grid {
  const size = ({ left, right, body }: Pane): number => (right - left) * (body.length > 0 ? HAS_ROWS_FACTOR : 1);
  const [main, ...fixed] = panes.sort((a, b) => size(b) - size(a)) as [Pane, ...Pane[]];
  let { columns, lines } = readPane(main, 0);
  for (const pane of fixed) {
    const isLeft = pane.left + pane.right <= main.left + main.right;
    const part = readPane(pane, isLeft ? 1 : 2);
    const own = part.columns.filter(({ key }) => !columns.some((column) => column.key === key));
    columns = isLeft ? [...own, ...columns] : [...columns, ...own];
    addParts(lines, part.lines);
  }
  const headed = columns.filter(({ name }) => name);
  const data = lines.filter(({ isSparse }) => !isSparse);
  const lastHeaderRows = panes.flatMap(({ head }) => head.at(-1)?.element ?? []);
  return {
    root: commonAncestor(panes.flatMap(({ elements }) => [elements[0], elements.at(-1)] as HTMLElement[])),
    shape: headed.length > 0 ? "grid" : `grid of ${columns.length}`,
    weight: weightOf(panes, main, columns, data.length),
    headed,
    lines: lines.map(({ row }) => row),
    parts: new Set([...data.flatMap(({ parts }) => parts), ...lastHeaderRows]),
    read: (fromTop = -Infinity) => readRecords(columns, lines, main.foot, fromTop),
    lineOf: (element) => lines.find(({ parts }) => parts.some((part) => part.contains(element))),
  };
}

/** The tables that these rows make up, without calendars and the tables that only lay a page out. */
export function gridsOf(rows: readonly DomRow[]): Grid[] {
  const panes = panesOf(rows);
  const isWholeTable = ({ head, body }: Pane): boolean => head.length > 0 || body.length > MAX_INLINE_ROWS;
  const isLayout = (pane: Pane): boolean =>
    !pane.head[0]?.element.querySelector("th,[role=columnheader]") &&
    panes.some((inner) => inner !== pane && isWholeTable(inner) && isNestedIn(inner, pane));
  const isCalendar = ({ headed }: Grid): boolean => WORDS.weekdayHeaders.test(headed.map(({ name }) => name).join(" "));
  return joinPanes(panes.filter((pane) => !isLayout(pane)))
    .map(gridOf)
    .filter((grid) => grid.weight > 0 && !popupOf(grid.root) && !isCalendar(grid));
}

/** The tables that markup calls tables. */
export const markedGrids = (document: Document): Grid[] => gridsOf(markedRows(document));
