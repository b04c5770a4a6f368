// Gathers what stands near a list and might speak of more rows. It is asked once, at the list's end.
import { fieldOf } from "../../core/element/parts.ts";
import { CLASS_HINTS } from "../../core/lexicon/class-hints.ts";
import { WORDS } from "../../core/lexicon/languages.ts";
import { leadsElsewhere } from "../../core/list/address.ts";
import type { Hints } from "../../core/list/hints.ts";
import { fold } from "../../core/words.ts";
import { ownWords, readableText, textParts } from "../text.ts";
import { ancestry, boxOf, hasClassOrId, levelsTo, PRESSABLE } from "./boxes.ts";
import { isDisabled, pagerAround, pagerRoleOf } from "./pager-controls.ts";
import type { Source } from "./source.ts";
import { gapTo, MAX_CAPTION_GAP, MAX_CONTROL_GAP, Surroundings } from "./surroundings.ts";

const MAX_PHRASE_LENGTH = 200;
const TITLES = "h1,h2,h3,h4,h5,caption,legend,[role=heading],[aria-selected=true]";
const ONWARD_SIGN = /[›»→]/;

const wordsOn = (control: HTMLElement): string => readableText(control) || control.ariaLabel || control.title || "›";
const isLink = (control: HTMLElement): boolean => control.matches("a[href]:not([href^='#'],[href^=javascript])");
const leavesList = (control: HTMLElement): boolean =>
  isLink(control) && leadsElsewhere(control.ownerDocument.URL, (control as HTMLAnchorElement).href);

function saysMore(control: HTMLElement): boolean {
  const words = fold(readableText(control)).replace(/[^\p{L}\d]/gu, "");
  // A "load more" that stays on the page has been pressed by now, and many stay when there is no more.
  return WORDS.showAll.test(words) || (leavesList(control) && WORDS.loadMore.test(words) && !WORDS.bareMore.test(words));
}

/** `controls` are all below the list, usable or not. */
function isPagerLike(control: HTMLElement, controls: readonly HTMLElement[]): boolean {
  const words = readableText(control);
  const isKnown = (text: string): boolean =>
    [WORDS.writeButton, WORDS.openerButton, WORDS.readButton].some((kind) => kind.test(text));
  const beside = controls.filter((other) => other !== control && levelsTo(control, other) <= 2);
  if (leavesList(control) || pagerRoleOf(control) === "more") return false;
  if (isLink(control) && (ONWARD_SIGN.test(words) || WORDS.onwardLink.test(words))) return true;
  if (words === "2") return beside.some((other) => ["1", "3"].includes(readableText(other)));
  const [other, third] = beside;
  const followsOneThatIsOff = other && !third && isDisabled(other) && boxOf(other).left < boxOf(control).left;
  return Boolean(followsOneThatIsOff) && !isKnown(words) && !isKnown(readableText(other ?? control));
}

const isLookAlike = (control: HTMLElement): boolean =>
  pagerRoleOf(control) !== "more" &&
  (pagerRoleOf(control) === "next" ||
    hasClassOrId(control, CLASS_HINTS.onward) ||
    (Boolean(pagerAround(control)) && !fieldOf(control) && !/^\d*$/.test(readableText(control))) ||
    (!isLink(control) && ONWARD_SIGN.test(control.textContent)));

/** `hasPager`: the list has controls that were understood, and have been used up. */
export function hintsAround(source: Source, grids: readonly Source[], hasPager: boolean): Hints {
  const { root, lines } = source;
  const around = new Surroundings(source, grids);
  const lastRow = lines.at(-1)?.element ?? root;
  const isBelow = (element: HTMLElement): boolean => boxOf(element).top > boxOf(lastRow).top;

  const isPhrase = (element: HTMLElement): boolean =>
    element.textContent.trim().length < MAX_PHRASE_LENGTH && !element.contains(lastRow);
  const figures = around.where(
    (element) => /\d/.test(ownWords(element)) && !fieldOf(element) && !around.isSiteFurniture(element),
  );
  // The figure may be in an element beside its words.
  const sentences = figures.filter((figure) => gapTo(figure, root) < MAX_CAPTION_GAP).flatMap((figure) => ancestry(figure, 2));
  const phrases = [...new Set(sentences)].filter(isPhrase).map((element) => ({
    text: (textParts(element, "select,li").find(Boolean) ?? "").replace(/\s+/g, " "),
    isBelow: isBelow(element),
    isTitle: element.matches(TITLES) && !isBelow(element),
  }));

  const controls = around
    .where((element) => element.matches(PRESSABLE) || (ownWords(element) && getComputedStyle(element).cursor === "pointer"))
    .filter((control) => !hasPager && isBelow(control) && gapTo(control, root) < MAX_CONTROL_GAP);
  const usable = controls.filter((control) => !isDisabled(control));
  const wordsWhere = (test: (control: HTMLElement) => boolean): string[] => usable.filter(test).map(wordsOn);
  return {
    phrases,
    offers: wordsWhere((control) => saysMore(control) && !leavesList(control)),
    pagerLikes: wordsWhere((control) => isPagerLike(control, controls)),
    lookAlikes: wordsWhere((control) => saysMore(control) || isLookAlike(control)),
  };
}
