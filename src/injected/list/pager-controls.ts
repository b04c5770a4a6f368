// What makes an element a control of a pager.

import { fieldOf } from "../../core/element/parts.ts";
import { TOOLTIP_ATTRIBUTES } from "../../core/lexicon/attributes.ts";
import { CLASS_HINTS } from "../../core/lexicon/class-hints.ts";
import { WORDS } from "../../core/lexicon/languages.ts";
import { type PagerRole, roleByLooks, roleByWords } from "../../core/lexicon/pager.ts";
import { withoutIcons } from "../../core/words.ts";
import { ownWords } from "../text.ts";
import { ancestry, hasClassOrId, PRESSABLE, WRAPPER_LEVELS } from "./boxes.ts";

const NUMBER = /^\[? ?(\d{1,6}) ?\]?$/;
/** A pager is a bar. Whatever is taller is the page around it. */
const MAX_PAGER_HEIGHT = 130;
/** How far up from a control its pager may be. */
const PAGER_LEVELS = 10;
/** Longer words are a sentence, and no control's name. */
const MAX_NAME_LENGTH = 30;
/** An arrow has no more signs or child elements than these. */
const MAX_ARROW_LENGTH = 3;
const MAX_ARROW_CHILDREN = 2;
/** Outside a pager, numbers from here on are years. */
const FIRST_YEAR = 1900;

/** The outermost bar around the element that is called a pager. */
export const pagerAround = (element: HTMLElement): HTMLElement | undefined =>
  ancestry(element, PAGER_LEVELS).findLast(
    (outer) =>
      (hasClassOrId(outer, CLASS_HINTS.pager) || WORDS.pagerLabel.test(outer.ariaLabel ?? "")) &&
      outer.offsetHeight < MAX_PAGER_HEIGHT,
  );

/** The element with the wrappers that hold nothing else, the innermost first. */
const wrapped = (element: HTMLElement): HTMLElement[] =>
  ancestry(element, WRAPPER_LEVELS).filter((outer, level, all) =>
    all
      .slice(1, level + 1)
      .every(
        (wrapper) =>
          wrapper.textContent.trim() === element.textContent.trim() &&
          (wrapper.childElementCount === 1 || wrapper.matches(PRESSABLE) || outer.textContent.trim()),
      ),
  );

export const isPressable = (element: HTMLElement): boolean =>
  Boolean(element.closest(PRESSABLE)) || getComputedStyle(element).cursor === "pointer";

/** What takes the click: the link or button around the element, or the one inside it. */
export const clickTargetOf = (element: HTMLElement): HTMLElement =>
  ancestry(element, WRAPPER_LEVELS).find((outer) => outer.matches(PRESSABLE)) ?? element.querySelector(PRESSABLE) ?? element;

export function isDisabled(control: HTMLElement): boolean {
  const { cursor, pointerEvents } = getComputedStyle(control);
  const isMarked = (outer: HTMLElement): boolean =>
    outer.matches("[disabled]:not([disabled=false]),[aria-disabled=true]") ||
    hasClassOrId(outer, CLASS_HINTS.disabledPagerControl);
  const isAmongLinks = control.matches("font,b,p,td") || Boolean(control.parentElement?.querySelector("a[href]"));
  const isPlainText = isAmongLinks && cursor !== "pointer" && !control.matches("[href],[onclick],button,input,[role=button]");
  return wrapped(control).some(isMarked) || cursor === "not-allowed" || pointerEvents === "none" || isPlainText;
}

/** The role of an element without words, by its sign or by what its picture is called. */
function arrowRoleOf(element: HTMLElement): PagerRole | undefined {
  if (element.childElementCount > MAX_ARROW_CHILDREN) return undefined;
  const text = element.textContent.trim();
  if (text.length > MAX_ARROW_LENGTH || /[\p{L}\p{N}]/u.test(text)) return undefined;
  const names = ["class", "id", "src", "data-icon", "data-testid"].map((name) => element.getAttribute(name) ?? "").join(" ");
  const role = roleByLooks(withoutIcons(text), names);
  if (!role) return undefined;
  const skipsPages = hasClassOrId(element, CLASS_HINTS.pagerSkip, WRAPPER_LEVELS);
  return skipsPages || fieldOf(element) ? undefined : role;
}

/** In any language, the class of a pager's Next tends to be "next". */
function isCalledNext(element: HTMLElement): boolean {
  const classes = wrapped(element).map(({ className }) => className);
  return CLASS_HINTS.pagerNext.test(classes.join(" ")) && Boolean(pagerAround(element));
}

export function pagerRoleOf(element: HTMLElement): PagerRole | undefined {
  const words =
    ownWords(element) || (element.matches("[type=button],[type=submit]") ? ((element as HTMLInputElement).value ?? "") : "");
  const labels = TOOLTIP_ATTRIBUTES.map((name) => element.getAttribute(name));
  const said = [words, ...labels].map((text) => text && text.length < MAX_NAME_LENGTH && roleByWords(text)).find(Boolean);
  if (element.matches("a[rel~=next]") && (!said || WORDS.bareMore.test(words))) return "next";
  if (said) return said;
  const isOneWordOrTwo = /^\D{4,15}$/.test(words);
  return isOneWordOrTwo && isCalledNext(element) ? "next" : arrowRoleOf(element);
}

export interface PageNumbers {
  holder: HTMLElement;
  links: [number, HTMLElement][];
  /** The one that is showing. */
  page?: number;
}

/** Page numbers stand side by side, count up, and mark the one that is showing. */
function asPageNumbers(holder: HTMLElement, members: readonly HTMLElement[]): PageNumbers | undefined {
  const numberOf = (text: string): number => Number(NUMBER.exec(text.trim())?.[1]);
  const all = members.map((member): [number, HTMLElement] => [numberOf(member.textContent), member]);
  const links = all.filter(([, member]) => isPressable(member) && !isDisabled(clickTargetOf(member)));
  const isMarked = (outer: HTMLElement): boolean =>
    hasClassOrId(outer, CLASS_HINTS.currentPage) || outer.matches("[aria-current]:not([aria-current=false])");
  const plain = all.filter((entry) => !links.includes(entry));
  const numbers = all.map(([number]) => number);
  const isNextToOne = (number: number): boolean => numbers.some((other) => Math.abs(other - number) === 1);
  // The page that is showing is marked, or is the only number that is no link, or is bare text between the links.
  const marked = all.find(([, member]) => wrapped(member).some(isMarked))?.[0];
  const onlyPlain = plain.length === 1 && links.length > 0 ? plain[0]?.[0] : undefined;
  const bare = ownWords(holder)
    .match(/\d+/g)
    ?.map(Number)
    .find((number) => isNextToOne(number) && !numbers.includes(number));
  const page = marked ?? onlyPlain ?? bare;

  const countsUp = numbers.every((number, index) => number > (numbers[index - 1] ?? 0));
  const hasNeighbours = numbers.some(isNextToOne) || (page !== undefined && isNextToOne(page));
  const leadsToNeighbours = hasNeighbours && links.length > 0;
  const isOnlyPage = !hasNeighbours && page === 1;
  const areYears = (numbers[0] ?? 0) >= FIRST_YEAR;
  const isSure = pagerAround(holder) ? leadsToNeighbours || isOnlyPage : leadsToNeighbours && page && !areYears;
  return countsUp && isSure ? { holder, page, links: links.filter(([number]) => number !== page) } : undefined;
}

export function pageNumbersIn(elements: readonly HTMLElement[]): PageNumbers[] {
  const numbers = elements.filter(
    (element) => NUMBER.test(ownWords(element)) && NUMBER.test(element.textContent.trim()) && !fieldOf(element),
  );
  const groups = Map.groupBy(numbers, (number) => wrapped(number).at(-1)?.parentElement);
  return [...groups].flatMap(([holder, members]) => (holder && asPageNumbers(holder, members)) || []);
}
