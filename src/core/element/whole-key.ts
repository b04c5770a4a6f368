// Whether a key stands whole in a line of text: 张三 does in 张三的请假单, and does not in 张三丰.
import { SCALE } from "../lexicon/amounts.ts";
import { WORDS } from "../lexicon/languages.ts";
import { regex, withFlags } from "../lexicon/regex.ts";
import { fold, GAP, withGaps, wordsPattern } from "../words.ts";
import { amountOf } from "./same-value.ts";

/** Stands in a line where one element's text ends and another's begins. It is white space to a pattern, and no page's text has it. */
export const EDGE = "\t";

/** So much of the Chinese beside a key is kept as evidence. Further on, it may tell of the record. */
const HAN_EVIDENCE = 2;

const HAN = /\p{Script=Han}/u;
const STARTS_WITH_HAN = /^\p{Script=Han}/u;
const ENDS_WITH_HAN = /\p{Script=Han}$/u;
const FIGURES = withFlags(
  "gi",
  regex`(?<![a-z\d]|[a-z\d][-_./]|\d,)[-−]?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?(?![a-z\d]|${SCALE}|[-_./][a-z\d]|,\d{3})`,
);
/** Punctuation inside a name: Ann-Marie, AT&T, 买买提·艾力, ann.lee@example.test. */
const JOINS_NEXT = /^([-_·•&@][\p{L}\d]|\.[a-z\d]| & )/iu;
const JOINS_LAST = /([\p{L}\d][-_·•&@]|[a-z\d]['’.]| & )$/iu;
/** `Amount:` or `Due date:`. */
const NEXT_CAPTION = /^\S+( \p{Ll}+){0,2} ?:/u;
const AT_EDGE = /^ ?(\t|$)/;
const AFTER_NAME = regex`^${WORDS.afterName}`;
const BEFORE_NAME = regex`${WORDS.beforeName}$`;
const NAME_GOES_ON = regex`^${WORDS.insideName} [A-Z]`;

/** One place in a line where a key's characters stand. */
export interface Occurrence {
  /** The line up to there. */
  lead: string;
  found: string;
  rest: string;
}

/** Amounts are compared as numbers, and all else whatever its case and spacing. */
export function occurrencesIn(line: string, key: string): Occurrence[] {
  const amount = amountOf(key);
  const matches =
    amount === undefined
      ? [...line.matchAll(new RegExp(wordsPattern(key), "gi"))]
      : [...line.matchAll(FIGURES)].filter(([figure]) => amountOf(figure) === amount);
  return matches.map(({ 0: found, index }) => ({ lead: line.slice(0, index), found, rest: line.slice(index + found.length) }));
}

const isCode = (found: string): boolean => /\d/.test(found) && !HAN.test(found);

/** Whether the words after a space go on with a name in Latin letters: Acme Europe, Bank of America, Acme 2. */
function continuesName(found: string, next: string): boolean {
  if (isCode(found) || ENDS_WITH_HAN.test(found) || NEXT_CAPTION.test(next)) return false;
  const isSentence = /\p{Lu}/u.test(found) && !NAME_GOES_ON.test(next);
  return /^(\p{Lu}|\d+(?![-/.,:\d]))/u.test(next) || (/^\p{Ll}/u.test(next) && !isSentence);
}

/** Whether Chinese that follows a name with no space is a part of the sentence, and not of the name. */
export const followsName = (rest: string): boolean => AFTER_NAME.test(rest);
export const precedesName = (lead: string): boolean => BEFORE_NAME.test(lead);

/** By elements' edges, punctuation and a few words: for where no demonstration says what follows the key. */
export function endsWhole({ found, rest }: Occurrence): boolean {
  if (AT_EDGE.test(rest)) return true;
  if (JOINS_NEXT.test(rest)) return rest.startsWith("-") && ENDS_WITH_HAN.test(found);
  if (rest.startsWith(" ")) return !continuesName(found, rest.slice(1));
  if (STARTS_WITH_HAN.test(rest)) return isCode(found) || followsName(rest);
  // A unit may follow a number, and `occurrencesIn` has seen to the end of a code.
  return !/^[\p{L}\d]/u.test(rest);
}

export function startsWhole({ lead, found }: Occurrence): boolean {
  if (/(^|\t) ?$/.test(lead) || precedesName(lead.trimEnd())) return true;
  if (JOINS_LAST.test(lead)) return lead.endsWith("-") && STARTS_WITH_HAN.test(found);
  if (lead.endsWith(" ")) return isCode(found) || STARTS_WITH_HAN.test(found) || !/\p{Lu}[\p{Ll}\p{Lu}]* $/u.test(lead);
  return ENDS_WITH_HAN.test(lead) ? !STARTS_WITH_HAN.test(found) : !/[\p{L}\d]$/u.test(lead);
}

/** What followed a key in the demonstration: its first word, nothing at an element's end, or a gap for the record's own data. */
export function wordAfter({ rest }: Occurrence, details?: readonly string[]): string {
  if (AT_EDGE.test(rest)) return "";
  const next = withGaps(rest, details).trimStart();
  const han = /^\p{Script=Han}+/u.exec(next)?.[0].slice(0, HAN_EVIDENCE);
  return han ?? /^\p{L}+(?![\p{L}\d])/u.exec(next)?.[0] ?? GAP;
}

/** The last word before a key that runs on from it, after a gap for whatever else stands there. */
export function wordBefore({ lead }: Occurrence, details?: readonly string[]): string | undefined {
  const last = withGaps(lead, details).trimEnd();
  const word = /\p{Script=Han}+$/u.exec(last)?.[0].slice(-HAN_EVIDENCE) ?? /\p{L}+$/u.exec(last)?.[0];
  return word && GAP + word;
}

/** Whether the key ends as it did in the demonstration, where `before` is what followed it then. */
export function endsAsShown(occurrence: Occurrence, before: string | undefined): boolean {
  const { found, rest } = occurrence;
  // Where a name stood alone, 华为（北京） is another. A code is the same with a note after it.
  if (before === "") return AT_EDGE.test(rest) || (isCode(found) && /^ ?[([【]/.test(rest));
  const isAsRecorded = before !== undefined && fold(wordAfter(occurrence)) === fold(before) && before !== GAP;
  return isAsRecorded || endsWhole(occurrence);
}
