import { expect, test } from "bun:test";
import { possibleWrites } from "../../../src/core/batch/writes.ts";
import { compare } from "../../../src/core/trace/compare.ts";
import { judge } from "../../../src/core/trace/conditions.ts";
import { outputOf } from "../../../src/core/trace/outputs.ts";
import { parseTrace } from "../../../src/core/trace/parse.ts";
import { rebaseTrace } from "../../../src/core/trace/rebase.ts";
import { bindValues } from "../../../src/core/trace/values.ts";
import { verifiedInPassing } from "../../../src/core/trace/verify.ts";

const TODAY = "2026-12-25";
const traceOf = (steps, more) => ({
  id: "t",
  name: "t",
  startUrl: "https://oa.example.test/",
  params: { a: {}, b: {} },
  steps,
  ...more,
});
const read = (into, more) => ({ type: "read", selector: "p", into, ...more });
const fill = (value) => ({ type: "fill", selector: "input", value });
const write = (label) => ({ type: "click", selector: "button", risk: "write", label });
const branch = (when, steps = [], otherwise = []) => ({ type: "if", when, steps, else: otherwise });
const each = (of, ...steps) => ({ type: "each", of, steps });
const SHOWN = { text: "x" };
const nested = (depth, wrap, inner) => (depth === 0 ? inner : wrap(nested(depth - 1, wrap, inner)));

test.each([
  [{ value: "900.00", above: 5000 }, false],
  [{ value: "¥5,000.01", above: "5,000" }, true],
  [{ value: "5000", below: 5000 }, false],
  [{ value: "1.2万", above: 11_999 }, true],
  [{ value: "1350", equals: "1,350.00" }, true],
  [{ value: "007", equals: "7" }, false],
  [{ value: "900000000000000123", equals: "900000000000000124" }, false],
  [{ value: "已 审批", equals: "已审批" }, true],
  [{ value: "不同意", equals: "同意" }, false],
  [{ value: "差旅（加急）", contains: "(加急)" }, true],
  [{ value: "2026年12月5日", equals: "2026-12-05" }, true],
  [{ value: "2026-12-25 09:30", above: "today" }, false],
  [{ value: "2026-12-25 9:30", below: "2026-12-25 10:00" }, true],
  [{ value: "2026-12-13", below: "last-week" }, true],
  [{ value: " ", empty: true }, true],
  [{ value: "0", empty: true }, false],
])("%j is %p", (comparison, holds) => {
  expect(compare(comparison, TODAY)).toBe(holds);
});

test.each([
  { value: "待核价", above: 5000 },
  { value: "", below: 5000 },
  { value: "待核价", equals: 0 },
  { value: "2026-12-01", above: 5000 },
  { value: "03/04/2026", below: "today" },
])("%j cannot be judged, and is not false", (comparison) => {
  expect(() => compare(comparison, TODAY)).toThrow("cannot be compared");
});

test("an earlier part guards a later one, and a part that cannot be judged is not turned round by not", async () => {
  const holds = async (part) => compare(part, TODAY);
  const isLarge = { value: "", above: 5 };
  expect(await judge({ all: [{ value: "", empty: false }, isLarge] }, holds)).toBe(false);
  expect(await judge({ any: [{ value: "", empty: true }, isLarge] }, holds)).toBe(true);
  await expect(judge({ not: isLarge }, holds)).rejects.toThrow("cannot be compared");
});

test.each([
  ["¥1,350.00", { as: "number" }, 1350],
  ["07126", {}, "07126"],
  ["流水号 LS-901。", { pattern: "([A-Z]+)-(\\d+)" }, "LS901"],
  ["Dec 1, 2026", { as: "date" }, "2026-12-01"],
  ["2026/12/1 9:05", { as: "date" }, "2026-12-01 09:05"],
])("%s is read with %j as %p", (shown, options, value) => {
  expect(outputOf(shown, read("x", options))).toBe(value);
});

test.each([
  ["", { as: "number" }, "is no number"],
  ["900000000000000123", { as: "number" }, "is no number"],
  ["2026-02-30", { as: "date" }, "is no date"],
  ["提交失败", { pattern: "LS\\d+" }, "does not match"],
])("%j is not read with %j", (shown, options, cause) => {
  expect(() => outputOf(shown, read("x", options))).toThrow(cause);
});

test.each([
  [[branch(SHOWN, [], [fill("{{c}}")])], "steps[0].else[0] uses {{c}}, which params does not declare"],
  [[branch({ value: "{{c}}", above: 1 }), read("c")], "steps[0] uses {{c}} before it is read"],
  [[branch(SHOWN, [read("c")], [fill("{{c}}")])], "steps[0].else[0] uses {{c}} before it is read"],
  [[each(["a"], read("c")), fill("{{c}}")], "steps[1] uses {{c}} before it is read"],
  [[read("a")], "steps[0] reads into a, which is a parameter"],
  [[read("c"), read("c", { as: "number" })], "steps[1] reads c in another way"],
  [[read("c", { column: "金额" })], "steps[0] has a column, so it needs the row"],
  [[branch({ all: [SHOWN, { value: "{{a}}", over: 1 }] })], "steps[0].when.all[1] should be an object with"],
  [[branch({ value: "{{a}}", above: 1, below: 5 })], "steps[0].when.below is not a known field"],
  [[branch({ not: { value: "{{a}}", above: "many" } })], 'steps[0].when.not compares with "many"'],
  [[branch({ value: "a", equals: "x" })], "steps[0].when uses no value. Write {{a}}"],
  [[branch({ any: [] })], "steps[0].when.any should be a list of at least one"],
  [[branch({ line: "first" })], "steps[0].when means something only inside each"],
  [[{ type: "if", steps: [] }], "steps[0].when is required"],
  [[{ ...branch(SHOWN), risk: "write" }], "steps[0].risk is not a known field"],
  [[each(["a"], branch(SHOWN, [write()]))], "steps[0].steps[0].steps[0] is a write inside each"],
  [[each(["a"], each(["b"], fill("x")))], "steps[0].steps[0] is an each inside each"],
  [[each(["c"], fill("x"))], "steps[0] repeats over c"],
  [[each(["a"], fill("{{a}}")), fill("{{a}}")], "steps[1] uses {{a}}, which has a value for each line, outside its each"],
  [[branch(SHOWN, [{ type: "dialog" }])], "steps[0].steps[0] should follow the step that opens"],
  [[branch(SHOWN, [{ type: "extract" }]), { type: "extract" }], "steps[1] is a second extract"],
  [[nested(11, (inner) => branch(SHOWN, [inner]), fill("x"))], "nested deeper than the limit of 10"],
  [[branch(SHOWN), branch(nested(11, (not) => ({ not }), SHOWN))], "steps[1].when is nested deeper"],
  [[branch(SHOWN, Array(5000).fill(fill("x")))], "steps has more than the limit of 5000"],
])("refused with its path: %#", (steps, message) => {
  expect(() => parseTrace(traceOf(steps), "f")).toThrow(message);
});

test.each([
  [[write()], "verify[0] may only look"],
  [[{ type: "click", selector: "a" }], "verify checks nothing"],
  [[{ type: "assertText", text: "{{c}}" }], "verify[0] uses {{c}}"],
])("verify is refused: %#", (verify, message) => {
  expect(() => parseTrace(traceOf([read("c"), write()], { verify }), "f")).toThrow(message);
});

test("each branch may have the table, and another origin reaches every address", () => {
  const go = { type: "navigate", url: "https://oa.example.test/a" };
  const table = { type: "extract" };
  const trace = parseTrace(traceOf([branch(SHOWN, [table], [go, table])], { verify: [go, read("c")] }), "f");
  expect(JSON.stringify(rebaseTrace(trace, "http://127.0.0.1:1"))).not.toContain("oa.example.test");
});

test("a write knows how many can follow it on its own branch", () => {
  const steps = [write("a"), branch(SHOWN, [write("b"), write("c")], [write("d")]), { ...write("e"), when: SHOWN }];
  const writes = possibleWrites(traceOf(steps)).map(({ label, path, mostAfter, isConditional }) => [
    label,
    path,
    mostAfter,
    isConditional,
  ]);
  expect(writes).toEqual([
    ["a", "steps[0]", 3, false],
    ["b", "steps[1].steps[0]", 2, true],
    ["c", "steps[1].steps[1]", 1, true],
    ["d", "steps[1].else[0]", 1, true],
    ["e", "steps[2]", 0, true],
  ]);
});

test("verify needs a visit of its own only where it does something that the task does not", () => {
  const search = [fill("{{a}}"), { type: "click", selector: "#find" }];
  const passing = (verify) => verifiedInPassing(traceOf([...search, write()], { verify }));
  expect([passing([read("c")]), passing([...search, read("c")]), passing([fill("other"), read("c")])]).toEqual([0, 2, undefined]);
});

test("lines are given as lists of one length, and an optional value may be left out", () => {
  const params = { a: {}, b: { default: "1" }, note: { optional: true }, kind: { optional: true, choices: ["x"] } };
  const steps = [fill("{{note}}"), { type: "check", target: { name: "{{kind}}" } }, each(["a", "b"], fill("{{a}} {{b}}"))];
  const bind = (given) => bindValues(traceOf(steps, { params }), given, { useRecorded: false, today: TODAY });
  expect(bind({ a: ["p", "q"] })).toMatchObject({
    values: { note: "", kind: "" },
    lines: [
      { a: "p", b: "1" },
      { a: "q", b: "1" },
    ],
  });
  expect(() => bind({ a: ["p", "q"], b: ["2"] })).toThrow("a, b need one value each for every line");
  expect(() => bind({ a: [] })).toThrow("No line has a, b");
  expect(() => bind({ a: Array(501).fill("p") })).toThrow("more than 500 lines");
  expect(() => bind({ a: "p", note: ["n"] })).toThrow("note takes one value");
  expect(() => bind({ a: "p", kind: "[clear]" })).toThrow("asks to clear a radio button");
});
