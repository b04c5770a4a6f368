import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { applyEdit } from "../../../src/core/editing/edits.ts";
import { noteKey } from "../../../src/core/editing/notes.ts";
import { conditionOf, conditionWords, ruleOf, TESTS } from "../../../src/core/editing/rules.ts";
import { Failure } from "../../../src/core/failure.ts";
import { parseTrace } from "../../../src/core/trace/parse.ts";
import { placedSteps } from "../../../src/core/trace/tree.ts";

const row = { column: "单号", key: "{{单号}}" };
const save = { method: "POST", path: "/api/decide" };
const carries = [
  { param: "单号", field: "no" },
  { param: "意见", field: "comment" },
];
const TRACE = parseTrace(
  {
    version: 2,
    id: "approve",
    name: "审批",
    startUrl: "http://oa.example.test/list?no={{单号}}",
    params: { 单号: { recorded: "BX3" }, 意见: { recorded: "同意" } },
    queries: [{ method: "POST", path: "/api/search" }],
    steps: [
      { type: "read", row, column: "金额", into: "金额", as: "number" },
      { type: "click", label: "点击 审批", row, target: { role: "button", name: "审批" } },
      { type: "fill", target: { label: "意见" }, value: "{{意见}}" },
      { type: "click", target: { role: "tab", name: "差旅", id: "tab-2", near: "类别", box: [1, 2, 3, 4] }, selector: "#tab-2" },
      { type: "click", target: { name: "同意" }, shows: [{ text: "{{单号}}" }] },
      { type: "dialog", risk: "write", signature: { requests: [{ ...save, carries }] } },
    ],
    verify: [{ type: "assertText", text: "{{单号}} 已通过" }],
  },
  "trace",
);

const context = { language: "zh", asWrite: () => undefined };
const edit = (change, trace = TRACE, more = {}) => applyEdit(trace, change, { ...context, ...more });
const rename = (from, name) => ({ kind: "param", from, name, mode: "required", value: "" });
const types = ({ steps }) => steps.map(({ type }) => type).join(" ");

test("a value that the write sends cannot be moved behind it", () => {
  const write = { type: "click", selector: "b", risk: "write", signature: { requests: [{ ...save, carries }] } };
  const trace = { ...TRACE, steps: [TRACE.steps[2], write] };
  expect(() => edit({ kind: "move", path: "steps[0]", way: "down" }, trace)).toThrow("sends 意见");
});

test("a new name reaches the address, the row, the checks, the signature and verify, and the step keeps its note", () => {
  const renamed = edit(rename("单号", "编号"));
  expect(JSON.stringify(renamed)).toBe(
    JSON.stringify(TRACE)
      .replaceAll("{{单号}}", "{{编号}}")
      .replace('"单号":{"recorded":"BX3"', '"编号":{"recorded":"BX3","formerly":"单号"')
      .replace('"param":"单号"', '"param":"编号"'),
  );
  expect(renamed.steps.map((step) => noteKey(step, renamed))).toEqual(TRACE.steps.map((step) => noteKey(step, TRACE)));
});

test.each([" 意 见*", "金额", "", "a}}{{b", "__proto__"])("the name %j is refused", (name) => {
  expect(() => edit(rename("单号", name))).toThrow(Failure);
});

test("a parameter is made optional or fixed, and back", () => {
  const mode = (own, trace) => edit({ kind: "param", from: "意见", name: "意见", mode: own, value: "可以" }, trace);
  expect(mode("optional").params.意见).toEqual({ recorded: "同意", optional: true });
  expect(mode("fixed", mode("optional")).params.意见).toEqual({ recorded: "同意", default: "可以" });
  expect(mode("required", mode("fixed"))).toEqual(TRACE);
});

test("a write that is marked as reading becomes a query, and is one no more once it is marked back", () => {
  const read = edit({ kind: "risk", path: "steps[5]", isWrite: false });
  expect([read.steps[5].risk, read.queries, read.verify]).toEqual([undefined, [...TRACE.queries, save], undefined]);
  const back = edit({ kind: "risk", path: "steps[5]", isWrite: true }, read);
  expect([back.steps, back.queries]).toEqual([TRACE.steps, TRACE.queries]);
});

test("a query's step that is marked as a write gets the signature that was recorded, and else no query is trusted", () => {
  const change = { kind: "risk", path: "steps[1]", isWrite: true };
  const signature = { requests: [{ method: "POST", path: "/api/search" }] };
  expect(edit(change, TRACE, { asWrite: () => ({ signature }) })).toMatchObject({ steps: { 1: { risk: "write", signature } } });
  expect(edit(change, TRACE, { asWrite: () => ({ signature }) }).queries).toBeUndefined();
  expect(edit(change, TRACE, { asWrite: () => ({}) }).queries).toEqual(TRACE.queries);
  expect(edit(change).queries).toBeUndefined();
});

test("what was clicked becomes a parameter, and nothing of that one element is left to find it by", () => {
  const { steps, params } = edit({ kind: "clicked-to-param", path: "steps[3]", name: "类别" });
  expect([steps[3], params.类别]).toEqual([
    { type: "click", label: "点击 类别", target: { role: "tab", name: "{{类别}}" } },
    { recorded: "差旅" },
  ]);
});

test("a step takes its dialog along, and its parameter goes with it", () => {
  expect(types(edit({ kind: "move", path: "steps[4]", way: "up" }))).toBe("read click fill click dialog click");
  expect(types(edit({ kind: "move", path: "steps[3]", way: "down" }))).toBe("read click fill click dialog click");
  expect(types(edit({ kind: "remove", path: "steps[4]" }))).toBe("read click fill click");
  const { params, steps } = edit({ kind: "remove", path: "steps[2]" });
  expect([Object.keys(params), steps.at(-1).signature.requests[0].carries]).toEqual([["单号"], carries.slice(0, 1)]);
});

test("a rule skips the row, and a change that would use a value too early is refused by the step's number", () => {
  const rule = { value: "金额", test: "above", operand: "5000" };
  const skipping = edit({ kind: "skip", path: "steps[1]", rule });
  expect(skipping.steps[1]).toEqual({
    type: "stop",
    when: { value: "{{金额}}", above: "5000" },
    status: "skipped",
    reason: "金额 大于 5000",
  });
  expect(skipping.verify).toEqual(TRACE.verify);
  expect(() => edit({ kind: "move", path: "steps[1]", way: "up" }, skipping)).toThrow("then step 1 uses 金额 before it is read.");
  expect(() => edit({ kind: "skip", path: "steps[1]", rule: { ...rule, operand: "a lot" } })).toThrow("no number and no date");
  expect(types(edit({ kind: "skip", path: "steps[5]", rule }))).toBe("read click fill click stop click dialog");
});

test.each(TESTS)("the rule that something %s is read back from its condition, and has words of its own", (own) => {
  const rule = { value: "状态", test: own, operand: ["empty", "filled"].includes(own) ? "" : "3" };
  expect(ruleOf(conditionOf(rule))).toEqual(rule);
  const others = TESTS.filter((test) => test !== own).map((test) => conditionWords(conditionOf({ ...rule, test })).zh);
  expect(others).not.toContain(conditionWords(conditionOf(rule)).zh);
});

test("an element that is picked in another record is found in any, and a row's step stays in a row", () => {
  const lastRow = { column: "单号", key: "BX7", details: ["张三"] };
  const step = {
    type: "click",
    target: { name: "通过", id: "ok-BX7", dialog: "张三 的 BX7", near: "张三" },
    shows: [{ text: "BX7", after: "单号" }],
  };
  const picked = { draft: { step }, lastRow };
  expect(edit({ kind: "repick", path: "steps[4]", picked }).steps[4]).toEqual({
    type: "click",
    label: "点击 通过",
    target: { name: "通过", id: "ok-{{单号}}", dialog: "… 的 {{单号}}" },
    shows: [{ text: "{{单号}}", after: "单号" }],
  });
  expect(
    edit({ kind: "repick", path: "steps[4]", picked: { draft: { step: { type: "click", target: { name: "通过" } } } } }).steps[4]
      .shows,
  ).toEqual(TRACE.steps[4].shows);
  expect(() => edit({ kind: "repick", path: "steps[1]", picked })).toThrow("Pick the element in a row");
  const inRow = { draft: { step: { type: "click", row: lastRow, target: { name: "处理" } } } };
  expect(edit({ kind: "repick", path: "steps[1]", picked: inRow }).steps[1]).toMatchObject({ row, target: { name: "处理" } });
});

test("any run of edits leaves a trace that its schema accepts, or is refused with a reason", () => {
  const path = fc.nat(6).map((index) => `steps[${index}]`);
  const name = fc.constantFrom("单号", "意见", "金额", "新");
  const rule = fc.record({ value: name, test: fc.constantFrom(...TESTS), operand: fc.constantFrom("5", "{{x}}", "") });
  const kind = (own, fields) => fc.record({ kind: fc.constant(own), ...fields }, { noNullPrototype: true });
  const change = fc.oneof(
    kind("risk", { path, isWrite: fc.boolean() }),
    kind("remove", { path }),
    kind("move", { path, way: fc.constantFrom("up", "down") }),
    kind("condition", { path, rule }),
    kind("skip", { path, rule }),
    kind("clicked-to-param", { path, name }),
    kind("param", { from: name, name, mode: fc.constantFrom("required", "optional", "fixed"), value: fc.constant("1") }),
    kind("key", { names: fc.array(name, { maxLength: 2 }) }),
  );
  const holds = (changes) => {
    let trace = TRACE;
    for (const one of changes) {
      try {
        trace = edit(one, trace);
      } catch (thrown) {
        expect(thrown.code).toBe("bad-edit");
      }
      expect(parseTrace(trace, "trace")).toEqual(trace);
      expect(placedSteps(trace.steps).length).toBeGreaterThan(0);
    }
  };
  fc.assert(fc.property(fc.array(change, { maxLength: 8 }), holds), { seed: 16, numRuns: 150 });
});
