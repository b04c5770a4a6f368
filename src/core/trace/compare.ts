// Compares values as text, numbers or dates. What cannot be compared is a failure, and never false.
import { resolveDates } from "../dates.ts";
import { Failure } from "../failure.ts";
import { say } from "../message.ts";
import { numberOf } from "../table/figures.ts";
import { cut, fold } from "../words.ts";
import type { Comparison } from "./condition-schema.ts";
import { dateOf } from "./outputs.ts";

const MAX_QUOTED = 60;
/** Whether a word such as `today` is a date does not depend on the day. */
const ANY_DAY = "2000-01-01";

function undecidable(value: string, other: string | number): Failure {
  const left = cut(value, MAX_QUOTED);
  const right = cut(String(other), MAX_QUOTED);
  return new Failure(
    "cannot-judge",
    say(
      `"${left}" cannot be compared with "${right}": they are not both numbers, or both dates.`,
      `无法比较“${left}”与“${right}”：两者不都是数字，也不都是日期。`,
    ),
  );
}

/** The first and last day of a date, a range or a word such as `last-week`. */
function datesOf(text: string, today: string): string[] | undefined {
  const date = dateOf(text);
  return date ? [date] : resolveDates(text, today);
}

/** A bound with no time of day stands for all of that day. */
function orderOfDates(moment: string, ends: readonly string[]): number {
  const first = ends[0] ?? "";
  const last = ends.at(-1) ?? "";
  if (moment.slice(0, last.length) > last) return 1;
  return moment < first.slice(0, moment.length) ? -1 : 0;
}

/** Below zero if `value` is the smaller or the earlier. Nothing where they have no order. */
function orderOf(value: string, other: string | number, today: string): number | undefined {
  const left = numberOf(value);
  const right = typeof other === "number" ? other : numberOf(other);
  if (left !== undefined && right !== undefined) return left - right;
  const moment = dateOf(value);
  const ends = typeof other === "string" ? datesOf(other, today) : undefined;
  return moment && ends ? orderOfDates(moment, ends) : undefined;
}

function isEqual(value: string, other: string | number, today: string): boolean {
  // With a leading zero it is a code, and 007 is not 7.
  const isCode = typeof other === "string" && [value, other].some((text) => /^0\d/.test(fold(text)));
  const order = isCode ? undefined : orderOf(value, other, today);
  if (order !== undefined) return order === 0;
  if (typeof other === "number") throw undecidable(value, other);
  return fold(value) === fold(other);
}

/** `comparison` has its values filled in. */
export function compare(comparison: Comparison, today: string): boolean {
  const { value } = comparison;
  if ("empty" in comparison) return (fold(value) === "") === comparison.empty;
  if ("equals" in comparison) return isEqual(value, comparison.equals, today);
  if ("contains" in comparison) return fold(value).includes(fold(String(comparison.contains)));
  const bound = "above" in comparison ? comparison.above : comparison.below;
  const order = orderOf(value, bound, today);
  if (order === undefined) throw undecidable(value, bound);
  return "above" in comparison ? order > 0 : order < 0;
}

/** Whether a value could be above or below `text`. */
export const isBound = (text: string): boolean => numberOf(text) !== undefined || datesOf(text, ANY_DAY) !== undefined;
