// Reads the text of the live page. `wordsOf` in core does so for labels, which a recording without a layout must give too.
import { wordsOf } from "../core/element/node.ts";
import { CLASS_HINTS } from "../core/lexicon/class-hints.ts";
import { beginsAsAction } from "../core/list/controls.ts";
import { withoutIcons } from "../core/words.ts";
import { isElementNode, isTextNode, isVisible, rootsIn } from "./dom.ts";

const WORDLESS = /^(script|style|noscript|template|svg|iframe)$/;
export const BUTTONS = "button,[role=button],[type=button],[type=submit]";
const CONTROLS = `a,${BUTTONS}`;
const SORT_MARKS = /[↑↓⇅↕▲▼△▽▴▾⬆⬇]/g;
export const TICK = "✓";
/** Style sheets hide things at -9999px or -999em. Nothing that is meant to be read stands so far out. */
const OFF_SCREEN_PX = 2000;
/** A link that lies this far to the left of its cell was put out of sight, by whatever means. */
const FAR_LEFT_PX = 500;
/** Anything that `tidy` would change. Most texts have none of it. */
const UNTIDY = /[\ue000-\uf8ff\u200b\ufeff\t\u00a0\n]| {2}/;

/** The children as they are drawn: through a shadow root, and through a slot. */
export function drawnChildren(element: HTMLElement): Node[] {
  const slotted = (element as HTMLSlotElement).assignedNodes?.({ flatten: true });
  if (slotted?.length) return slotted;
  // Several times as fast as the iterator of `childNodes`.
  const children: Node[] = [];
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The element's own text, without that of the elements in it. */
export const ownWords = (element: HTMLElement): string =>
  drawnChildren(element)
    .reduce((words, node) => (isTextNode(node) ? words + node.nodeValue : words), "")
    .trim();

/** The offsets are asked last, since the browser works them out from the layout. */
const isMovedOffScreen = (style: CSSStyleDeclaration, position: string): boolean =>
  position !== "static" && (Number.parseFloat(style.left) < -OFF_SCREEN_PX || Number.parseFloat(style.top) < -OFF_SCREEN_PX);

/** Whether links are kept out of sight until the pointer comes: transparent, clipped to nothing, or pushed aside. */
function isFaint(element: HTMLElement, style: CSSStyleDeclaration, root: HTMLElement): boolean {
  const isTransparent = style.opacity === "0" && element.getAnimations().length === 0;
  if (isTransparent || /^rect\(([01]px,? ?){4}\)/.test(style.clip) || /^inset\((50|100)%\)/.test(style.clipPath)) return true;
  const box = element.getBoundingClientRect();
  const cell = root.getBoundingClientRect();
  return box.width > 0 && cell.width > 0 && (box.left < cell.left - FAR_LEFT_PX || box.left > cell.right + OFF_SCREEN_PX);
}

/** A line of nothing but links such as Edit | Delete, which WordPress shows under a row's title while the pointer is on it. */
function isActionBar(element: HTMLElement, display: string): boolean {
  if (display.startsWith("inline") || element.childElementCount < 2) return false;
  const names = [...element.querySelectorAll(CONTROLS)].map(({ textContent }) => textContent.trim());
  const lettersOf = (text: string): number => text.replace(/[^\p{L}\d]/gu, "").length;
  const hasOnlyLinks = names.length > 1 && lettersOf(names.join()) >= lettersOf(element.textContent);
  return hasOnlyLinks && beginsAsAction(names[0] ?? "") && names.filter(beginsAsAction).length > 1;
}

/** Text for screen readers is cut down to a pixel, and the name of an icon is drawn as its picture. */
const isUnseen = (element: HTMLElement, style: CSSStyleDeclaration, position: string): boolean =>
  (position === "absolute" && style.overflow !== "visible" && element.offsetWidth < 2) ||
  CLASS_HINTS.ligatureIcon.test(element.className);

function tidy(text: string): string {
  const trimmed = text.trim();
  if (!UNTIDY.test(trimmed)) return trimmed;
  return withoutIcons(trimmed)
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/[ \t\u00a0]+/g, " ")
    .replace(/ ?\n\s*/g, "\n")
    .trim();
}

function fieldText(field: HTMLElement): string {
  if (field.localName === "select") return [...(field as HTMLSelectElement).selectedOptions].map(({ label }) => label).join(", ");
  return field.matches("[type=password]") ? "" : (field as HTMLInputElement).value;
}

/** What parts an element's text from that around it: a line break for a block, a space for a box in the line. */
function separatorOf(tag: string, display: string): string {
  if (tag === "br" || !/^(inline|contents|ruby)/.test(display)) return "\n";
  return display === "inline" && tag !== "a" ? "" : " ";
}

const withLineEnds = (text: string, style: CSSStyleDeclaration): string =>
  text.includes("\n") && style.whiteSpaceCollapse === "collapse" ? text.replaceAll("\n", " ") : text;

/** A run of text, or the space that parts two. */
export interface TextRun {
  text: string;
  kind: "words" | "buttons" | "pictures";
  /** The button and the link that it is in. A line of actions is no one button. */
  button: HTMLElement | undefined;
  link: HTMLAnchorElement | undefined;
  /** It is in links that are kept out of sight. */
  isFaint: boolean;
}

type Setting = Omit<TextRun, "text">;

export const wordsRun = (text: string): TextRun => ({ text, kind: "words", button: undefined, link: undefined, isFaint: false });

const PLAIN: Setting = wordsRun("");

/** Where the text of an inner element belongs. */
function settingOf(element: HTMLElement, display: string, outer: Setting): Setting {
  if (outer.kind === "buttons") return outer;
  if (element.matches(BUTTONS)) return { ...outer, kind: "buttons", button: element };
  if (isActionBar(element, display)) return { ...outer, kind: "buttons" };
  return element.localName === "a" ? { ...outer, link: element as HTMLAnchorElement } : outer;
}

const isToggle = (element: HTMLElement): element is HTMLInputElement =>
  element.localName === "input" && /^(checkbox|radio)$/.test((element as HTMLInputElement).type);

const isTicked = (element: HTMLElement): boolean => (isToggle(element) ? element.checked : element.ariaChecked === "true");

const holdsControls = (element: HTMLElement): boolean => element.matches(CONTROLS) || element.querySelector(CONTROLS) !== null;

/** Links side by side are separate words, but a link in a sentence is part of it. */
const isLinkInText = (element: HTMLElement, display: string): boolean =>
  element.localName === "a" && display === "inline" && element.previousSibling?.nodeName !== "A";

/** What an element shows, in order. `skip` is a selector. Telling faint links takes measuring, so it is done only if asked. */
export function textRunsOf(root: HTMLElement, { skip, marksFaint }: { skip?: string; marksFaint?: boolean } = {}): TextRun[] {
  let pieces: TextRun[] = [];
  const add = (text: string, { kind, button, link, isFaint }: Setting): void => {
    if (text) pieces.push({ text, kind, button, link, isFaint });
  };
  const addContent = (element: HTMLElement, style: CSSStyleDeclaration, setting: Setting): void => {
    const tag = element.localName;
    const isShown = style.visibility === "visible";
    if (tag === "img")
      add(isShown ? ` ${(element as HTMLImageElement).alt || element.title}` : "", { ...setting, kind: "pictures" });
    else if (/^(input|select|textarea)$/.test(tag)) add(isShown ? fieldText(element) : "", setting);
    else
      for (const child of drawnChildren(element))
        if (isElementNode(child)) visit(child, setting);
        else if (isShown && isTextNode(child)) add(withLineEnds(child.nodeValue ?? "", style), setting);
  };
  const addInner = (element: HTMLElement, style: CSSStyleDeclaration, outer: Setting): void => {
    const { display } = style;
    let setting = settingOf(element, display, outer);
    if (marksFaint && holdsControls(element) && isFaint(element, style, root)) setting = { ...setting, isFaint: true };
    const edge = style.visibility === "visible" ? separatorOf(element.localName, display) : "";
    if (!isLinkInText(element, display)) add(edge, setting);
    addContent(element, style, setting);
    if (display !== "inline") add(edge, setting);
  };
  const visit = (element: HTMLElement, outer: Setting): void => {
    const isInner = element !== root;
    if (WORDLESS.test(element.localName) || (skip && isInner && element.matches(skip))) return;
    if (isTicked(element)) {
      pieces = pieces.filter(({ kind }) => kind !== "pictures");
      add(TICK, { ...PLAIN, kind: "pictures" });
    }
    if (isToggle(element)) return;
    const style = getComputedStyle(element);
    const { display, position } = style;
    if (display === "none" || isUnseen(element, style, position)) return;
    if (!isInner) addContent(element, style, outer);
    else if (!isMovedOffScreen(style, position)) addInner(element, style, outer);
  };
  visit(root, PLAIN);
  return pieces;
}

export function joinRuns(pieces: readonly TextRun[], test: (piece: TextRun) => boolean): string {
  let text = "";
  for (const piece of pieces) if (test(piece)) text += piece.text;
  return text && tidy(text);
}

const textOfKind = (pieces: readonly TextRun[], wanted: TextRun["kind"]): string =>
  joinRuns(pieces, ({ kind }) => kind === wanted);

/** The words of an element, those of its buttons, and what its pictures and ticks stand for. `skip` is a selector. */
export function textParts(root: HTMLElement, skip?: string): string[] {
  const pieces = textRunsOf(root, { skip });
  return (["words", "buttons", "pictures"] as const).map((kind) => textOfKind(pieces, kind));
}

/** Buttons, and after them pictures and ticks, count only where there is nothing else. */
export const plainText = (pieces: readonly TextRun[]): string =>
  textOfKind(pieces, "words") || textOfKind(pieces, "buttons") || textOfKind(pieces, "pictures");

/** What a person reads in an element, whole even where CSS clips it, with the values of its fields. */
export const readableText = (element: HTMLElement): string => plainText(textRunsOf(element));

/** A header's title, without its filter box, sort arrows and sort rank, or the headers inside it. */
export function headerTitle(header: HTMLElement): string {
  const inner = header.localName === "th" ? "" : ",[role=columnheader]";
  const texts = textParts(header, `input,select,[role=checkbox]${inner}`).map((text) =>
    text
      .replace(SORT_MARKS, "")
      .split("\n")
      .map((line) => line.trim()),
  );
  const worded = texts.map((lines) => lines.filter((line) => !/^\d?$/.test(line)));
  return [...worded, ...texts].map((lines) => lines.join(" ").trim()).find(Boolean) ?? "";
}

/**
 * All that a part of the page shows, as the browser would copy it, with that of open shadow roots too.
 * Unlike a cell's text it has the words of buttons, which a step may be waiting for, and not the values of the fields inside.
 */
export function visibleText(root: HTMLElement): string {
  if (root.matches("input,textarea")) return fieldText(root);
  const shadowed = rootsIn(root)
    .slice(1)
    .flatMap((shadow) => [...shadow.childNodes]);
  const textOf = (node: Node): string => {
    if (!isElementNode(node)) return wordsOf(node, Infinity);
    return isVisible(node) ? node.innerText : "";
  };
  return [root.innerText, ...shadowed.map(textOf)].filter(Boolean).join("\n");
}
