import { expect, test } from "bun:test";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { verbatim } from "../../src/core/message.ts";
import { localJournals } from "../../src/journal/sqlite.ts";
import { Evidence } from "../../src/report/evidence.ts";
import { runsToPrune } from "../../src/report/prune.ts";
import { allRuns, runFiles } from "../../src/report/runs.ts";
import { pruneEvidence } from "../../src/tasks/runs.ts";
import { scratchHome } from "../support/home.ts";
import { addTo, entry, JOB } from "../support/journal.ts";
import { APPROVAL } from "../tasks/batch/support.ts";

const DAY_MS = 86_400_000;
const SHEET = { path: "本周.xlsx", sha256: "0", job: JOB.name };
const evidenceOf = (mode, events = [], facts = {}) =>
  new Evidence({ ...APPROVAL, name: "<b>审批</b>" }, { mode, origin: JOB.origin, emit: (event) => events.push(event) }, facts);

test("the report keeps each row's steps together, and a page's words as text", async () => {
  scratchHome();
  const evidence = evidenceOf("execute", [], { sheet: SHEET });
  const attack = '"><script>alert(1)</script>';
  const step = (label) => ({
    type: "step",
    step: { number: 1, label },
    status: "done",
    ms: 5,
    match: { how: "healed", score: 0.8 },
  });
  evidence.results([2, 3].map((row) => ({ row, status: "not-run", values: { [attack]: attack } })));
  for (const label of ["二a", "三a", "二b", "三b"]) evidence.event(step(label), label.startsWith("二") ? 2 : 3);
  evidence.event({ type: "screenshot", moment: "failure", jpeg: Buffer.from("picture") }, 3);
  evidence.results([{ row: 3, status: "failed", message: verbatim(attack), values: {} }]);
  appendFileSync(runFiles(evidence.id).log, '{"at":"2026-');
  const report = readFileSync((await evidence.finish(undefined)).report_path, "utf8");
  expect(report.match(/[二三][ab]/g)).toEqual(["二a", "二b", "三a", "三b"]);
  expect(report).toContain("healed (80%)");
  expect(report).toContain(`data:image/jpeg;base64,${btoa("picture")}`);
  expect(report).not.toMatch(/<script>alert|<b>审批/);
  expect(readdirSync(runFiles(evidence.id).folder).sort()).toEqual(["open-rows", "report.html", "run.json"]);
});

test("evidence that cannot be stored is one warning, and no failure", async () => {
  scratchHome().write("home", "a file where the folder should be");
  const events = [];
  const evidence = evidenceOf("execute", events);
  evidence.event({ type: "rows", count: 1 });
  expect((await evidence.finish(undefined)).report_path).toBeUndefined();
  expect(events.map(({ type }) => type)).toEqual(["warning"]);
});

test("pruning takes old evidence, but not that of an open doubt, and never the journal", async () => {
  const world = scratchHome();
  const [rehearsal, written, doubted] = ["dry-run", "execute", "execute"].map((mode) => evidenceOf(mode));
  for (const evidence of [rehearsal, written, doubted]) await evidence.finish(undefined);
  await addTo(JOB, entry("A", "done", written.id), entry("B", "sending", doubted.id));
  const keptAfter = async (days) => {
    await pruneEvidence(Date.now() + days * DAY_MS);
    return allRuns().map(({ id }) => id);
  };
  expect(await keptAfter(29)).toHaveLength(3);
  expect((await keptAfter(31)).sort()).toEqual([written.id, doubted.id].sort());
  expect(await keptAfter(401)).toEqual([doubted.id]);
  expect([existsSync(world.path("home/journal/journal.sqlite")), (await localJournals.openDoubts()).length]).toEqual([true, 1]);
});

test("over the size limit, runs that wrote nothing go first, and the last day's stay", () => {
  const run = (id, days, writes) => ({ id, ageMs: days * DAY_MS, writes, bytes: 2 ** 30, hasOpenDoubt: false });
  const runs = [run("today", 0.5, false), run("recent", 2, true), run("old", 9, true), run("rehearsal", 3, false)];
  expect(runsToPrune(runs)).toEqual(["rehearsal", "old"]);
});
