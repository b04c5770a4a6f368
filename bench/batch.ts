// Approving a sheet of expenses, beside a correct hand-written Playwright loop: `bun bench/batch.ts [rows] [rows for memory]`.
// A row's time is the mean gap between two approvals as the server sees them, so neither side's start-up counts.
// With $SHOWONCE_TEST_BINARY it measures that binary; otherwise the source.
import { chromium } from "playwright-core";
import { findBrowser } from "../src/browser/find-browser.ts";
import { EXECUTE, processTree, stageApprovals } from "../tests/batch/support.ts";
import { ACCOUNT } from "../tests/support/expense-app/app.ts";
import { cleanUp, html, scratch, serve } from "../tests/support/world.ts";

const ROUNDS = 2;
const SERVER_MS = 60;

interface Approval {
  no: string;
  comment: string;
}

export interface BatchComparison {
  rows: number;
  oursMs: number;
  theirsMs: number;
  /** Ours over theirs: the aim is 1.2 at most. */
  timeRatio: number;
  memory?: BatchMemory;
}

export interface BatchMemory {
  rows: number;
  /** Resident megabytes during the second fifth of the rows, and during the last. */
  showonce: [early: number, late: number];
  browser: [early: number, late: number];
  /** Late over early, of showonce's own process: 1 is flat. */
  ratio: number;
}

/** It finds each row by its key, checks the dialog's record and the server's answer. It keeps no journal and no evidence. */
async function handWritten(origin: string, approvals: Approval[]): Promise<void> {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: ["--disable-background-networking"] });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 1000 } });
    await page.goto(origin);
    await page.getByPlaceholder("请输入用户名").fill(ACCOUNT.user);
    await page.getByPlaceholder("请输入密码").fill(ACCOUNT.password);
    await page.locator(".el-button").click();
    const frame = page.frameLocator("#tab_3f7a");
    const [rows, dialog] = [frame.locator(".el-table__fixed-right .el-table__row"), frame.getByRole("dialog")];
    await rows.first().waitFor();
    for (const { no, comment } of approvals) {
      const row = rows.filter({ hasText: no });
      while ((await row.count()) === 0) {
        const [response] = await Promise.all([page.waitForResponse("**/expense/list"), frame.locator(".btn-next").click()]);
        await rows.filter({ hasText: (await response.json()).rows[0].no }).waitFor();
      }
      await row.locator("button").click();
      await dialog.getByText(`单号：${no}`, { exact: true }).waitFor();
      await dialog.locator("textarea").fill(comment);
      const [answer] = await Promise.all([
        page.waitForResponse("**/approve"),
        page.waitForResponse("**/expense/list"),
        dialog.locator("#expense-confirm").click(),
      ]);
      if ((await answer.json()).code !== 0) throw new Error(`${no} was refused`);
      await dialog.waitFor({ state: "hidden" });
    }
  } finally {
    await browser.close();
  }
}

const firstNumbers = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);

function checkWrites(writes: Approval[], approvals: Approval[]): void {
  if (!Bun.deepEquals(writes, approvals)) throw new Error(`${writes.length} approvals were made for ${approvals.length} rows`);
}

async function msPerRow(who: "ours" | "theirs", rows: number): Promise<number> {
  const { app, approvals, run } = stageApprovals(firstNumbers(rows), rows);
  const times: number[] = [];
  app.beforeQuery = () => Bun.sleep(SERVER_MS);
  app.afterWrite = () => Bun.sleep(SERVER_MS).then(() => times.push(performance.now()));
  await (who === "ours" ? run(EXECUTE) : handWritten(app.origin, approvals)).finally(cleanUp);
  checkWrites(app.writes, approvals);
  return (times[rows - 1] - times[0]) / (rows - 1);
}

function residentMegabytes(pids: number[]): number {
  const sizes = Bun.spawnSync(["ps", "-o", "rss=", "-p", pids.join()]).stdout.toString().trim().split(/\s+/);
  return sizes.reduce((sum, size) => sum + Number(size), 0) / 1024;
}

/** A list of ten records around the one that the address names. It is light, so that a thousand loads take minutes. */
function plainList(no: number): Response {
  const button = `<button onclick="fetch('/approve', { method: 'POST' })">同意</button>`;
  const rows = firstNumbers(10).map((offset) => `<tr><td>BX${no + offset - 1}<td>${offset * 37.5}<td>${button}`);
  return html(`<table><tr><th>单号<th>金额<th>操作${rows.join("")}</table>`);
}

/** Each row loads a page, finds its record, takes a screenshot and writes. */
export async function memoryOver(rows: number): Promise<BatchMemory> {
  const [world, samples] = [scratch(), [] as number[][]];
  let writes = 0;
  const origin = serve((request: Request) => {
    if (request.method !== "POST") return plainList(Number(new URL(request.url).searchParams.get("no")));
    if (++writes % Math.ceil(rows / 50) === 0) {
      const [own, ...browser] = processTree(running.child.pid);
      samples.push([residentMegabytes([own]), residentMegabytes(browser)]);
    }
    return Response.json({ code: 0 });
  });
  const steps = [{ type: "click", selector: "button", row: { column: "单号", key: "BX{{no}}" }, risk: "write" }];
  world.write("trace.json", { id: "plain", name: "plain", startUrl: `${origin}/?no={{no}}`, params: { no: {} }, steps });
  world.write("sheet.csv", ["no", ...firstNumbers(rows)].join("\n"));
  const running = world.start(["run", "trace.json", "--data", "sheet.csv", ...EXECUTE]);
  const { code, stderr } = await running.done.finally(cleanUp);
  if (code !== 0 || writes !== rows) throw new Error(`${writes} writes for ${rows} rows: ${stderr.slice(-500)}`);
  const meanOfFifth = (fifth: number, column: number): number => {
    const part = samples.slice((fifth * samples.length) / 5, ((fifth + 1) * samples.length) / 5);
    return Math.round(part.reduce((sum, sample) => sum + sample[column], 0) / part.length);
  };
  const [showonce, browser] = [0, 1].map((column): [number, number] => [meanOfFifth(1, column), meanOfFifth(4, column)]);
  return { rows, showonce, browser, ratio: showonce[1] / showonce[0] };
}

/** Taking turns, and keeping each side's fastest run, evens out other load. `memoryRows` 0 leaves out the long run. */
export async function benchBatch(rows = 40, memoryRows = 1000): Promise<BatchComparison> {
  let [oursMs, theirsMs] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let round = 0; round < ROUNDS; round++) {
    oursMs = Math.min(oursMs, await msPerRow("ours", rows));
    theirsMs = Math.min(theirsMs, await msPerRow("theirs", rows));
  }
  return {
    rows,
    oursMs,
    theirsMs,
    timeRatio: oursMs / theirsMs,
    memory: memoryRows > 0 ? await memoryOver(memoryRows) : undefined,
  };
}

if (import.meta.main) {
  const { rows, oursMs, theirsMs, timeRatio, memory } = await benchBatch(...process.argv.slice(2).map(Number));
  console.log(
    `${rows} rows: ${Math.round(oursMs)} ms a row, against ${Math.round(theirsMs)} ms by hand (${timeRatio.toFixed(2)}×)`,
  );
  if (memory)
    console.log(
      `${memory.rows} rows: showonce ${memory.showonce.join(" → ")} MB (${memory.ratio.toFixed(2)}×), its browser ${memory.browser.join(" → ")} MB`,
    );
}
