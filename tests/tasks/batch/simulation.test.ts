// The real loop and the real journal, against a pretended site. The process "dies" at each boundary in turn:
// from there on nothing of that life runs, and the next life knows only what is on disk.

import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { isPending, planRows } from "../../../src/core/batch/plan.ts";
import { resultAtStart } from "../../../src/core/batch/results.ts";
import { possibleWrites } from "../../../src/core/batch/writes.ts";
import { Failure, toFailure } from "../../../src/core/failure.ts";
import { verbatim } from "../../../src/core/message.ts";
import { localJournals } from "../../../src/journal/sqlite.ts";
import { runRows } from "../../../src/tasks/batch/loop.ts";
import { SharedRows } from "../../../src/tasks/batch/shared-rows.ts";
import { scratchHome } from "../../support/home.ts";
import { sharedPostgres } from "../../support/journal.ts";
import { hasPostgres, letLeasesEnd } from "../../support/postgres.ts";

const postgres = sharedPostgres();

const traceWith = (writes) => ({
  id: "t",
  name: "t",
  startUrl: "https://oa.example.test/",
  params: { no: {} },
  steps: [
    { type: "click", selector: "a", row: { column: "no", key: "{{no}}" } },
    ...Array.from({ length: writes }, () => ({ type: "click", selector: "b", risk: "write" })),
  ],
});

const FATES = ["accepted", "refused", "lost", "unanswered", "missing"];
const fail = (code) => new Failure(code, verbatim(code));

/** `fates` say what the site does with each attempt in turn; after them it accepts all. */
function simulation({ inTeam, keys, writes, fates = [], workers = 1 }) {
  const trace = traceWith(writes);
  const job = { traceId: "t", origin: "https://oa.example.test", name: crypto.randomUUID() };
  const effects = [];
  const remainingFates = [...fates];

  /** One process. It dies at boundary `dieAt`, and its disk is full from the `fullAt`th entry on. */
  async function live({ dieAt = -1, fullAt = Infinity, order = keys } = {}) {
    const journal = await (inTeam ? postgres.journals() : localJournals).open(job);
    let [boundaries, entries, isDead] = [0, 0, false];
    function boundary() {
      if (boundaries++ === dieAt) isDead = true;
      if (isDead) throw fail("dead");
    }
    async function claim(identity) {
      if (isDead) throw fail("dead");
      const held = await journal.claim(identity);
      const storing = (kind) => async (entry) => {
        boundary();
        if (entries++ >= fullAt) throw fail("journal-unwritable");
        await held[kind](entry);
        boundary();
      };
      const release = async (ending) => isDead || held.release(ending);
      return held && { ...held, intend: storing("intend"), record: storing("record"), release };
    }
    async function runRow({ values }, _worker, rowWrites) {
      for (const { path } of possibleWrites(trace)) {
        await Promise.resolve();
        boundary();
        const fate = remainingFates.shift() ?? "accepted";
        if (fate === "missing") return fail("row-not-found");
        await rowWrites.intend({ path });
        await Promise.resolve();
        boundary();
        if (fate === "accepted" || fate === "unanswered") effects.push(`${values.no}/${path}`);
        await Promise.resolve();
        boundary();
        const status = { accepted: "done", refused: "failed" }[fate] ?? "in-doubt";
        await rowWrites.conclude({ path }, { status, reason: verbatim(fate) });
        if (status !== "done") return fail(`write-${status}`);
      }
      return undefined;
    }

    const sheet = order.map((no, index) => ({ row: index + 2, cells: [no], values: { no } }));
    const rows = planRows(sheet, trace, await journal.lastEntries(), false);
    const results = new Map(rows.map((row) => [row.row, resultAtStart(row, "")]));
    const pending = rows.filter(isPending);
    const onResult = (result) => results.set(result.row, result);
    const { team } = journal;
    await team?.join({ task: "t", key: ["no"], rows: rows.map(({ identity, own }) => ({ identity, values: own })) }, false);
    await runRows({
      rows: pending,
      shared: team && new SharedRows(pending, { journal: { claim }, team, ticketOf: () => "", onResult }),
      runRow: (...args) => runRow(...args).catch(toFailure),
      writes: { writes: possibleWrites(trace), runId: "r", journal: { claim } },
      ticketOf: () => "",
      onResult,
      workers,
      delayMs: 0,
    });
    await journal.close();
    if (team && isDead) await letLeasesEnd(postgres.address());
    return { isDead, statuses: Object.fromEntries(rows.map(({ row, values }) => [values.no, results.get(row).status])) };
  }

  function expectTruth(statuses) {
    expect(effects).toEqual([...new Set(effects)]);
    expect(Object.keys(statuses).sort()).toEqual(keys.toSorted());
    for (const [no, status] of Object.entries(statuses)) {
      const made = effects.filter((effect) => effect.startsWith(`${no}/`)).length;
      if (status !== "in-doubt") expect([no, status, made]).toEqual([no, status, status.endsWith("done") ? writes : 0]);
    }
  }
  return { live, effects, expectTruth, calm: () => remainingFates.splice(0) };
}

const countOf = (statuses, ...wanted) => Object.values(statuses).filter((status) => wanted.includes(status)).length;

/** `shapes` are writes a row and workers. A life costs far more on PostgreSQL, so it has fewer. */
const JOURNALS = [
  {
    name: "SQLite",
    inTeam: false,
    rows: 3,
    stories: 100,
    shapes: [
      [1, 1],
      [2, 1],
      [2, 2],
    ],
  },
  { name: "PostgreSQL", inTeam: true, rows: 2, stories: 12, shapes: [[2, 1]] },
];

for (const { name, inTeam, rows, stories, shapes } of JOURNALS)
  describe.skipIf(inTeam && !hasPostgres)(name, () => {
    test.each(shapes)("a crash at every boundary, with %d writes a row and %d workers", async (writes, workers) => {
      scratchHome();
      const keys = ["A", "B", "C"].slice(0, rows);
      let [dieAt, doubted] = [0, 0];
      for (; ; dieAt++) {
        const { live, expectTruth } = simulation({ inTeam, keys, writes, workers });
        if (!(await live({ dieAt })).isDead) break;
        const { statuses } = await live({ order: keys.toReversed() });
        expectTruth(statuses);
        expect(countOf(statuses, "failed", "not-run")).toBe(0);
        expect(countOf(statuses, "in-doubt")).toBeLessThanOrEqual(workers);
        doubted += countOf(statuses, "in-doubt");
      }
      // Before the step, each side of the intent, each side of the click, each side of the outcome.
      expect(dieAt).toBe(7 * writes * keys.length);
      expect(doubted).toBeGreaterThan(0);
    });

    test("a disk that fills up at any entry: no intent, no click", async () => {
      scratchHome();
      for (let fullAt = 0; fullAt < 8; fullAt++) {
        const { live, effects, expectTruth } = simulation({ inTeam, keys: ["A", "B"], writes: 2 });
        expectTruth((await live({ fullAt })).statuses);
        expect(effects).toHaveLength(Math.ceil(fullAt / 2));
        expectTruth((await live()).statuses);
      }
    });

    test("any run of crashes, full disks, refusals and lost answers: no write twice, no row unaccounted for", async () => {
      scratchHome();
      const keys = ["A", "B", "C", "D", "E", "F"];
      const life = fc.record(
        { dieAt: fc.nat(60), fullAt: fc.nat(20), order: fc.shuffledSubarray(keys, { minLength: keys.length }) },
        { requiredKeys: ["order"] },
      );
      const story = fc.record({
        writes: fc.integer({ min: 1, max: 3 }),
        workers: fc.integer({ min: 1, max: 3 }),
        fates: fc.array(fc.constantFrom("accepted", "accepted", ...FATES), { maxLength: 14, size: "max" }),
        lives: fc.array(life, { minLength: 1, maxLength: 4 }),
      });
      await fc.assert(
        fc.asyncProperty(story, async ({ lives, ...site }) => {
          const { live, expectTruth, calm } = simulation({ inTeam, keys, ...site });
          for (const each of lives) {
            const { isDead, statuses } = await live(each);
            if (!isDead) expectTruth(statuses);
          }
          calm();
          const { statuses } = await live();
          expectTruth(statuses);
          expect(countOf(statuses, "failed", "not-run")).toBe(0);
        }),
        { seed: 20_261_214, numRuns: stories },
      );
    });
  });
