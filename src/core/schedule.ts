// When a schedule is due. Times are milliseconds, and the edge says when a pattern next matches.
import * as v from "valibot";
import { type Message, say } from "./message.ts";

const time = v.pipe(v.string(), v.regex(/^([01]\d|2[0-3]):[0-5]\d$/));
const within = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

/** Every month has this day. */
export const LAST_COMMON_DAY = 28;

export const repeatSchema = v.variant("every", [
  v.object({ every: v.literal("day"), time }),
  v.object({ every: v.literal("workday"), time }),
  /** Monday is 1. */
  v.object({ every: v.literal("week"), time, weekday: within(1, 7) }),
  v.object({ every: v.literal("month"), time, day: within(1, LAST_COMMON_DAY) }),
  v.object({ every: v.literal("month-end"), time }),
]);
export type Repeat = v.InferOutput<typeof repeatSchema>;

/** A run may begin this late, as after a short sleep or behind another run of its task. After that it is missed. */
export const GRACE_MS = 10 * 60_000;
/** Counting stops here. */
const MAX_MISSED = 1000;

export const WEEKDAYS = [
  say("Monday", "周一"),
  say("Tuesday", "周二"),
  say("Wednesday", "周三"),
  say("Thursday", "周四"),
  say("Friday", "周五"),
  say("Saturday", "周六"),
  say("Sunday", "周日"),
];

/** Cron has no word for a month's last day, so that gives the days that may be one. */
export function cronOf(repeat: Repeat): string {
  const [hour, minute] = repeat.time.split(":").map(Number);
  const start = `${minute} ${hour}`;
  if (repeat.every === "week") return `${start} * * ${repeat.weekday % 7}`;
  if (repeat.every === "month") return `${start} ${repeat.day} * *`;
  return `${start} ${{ day: "* * *", workday: "* * 1-5", "month-end": "28-31 * *" }[repeat.every]}`;
}

export function repeatWords(repeat: Repeat): Message {
  const at = (en: string, zh: string): Message => say(`${en} at ${repeat.time}`, `${zh} ${repeat.time}`);
  if (repeat.every === "week") {
    const { en, zh } = WEEKDAYS[repeat.weekday - 1] as Message;
    return at(`Every ${en}`, `每${zh}`);
  }
  if (repeat.every === "month") return at(`On day ${repeat.day} of every month`, `每月 ${repeat.day} 日`);
  if (repeat.every === "month-end") return at("On the last day of every month", "每月最后一天");
  return repeat.every === "day" ? at("Every day", "每天") : at("Monday to Friday", "周一至周五");
}

export interface ScheduleTurn {
  /** The times that have passed for good, oldest first. */
  missed: number[];
  isDue: boolean;
  /** The first time that is neither. */
  nextAt: number;
}

/** What to do `now` about a schedule that was next due at `dueAt`. One whose task is busy stays due while its grace lasts. */
export function turnOf(dueAt: number, now: number, isBusy: boolean, after: (time: number) => number): ScheduleTurn {
  const missed: number[] = [];
  let next = dueAt;
  while (next + GRACE_MS < now) {
    missed.push(next);
    next = after(missed.length < MAX_MISSED ? next : now);
  }
  const isDue = next <= now && !isBusy;
  return { missed, isDue, nextAt: isDue ? after(next) : next };
}
