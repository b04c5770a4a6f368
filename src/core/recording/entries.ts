// What a gesture did to the field that is being worked on, told by what the field shows now.
import { datesShown } from "../dates.ts";
import { datesPicked, isFigure, periodsIn } from "../element/moments.ts";
import { attribute, findInside, hasAttribute, type UiNode, wordsOf } from "../element/node.ts";
import { isField, isTextInput, roleOf } from "../element/parts.ts";
import { amountOf, isSameValue, showsChoice } from "../element/same-value.ts";
import { pairShown, shownValues } from "../element/value.ts";
import { widgetOf } from "../element/widget.ts";
import { CLASS_HINTS } from "../lexicon/class-hints.ts";
import type { StepOf } from "../trace/schema.ts";
import { fold } from "../words.ts";
import type { Focus } from "./focus.ts";

export interface FieldEntry extends Pick<StepOf<"select">, "value" | "several" | "entryKey"> {
  type: "fill" | "select" | "date";
  spelling?: string;
  isTyped?: boolean;
}

const figureIn = (text: string): number | undefined => amountOf(text.replace(/^[^\d-]+|\D+$/g, ""));

/** A mask that writes a figure in its own way has added the currency's sign too. The amount is then what was typed. */
function withoutMask(shown: string, keyed = ""): string {
  const figure = shown.replace(/\s*\p{Sc}\s*/u, "");
  return figure !== shown && figure !== keyed && /^[-\d.]+$/.test(keyed) && isSameValue(shown, keyed) ? keyed : shown;
}

function typedEntry({ node, keyed }: Focus, texts: string[], isSecret: boolean): FieldEntry {
  const dates = datesShown(texts);
  // Typed digits are a date only in a field that is made for one, or in the one spelling that cannot be anything else.
  const isDateField = roleOf(node) === "combobox" || dates === texts.join(" ").replace("T", " ");
  return dates && isDateField && !isSecret
    ? { type: "date", value: dates, spelling: texts[0], isTyped: true }
    : { type: "fill", value: withoutMask(texts.find(Boolean) ?? "", keyed), isTyped: true };
}

function pickedDates({ clicked }: Focus, texts: string[]): FieldEntry | undefined {
  const dates = datesShown(texts);
  if (dates) return { type: "date", value: dates, spelling: texts[0] };
  const picked = datesPicked(texts.join(" "), clicked);
  return picked && { type: "date", value: picked.value, spelling: picked.pattern };
}

function pickedPeriod(texts: string[]): FieldEntry | undefined {
  const periods = periodsIn(texts);
  return periods && { type: "select", value: periods.ends.join("..") };
}

/** The hours and the minutes of a clock are options, and what they come to shows in the field, perhaps after a day. */
function pickedOnClock(focus: Focus, texts: string[]): FieldEntry | undefined {
  const hasFigures = focus.path.every(({ label }) => isFigure(label)) && texts.join().includes(":");
  return pickedPeriod(texts) ?? (hasFigures ? pickedDates(focus, texts) : undefined);
}

function offeredChoice({ offered }: Focus, texts: string[]): FieldEntry | undefined {
  const value = texts.find((text) => offered.some((words) => fold(words) === fold(text)));
  return value ? { type: "select", value } : undefined;
}

/** A lone plus beside a quantity may as well add a line and put the quantity back. */
function isSpinner(input: UiNode): boolean {
  const widget = widgetOf(input);
  const isNamedSo = (node: UiNode): boolean => CLASS_HINTS.spinner.test(`${attribute(node, "class")} ${attribute(node, "role")}`);
  return findInside(widget, isNamedSo) !== undefined || (/[-−–]/.test(wordsOf(widget)) && wordsOf(widget).includes("+"));
}

/** A spinner's arrows, by mouse or by key, come to the same as typing the number. */
function steppedValue(
  { node, via, lastKey = "", offered }: Focus,
  [value = ""]: string[],
  before: string,
): FieldEntry | undefined {
  const canBeTyped = isTextInput(node) && !hasAttribute(node, "readonly") && offered.length === 0;
  const isOtherNumber = figureIn(value) !== undefined && figureIn(value) !== figureIn(before);
  const isStepped = via === "touch" ? isOtherNumber && isSpinner(node) : /^(Arrow|Page)/.test(lastKey);
  return canBeTyped && isStepped ? { type: "fill", value } : undefined;
}

function pickedEntry(focus: Focus, texts: string[], before: string): FieldEntry | undefined {
  const { node, via, clicked, path } = focus;
  const last = texts.findLast(Boolean);
  const anyChoice: FieldEntry | undefined = last ? { type: "select", value: last } : undefined;
  const lastClick = clicked.at(-1) ?? "";
  switch (via) {
    case "option":
      if (showsChoice(texts, path.map(({ label }) => label).join(" / "))) return undefined;
      return offeredChoice(focus, texts) ?? pickedOnClock(focus, texts);
    case "panel": {
      const isNumber = /\d/.test(texts.join()) && texts.every(Boolean);
      const otherwise: FieldEntry | undefined = isNumber ? { type: "fill", value: texts[0] ?? "" } : anyChoice;
      return pickedDates(focus, texts) ?? offeredChoice(focus, texts) ?? pickedPeriod(texts) ?? otherwise;
    }
    case "guess": {
      // A button may show its caption before the choice.
      const isCaptioned = !isField(node) && lastClick !== "" && showsChoice(texts, lastClick);
      const choice: FieldEntry | undefined = isCaptioned ? { type: "select", value: lastClick } : offeredChoice(focus, texts);
      return pickedDates(focus, texts) ?? choice ?? (focus.isLeft ? undefined : pickedPeriod(texts));
    }
    case "enter":
      return pickedDates(focus, texts) ?? steppedValue(focus, texts, before) ?? pickedPeriod(texts) ?? anyChoice;
    default:
      return offeredChoice(focus, texts) ?? steppedValue(focus, texts, before);
  }
}

/** The value that the field has been given since it was last read, if any. It notes in `focus` what it saw. */
export function takeEntry(focus: Focus, isSecret: boolean): FieldEntry | undefined {
  const { via, isDue, shown: before } = focus;
  const own = shownValues(focus.node);
  const pair = via === "panel" ? pairShown(focus.node) : [];
  const fillsBoth = own.length === 1 && pair.every((text, end) => text !== focus.pair?.[end]) && datesShown(pair)?.includes("..");
  const texts = fillsBoth ? pair : own;
  const shown = texts.join(" ");
  // A clock may show its time as soon as the pointer is on the entry, so that the click changes nothing.
  const isClock = via === "option" && pickedOnClock(focus, texts);
  const isInPanel = via === "panel" || (via === "guess" && !focus.isLeft);
  const isCalendar = isInPanel && (pickedDates(focus, texts) ?? pickedPeriod(texts));
  const isPickedAgain = isClock || isCalendar || offeredChoice(focus, texts);
  const isSetAgain = isDue && (via === "keys" || isPickedAgain);
  if (shown === before && !isSetAgain) return undefined;
  Object.assign(focus, { shown, isDue: false });
  if (via !== "keys") return isSecret ? undefined : pickedEntry(focus, texts, before);
  // Enter has sent the text.
  if (focus.lastKey === "Enter" && shown.trim() === "") return undefined;
  focus.typed = shown.trim() || focus.typed;
  return typedEntry(focus, texts, isSecret);
}

/** The time or the date that a field has come to show since it was left, if that holds the figure which was typed in its panel. */
export function takeTypedInPanel(focus: Focus): FieldEntry | undefined {
  const texts = shownValues(focus.node);
  const shown = texts.join(" ");
  const hasFigure = shown.match(/\d+/g)?.some((figure) => Number(figure) === Number.parseInt(focus.typed ?? "", 10));
  const entry = shown !== focus.shown && hasFigure ? (pickedDates(focus, texts) ?? pickedPeriod(texts)) : undefined;
  if (entry) focus.shown = shown;
  return entry;
}
