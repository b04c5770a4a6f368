// Several machines on one job. Their browsers are pretended, except in the tests of the network gate and of a pause.

import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { planRows } from "../../../src/core/batch/plan.ts";
import { countStatuses } from "../../../src/core/batch/results.ts";
import { Failure, toFailure } from "../../../src/core/failure.ts";
import { verbatim } from "../../../src/core/message.ts";
import { userAtMachine } from "../../../src/files/home.ts";
import { databasePlace } from "../../../src/journal/postgres/address.ts";
import { teamJournals } from "../../../src/journal/postgres/store.ts";
import { sharedAt } from "../../../src/journal/shared-jobs.ts";
import { entriesAtStart } from "../../../src/tasks/batch/join-team.ts";
import { runPass } from "../../../src/tasks/batch/pass.ts";
import { moveAllJobs, openJournal } from "../../../src/tasks/move-over.ts";
import { scratchHome } from "../../support/home.ts";
import { addIn, addTo, entry, JOB, sharedPostgres, TEST_TIMING } from "../../support/journal.ts";
import { ask, DATABASE_PASSWORD, hasPostgres, letLeasesEnd, networkTo } from "../../support/postgres.ts";
import { button, EXECUTE, site, WRITE } from "../../support/tasks.ts";
import { until } from "../../support/world.ts";

const postgres = sharedPostgres();

const TRACE = {
  id: "t",
  name: "t",
  startUrl: "https://oa.example.test/",
  params: { no: {}, note: {} },
  steps: [
    { type: "fill", selector: "input", value: "{{note}}", row: { column: "no", key: "{{no}}" } },
    { type: "click", selector: "b", risk: "write" },
  ],
};
const KEYLESS = { ...TRACE, steps: [{ type: "fill", selector: "input", value: "{{no}} {{note}}" }, TRACE.steps[1]] };
const STEP = { path: "steps[1]" };

/** Holds the first who comes until it is opened. */
function stopover() {
  const reached = Promise.withResolvers<void>();
  const opened = Promise.withResolvers<void>();
  const wait = () => {
    reached.resolve();
    return opened.promise;
  };
  return { wait, reached: reached.promise, open: opened.resolve };
}

function stageTeam(keys, name = JOB.name) {
  scratchHome();
  const job = { ...JOB, name, traceId: crypto.randomUUID() };
  const written = [];

  /** One machine's run. `before`, `between` and `after` are awaited around the intent and the write. */
  async function machine(options = {}) {
    const all = { sheet: keys, trace: TRACE, note: "ok", address: postgres.address(), mode: "execute", ...options };
    const { sheet, trace, note, address, mode, again, workers = 1, timing, signal, warnings = [], before, between, after } = all;
    const warn = (text) => warnings.push(text.en);
    const emit = (event) => event.type === "warning" && warn(event.text);
    const context = { settings: {}, mode, hasConsent: true, emit, signal };
    async function write({ values: { no } }, journal, tell) {
      const failure = await before?.(no, tell);
      if (failure || !journal) return failure instanceof Failure ? failure : undefined;
      await journal.intend(STEP);
      await between?.(no);
      await journal.permit.confirm();
      const reason = journal.permit.refusal();
      if (!reason) written.push(no);
      await after?.(no);
      await journal.conclude(STEP, reason ? { status: "failed", reason } : { status: "done" });
      return reason && new Failure("write-failed", reason);
    }
    const run = async (row, _worker, { journal, emit }) => ({
      steps: [],
      failure: await write(row, journal, emit).catch(toFailure),
    });
    const journal = await teamJournals(address, { ...TEST_TIMING, ...timing }).open(job, { signal, warn });
    try {
      const given = sheet.map((no, index) => ({ row: index + 2, cells: [], values: { no, note } }));
      const entries = await entriesAtStart(journal, { trace, rows: given, again }, context);
      const rows = planRows(given, trace, entries, false);
      const browser = { run, positionOf() {} };
      const pass = await runPass({ trace, rows, warnings: [], journal, browser, context, workers, delayMs: 0 }, mode);
      return { ...pass, statuses: pass.results.map(({ status }) => status) };
    } finally {
      await journal.close();
    }
  }
  return { job, written, machine };
}

const KEYS = ["a", "b", "c"];
const on = (key, work) => (no) => (no === key ? work() : undefined);

describe.skipIf(!hasPostgres)("a team", () => {
  test("machines share the rows, also with sheets that are sorted otherwise or shorter, and each reports them all", async () => {
    const keys = Array.from({ length: 40 }, (_, index) => `k${index}`);
    const { machine, written } = stageTeam(keys);
    const sheets = [keys, keys, keys.toReversed(), keys.slice(10, 30)];
    const atWork = new Set();
    const together = (index) => async () => {
      atWork.add(index);
      await until(() => atWork.size === sheets.length, "all machines to have a row");
    };
    const runs = await Promise.all(
      sheets.map((sheet, index) => machine({ sheet, workers: 1 + (index % 2), before: together(index) })),
    );
    expect(written.toSorted()).toEqual(keys.toSorted());
    const counts = runs.map(({ results }) => countStatuses(results));
    expect(counts.map((count) => count.done + (count["already-done"] ?? 0))).toEqual([40, 40, 40, 20]);
    expect(counts.reduce((sum, { done }) => sum + done, 0)).toBe(40);
    expect(runs[0].results.find(({ status }) => status === "already-done").message.en).toContain(userAtMachine());
  });

  test("one machine alone keeps the sheet's order", async () => {
    const keys = ["z", "m", "a", "q", "b"];
    const { machine, written } = stageTeam(keys);
    await machine();
    expect(written).toEqual(keys);
  });

  test("a row that fails or is skipped is tried once among all, reported by all, and tried again by the next run", async () => {
    const { machine, written } = stageTeam(KEYS);
    const held = stopover();
    const first = machine({ before: on("a", held.wait) });
    await held.reached;
    const second = machine({
      before(no, tell) {
        if (no === "b") return new Failure("row-not-found", verbatim("no such claim"));
        tell({ type: "stopped", reason: verbatim("too dear") });
        held.open();
        return "skipped";
      },
    });
    const { statuses, results } = await first;
    expect([statuses, (await second).statuses]).toEqual([
      ["done", "failed", "skipped"],
      ["already-done", "failed", "skipped"],
    ]);
    expect(results.slice(1).map(({ message }) => message.en)).toEqual(
      ["no such claim", "too dear"].map((words) => `[${userAtMachine()}] ${words}`),
    );
    await machine();
    expect(written).toEqual(KEYS);
  });

  test.each([
    ["login-needed", 4],
    ["no-browser", 1],
    ["unreachable", 1],
  ])("a machine that fails with %s leaves its row to the others", async (code, exit) => {
    const { machine, written } = stageTeam(KEYS);
    const held = stopover();
    const first = machine({ before: on("a", held.wait) });
    await held.reached;
    const tried = Promise.withResolvers();
    const second = machine({ before: () => tried.resolve() ?? new Failure(code, verbatim("not here"), exit) });
    await tried.promise;
    held.open();
    await Promise.all([first, second]);
    expect(written.toSorted()).toEqual(KEYS);
  });

  test.each([
    ["before", "done", "already-done"],
    ["between", "in-doubt", "done"],
    ["after", "in-doubt", "done"],
  ])("a machine sleeps %s its intent and its write: the other says %s, and it then says %s", async (moment, other, own) => {
    const { machine, written } = stageTeam(KEYS);
    const sleep = stopover();
    const sleeper = machine({ [moment]: on("a", sleep.wait) });
    await sleep.reached;
    await letLeasesEnd(postgres.address());
    expect((await machine()).statuses).toEqual([other, "done", "done"]);
    expect(written.includes("a")).toBe(moment !== "between");
    sleep.open();
    expect((await sleeper).statuses).toEqual([own, "already-done", "already-done"]);
    expect(written.toSorted()).toEqual(KEYS);
  });

  test("a row that a dead machine had fetched and not yet claimed is offered again", async () => {
    const { machine, written } = stageTeam(KEYS);
    const fetchOne = "UPDATE showonce_queue.job SET state = 'active' WHERE data ->> 'identity' = '[\"b\"]'";
    await machine({ before: on("a", async () => void (await ask(postgres.address(), fetchOne))) });
    expect(written.toSorted()).toEqual(KEYS);
  });

  test.each(["before", "after"])(
    "the database goes %s a write: no other is sent, and the job goes on when it is back",
    async (moment) => {
      const { machine, written } = stageTeam(KEYS);
      const network = await networkTo(postgres.address());
      const warnings = [];
      const running = machine({
        address: network.address,
        warnings,
        [moment]: on("b", () => void (warnings.length || network.cut())),
      });
      await until(() => warnings.length > 0, "the warning");
      expect(written).toEqual(moment === "before" ? ["a"] : ["a", "b"]);
      await letLeasesEnd(postgres.address());
      network.mend();
      expect((await running).statuses).toEqual(["done", "done", "done"]);
      expect(written.toSorted()).toEqual(KEYS);
      expect(warnings).toEqual([expect.stringContaining("does not answer"), expect.stringContaining("is back")]);
    },
  );

  test.each(["patience", "Ctrl-C"])(
    "with the database gone for good, %s ends the batch with its last write in doubt",
    async (end) => {
      const { machine } = stageTeam(KEYS);
      const network = await networkTo(postgres.address());
      const controller = new AbortController();
      const warnings = [];
      const timing = end === "patience" ? { outageMs: 50 } : {};
      const running = machine({
        address: network.address,
        timing,
        warnings,
        signal: controller.signal,
        after: on("b", network.cut),
      });
      await until(() => warnings.length > 0, "the warning");
      if (end === "Ctrl-C") controller.abort();
      const { statuses, failure, stop } = await running;
      expect([statuses, failure.exit, stop.code]).toEqual([["done", "in-doubt", "not-run"], 5, "journal-unreachable"]);
    },
  );

  test("a machine with another trace or other values, or that starts over, is told so while the first is at work", async () => {
    const { machine, written } = stageTeam(KEYS);
    const held = stopover();
    const first = machine({ before: on("a", held.wait) });
    await held.reached;
    const edited = { ...TRACE, steps: [TRACE.steps[0], { ...TRACE.steps[1], selector: "i" }] };
    await expect(machine({ trace: edited })).rejects.toThrow(`${userAtMachine()} is running this job with a different trace`);
    await expect(machine({ note: "no" })).rejects.toThrow('for a (the first of 3), note is "ok" there and "no" here');
    await expect(machine({ again: true })).rejects.toThrow("cannot be started over");
    expect(written).toEqual([]);
    held.open();
    await first;
    const warnings = [];
    expect((await machine({ trace: edited, sheet: [...KEYS, "d"], warnings })).statuses.at(-1)).toBe("done");
    expect(warnings).toEqual([expect.stringContaining("last ran this job with a different trace")]);
  });

  test("with no key, a machine whose rows were edited does not write them beside the first one's", async () => {
    const { machine } = stageTeam(KEYS);
    const held = stopover();
    const first = machine({ trace: KEYLESS, before: on("a", held.wait) });
    await held.reached;
    await expect(machine({ trace: KEYLESS, note: "no" })).rejects.toThrow("no key tells an edited row from a new one");
    held.open();
    await first;
  });

  test("in the app's job, two sheets with no key and no row in common are different work", async () => {
    const { machine, written } = stageTeam(KEYS, "app");
    const held = stopover();
    const first = machine({ trace: KEYLESS, before: on("a", held.wait) });
    await held.reached;
    await expect(machine({ trace: KEYLESS, sheet: ["a", "x"] })).rejects.toThrow("no key tells an edited row");
    await machine({ trace: KEYLESS, sheet: ["x"] });
    held.open();
    await first;
    expect(written.toSorted()).toEqual([...KEYS, "x"]);
  });

  test("a row that is settled as not done while the job runs is reported as failed, and no longer as in doubt", async () => {
    const { machine, job } = stageTeam(KEYS);
    await addIn(postgres.journals(), job, entry("a", "in-doubt"));
    const { statuses } = await machine({ after: on("c", () => addIn(postgres.journals(), job, entry("a", "cleared"))) });
    expect(statuses).toEqual(["failed", "done", "done"]);
  });

  test("a machine that wakes with its write unsent tells a person who has settled the row as done", async () => {
    const { machine, job, written } = stageTeam(["a"]);
    async function between() {
      await letLeasesEnd(postgres.address());
      await addIn(postgres.journals(), job, entry("a", "done"));
    }
    const [{ status, message }] = (await machine({ between })).results;
    expect([status, message.en, written]).toEqual(["already-done", expect.stringContaining("done by hand"), []]);
  });

  test("a database that was made anew under the same name is not taken for the one that the job moved to", async () => {
    const { machine, job, written } = stageTeam(["a"]);
    const address = await postgres.newDatabase();
    await addTo(job, entry("a", "done"));
    await moveAllJobs(address);
    await ask(address, "DROP SCHEMA showonce CASCADE");
    await expect(machine({ address })).rejects.toThrow("was made anew");
    rmSync(sharedAt(job).note);
    expect([(await machine({ address })).statuses, written]).toEqual([["already-done"], []]);
  });

  test("a job that moves to the team repeats nothing, and does not go back to the user's own journal", async () => {
    const { machine, job, written } = stageTeam([...KEYS, "d", "e"]);
    await addTo(job, entry("a", "done"), entry("b", "sending"), entry("c", "failed"), entry("d", "done"), entry("e", "done"));
    await addIn(postgres.journals(), job, entry("d", "done"), entry("e", "failed"));
    const expected = (third) => ["already-done", "in-doubt", third, "already-done", "already-done"];
    expect((await machine({ mode: "dry-run" })).statuses).toEqual(expected("would-run"));
    expect(await postgres.journals().rowsOf(job)).toHaveLength(2);
    const warnings = [];
    const { statuses, results } = await machine({ warnings });
    expect([statuses, written, results[0].at]).toEqual([expected("done"), ["c"], "2026-12-14T00:00:00.000Z"]);
    expect(warnings).toEqual([expect.stringContaining("may have them twice: d.")]);
    await expect(openJournal(job, undefined)).rejects.toThrow("would write them again");
    await expect(machine({ address: await postgres.newDatabase() })).rejects.toThrow("would write them again");
  });

  test("copying every job again does not undo what the team has decided since, and another key is not mixed in", async () => {
    const { job } = stageTeam([]);
    const keyed = { ...job, name: "keyed" };
    await addTo(job, entry("a", "sending"));
    await addTo(keyed, { ...entry("a", "done"), keyColumns: ["no"] });
    await addIn(postgres.journals(), keyed, entry("b", "done"));
    const copy = async () =>
      Object.fromEntries(
        (await moveAllJobs(postgres.address())).map(({ job, copied, failure }) => [job.name, failure?.code ?? copied]),
      );
    expect(await copy()).toEqual({ [job.name]: 1, keyed: "other-key" });
    await addIn(postgres.journals(), job, entry("a", "cleared"));
    expect(await copy()).toEqual({ [job.name]: 0, keyed: "other-key" });
  });

  test("after the click, the gate keeps back the write of a row that a person has settled meanwhile", async () => {
    const database = await postgres.newDatabase();
    await ask(database, `CREATE USER guarded SUPERUSER PASSWORD '${DATABASE_PASSWORD}'`);
    const env = { SHOWONCE_JOURNAL: database.replace("team@", `guarded:${DATABASE_PASSWORD}@`) };
    const pause = stopover();
    const page = button("fetch('/token').then(() => fetch('/api/save' + location.search, { method: 'POST' }))");
    const { start, world, writes } = site(page, { "/token": () => pause.wait().then(() => Response.json({})) });
    const trace = { startUrl: "https://oa.example.test/?no={{no}}", params: { no: {} }, steps: [WRITE] };
    const running = start(trace, ["--data", world.write("rows.csv", "no\nBX001\nBX002"), ...EXECUTE, "--verbose"], { env });
    const colleague = (...args) => world.showonce([...args, "--json"], { env: { ...env, SHOWONCE_HOME: world.path("other") } });

    await Promise.race([pause.reached, running.done]);
    expect((await colleague("runs", "settle", "BX001", "--as", "done")).json.error.code).toBe("no-such-doubt");
    await letLeasesEnd(database);
    expect((await colleague("runs", "settle", "BX001", "--as", "done")).code).toBe(0);
    pause.open();
    const { json, stdout, stderr } = await running.done;
    expect([json.rows.map(({ status }) => status), writes]).toEqual([["already-done", "done"], ["POST /api/save"]]);

    const by = userAtMachine();
    expect((await colleague("runs", "list")).json.jobs).toMatchObject([{ job: "rows.csv", counts: { done: 2 }, people: [by] }]);
    expect((await colleague("runs", "rows", "rows.csv")).json.jobs[0].rows).toMatchObject([
      { key: "BX001", by },
      { key: "BX002", by },
    ]);
    const { checks } = (await colleague("doctor", "--browser", world.path("none"))).json;
    expect(checks.at(-1)).toMatchObject({ name: "journal", status: "warning", remedy: expect.stringContaining("fsync") });
    const misplaced = await colleague("runs", "rows", "rows.csv", env.SHOWONCE_JOURNAL);
    const files = readdirSync(world.dir, { recursive: true })
      .map(world.path)
      .filter((path) => statSync(path).isFile());
    const texts = [
      stdout,
      stderr,
      misplaced.stdout,
      misplaced.stderr,
      JSON.stringify(checks),
      ...files.map((path) => readFileSync(path, "latin1")),
    ];
    expect(texts.filter((text) => text.includes(DATABASE_PASSWORD))).toEqual([]);
  });
});

test("a run that is paused for longer than its time limit still reads the answer that came meanwhile", async () => {
  const answer = stopover();
  const { start } = site(button("fetch('/slow', { method: 'POST' })"), {
    "/slow": () => answer.wait().then(() => Response.json({})),
  });
  const { child, done } = start([WRITE], [...EXECUTE, "--timeout", "8"]);
  await answer.reached;
  child.kill("SIGSTOP");
  // The length of the pause is the subject here.
  await Bun.sleep(8500);
  child.kill("SIGCONT");
  setTimeout(answer.open, 500);
  expect((await done).json.error).toBeUndefined();
});

test.each(["postgres://u:P@ssw0rd?x@h/d", "postgres://u:P@ssw0rd/x@h/d", "postgres://u:12?ssw0rd@h/d"])(
  "%s is refused without a part of its password",
  (address) => {
    expect(() => databasePlace(address)).toThrow(/^(?!.*ssw0rd).*should look like/);
  },
);
