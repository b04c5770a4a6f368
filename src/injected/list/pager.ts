import { fieldOf } from "../../core/element/parts.ts";
import { CLASS_HINTS } from "../../core/lexicon/class-hints.ts";
import { WORDS } from "../../core/lexicon/languages.ts";
import { SELECTORS } from "../../core/lexicon/selectors.ts";
import { leadsElsewhere, turnOfLink } from "../../core/list/address.ts";
import { type Stated, statedIn } from "../../core/list/stated.ts";
import type { Pager } from "../../engine/list/table-api.ts";
import type { Refs } from "../dom.ts";
import { ownWords, readableText, textParts } from "../text.ts";
import { ancestry, boxOf, childElements, hasClassOrId, levelsTo, PRESSABLE } from "./boxes.ts";
import { pageChooserOf } from "./page-chooser.ts";
import { sizeControl } from "./page-size.ts";
import {
  clickTargetOf,
  isDisabled,
  isPressable,
  type PageNumbers,
  pageNumbersIn,
  pagerAround,
  pagerRoleOf,
} from "./pager-controls.ts";
import type { Source } from "./source.ts";
import { gapTo, MAX_CAPTION_GAP, MAX_CONTROL_GAP, type PagedTable, Surroundings } from "./surroundings.ts";

/** How far "first" may stand above or below the other controls. Elsewhere, 首页 is the site's home page. */
const BAR_OFFSET_PX = 20;
/** How much of an element's text is searched for a total, and the longest phrase that is read around it. */
const SEARCHED_LENGTH = 200;
const MAX_PHRASE_LENGTH = 100;

function pageNumbersOf(around: Surroundings): PageNumbers | undefined {
  const all = pageNumbersIn(around.elements);
  const [nearest] = around.nearestFirst(all.map(({ holder }) => holder));
  return all.find(({ holder }) => holder === nearest);
}

/** An ASP.NET grid has its pager in its own last row. */
const isGridsOwn = (element: HTMLElement, root: HTMLElement): boolean =>
  root.contains(element) && clickTargetOf(element).matches("a[href*=PostBack]");

/** Whether a "previous" or a "next" turns the table's pages: it is in a pager, beside page numbers, or says so in words. */
function turnsPages(element: HTMLElement, root: HTMLElement, numbers: PageNumbers | undefined): boolean {
  if (isGridsOwn(element, root) || pagerAround(element) || (numbers && levelsTo(numbers.holder, element) <= 1)) return true;
  const label = (element.ariaLabel ?? element.title) + (element.getAttribute("alt") ?? element.getAttribute("value") ?? "");
  if (!/\p{L}/u.test(element.textContent + label)) return false;
  if (!WORDS.bareNext.test(readableText(element))) return true;
  // A bare "Next" may be another article's, or a wizard's that sends its form.
  const control = clickTargetOf(element);
  const form = (control as HTMLButtonElement).form ?? control.closest("form");
  const sendsForm = form?.matches("[method=post i]") && control.matches(SELECTORS.submitters);
  const leavesList = leadsElsewhere(root.ownerDocument.URL, control.closest("a")?.href ?? "");
  return !sendsForm && !leavesList && gapTo(element, root) <= MAX_CONTROL_GAP;
}

/** A link just below the table whose address is that of the next or the previous page, in whatever words. */
function linkByAddress(around: Surroundings, { root, lines }: PagedTable, turn: "next" | "previous"): HTMLElement | undefined {
  const leadsThere = (element: HTMLElement): boolean =>
    element.matches("a[href]") &&
    turnOfLink(root.ownerDocument.URL, (element as HTMLAnchorElement).href, lines.length) === turn &&
    pagerRoleOf(element) !== "more";
  return around.where(leadsThere).find((link) => gapTo(link, root) <= MAX_CONTROL_GAP);
}

/** Arrows that have no name stand in pairs: previous and next, perhaps between first and last. Gives the inner pair. */
function namelessArrows({ elements }: Surroundings, bar: HTMLElement): HTMLElement[] | undefined {
  const isArrow = (element: HTMLElement): boolean =>
    bar.contains(element) &&
    !/[\p{L}\p{N}.…]/u.test(element.textContent) &&
    !fieldOf(element) &&
    !element.querySelector("input,select") &&
    (element.matches(PRESSABLE) || /pointer|not-allowed/.test(getComputedStyle(element).cursor));
  const arrows = elements
    .filter(isArrow)
    .filter((arrow, _, all) => !all.some((outer) => outer !== arrow && outer.contains(arrow)));
  if (arrows.length === 4) return arrows.slice(1, -1);
  return arrows.length === 2 ? arrows : undefined;
}

/** A row of ten numbers may end in "…" or "»", which on the tenth page leads to the next ten. */
function linkToMoreNumbers({ holder, page, links }: PageNumbers): HTMLElement | undefined {
  if (!page || links.some(([number]) => number >= page)) return undefined;
  const lastLink = links.at(-1)?.[1];
  const after = childElements(holder).find(
    (child) => /^(\.{3}|…|»|>>)$/.test(child.textContent.trim()) && lastLink && boxOf(child).left > boxOf(lastLink).left,
  );
  const control = after && clickTargetOf(after);
  return control && isPressable(control) ? control : undefined;
}

function loadMoreControl(around: Surroundings, { root, lines }: PagedTable, hasPager: boolean): HTMLElement | undefined {
  const lastRow = lines.at(-1)?.element;
  if (!lastRow) return undefined;
  // "More" may as well lead to another part of the site.
  const staysHere = (link: HTMLAnchorElement | null): boolean => {
    const isFragmentOrScript = !/^[^#j]/.test(link?.getAttribute("href") ?? "");
    return isFragmentOrScript || (!hasPager && link?.pathname === root.ownerDocument.location.pathname);
  };
  const isJustBelow = (element: HTMLElement): boolean =>
    boxOf(element).top > boxOf(lastRow).top && gapTo(element, root) < MAX_CONTROL_GAP;
  return around.control("more", (element) => isJustBelow(element) && staysHere(element.closest("a")));
}

/** What the pager says of the list, and then what the words near the table say. The first to give a figure is believed. */
function statedAround(around: Surroundings, bar: HTMLElement | undefined, control: HTMLElement | undefined): Stated {
  const { root } = around;
  let stated: Stated = bar ? statedIn(ownWords(bar), true) : {};
  const read = (element: HTMLElement, isInPager: boolean): void => {
    const [words = ""] = textParts(element, "select,a[href],li");
    stated = { ...statedIn(words, isInPager), ...stated };
  };
  const holder = bar ?? control?.parentElement;
  if (holder) read(holder, Boolean(bar));
  const isCaption = (element: HTMLElement): boolean =>
    WORDS.countCaption.test(ownWords(element).slice(0, SEARCHED_LENGTH)) && !fieldOf(element) && !around.isSiteFurniture(element);
  const isPhrase = (element: HTMLElement): boolean =>
    element.textContent.trim().length < MAX_PHRASE_LENGTH && !element.contains(root);
  for (const caption of around.where(isCaption)) {
    const isInBar = Boolean(bar?.contains(caption));
    // The figure may be in an element beside the words, so their parent is read first.
    const phrase = ancestry(caption, 2).findLast(isPhrase);
    if (!phrase || (!isInBar && gapTo(caption, root) >= MAX_CAPTION_GAP)) continue;
    const hadTotal = stated.total !== undefined;
    for (const element of new Set([phrase, caption])) read(element, isInBar);
    if (!hadTotal && stated.total !== undefined && !isInBar && !stated.firstRow) stated.isTotalApart = true;
  }
  return stated;
}

function fieldsAround(around: Surroundings): HTMLElement[] {
  const fields = around.elements.filter((element) => element.matches(SELECTORS.pagerFields)).map((element) => fieldOf(element));
  return around.nearestFirst([...new Set(fields)].filter(Boolean) as HTMLElement[]);
}

const takesPageNumber = (field: HTMLElement): boolean =>
  field.matches("input:not([readonly],[type=checkbox])") && /^\d*$/.test(readableText(field));

/** The controls and the totals that belong to `table`, and not to one of the page's other tables. */
export function pagerOf(table: PagedTable, grids: readonly Source[], refs: Refs): Pager {
  const around = new Surroundings(table, grids);
  const numbers = pageNumbersOf(around);
  const isPaging = (element: HTMLElement): boolean => turnsPages(element, table.root, numbers);
  let previous = around.control("previous", isPaging);
  let next = around.control("next", isPaging);
  const bar = [next, numbers?.holder, ...around.where((element) => hasClassOrId(element, CLASS_HINTS.surelyPager))]
    .map((element) => element && pagerAround(element))
    .find(Boolean);
  const arrows = bar && !next && !numbers?.links.length ? namelessArrows(around, bar) : undefined;
  if (arrows) [previous, next] = arrows;
  next ??= numbers && linkToMoreNumbers(numbers);
  if (!numbers) {
    next ??= linkByAddress(around, table, "next");
    previous ??= linkByAddress(around, table, "previous");
  }
  const fields = fieldsAround(around);
  const chooser = next || numbers ? undefined : pageChooserOf(fields, table.root, refs);

  const anyControl = next ?? numbers?.holder ?? previous;
  const isLevel = (element: HTMLElement): unknown =>
    anyControl && Math.abs(boxOf(anyControl).top - boxOf(element).top) < BAR_OFFSET_PX;
  const stated = statedAround(around, bar, anyControl);
  const isBareNext = next && WORDS.bareNext.test(readableText(next)) && !isGridsOwn(next, table.root);
  const toggles = around.where((element) => element.matches(SELECTORS.menuToggles));
  const usable = (control?: HTMLElement): string | undefined => (control && !isDisabled(control) ? refs.of(control) : undefined);
  return {
    ...stated,
    page: numbers?.page ?? stated.page,
    isPresent: Boolean(anyControl),
    first: usable(around.control("first", isLevel)),
    previous: usable(previous),
    next: usable(next),
    isUnsure: isBareNext && !bar && !numbers && Object.keys(stated).length === 0,
    more: usable(loadMoreControl(around, table, Boolean(anyControl))),
    links: (numbers?.links ?? []).map(([number, link]) => [number, refs.of(clickTargetOf(link))]),
    jumper: usable(fields.find((field) => bar?.contains(field) && takesPageNumber(field))),
    size: sizeControl([...fields, ...toggles], bar, refs),
    ...chooser,
  };
}
