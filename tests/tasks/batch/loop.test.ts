import { expect, test } from "bun:test";
import { commandLineWording } from "../../../src/cli/remedies.ts";
import { leavesListAlone, listScope } from "../../../src/core/batch/list-reuse.ts";
import { isPending, planRows, planWarnings } from "../../../src/core/batch/plan.ts";
import { batchFailure, resultsTable } from "../../../src/core/batch/results.ts";
import { Failure } from "../../../src/core/failure.ts";
import { verbatim } from "../../../src/core/message.ts";
import { runRows } from "../../../src/tasks/batch/loop.ts";
import { APPROVAL } from "./support.ts";

const fail = (code, exit = 1) => new Failure(code, verbatim(code), exit);
const stepAt = (number) => ({ number, path: `steps[${number - 1}]` });
const write = async (journal, number, status = "done") => {
  await journal.intend(stepAt(number));
  await journal.conclude(stepAt(number), { status, reason: verbatim("no") });
};
const writesAt = (numbers) =>
  numbers.map((number, index) => ({ path: stepAt(number).path, order: index + 1, mostAfter: numbers.length - index - 1 }));
const WILLING = { claim: async () => ({ async intend() {}, async record() {}, async release() {} }) };

/** Runs one row for each script, which is what the browser would do with it. */
async function play(scripts, { steps = [1], journal = WILLING, earlier, ...options } = {}) {
  const rows = scripts.map((_, row) => ({ row, identity: `["${row}"]`, own: {}, earlier }));
  const results = rows.map(({ row }) => ({ row, status: "not-run" }));
  const stop = await runRows({
    rows,
    runRow: async ({ row }, _worker, writes) => scripts[row](writes),
    writes: { writes: writesAt(steps), runId: "r", journal },
    ticketOf: () => "ticket",
    onResult: (result) => results.splice(result.row, 1, result),
    workers: 1,
    delayMs: 0,
    ...options,
  });
  return { statuses: results.map(({ status }) => status), stop: stop?.code, results, failure: batchFailure(results, stop) };
}

const good = (writes) => write(writes, 1);
const missing = () => fail("row-not-found");
const times = (count, item) => Array.from({ length: count }, () => item);

test("five failures in a row stop the batch, and a success starts the count again", async () => {
  const { statuses, stop } = await play([...times(4, missing), good, ...times(5, missing), good]);
  expect([stop, ...statuses]).toEqual(["too-many-failures", ...times(4, "failed"), "done", ...times(5, "failed"), "not-run"]);
});

test("rows that failed last time do not bar the way, nor do missing records in a preview", async () => {
  expect((await play([...times(6, missing), good], { earlier: { state: "failed" } })).statuses.at(-1)).toBe("done");
  const preview = await play([...times(6, missing), () => {}], { writes: undefined, rehearses: writesAt([1]) });
  expect(preview.statuses.at(-1)).toBe("would-run");
});

test.each([
  ["the second write is refused", ["done", "failed"], "write-failed", "in-doubt", "Only 1 of its 2 writes"],
  ["a step between the writes fails", ["done"], "not-found", "in-doubt", "Only 1 of its 2 writes were made: not-found"],
  ["a check after the writes fails", ["done", "done"], "text-missing", "in-doubt", "a later step failed"],
  ["the browser goes after the writes", ["done", "done"], "browser-gone", "done", "browser-gone"],
  ["the first write is refused", ["failed"], "write-failed", "failed", "write-failed"],
  ["Ctrl-C comes before the first write", [], "interrupted", "not-run", "interrupted"],
])("%s", async (_, verdicts, code, status, words) => {
  const script = async (writes) => {
    for (const [index, verdict] of verdicts.entries()) await write(writes, index + 1, verdict);
    return fail(code);
  };
  const { results, failure } = await play([script], { steps: [1, 2] });
  expect([results[0].status, results[0].message.en]).toEqual([status, expect.stringContaining(words)]);
  expect(failure?.exit).toBe({ "in-doubt": 5, failed: 1, "not-run": 1 }[status]);
});

test("a row is tried again after a browser crash only if it had begun no write", async () => {
  let tries = 0;
  const crashesFirst = (writes) => (tries++ === 0 ? fail("browser-gone") : good(writes));
  const crashesInWrite = async (writes) => {
    await write(writes, 1, "in-doubt");
    return fail("browser-gone");
  };
  expect((await play([crashesFirst, crashesInWrite])).statuses).toEqual(["done", "in-doubt"]);
});

test("the same write is refused a second time", async () => {
  const twice = async (writes) => {
    await good(writes);
    await expect(good(writes)).rejects.toThrow("begun before");
  };
  expect((await play([twice])).results).toEqual([expect.objectContaining({ status: "done", message: undefined })]);
});

test("a row that the journal does not give out is not run", async () => {
  const tried = [];
  const { statuses } = await play([() => void tried.push(1)], { journal: { claim: async () => undefined } });
  expect([statuses, tried]).toEqual([["failed"], []]);
});

test("Ctrl-C cuts a delay short", async () => {
  const interruption = new AbortController();
  const first = (writes) => good(writes).then(() => void setTimeout(() => interruption.abort()));
  const { statuses, stop } = await play([first, good], { delayMs: 3_600_000, signal: interruption.signal });
  expect([stop, ...statuses]).toEqual(["interrupted", "done", "not-run"]);
});

const sheetOf = (...rows) => rows.map((values, index) => ({ row: index + 2, cells: Object.values(values), values }));
const journalOf = (...entries) => new Map(entries.map((entry) => [entry.identity, { values: {}, of: 1, ...entry }]));

test("--again runs finished rows, but none that waits for a person", () => {
  const states = ["done", "failed", "cleared", "sending", "half-done", "in-doubt"];
  const sheet = sheetOf(...states.map((单号) => ({ 单号, 审批意见: "同意" })));
  const journal = journalOf(...states.map((state) => ({ identity: `["${state}"]`, state })));
  const pending = (again) => planRows(sheet, APPROVAL, journal, again).flatMap((row) => (isPending(row) ? row.own.单号 : []));
  expect(pending(false)).toEqual(["failed", "cleared"]);
  expect(pending(true)).toEqual(["done", "failed", "cleared"]);
});

const NOWHERE = { jobs: new Map(), otherTasks: new Set() };

test("without a key a row is known by all its values, and an edit is warned of", () => {
  const trace = { ...APPROVAL, steps: [{ type: "fill", selector: "a", value: "{{单号}}{{审批意见}}", risk: "write" }] };
  const journal = journalOf({ identity: '["1","a"]', state: "done" }, { identity: '["2","b"]', state: "done" });
  const rows = planRows(sheetOf({ 审批意见: "a", 单号: "1" }, { 单号: "2", 审批意见: "c" }), trace, journal, false);
  expect(rows.map(isPending)).toEqual([false, true]);
  expect(
    planWarnings(rows, trace, journal, { ...NOWHERE, jobs: new Map([['["2","c"]', "old.xlsx"]]) }).map((warning) =>
      commandLineWording(warning, "en"),
    ),
  ).toEqual([expect.stringContaining("no longer in the sheet: 2, b"), expect.stringMatching(/row 3\..*--job "old.xlsx"/)]);
});

test("a row that was finished before the task gained a write is skipped with a warning", () => {
  const trace = { ...APPROVAL, steps: [...APPROVAL.steps, { type: "click", selector: "b", risk: "write" }] };
  const journal = journalOf({ identity: '["1"]', state: "done" });
  const rows = planRows(sheetOf({ 单号: "1", 审批意见: "a" }), trace, journal, false);
  expect(rows.map(isPending)).toEqual([false]);
  expect(planWarnings(rows, trace, journal, NOWHERE)[0].en).toContain("had other writes, and not written again: row 2");
});

test("a row that was finished with another button is skipped with a warning", () => {
  const trace = { ...APPROVAL, steps: [APPROVAL.steps[0], { type: "click", target: { name: "退回" }, risk: "write" }] };
  const warningsAfter = (writes) => {
    const journal = journalOf({ identity: '["1"]', state: "done", writes });
    return planWarnings(planRows(sheetOf({ 单号: "1" }), trace, journal, false), trace, journal, NOWHERE).map(({ en }) => en);
  };
  expect([warningsAfter("退回"), warningsAfter("同意")]).toEqual([[], [expect.stringContaining("had other writes")]]);
});

test("in the app's job, only a sheet that shares a row with an earlier one may be an edit of it", () => {
  const trace = { ...APPROVAL, steps: [{ type: "fill", selector: "a", value: "{{单号}}{{审批意见}}", risk: "write" }] };
  const journal = journalOf(
    ...[
      ["1", "a"],
      ["2", "a"],
      ["3", "b"],
    ].map(([no, run]) => ({ identity: `["${no}","x"]`, state: "done", run })),
  );
  const warningsOf = (...numbers) => {
    const rows = planRows(sheetOf(...numbers.map((单号) => ({ 单号, 审批意见: "x" }))), trace, journal, false);
    return planWarnings(rows, trace, journal, NOWHERE, "app").map(({ en }) => en);
  };
  expect([warningsOf("9"), warningsOf("1", "9")]).toEqual([[], [expect.stringContaining("no longer in the sheet: 2, x.")]]);
});

test("an input column named like a result's keeps its cells", () => {
  const sheet = { columns: ["Status"], rows: [{ cells: ["open"] }] };
  const { columns, rows } = resultsTable(sheet, [{ row: 2, status: "done" }], { reads: [], words: String, localTime: String });
  expect([columns, ...rows]).toEqual([
    ["Status (input)", "status", "message", "time"],
    ["open", "done", "", ""],
  ]);
});

const [open, fill, confirm] = APPROVAL.steps;
const search = { type: "fill", selector: "#q", value: "{{部门}}" };

test.each([
  ["opens a dialog and works in it", [open, fill, confirm], true],
  ["filters first", [search, open, confirm], false],
  ["ticks the row, which may stay ticked", [{ ...open, type: "check" }, confirm], false],
  ["acts outside the dialog", [open, search, confirm], false],
  ["clicks a chip, which may stay on", [open, { ...confirm, risk: "read" }, confirm], false],
  ["writes twice", [open, confirm, confirm], false],
  ["uploads, which may add up", [open, { ...fill, type: "upload" }, confirm], false],
])("whether the next row may keep the page of a task that %s", (_, steps, expected) => {
  expect(leavesListAlone({ ...APPROVAL, steps })).toBe(expected);
});

test("rows share what was learnt of a list only when they filter it alike", () => {
  const trace = { ...APPROVAL, steps: [search, open, fill, confirm] };
  const scope = (部门, 单号) => listScope(trace, { 部门, 单号, 审批意见: 单号 }, { column: "单号", key: 单号 });
  expect(scope("研发部", "1")).toBe(scope("研发部", "2"));
  expect(scope("研发部", "1")).not.toBe(scope("财务部", "1"));
});
