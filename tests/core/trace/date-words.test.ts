import { expect, test } from "bun:test";
import { dateWordResolver } from "../../../src/core/trace/date-words.ts";

const steps = [
  { type: "date", selector: "a", value: "{{day}}" },
  { type: "fill", selector: "b", value: "{{note}}" },
];

test.each([
  ["day", "today", "2026-12-16"],
  ["day", "上周", "2026-12-07..2026-12-13"],
  ["day", "2026/1/2", "2026/1/2"],
  ["day", "[clear]", "[clear]"],
  ["note", "today", "today"],
])("%s = %s is %s", (name, value, meant) => {
  expect(dateWordResolver({ steps }, "2026-12-16")(name, value)).toBe(meant);
});
