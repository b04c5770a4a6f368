// Four machines share one batch while they are killed and paused and their database crashes: `bun bench/team-soak.ts [faults]`.
// A person settles the rows in doubt meanwhile, by what the app shows. The app accepts the same approval twice, and its log is
// the judge. Needs PostgreSQL's server. Not for Windows.
import { deepStrictEqual, ok } from "node:assert";
import { mkdirSync } from "node:fs";
import { openDoubts, settleDoubt } from "../src/tasks/settle.ts";
import { ask, startPostgres } from "../tests/support/postgres.ts";
import { cleanUp, defer, html, scratch, serve } from "../tests/support/world.ts";
import { crash, EXECUTE, processTree } from "../tests/tasks/batch/support.ts";

const FAULTS = Number(process.argv[2] ?? 60);
const ROWS = 10 * FAULTS;
/** While there are faults to come, the app is slow, so that the sheet outlasts them. */
const SLOW_ANSWER_MS = 1500;
/** One is within the lease of 30 seconds, and one beyond it. */
const SHORT_MS = 5000;
const LONG_MS = 38_000;
/** A machine that is waiting for the others, or for the database, reaches no moment. */
const MAX_AIM_MS = 10_000;
const RANDOM_MS = 2000;
const PERSON_MS = 1000;
/** A page tells its time zone, by which the app knows the machine. */
const ZONES = ["Asia/Shanghai", "Europe/London", "America/Chicago", "Pacific/Auckland"];
const MOMENTS = ["before its intent", "between its click and its request", "before the write's answer", "at random"] as const;
const KINDS = ["kill", "long pause", "kill", "short pause", "long pause with its browser"] as const;
type Moment = (typeof MOMENTS)[number];

const PAGE = `<textarea></textarea><button onclick="approve()">同意</button><script>
  const query = location.search + "&zone=" + Intl.DateTimeFormat().resolvedOptions().timeZone;
  fetch("/record" + query);
  const send = () => fetch("/approve" + query, { method: "POST", body: document.querySelector("textarea").value });
  const approve = () => fetch("/token" + query).then(send);
</script>`;
const TRACE = {
  id: "soak",
  name: "soak",
  startUrl: "https://oa.example.test/?no={{no}}",
  params: { no: {}, comment: {} },
  steps: [
    { type: "fill", selector: "textarea", value: "{{comment}}" },
    { type: "click", selector: "button", risk: "write" },
  ],
};

const stored: string[] = [];
let hasFaultsToCome = true;
let trap: { zone: string; moment: Moment; spring(): void } | undefined;

const origin = serve(async (request) => {
  const { pathname, searchParams } = new URL(request.url);
  if (pathname === "/") return html(PAGE);
  if (pathname === "/approve") stored.push(`${searchParams.get("no")},${await request.text()}`);
  const moment = MOMENTS[["/record", "/token", "/approve"].indexOf(pathname)];
  if (trap && trap.moment === moment && trap.zone === searchParams.get("zone")) trap.spring();
  if (pathname === "/approve" && hasFaultsToCome) await Bun.sleep(SLOW_ANSWER_MS);
  return Response.json({ success: true });
});

const database = startPostgres({ isDurable: true });
defer(database.stop);
const world = scratch();
const lines = Array.from({ length: ROWS }, (_, index) => `BX${String(index + 1).padStart(5, "0")},同意第${index + 1}笔`);
world.write("task.json", TRACE);
world.write("sheet.csv", ["no,comment", ...lines].join("\n"));
// A browser that is killed leaves its profile behind.
mkdirSync(world.path("tmp"));

const start = (zone: string) =>
  world.start(["run", "task.json", "--base-url", origin, "--data", "sheet.csv", "--key", "no", "--json", ...EXECUTE], {
    env: { TZ: zone, TMPDIR: world.path("tmp"), SHOWONCE_HOME: world.path(zone), SHOWONCE_JOURNAL: database.address },
  });

function signal(pids: number[], name: "SIGSTOP" | "SIGCONT"): void {
  for (const pid of pids)
    try {
      process.kill(pid, name);
    } catch {
      // It was one of the browser's, and has ended.
    }
}

const machines = ZONES.map((zone) => ({ zone, run: start(zone), waking: undefined as Promise<void> | undefined }));
const tally = new Map<string, number>();
const count = (what: string): void => void tally.set(what, (tally.get(what) ?? 0) + 1);

async function strike(machine: (typeof machines)[number], kind: (typeof KINDS)[number], moment: Moment): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<Moment>();
  // The process stops before the app has answered it.
  const stop = (at: Moment): void => {
    clearTimeout(timer);
    trap = undefined;
    machine.run.child.kill("SIGSTOP");
    resolve(at);
  };
  const timer = setTimeout(stop, moment === "at random" ? RANDOM_MS * Math.random() : MAX_AIM_MS, "at random");
  trap = { zone: machine.zone, moment, spring: () => stop(moment) };
  count(`faults ${await promise}`);
  count(kind);
  const { run } = machine;
  if (kind === "kill") {
    await crash(run);
    machine.run = start(machine.zone);
    return;
  }
  const pids = kind === "long pause with its browser" ? processTree(run.child.pid) : [run.child.pid];
  signal(pids, "SIGSTOP");
  machine.waking = Bun.sleep(kind === "short pause" ? SHORT_MS : LONG_MS).then(() => {
    signal(pids, "SIGCONT");
    machine.waking = undefined;
  });
}

/** The database may be down, or the row's machine may have woken and said its word. */
async function settleAll(): Promise<void> {
  for (const doubt of await openDoubts(database.address).catch(() => [])) {
    const { no, comment } = doubt.entry.values;
    const as = stored.includes(`${no},${comment}`) ? "done" : "not-done";
    await settleDoubt(doubt, as, undefined, database.address).then(
      () => count(`settled as ${as}`),
      () => count("settlements refused"),
    );
  }
}

async function person(): Promise<void> {
  for (; hasFaultsToCome; await Bun.sleep(PERSON_MS)) await settleAll();
}

async function crashDatabase(ms: number): Promise<void> {
  database.crash();
  count("crashes of the database");
  await Bun.sleep(ms);
  database.start();
}

/** A report may leave a row open, but must not call a row written that is not. */
function checkReport({ json, stderr }): void {
  ok(json?.rows?.length === ROWS, `a machine did not report every row: ${stderr.slice(-500)}`);
  for (const [index, { status }] of json.rows.entries())
    ok(!status.endsWith("done") || stored.includes(lines[index]), `${lines[index]} is ${status}, and was not written`);
}

try {
  const startedAt = performance.now();
  const settling = person();
  for (let fault = 0; fault < FAULTS; fault++) {
    if (fault === Math.floor(FAULTS / 3)) await crashDatabase(SHORT_MS);
    if (fault === Math.floor((2 * FAULTS) / 3)) await crashDatabase(LONG_MS);
    while (machines.filter(({ waking }) => !waking).length < 2) await Bun.sleep(PERSON_MS);
    ok(stored.length < ROWS - ZONES.length, "the sheet ended before the faults");
    // One that was started while the database was down has ended at once.
    for (const machine of machines.filter(({ run }) => run.child.exitCode !== null)) {
      const { json } = await machine.run.done;
      count(`runs that ended early with ${json?.error?.code}`);
      machine.run = start(machine.zone);
    }
    const awake = machines.filter(({ waking }) => !waking);
    await strike(awake[Math.floor(Math.random() * awake.length)], KINDS[fault % KINDS.length], MOMENTS[fault % MOMENTS.length]);
    console.error(`fault ${fault + 1}: ${stored.length} written`);
    deepStrictEqual(stored, [...new Set(stored)], "an approval was written twice");
  }
  await Promise.all(machines.map(({ waking }) => waking));
  hasFaultsToCome = false;
  await settling;
  for (const { run } of machines) {
    const report = await run.done;
    checkReport(report);
    ok(!report.json.rows.some(({ status }) => status === "not-run"), `a machine left rows out: ${report.stderr.slice(-500)}`);
  }

  await settleAll();
  const last = await start(ZONES[0]).done;
  checkReport(last);
  deepStrictEqual(last.code, 0, last.stderr.slice(-500));
  deepStrictEqual(stored.toSorted(), lines);
  const [{ lost }] = await ask(
    database.address,
    "SELECT count(*) AS lost FROM showonce.entries WHERE detail LIKE '%had lost the row%'",
  );
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  console.log(`${FAULTS} faults in ${ROWS} rows, in ${seconds} s: each row was written exactly once.`);
  console.log(`${lost} writes were kept back after their intent, because their claim had run out.`);
  for (const [what, times] of [...tally].sort()) console.log(`${what}: ${times}`);
} finally {
  hasFaultsToCome = false;
  await Promise.all(machines.map(({ run }) => crash(run)));
  await cleanUp();
}
