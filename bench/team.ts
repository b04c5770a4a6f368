// How fast a team's journal hands out and records rows: `bun bench/team.ts [rows]`. And what a second machine gains with real
// browsers on a slow server: `bun bench/team.ts browsers`. Needs PostgreSQL's server, and Linux for the server's CPU time.
import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { planRows } from "../src/core/batch/plan.ts";
import { possibleWrites } from "../src/core/batch/writes.ts";
import { teamJournals } from "../src/journal/postgres/store.ts";
import { runRows } from "../src/tasks/batch/loop.ts";
import { SharedRows } from "../src/tasks/batch/shared-rows.ts";
import { ask, startPostgres } from "../tests/support/postgres.ts";
import { cleanUp, defer, html, scratch, serve } from "../tests/support/world.ts";
import { costOf } from "./measure.ts";

/** Machines, and the workers of each. */
const TEAMS = [
  [1, 1],
  [8, 1],
  [8, 8],
];
const TICKS_A_SECOND = 100;
const SLOW_SERVER_MS = 2000;
const BROWSER_ROWS = 40;

const TRACE = {
  id: "bench",
  name: "bench",
  startUrl: "https://oa.example.test/?no={{no}}",
  params: { no: {} },
  steps: [{ type: "click", selector: "button", risk: "write" }],
} as const;
const keysOf = (count: number): string[] => Array.from({ length: count }, (_, index) => `BX${String(index).padStart(7, "0")}`);

/** One machine, whose browsers take no time. All else is as in a batch, but for its report. */
async function machine(address: string, count: number, workers: number): Promise<void> {
  const sheet = keysOf(count).map((no, index) => ({ row: index + 2, cells: [no], values: { no } }));
  const rows = planRows(sheet, TRACE, new Map(), false);
  const journal = await teamJournals(address).open(
    { traceId: "bench", origin: "https://oa.example.test", name: "sheet" },
    { warn: console.error },
  );
  const { team } = journal;
  await team.join({ task: "bench", key: ["no"], rows: rows.map(({ identity, own }) => ({ identity, values: own })) }, false);
  const counts = { done: 0, "already-done": 0 };
  const onResult = ({ status }, isFinal = true): void => void (isFinal && counts[status]++);
  const writes = possibleWrites(TRACE);
  const stop = await runRows({
    rows,
    shared: new SharedRows(rows, { journal, team, ticketOf: () => "", onResult }),
    writes: { writes, runId: "bench", journal },
    async runRow(_row, _worker, rowWrites) {
      await rowWrites.intend(writes[0]);
      await rowWrites.permit.confirm();
      await rowWrites.conclude(writes[0], { status: "done" });
    },
    ticketOf: () => "",
    onResult,
    workers,
    delayMs: 0,
  });
  await journal.close();
  deepStrictEqual([stop, counts.done + counts["already-done"]], [undefined, count]);
  console.log(counts.done);
}

/** Of the server's processes that have ended, which each connection's has by now. proc(5): cutime and cstime. */
function serverCpuSeconds(dir: string): number {
  const pid = readFileSync(join(dir, "data/postmaster.pid"), "utf8").split("\n")[0];
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ");
  return (Number(fields[15]) + Number(fields[16])) / TICKS_A_SECOND;
}

async function simulated(database: ReturnType<typeof startPostgres>, count: number): Promise<void> {
  console.log("| workers | machines | rows | seconds | rows a second | database CPU, a row | machines' CPU, a row | load |");
  console.log("| --: | --: | --: | --: | --: | --: | --: | --: |");
  for (const [machines, workers] of TEAMS) {
    const address = await database.newDatabase();
    const cpuBefore = serverCpuSeconds(database.dir);
    const command = [process.execPath, import.meta.path, "machine", address, String(count), String(workers)];
    const costs = await Promise.all(Array.from({ length: machines }, () => costOf(command)));
    const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number);
    const [intents] = await ask(
      address,
      "SELECT count(*)::int AS all, count(DISTINCT key)::int AS rows FROM showonce.entries WHERE state = 'sending'",
    );
    deepStrictEqual([intents, sum(costs.map(({ stdout }) => Number(stdout)))], [{ all: count, rows: count }, count]);
    const seconds = Math.max(...costs.map((cost) => cost.seconds));
    const aRow = (cpuSeconds: number): string => `${((1000 * cpuSeconds) / count).toFixed(2)} ms`;
    const cpu = [serverCpuSeconds(database.dir) - cpuBefore, sum(costs.map(({ cpuSeconds }) => cpuSeconds))].map(aRow);
    const cells = [
      machines * workers,
      machines,
      count,
      seconds.toFixed(0),
      (count / seconds).toFixed(0),
      ...cpu,
      loadavg()[0].toFixed(1),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}

async function withBrowsers(address: string): Promise<void> {
  const written: string[] = [];
  const origin = serve(async (request) => {
    if (request.method !== "POST") return html(`<button onclick="fetch(location.href, { method: 'POST' })">同意</button>`);
    written.push(new URL(request.url).searchParams.get("no"));
    await Bun.sleep(SLOW_SERVER_MS);
    return Response.json({ success: true });
  });
  const world = scratch();
  const keys = keysOf(BROWSER_ROWS);
  const files = [world.write("task.json", TRACE), "--data", world.write("sheet.csv", ["no", ...keys].join("\n"))];
  async function secondsOn(names: string[]): Promise<number> {
    const args = ["run", ...files, "--base-url", origin, "--job", names.join("+"), "--journal", address, "--execute", "--yes"];
    const startedAt = performance.now();
    const runs = await Promise.all(names.map((name) => world.showonce(args, { env: { SHOWONCE_HOME: world.path(name) } })));
    deepStrictEqual([runs.map(({ code }) => code), written.splice(0).sort()], [names.map(() => 0), keys]);
    return (performance.now() - startedAt) / 1000;
  }
  const one = await secondsOn(["a"]);
  const two = await secondsOn(["b", "c"]);
  console.log(
    `${BROWSER_ROWS} rows on a server that takes ${SLOW_SERVER_MS} ms: one machine ${one.toFixed(1)} s, two ${two.toFixed(1)} s,`,
    `${(two / one).toFixed(2)}×. Load ${loadavg()[0].toFixed(1)}.`,
  );
}

const [what = "100000", ...rest] = process.argv.slice(2);
if (what === "machine") await machine(rest[0], Number(rest[1]), Number(rest[2]));
else
  try {
    const database = startPostgres({ isDurable: true });
    defer(database.stop);
    await (what === "browsers" ? withBrowsers(database.address) : simulated(database, Number(what)));
  } finally {
    await cleanUp();
  }
