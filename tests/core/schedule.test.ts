import { expect, test } from "bun:test";
import { nextTime } from "../../src/app/schedules.ts";
import { GRACE_MS, turnOf } from "../../src/core/schedule.ts";

const DAY = 86_400_000;
const daily = (time) => time + DAY;

test.each([
  ["before its time", -1, false, { missed: [], isDue: false, nextAt: 0 }],
  ["on time", 0, false, { missed: [], isDue: true, nextAt: DAY }],
  ["while its task is busy", 1000, true, { missed: [], isDue: false, nextAt: 0 }],
  ["too late", GRACE_MS + 1, false, { missed: [0], isDue: false, nextAt: DAY }],
  ["on time after two that were missed", 2 * DAY, false, { missed: [0, DAY], isDue: true, nextAt: 3 * DAY }],
])("a schedule %s", (_, now, isBusy, turn) => {
  expect(turnOf(0, now, isBusy, daily)).toEqual(turn);
});

test.each([
  [{ every: "day" }, "2028-02-05"],
  [{ every: "workday" }, "2028-02-07"],
  [{ every: "week", weekday: 7 }, "2028-02-06"],
  [{ every: "month", day: 4 }, "2028-03-04"],
  [{ every: "month-end" }, "2028-02-29"],
])("after noon on a Friday, %j is next due on %s", (repeat, day) => {
  expect(nextTime({ ...repeat, time: "08:05" }, Date.parse("2028-02-04T12:00"))).toBe(Date.parse(`${day}T08:05`));
});
