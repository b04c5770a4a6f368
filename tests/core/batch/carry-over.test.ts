import { expect, test } from "bun:test";
import { carriedOver, withFreeIdentity } from "../../../src/core/batch/carry-over.ts";
import { sheetOfOneRow } from "../../../src/core/batch/one-row.ts";
import { checkSameKey, editsOf, planRows } from "../../../src/core/batch/plan.ts";
import { recordedRow } from "../../../src/core/batch/recorded-row.ts";
import { batchFromSheet } from "../../../src/core/batch/sheet.ts";
import { renameParam } from "../../../src/core/editing/parameter-edits.ts";

const TODAY = "2026-12-14";

function taskOf(params, key = undefined) {
  const fills = Object.keys(params).map((name) => ({ type: "fill", selector: "input", value: `{{${name}}}` }));
  return {
    id: "t",
    name: "t",
    startUrl: "http://a.test/",
    params,
    key,
    steps: [...fills, { type: "click", selector: "b", risk: "write" }],
  };
}

function plan(journal, trace, values) {
  const entries = carriedOver(journal, trace);
  const rows = planRows(sheetOfOneRow(trace, values, TODAY).rows, trace, entries, false);
  checkSameKey(rows, entries);
  return withFreeIdentity(rows[0], journal);
}

function enter(journal, trace, values, state = "done") {
  const { identity, own, formerly, keyColumns } = plan(journal, trace, values);
  journal.set(identity, { identity, values: own, formerly, keyColumns, state, made: 1, of: 1, at: TODAY });
}

const BEFORE = taskOf({ a: { recorded: "0" }, b: {} });
const renamed = (trace, ...pairs) => pairs.reduce((edited, [from, to]) => renameParam(edited, from, to), trace);

test.each([
  ["a name that sorts otherwise", renamed(BEFORE, ["a", "y"], ["y", "z"]), { z: "1", b: "2" }],
  ["a key", taskOf({ a: {}, b: {} }, ["b"]), { a: "other", b: "2" }],
  ["a key under a new name", renamed(taskOf({ a: {}, b: {} }, ["b"]), ["b", "c"]), { a: "other", c: "2" }],
  ["a parameter less", taskOf({ b: {} }), { b: "2" }],
  ["a parameter less and one renamed", renamed(taskOf({ b: {} }), ["b", "c"]), { c: "2" }],
  ["a parameter less and one more", taskOf({ b: {}, c: { recorded: "3" } }), { b: "2", c: "3" }],
  ["a parameter more", taskOf({ a: {}, b: {}, c: { recorded: "3" } }), { a: "1", b: "2", c: "3" }],
  ["fixing a value", taskOf({ a: { default: "9" }, b: {} }), { b: "2" }],
  ["fixing a value at blank", taskOf({ a: { default: "" }, b: {} }), { b: "2" }],
  ["swapping two names", renamed(BEFORE, ["a", "x"], ["b", "a"], ["x", "b"]), { b: "1", a: "2" }],
])("a row that was written is still known after %s, and after that is undone", (_, edited, values) => {
  const journal = new Map();
  enter(journal, BEFORE, { a: "1", b: "2" }, "in-doubt");
  const [stored] = journal.keys();
  expect(plan(journal, edited, values).earlier).toMatchObject({ state: "in-doubt", identity: stored });
  const others = Object.fromEntries(Object.keys(values).map((name) => [name, "7"]));
  expect(plan(journal, edited, others).earlier).toBeUndefined();
  expect(plan(journal, BEFORE, { a: "1", b: "2" }).earlier.state).toBe("in-doubt");
});

test("a row that was written under a new name is known to a colleague who has the old one", () => {
  const journal = new Map();
  enter(journal, renamed(BEFORE, ["a", "z"]), { z: "1", b: "2" });
  expect(plan(journal, BEFORE, { a: "1", b: "2" }).earlier.state).toBe("done");
});

test.each([
  ["a name that sorts otherwise", BEFORE, renamed(BEFORE, ["a", "z"]), { z: "1", b: "2" }, { z: "2", b: "1" }],
  ["another key", taskOf({ a: {}, b: {} }, ["a"]), taskOf({ a: {}, b: {} }, ["b"]), { a: "1", b: "2" }, { a: "2", b: "1" }],
])("after %s, a row with the old identity of another is written once, and both stay known", (_, before, edited, old, other) => {
  const journal = new Map();
  enter(journal, before, { a: "1", b: "2" });
  expect(plan(journal, edited, other).earlier).toBeUndefined();
  enter(journal, edited, other);
  expect([old, other].map((values) => plan(journal, edited, values).earlier.values)).toEqual([old, other]);
  expect(plan(journal, before, { a: "2", b: "1" }).earlier.values).toEqual({ a: "2", b: "1" });
});

test("a row whose values were struck keeps the identity that it is stored under", () => {
  const identity = '["secret-1"]';
  const journal = new Map([[identity, { identity, values: { a: "***" }, state: "done" }]]);
  expect(plan(journal, renamed(taskOf({ a: {} }), ["a", "z"]), { z: "secret-1" }).earlier.state).toBe("done");
});

test("the recorded row has the value that was recorded, and not one that was fixed since", () => {
  const trace = taskOf({ a: { recorded: "1" }, b: { recorded: "5", default: "9" } });
  trace.steps.at(-1).signature = { requests: [] };
  const recorded = recordedRow(trace, TODAY);
  expect(editsOf(plan(new Map([[recorded.identity, recorded]]), trace, { a: "1" }))).toEqual(['b "5" → "9"']);
});

test("a key that the journal has no values for stops the run", () => {
  const journal = new Map();
  enter(journal, taskOf({ a: {} }), { a: "1" });
  expect(() => enter(journal, taskOf({ a: {} }, ["Order no."]), { a: "1", "Order no.": "7" })).toThrow("another key");
});

test("the task's own key knows a row alike in the form and in a sheet with another header", () => {
  const trace = taskOf({ a: {} }, ["Order no."]);
  const grid = {
    file: "a.csv",
    rows: [
      ["Ref", "a"],
      ["7", "1"],
    ].map((cells, index) => ({ row: index + 1, cells })),
  };
  const sheets = [
    batchFromSheet([grid], trace, { set: {}, map: { "Order no.": "Ref" }, today: TODAY }),
    sheetOfOneRow(trace, { a: "2", "Order no.": "7" }, TODAY),
  ];
  const [inSheet, inForm] = sheets.map(({ rows }) => planRows(rows, trace, new Map(), false)[0]);
  expect([inForm.identity, inForm.keyColumns]).toEqual([inSheet.identity, inSheet.keyColumns]);
  expect(inSheet.identity).toBe('["7"]');
});
