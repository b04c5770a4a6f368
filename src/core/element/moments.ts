// Days, months and times of day, in whatever order a picker writes them.

import { isRealDay, momentsIn } from "../dates.ts";
import { monthNamedIn } from "../lexicon/dates.ts";
import { ENGLISH_MONTHS } from "../lexicon/en.ts";
import { WORDS } from "../lexicon/languages.ts";
import { regex, withFlags } from "../lexicon/regex.ts";

const TIME = /(\d{1,2}):(\d\d)(:\d\d)?(?:\s*([ap])\.?m\b\.?)?/i;
const YEAR_LAST = /(?<!\d)(\d\d?)([-/.])\s?(\d\d?)\2\s?(\d{4}|\d\d)(?![\d:])/;
const MONTH_BY_NAME = /(?:(\d\d?)(?:st|nd|rd|th)?[ .-]+([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?)[, -]+(\d{4})/i;
const ANY_DATE = new RegExp(`(?:${YEAR_LAST.source}|${MONTH_BY_NAME.source})(?:[, ]+${TIME.source})?`, "gi");
const AROUND_MONTH = withFlags("g", regex`^(?:[\s,./-]|${WORDS.yearMark})+|[\s,./-]+$`);
const MONTH_NAME = regex`^(?:[a-zA-Z]{3,9}|.{1,2}\s?${WORDS.monthMark})$`;
const BETWEEN_ENDS = regex`\.\.|\s[-–~]\s|[~～]|${WORDS.shownDateTo}`;
const HALF_DAY_HOURS = 12;
const SHORT_MONTH_LENGTH = 3;

const twoDigits = (number: string | number): string => String(number).padStart(2, "0");

/** An hour, a minute or a second, as a clock offers it. */
export const isFigure = (text: string): boolean => /^\d\d?$/.test(text.trim());

/** `14:30` or `14:30:15`, for a text that has a time of day in it. */
function timeIn(text: string): string | undefined {
  const [, hour, minute, seconds = "", half] = TIME.exec(text) ?? [];
  if (!hour) return undefined;
  const afternoon = half?.toLowerCase() === "p" ? HALF_DAY_HOURS : 0;
  return `${twoDigits(half ? (Number(hour) % HALF_DAY_HOURS) + afternoon : hour)}:${minute}${seconds}`;
}

/** The time of day that `text` is, and nothing else. */
export const timeShown = (text: string): string | undefined => (text.replace(TIME, "").trim() === "" ? timeIn(text) : undefined);

/** `2026-03`, for a text that is a month of a year and nothing else. */
export function monthShown(text: string): string | undefined {
  const year = /(?<!\d)\d{4}(?!\d)/.exec(text)?.[0];
  const rest = text.replace(year ?? "", "").replace(AROUND_MONTH, "");
  const isName = MONTH_NAME.test(rest);
  const month = isName ? monthNamedIn(rest) : Number(/^\d\d?$/.exec(rest)?.[0]);
  return year && month && isRealDay(`${year}-${twoDigits(month)}-01`) ? `${year}-${twoDigits(month)}` : undefined;
}

/** One way to read a date that is not written year first. */
export interface DateReading {
  /** `YYYY-MM-DD`, and the time if there is one. */
  moment: string;
  /** How it is written, such as `DD/MM/YYYY`. */
  pattern: string;
}

function readingsOf(text: string): DateReading[] {
  const time = timeIn(text);
  const reading = (year: string, month: string | number, day: string, pattern: string): DateReading[] => {
    const date = `${year.padStart(4, "20")}-${twoDigits(month)}-${twoDigits(day)}`;
    return isRealDay(date) ? [{ moment: time ? `${date} ${time}` : date, pattern }] : [];
  };
  const [, first, mark, second = "", year = ""] = YEAR_LAST.exec(text) ?? [];
  const years = "Y".repeat(year.length);
  if (first)
    return [
      ...reading(year, second, first, ["DD", "MM", years].join(mark)),
      ...reading(year, first, second, ["MM", "DD", years].join(mark)),
    ];
  const [whole = "", dayBefore, nameAfter, nameBefore = "", dayAfter = "", namedYear = ""] = MONTH_BY_NAME.exec(text) ?? [];
  const name = nameAfter ?? nameBefore;
  const day = dayBefore ?? dayAfter;
  const pattern = whole.replace(namedYear, "YYYY").replace(name, name.length > SHORT_MONTH_LENGTH ? "MMMM" : "MMM");
  return reading(namedYear, monthNamedIn(name) ?? 0, day, pattern.replace(/\d+[a-z]*/, "DD"));
}

/** For each date in `text` that is not written year first, the ways to read it. 03/04/2026 has two. */
export const dateReadingsIn = (text: string): DateReading[][] =>
  momentsIn(text).length > 0 ? [] : Array.from(text.matchAll(ANY_DATE), ([date]) => readingsOf(date));

/**
 * What a calendar has put into its field, told by the days that were `clicked` in it.
 * There is no pattern where the text does not tell the order, as 03/03/2026 does not.
 */
export function datesPicked(text: string, clicked: readonly string[]): { value: string; pattern?: string } | undefined {
  const dates = dateReadingsIn(text);
  const days = clicked.map((words) => Number.parseInt(words, 10));
  const patterns = dates[0]?.map(({ pattern }) => pattern) ?? [];
  const readAs = (order: string): string[] =>
    dates.flatMap(
      (readings) =>
        (readings.length === 1 && /MMM/.test(order) ? readings[0] : readings.find(({ pattern }) => pattern === order))?.moment ??
        [],
    );
  const possible = patterns.filter((order) => readAs(order).length === dates.length);
  const wasClicked = (moment: string): boolean => days.includes(Number(moment.slice("YYYY-MM-".length, "YYYY-MM-DD".length)));
  const fitting = possible.length > 1 ? possible.filter((order) => readAs(order).every(wasClicked)) : possible;
  const [value, other] = new Set(fitting.map((order) => readAs(order).join("..")));
  if (!value || other || dates.length > 2) return undefined;
  return { value, pattern: fitting.length === 1 ? fitting[0] : undefined };
}

export const isDatePattern = (spelling = ""): boolean => spelling.includes("YY");

export function spellByPattern(moment: string, pattern: string): string {
  const [year = "", month = "", day = "", time] = moment.split(/[- ]/);
  const name = ENGLISH_MONTHS[Number(month) - 1] ?? "";
  const parts: Record<string, string> = {
    YYYY: year,
    YY: year.slice(2),
    MMMM: name,
    MMM: name.slice(0, SHORT_MONTH_LENGTH),
    MM: month,
    DD: day,
  };
  const date = pattern.replace(/Y+|M+|D+/g, (token) => parts[token] ?? token);
  return time ? `${date} ${time}` : date;
}

/** The months or the times of day that a value or a field's texts consist of: one, or the two ends of a range. */
export function periodsIn(texts: readonly string[]): { kind: "month" | "time"; ends: string[] } | undefined {
  const parts = texts.flatMap((text) => text.split(BETWEEN_ENDS)).map((part) => part.trim());
  if (parts.length === 0 || parts.length > 2) return undefined;
  const months = parts.flatMap((part) => monthShown(part) ?? []);
  const times = parts.flatMap((part) => timeShown(part) ?? []);
  if (months.length === parts.length) return { kind: "month", ends: months };
  return times.length === parts.length ? { kind: "time", ends: times } : undefined;
}
