// The values in cells. It takes the whole column to tell whether a button is a value or an action.
import { TOOLTIP_ATTRIBUTES } from "../../core/lexicon/attributes.ts";
import { CLASS_HINTS } from "../../core/lexicon/class-hints.ts";
import { SELECTORS } from "../../core/lexicon/selectors.ts";
import { type CellButton, type ControlCell, valueButtons } from "../../core/list/controls.ts";
import { hasEllipsis, madeWhole } from "../../core/list/cut-text.ts";
import { isAddress } from "../../core/list/links.ts";
import { collapse, withoutIcons } from "../../core/words.ts";
import { isTextNode, isVisible } from "../dom.ts";
import { BUTTONS, joinRuns, plainText, readableText, type TextRun, textRunsOf } from "../text.ts";
import { ancestry, PRESSABLE } from "./boxes.ts";
import { simpleCellReader } from "./simple-cells.ts";

/** Their labels say what they are for, and not what they hold. */
const FIELDS =
  "input:not([type=hidden],[type=button],[type=submit],[type=image]),select,textarea,[role=checkbox],[role=switch],[role=radio]";
const WITH_TOOLTIP = TOOLTIP_ATTRIBUTES.map((name) => `[${name}]`).join();
const CELLS = "td,th,[role$=cell]";
/** How many wrappers there may be between an icon and the element that has its title. */
const ICON_LEVELS = 4;

export interface CellValue {
  element: HTMLElement;
  text: string;
  /** As `readableText` gives it. Traces hold keys that were read so. */
  plain: string;
  /** The text is the names of its icons. */
  isIcons: boolean;
  /** It has words, and beside them buttons or links, which may or may not be part of its value. */
  isMixed: boolean;
  pieces: TextRun[];
}

const hasWords = ({ text, kind, isFaint }: TextRun): boolean => kind === "words" && !isFaint && text.trim() !== "";

const withInner = (element: HTMLElement): HTMLElement[] => [element, ...element.querySelectorAll<HTMLElement>("*")];

/** All the texts that an element holds, shown or not: in tooltips, data attributes and hidden parts. */
export function hintsIn(element: HTMLElement): string[] {
  return withInner(element).flatMap((inner) => [
    ...[...inner.attributes]
      .filter(({ name }) => name.startsWith("data-") || TOOLTIP_ATTRIBUTES.includes(name))
      .map(({ value }) => value),
    ...(inner.checkVisibility() ? [] : [...inner.childNodes].filter(isTextNode).map(({ nodeValue }) => nodeValue ?? "")),
  ]);
}

function wholeText(text: string, pieces: readonly TextRun[], holder: HTMLElement): string {
  if (!hasEllipsis(text)) return text;
  const runs = pieces.map((piece) => collapse(piece.text)).filter(hasEllipsis);
  // A field of a card may have its title on the link around it.
  const outerTitle = holder.parentElement?.closest("[title]")?.getAttribute("title") ?? "";
  return madeWhole(text, runs, [...hintsIn(holder), outerTitle]);
}

function iconName(icon: HTMLElement, cell: HTMLElement): string {
  const isSvg = icon.localName === "svg";
  const ownName = collapse(withoutIcons((isSvg ? icon.querySelector("title") : icon)?.textContent ?? ""));
  const around = ancestry(icon, ICON_LEVELS).filter((outer) => cell.contains(outer));
  // A cell's own label is often the name of its column.
  const named = (name: string): string[] =>
    around.flatMap((outer) => (name === "title" || !outer.matches(CELLS) ? (outer.getAttribute(name) ?? []) : []));
  const names = ["title", ...TOOLTIP_ATTRIBUTES].flatMap(named).map(collapse);
  const looksLikeIcon = isSvg || icon.matches("i,[role=img]") || CLASS_HINTS.icon.test(icon.className) || isVisible(icon);
  return (looksLikeIcon && names.find(Boolean)) || ownName;
}

/** What the icons in a cell without words stand for: their tooltips, or the words that a screen reader is given. */
function iconNames(cell: HTMLElement): string {
  const mayHaveNames = cell.textContent.trim() !== "" || cell.matches(WITH_TOOLTIP) || cell.querySelector(WITH_TOOLTIP);
  if (!mayHaveNames || cell.querySelector(FIELDS) || (cell.matches(CELLS) && !cell.firstElementChild)) return "";
  const isIcon = (element: HTMLElement): boolean =>
    (element.localName === "svg" || !(element.firstElementChild || element.closest("svg"))) &&
    element.checkVisibility({ visibilityProperty: true });
  const names = withInner(cell)
    .filter(isIcon)
    .map((icon) => iconName(icon, cell));
  return [...new Set(names)].filter(Boolean).join(" ");
}

/** Whether there are words, and others in a link or a button apart from them. */
function hasSeveralParts(pieces: readonly TextRun[]): boolean {
  if (!pieces.some(({ link, button }) => link || button) || !pieces.some(hasWords)) return false;
  return new Set(pieces.filter(({ text }) => text.trim()).map(({ link, button }) => button ?? link)).size > 1;
}

/** Element UI draws the whole table again for each side's fixed columns, and hides the content of all but one copy of a cell. */
function isHiddenCopy(cell: HTMLElement): boolean {
  const content = cell.firstElementChild;
  if (!content || content.checkVisibility({ visibilityProperty: true })) return false;
  return cell.firstChild === cell.lastChild && content.checkVisibility() && !cell.shadowRoot && cell.innerText === "";
}

function readCopies(all: readonly HTMLElement[], read: (cell: HTMLElement) => TextRun[]): CellValue | undefined {
  const copies = all.filter((cell) => !isHiddenCopy(cell));
  for (const element of copies) {
    const unmarked = read(element);
    const isMixed = hasSeveralParts(unmarked);
    const pieces = isMixed ? textRunsOf(element, { marksFaint: true }) : unmarked;
    const plain = plainText(pieces);
    if (plain) return { element, text: plain, plain, isIcons: false, isMixed, pieces };
  }
  for (const element of copies) {
    const text = iconNames(element);
    if (text) return { element, text, plain: "", isIcons: true, isMixed: false, pieces: [] };
  }
  const element = copies[0] ?? all[0];
  return element && { element, text: "", plain: "", isIcons: false, isMixed: false, pieces: [] };
}

function buttonsIn({ pieces }: CellValue): (CellButton & { element: HTMLElement })[] {
  if (!pieces.some(({ button }) => button)) return [];
  const first = pieces.find(({ text, kind }) => kind !== "pictures" && text.trim());
  const isBesideWords = pieces.some(hasWords);
  return [...Map.groupBy(pieces, ({ button }) => button)].flatMap(([element, own]) => {
    const label = joinRuns(own, ({ kind }) => kind === "buttons");
    return element ? { element, label, isFirst: first?.button === element, isBesideWords } : [];
  });
}

/** Puts into a column's values the buttons that are values, takes faint links out, and makes cut texts whole. */
function settleColumn(read: readonly CellValue[]): void {
  const mixed = read.filter(({ isMixed }) => isMixed);
  const kept = new Set([...valueButtons(mixed.length > 0 ? read.flatMap(buttonsIn) : [])].map(({ element }) => element));
  const isValue = ({ kind, button, isFaint }: TextRun): boolean =>
    !isFaint && (kind === "words" || (kind === "buttons" && button !== undefined && kept.has(button)));
  // Where only the bars between links that are out of sight remain, those links are all that the cell has.
  for (const value of mixed) {
    const text = joinRuns(value.pieces, isValue);
    if (/[\p{L}\p{N}]/u.test(text)) value.text = text;
  }
  for (const value of read) value.text = wholeText(value.text, value.pieces, value.element);
}

/** The values of rows of cells, each given as its copies. Undefined where a row has no such cell. */
export function readCells(rows: readonly (readonly (readonly HTMLElement[])[])[]): (CellValue | undefined)[][] {
  const readers = (rows[0] ?? []).map(simpleCellReader);
  const values = rows.map((cells) => readers.map((reader, column) => readCopies(cells[column] ?? [], reader)));
  for (const column of readers.keys()) settleColumn(values.map((row) => row[column]).filter((value) => value !== undefined));
  return values;
}

/** The same for one column. */
export const readColumn = (cells: readonly (readonly HTMLElement[])[]): (CellValue | undefined)[] =>
  readCells(cells.map((copies) => [copies])).map(([value]) => value);

/** The words of the link or the button that a cell's `text` begins with. A state or a count may follow it. */
export function leadingLinkOf(cell: HTMLElement, text: string): string {
  const links = [cell.querySelector("a"), cell.querySelector<HTMLElement>(BUTTONS)].filter((link) => link !== null);
  const wordings = links.map(readableText).flatMap((words) => [words, wholeText(words, [], cell)]);
  return wordings.find((words) => words && text.startsWith(words)) ?? "";
}

/** Where the links lead that are part of a cell's value. A link that is only a picture counts where no other does. */
export function addressesIn({ element, pieces }: CellValue): string[] {
  const leadsAway = (link: HTMLAnchorElement): boolean => isAddress(link.getAttribute("href") ?? "") && link.checkVisibility();
  const worded = pieces.filter(hasWords).flatMap(({ link }) => link ?? []);
  const all = [element.closest("a") ?? [], ...element.querySelectorAll("a")].flat();
  const isAction = (link: HTMLAnchorElement): boolean =>
    pieces.some(hasWords) && link.textContent.trim() !== "" && !link.contains(element);
  const links = worded.length > 0 ? worded : all.filter((link) => !isAction(link));
  return [...new Set(links.filter(leadsAway).map(({ href }) => String(href)))];
}

export function asControlCell(value: CellValue): ControlCell {
  const { element, text, isIcons } = value;
  const outermost = (selector: string): HTMLElement[] =>
    [...element.querySelectorAll<HTMLElement>(selector)].filter(
      (control, _, all) => !all.some((outer) => outer !== control && outer.contains(control)),
    );
  const pressable = outermost(PRESSABLE);
  const controls = pressable.length > 0 ? pressable : outermost(SELECTORS.cellControls);
  const labels = controls.map((control) => collapse(control.textContent) || readableText(control));
  return { text, labels, isIcons, hasAddress: addressesIn(value).length > 0 };
}
