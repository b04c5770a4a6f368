// Reading a paged Element UI table, beside a hand-written Playwright loop: `bun bench/extract.ts [rows]`.
// Each run is a process of its own with its own browser. The peak memory is that process's, without the browser's.
import { join } from "node:path";

const PAGE_SIZE = 20;
const COLUMNS = ["单号", "申请人", "部门", "金额", "日期", "状态", "账号", "备注"];
const SERVER_MS = 20;
const ROUNDS = 3;

const rowAt = (index: number): string[] => COLUMNS.map((name, column) => `${name}${(index * 7919 + column) % 1_000_003}`);

const PAGE = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/element-ui/lib/theme-chalk/index.css">
<script src="/vue/dist/vue.min.js"></script><script src="/element-ui/lib/index.js"></script>
<div id="app"><div>
  <el-table :data="rows" height="600">
    ${COLUMNS.map((name, index) => `<el-table-column label="${name}" prop="${index}" width="200" ${index ? "" : "fixed"}></el-table-column>`).join("")}
  </el-table>
  <el-pagination layout="total, prev, pager, next" :total="total" :page-size="${PAGE_SIZE}" @current-change="load"></el-pagination>
</div></div>
<script>new Vue({ el: "#app", data: { rows: [], total: 0 }, mounted() { this.load(1) }, methods: {
  async load(page) { Object.assign(this, await (await fetch("/rows?page=" + page)).json()) } } })</script>`;

function serveGrid(total: number): Bun.Server<undefined> {
  return Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { pathname, searchParams } = new URL(request.url);
      if (pathname === "/") return new Response(PAGE, { headers: { "content-type": "text/html" } });
      const file = Bun.file(join(import.meta.dir, "../node_modules", pathname));
      if (pathname !== "/rows") return (await file.exists()) ? new Response(file) : new Response(null, { status: 404 });
      await Bun.sleep(SERVER_MS);
      const start = (Number(searchParams.get("page")) - 1) * PAGE_SIZE;
      const rows = Array.from({ length: Math.min(PAGE_SIZE, total - start) }, (_, index) => rowAt(start + index));
      return Response.json({ total, rows });
    },
  });
}

const READERS = {
  async showonce(url: string): Promise<Iterable<unknown[]>> {
    const { extractTable } = await import("../src/run/extract.ts");
    const settings = { headed: false, timeoutMs: 30_000, allowHosts: [], allowQueries: [], trustCert: [], today: "2026-01-01" };
    return (await extractTable({ url }, { settings, mode: "dry-run", hasConsent: false, emit: () => {} })).rows;
  },
  /** It knows the page: which table is the real one, which request brings a page, and when that page is drawn. */
  async playwright(url: string): Promise<Iterable<unknown[]>> {
    const { chromium } = await import("playwright-core");
    const { findBrowser } = await import("../src/browser/find-browser.ts");
    const { BROWSER_FLAGS } = await import("../src/browser/flags.ts");
    const browser = await chromium.launch({ executablePath: findBrowser(process.env.SHOWONCE_BROWSER), args: BROWSER_FLAGS });
    const page = await browser.newPage({ viewport: { width: 1440, height: 1000 } });
    const [rows, next] = [[] as string[][], page.locator(".btn-next")];
    let turn = (): Promise<unknown> => page.goto(url);
    do {
      const [response] = await Promise.all([page.waitForResponse(/\/rows/), turn()]);
      const [[firstCode]] = (await response.json()).rows;
      await page.waitForFunction((code) => document.querySelector(".el-table__row td")?.textContent === code, firstCode);
      const cellsOf = (lines: HTMLTableRowElement[]): string[][] =>
        lines.map((line) => [...line.cells].map((cell) => cell.textContent));
      rows.push(...(await page.locator(".el-table__body-wrapper .el-table__row").evaluateAll(cellsOf)));
      turn = (): Promise<void> => next.click();
    } while (await next.isEnabled());
    await browser.close();
    return rows;
  },
};
type Reader = keyof typeof READERS;

interface Cost {
  seconds: number;
  megabytes: number;
}

export interface ExtractComparison {
  rows: number;
  ours: Cost;
  theirs: Cost;
  /** Ours over theirs: below 1 is better. */
  timeRatio: number;
  /** Ours at ten times the rows, and that over ours at `rows`. */
  tenfold: Cost;
  timeGrowth: number;
  memoryGrowth: number;
}

async function measure(reader: Reader, rows: number): Promise<Cost> {
  const server = serveGrid(rows);
  try {
    const started = performance.now();
    const child = Bun.spawn([process.execPath, import.meta.path, String(rows), reader, server.url.href], { stderr: "inherit" });
    const peakKilobytes = Number(await child.stdout.text());
    if ((await child.exited) !== 0) throw new Error(`${reader} failed at ${rows} rows`);
    return { seconds: (performance.now() - started) / 1000, megabytes: peakKilobytes / 1024 };
  } finally {
    await server.stop(true);
  }
}

/** Taking turns, and keeping each reader's fastest run, evens out other load on the machine. */
export async function benchExtract(rows = 1000): Promise<ExtractComparison> {
  const runs: Record<Reader, Cost[]> = { showonce: [], playwright: [] };
  for (let round = 0; round < ROUNDS; round++)
    for (const reader of ["showonce", "playwright"] as const) runs[reader].push(await measure(reader, rows));
  const [ours, theirs] = Object.values(runs).map((costs) => costs.sort((a, b) => a.seconds - b.seconds)[0]) as [Cost, Cost];
  const tenfold = await measure("showonce", 10 * rows);
  const [timeGrowth, memoryGrowth] = [tenfold.seconds / ours.seconds, tenfold.megabytes / ours.megabytes];
  return { rows, ours, theirs, timeRatio: ours.seconds / theirs.seconds, tenfold, timeGrowth, memoryGrowth };
}

if (import.meta.main) {
  const [rows = "1000", reader, url = ""] = process.argv.slice(2);
  if (reader) {
    let count = 0;
    for (const row of await READERS[reader as Reader](url))
      if (String(row) !== String(rowAt(count++))) throw new Error(`row ${count} is wrong`);
    if (count !== Number(rows)) throw new Error(`${count} rows were read`);
    console.log(process.resourceUsage().maxRSS);
  } else {
    const { ours, theirs, tenfold, timeRatio, timeGrowth, memoryGrowth } = await benchExtract(Number(rows));
    const line = ({ seconds, megabytes }: Cost): object => ({ seconds: seconds.toFixed(2), MB: Math.round(megabytes) });
    console.table({ showonce: line(ours), "hand-written": line(theirs), "showonce, 10x rows": line(tenfold) });
    console.log(
      `time ratio ${timeRatio.toFixed(2)}; at 10x rows, time x${timeGrowth.toFixed(1)} and memory x${memoryGrowth.toFixed(2)}`,
    );
  }
}
