// Whether a field that a step set still has that value, and if not, whether a later step rightly used it up.
import { WORDS } from "../lexicon/languages.ts";
import { containsWords, fold } from "../words.ts";
import { showsAll, showsExactly, splitChoices } from "./choices.ts";
import { amountOf, endsFor, isSameValue, showsChoice, showsMoments } from "./same-value.ts";

export type Wanted =
  | { kind: "text" | "choice"; text: string }
  | { kind: "choices"; text: string; isExact: boolean }
  | { kind: "dates"; moments: readonly string[] }
  | { kind: "tick"; isChecked: boolean };

/** One look at a field. */
export interface Reading {
  /** A text for each input or chosen tag. */
  shown: string[];
  /** What it and the input beside it show. */
  pair: string[];
  /** The choices of a field that takes several. */
  chosen?: string[];
  isChecked: boolean;
  /** The `value` attribute of a native list's chosen option, or of a radio button. */
  code?: string;
  /** A field that is `gone` from its document still tells what it held last. */
  presence: "shown" | "hidden" | "gone";
  isMultiline: boolean;
}

/** How often the page shows a value outside its field: as a text of its own, such as a chip, and within any text. */
export interface Mentions {
  alone: number;
  within: number;
}

/** A click or a key that came after a field was set. */
export interface LaterGesture {
  /** Absent for a click. */
  key?: string;
  /** The words of what was clicked. */
  words: string;
  /** Whether it went to a list of suggestions. */
  isInPanel: boolean;
  /** Whether no other field had been set in between. */
  isDirect: boolean;
}

/** All that is known of a field from the step that set it until now. */
export interface FieldHistory {
  wanted: Wanted;
  /** As it was before the step. */
  before?: Reading;
  mentionsBefore: Mentions;
  gestures: LaterGesture[];
  /** Whether it was seen with its value after the first gesture. */
  hasOutlived: boolean;
  /** Whether the page has drawn it anew. */
  isRedrawn: boolean;
  /** A password may be hashed in its field by the click that sends it. */
  isSecret: boolean;
}

/** `used`: a later step took the value, and the field has no more to say. `absent`: there is no field to ask. */
export type FieldFate = "kept" | "used" | "absent" | "lost";

export function wantedText(wanted: Wanted): string {
  if (wanted.kind === "tick") return "";
  return wanted.kind === "dates" ? wanted.moments.join("..") : wanted.text;
}

export function hasWanted({ shown, pair, chosen = [], isChecked, code }: Reading, wanted: Wanted): boolean {
  if (wanted.kind === "tick") return isChecked === wanted.isChecked;
  if (wanted.kind === "dates") return showsMoments(shown, pair, endsFor(shown, wanted.moments));
  if (wanted.kind === "choices") return (wanted.isExact ? showsExactly : showsAll)(chosen, splitChoices(wanted.text));
  // A native list is set by an option's label or by its value, and is never matched in part.
  if (code !== undefined) return code === wanted.text || shown.some((label) => fold(label) === fold(wanted.text));
  return wanted.kind === "choice" ? showsChoice(shown, wanted.text) : isSameValue(shown[0] ?? "", wanted.text);
}

const isBlank = ({ shown, code }: Reading): boolean => code === "" || shown.every((text) => text.trim() === "");

/** Whether it is empty or as it was at first, and has not taken a third value. */
function isReset(now: Reading, { wanted, before }: FieldHistory): boolean {
  return wanted.kind === "tick" || isBlank(now) || now.shown.join() === before?.shown.join();
}

/** Enter, or a button that searches or adds a line. One without words is a magnifying glass or a plus. */
function takesInput({ key, words }: LaterGesture): boolean {
  if (key !== undefined) return key === "Enter";
  return !/\p{L}/u.test(words) || WORDS.readButton.test(words) || WORDS.addButton.test(words);
}

function isUsedUp(now: Reading, mentions: Mentions, history: FieldHistory): boolean {
  const { mentionsBefore, gestures, hasOutlived, isRedrawn } = history;
  const [first] = gestures;
  const hasBecomeChip = mentions.alone > mentionsBefore.alone;
  if (hasBecomeChip || !first) return hasBecomeChip;
  const hasBecomeLine = mentions.within > mentionsBefore.within;
  // A search box that is emptied leaves what it found on the page.
  const hasBeenFound = first.isDirect && isBlank(now) && !now.isMultiline && !isRedrawn && mentions.within > 0;
  // Enter also makes a field take back a value that it refuses.
  const isPutBack = first.key !== undefined && first.isDirect && !hasOutlived && !isBlank(now);
  // A search that draws the whole form anew loses its other fields, and does not use them.
  const wasInput = takesInput(first) && !isPutBack && (first.isDirect || !isRedrawn || hasOutlived);
  return hasBecomeLine || hasBeenFound || wasInput;
}

/** Whether the text in the field is a suggestion that the gesture took. */
function isSuggested(shown: string, typed: string, { key, words, isInPanel, isDirect }: LaterGesture): boolean {
  if (!isDirect) return false;
  if (isInPanel) return true;
  if (key === "Enter") return amountOf(typed) === undefined && fold(shown).includes(fold(typed));
  return shown !== "" && words !== "" && (containsWords(words, shown) || containsWords(shown, words));
}

/** `now` is absent where the field went with its document. */
export function fateOf(now: Reading | undefined, mentions: Mentions, history: FieldHistory): FieldFate {
  const { wanted, gestures, isSecret } = history;
  if (!now) return "absent";
  if (hasWanted(now, wanted)) return now.presence === "gone" ? "absent" : "kept";
  if (isSecret && gestures.length > 0) return "used";
  const wasSuggested = wanted.kind === "text" && gestures.some((next) => isSuggested(now.shown[0] ?? "", wanted.text, next));
  if (wasSuggested) return "used";
  if (!isReset(now, history)) return "lost";
  if (now.presence !== "shown") return "absent";
  return isUsedUp(now, mentions, history) ? "used" : "lost";
}
