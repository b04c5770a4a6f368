// The cells of rows, and the headings over them.
import { columnTitle, headerStacks, layOutCells, type RowOfCells, type Slots } from "../../core/list/grid-markup.ts";
import { queryDeep } from "../dom.ts";
import { headerTitle } from "../text.ts";
import { boxOf, childElements } from "./boxes.ts";

export const ROWS = "tr,[role=row]:not(th,td)";
const CELLS = "[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]";

/** How far a group heading may reach down over a heading under it, and fall short of its sides. */
const GROUP_OVERLAP_PX = 3;
const GROUP_INSET_PX = 2;
/** Neighbours may share a border of this width. */
const BORDER_PX = 1;

/** A row of the page, before it is known which table it belongs to. */
export interface DomRow {
  element: HTMLElement;
  /** Only where the cells have no element around them, as in a CSS grid. `element` is then the first of them. */
  looseCells?: HTMLElement[];
  box?: DOMRect;
}

/** A row is made anew for each look at the page, so it is measured once. */
export function rowBox(row: DomRow): DOMRect {
  row.box ??= boxOf(row.element);
  return row.box;
}

export const domRow = (element: HTMLElement): DomRow => ({ element });

/** The rows that markup calls rows. */
export const markedRows = (document: Document): DomRow[] => queryDeep(document, ROWS).map(domRow);

export const isTableRow = ({ element }: DomRow): boolean => element.localName === "tr";

export interface Heading {
  name: string;
  slot: number;
  cell: HTMLElement;
}

export function cellsOf(row: DomRow): HTMLElement[] {
  const { element, looseCells } = row;
  if (looseCells) return looseCells;
  const shown = (cells: HTMLElement[]): HTMLElement[] => cells.filter((cell) => cell.checkVisibility());
  if (isTableRow(row)) return shown(childElements(element));
  const marked = [...element.querySelectorAll<HTMLElement>(CELLS)].filter((cell) => cell.closest(ROWS) === element);
  if (marked.length > 0) return shown(marked);
  const children = shown(childElements(element));
  const wrapper = children.length === 1 ? children[0] : undefined;
  return wrapper && wrapper.childElementCount > 1 ? cellsOf(domRow(wrapper)) : children;
}

export const withCells = (row: DomRow): RowOfCells<HTMLElement> => ({ element: row.element, cells: cellsOf(row) });

export const slotsOf = (rows: readonly DomRow[]): Slots<HTMLElement>[] => layOutCells(rows.map(withCells));

/** For each column, the header cells over it from the top down. Without slots to go by, a group is what lies over it. */
function stacksOf(rows: readonly DomRow[]): HTMLElement[][] {
  const cells = rows.flatMap(cellsOf);
  if ((rows[0] && isTableRow(rows[0])) || cells.every((cell) => cell.ariaColIndex)) return headerStacks(slotsOf(rows));
  const boxes = new Map(cells.map((cell) => [cell, boxOf(cell)]));
  const isOver = (upper: HTMLElement, lower: HTMLElement): boolean => {
    const a = boxes.get(upper) as DOMRect;
    const b = boxes.get(lower) as DOMRect;
    const isAbove = a.bottom < b.top + GROUP_OVERLAP_PX;
    const spansIt = a.left < b.left + GROUP_INSET_PX && a.right > b.right - GROUP_INSET_PX;
    return upper.contains(lower) || (isAbove && spansIt);
  };
  const leaves = cells.filter((cell) => !cells.some((other) => other !== cell && isOver(cell, other)));
  if (rows.length > 1) leaves.sort((a, b) => boxOf(a).left - boxOf(b).left);
  return leaves.map((leaf) => cells.filter((cell) => isOver(cell, leaf)));
}

export function headingsOf(rows: readonly DomRow[]): Heading[] {
  return stacksOf(rows).flatMap((cells, slot) => {
    const cell = cells.at(-1);
    return cell ? [{ name: columnTitle(cells.map(headerTitle)), slot, cell }] : [];
  });
}

/** The heading that stands most nearly over a cell. A fixed cell lies over others, so both edges count, the left one double. */
export function headingOver(cell: HTMLElement, headings: readonly Heading[]): Heading | undefined {
  const { left, right } = boxOf(cell);
  const offsets = headings.map(({ cell: header }) => {
    const box = boxOf(header);
    const overlaps = box.right > left + BORDER_PX && box.left < right - BORDER_PX;
    return overlaps ? 2 * Math.abs(box.left - left) + Math.abs(box.right - right) : Infinity;
  });
  const least = Math.min(...offsets);
  return least < Infinity ? headings[offsets.indexOf(least)] : undefined;
}
