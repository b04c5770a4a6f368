import { expect, test } from "bun:test";
import { carriedOver } from "../../../src/core/batch/carry-over.ts";
import { sheetOfOneRow } from "../../../src/core/batch/one-row.ts";
import { checkSameKey, planRows } from "../../../src/core/batch/plan.ts";
import { batchFromSheet } from "../../../src/core/batch/sheet.ts";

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

/** Plans the row after carrying the journal over, and enters it as `state`. Gives how it stood before. */
function enter(journal, trace, values, state = "done") {
  for (const entry of carriedOver(journal, trace, TODAY)) journal.set(entry.identity, entry);
  const rows = planRows(sheetOfOneRow(trace, values, TODAY).rows, trace, journal, false);
  checkSameKey(rows, journal);
  const [{ identity, own, keyColumns, earlier }] = rows;
  journal.set(identity, { identity, values: own, keyColumns, state, made: 1, of: 1, at: TODAY });
  return earlier?.state;
}

test.each([
  ["a name that sorts otherwise", taskOf({ z: {}, b: {} }), { z: "1", b: "2" }],
  ["a key", taskOf({ a: {}, b: {} }, ["b"]), { a: "other", b: "2" }],
  ["a key under a new name", taskOf({ a: {}, c: {} }, ["c"]), { a: "other", c: "2" }],
  ["a parameter less", taskOf({ b: {} }), { b: "2" }],
  ["a parameter more", taskOf({ a: {}, b: {}, c: { recorded: "3" } }), { a: "1", b: "2", c: "3" }],
])("a row that was written is still known after %s, and after that is undone", (_, edited, values) => {
  const before = taskOf({ a: { recorded: "1" }, b: {} });
  const journal = new Map();
  enter(journal, before, { a: "1", b: "2" }, "in-doubt");
  expect(enter(journal, edited, values)).toBe("in-doubt");
  expect([...journal.values()].filter(({ state }) => state === "in-doubt")).toEqual([]);
  expect(enter(journal, before, { a: values.a ?? "1", b: "2" })).toBe("done");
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
