// The label that says what a key on a page is: 单号 in "单号：BX001", and never the applicant's name that happens to stand before it.

import { CLASS_HINTS } from "../lexicon/class-hints.ts";
import { WORDS } from "../lexicon/languages.ts";
import { fold, GAP, withGaps, wordsPattern } from "../words.ts";
import type { TextLine } from "./lines.ts";
import { attribute, childrenOf, findInside, isElement, lineage, tagOf, type UiNode, walk, wordsOf } from "./node.ts";
import { isTextInput } from "./parts.ts";
import type { Occurrence } from "./whole-key.ts";

const MAX_CAPTION = 12;
/** Of a caption that runs on from the value before it, only so much is sure to be caption. */
const SURE_END = 2;
/** How many levels above a text its label or its cell may be. */
const LABEL_DEPTH = 3;
const CELL_DEPTH = 5;
const LABEL_TAGS = ["label", "dt", "th", "legend"];
/** What may stand between a caption and its value: a unit in brackets, a colon, quotes, a currency. */
const BETWEEN = String.raw`(?: ?\([^()]{1,8}\))?[\s:#"“「【([*¥$€£]*(?:(?:CNY|RMB|USD|EUR)\s*)?`;
const LAST_WORD = new RegExp(String.raw`(?<!\p{L})(?<word>\p{L}+\.?)(?<between>${BETWEEN})$`, "u");
/** Enough of the text before a key to hold its caption. */
const LEAD_LENGTH = 120;

/** A key in its line. */
export interface TextPlace extends Occurrence {
  line: TextLine;
  /** The two lines before: a caption and its colon may each have a cell of their own. */
  above: TextLine[];
}

const textBefore = ({ above, lead }: TextPlace): string =>
  [...above.map(({ text }) => text), lead].join("\n").slice(-LEAD_LENGTH);

export const startsLine = ({ lead }: Occurrence): boolean => !/[\p{L}\d]/u.test(lead);

const isLabel = (node: UiNode): boolean => LABEL_TAGS.includes(tagOf(node)) || CLASS_HINTS.label.test(attribute(node, "class"));

const isLabelOfField = (node: UiNode): boolean => tagOf(node) === "label" && findInside(node, isTextInput) !== undefined;

/** The header over the key, in a table that has one record and no more. */
function headerOver({ line }: TextPlace): string | undefined {
  const cell = lineage(line.block, CELL_DEPTH).find((outer) => tagOf(outer) === "td");
  const table = cell && lineage(cell, CELL_DEPTH).find((outer) => tagOf(outer) === "table");
  if (!cell || !table) return undefined;
  const rows = [...walk(table, (node) => tagOf(node) !== "tr")].filter((node) => tagOf(node) === "tr");
  const [headers = [], cells = []] = rows.slice(0, 2).map((row) => [...childrenOf(row)].filter(isElement));
  const header = rows.length === 2 && headers.every((node) => tagOf(node) === "th") ? headers[cells.indexOf(cell)] : undefined;
  return (header && wordsOf(header)) || undefined;
}

/** Whether two captions name the same thing, as 金额 and 付款金额 do. */
export function isAlike(caption: string, name: string | undefined): boolean {
  const own = fold(caption.replace(GAP, ""));
  return Boolean(own && name && (own.includes(fold(name)) || fold(name).includes(own)));
}

/** `name` is what the key was called where it was typed or picked, and `details` are the record's other cells. */
export function captionOf(place: TextPlace, name?: string, details?: readonly string[]): string | undefined {
  const header = headerOver(place);
  if (header) return header;
  const before = withGaps(textBefore(place), details);
  const match = LAST_WORD.exec(before);
  const { word = "", between = "" } = match?.groups ?? {};
  if (!match) return undefined;
  const holder = between.includes("\n") ? place.above.at(-1)?.holder : place.line.holder;
  const isOfFieldAbove = holder !== place.line.holder && holder && lineage(holder, LABEL_DEPTH).some(isLabelOfField);
  if (isOfFieldAbove) return undefined;
  const isMarked = /[:#]/.test(between) || Boolean(holder && lineage(holder, LABEL_DEPTH).some(isLabel));
  const isNamedSo = isAlike(word, name) || WORDS.keyHeader.test(word) || WORDS.nameHeader.test(word);
  if (!isMarked && !isNamedSo) return undefined;
  const ahead = before.slice(0, match.index);
  // 收款人：张三单号： and 张三的单号： have the record's data in one run with the caption.
  const runsOn =
    /\p{Script=Han}/u.test(word) && (word.length > MAX_CAPTION || WORDS.possessive.test(word) || /[:…]$/.test(ahead));
  return runsOn ? GAP + word.slice(-SURE_END) : word;
}

/** Whether `caption` stands just before the key. With `isWhole`, 单号 is not found in 查无此单号, unless it begins with a gap. */
export function hasCaption(place: TextPlace, caption: string, isWhole: boolean): boolean {
  const start = isWhole && !caption.startsWith(GAP) ? String.raw`(?<!\p{L})` : "";
  const words = caption.replace(GAP, "").replace(/[:：]\s*$/, "");
  const isBefore = new RegExp(`${start}${wordsPattern(words)}${BETWEEN}$`, "iu").test(textBefore(place));
  return isBefore || fold(headerOver(place) ?? "") === fold(caption);
}

/** Whether some line has `caption` as a label of its own. */
export function hasWholeCaption(lines: readonly TextLine[], caption: string): boolean {
  const label = new RegExp(String.raw`(?<!\p{L})${wordsPattern(caption)}\s*:`, "iu");
  return lines.some(({ text }) => label.test(text));
}
