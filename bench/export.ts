// Saving a table as .xlsx, beside exceljs's streaming writer and SheetJS: `bun bench/export.ts [rows]`.
// Each run is a process of its own that draws its rows from a generator, so the peak memory is the writer's.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const COLUMNS = Array.from({ length: 10 }, (_, index) => `列${index + 1}`);
const ROUNDS = 2;
/** SheetJS holds every cell, and the whole file's text, in memory. */
const SHEETJS_MAX_ROWS = 200_000;

function* rowsOf(count: number): Generator<(string | number)[]> {
  for (let index = 0; index < count; index++) {
    const code = String((index * 7919) % 1_000_000).padStart(6, "0");
    const texts = [code, `622202123456${code}`, `部门${index % 37}`, "2026-01-02", "已通过", `第${index}号：交通及住宿费用`];
    yield [index, (index * 7919) % 1000, index / 4, -index - 1, ...texts];
  }
}

const WRITERS = {
  async showonce(count: number, file: string): Promise<void> {
    const { saveTable } = await import("../src/run/save-table.ts");
    await saveTable({ sheet_name: "表", columns: COLUMNS, rows: { [Symbol.iterator]: () => rowsOf(count) } }, file);
  },
  async exceljs(count: number, filename: string): Promise<void> {
    const { default: ExcelJS } = await import("exceljs");
    const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ filename });
    const sheet = workbook.addWorksheet("表");
    sheet.addRow(COLUMNS).commit();
    for (const row of rowsOf(count)) sheet.addRow(row).commit();
    await workbook.commit();
  },
  async SheetJS(count: number, file: string): Promise<void> {
    const { utils, write } = await import("xlsx");
    const sheet = utils.aoa_to_sheet([COLUMNS, ...rowsOf(count)], { dense: true });
    writeFileSync(file, write(utils.book_new(sheet, "表"), { type: "buffer", bookType: "xlsx", compression: true }));
  },
};
type Writer = keyof typeof WRITERS;

interface Cost {
  seconds: number;
  megabytes: number;
}

export interface ExportComparison {
  rows: number;
  peer: string;
  ours: Cost;
  theirs?: Cost;
  /** Ours over theirs: below 1 is better. */
  timeRatio?: number;
  memoryRatio?: number;
  /** Why the peer has no figures. */
  skipped?: string;
}

async function measure(writer: Writer, rows: number): Promise<Cost> {
  const folder = mkdtempSync(join(tmpdir(), "showonce-bench-"));
  try {
    const started = performance.now();
    const child = Bun.spawn([process.execPath, import.meta.path, String(rows), writer, join(folder, "out.xlsx")], {
      stderr: "inherit",
    });
    const peakKilobytes = Number(await child.stdout.text());
    if ((await child.exited) !== 0) throw new Error(`${writer} failed at ${rows} rows`);
    return { seconds: (performance.now() - started) / 1000, megabytes: peakKilobytes / 1024 };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Taking turns, and keeping each writer's fastest run, evens out other load on the machine. */
async function compareAt(rows: number, rounds: number): Promise<ExportComparison[]> {
  const writers: Writer[] = rows > SHEETJS_MAX_ROWS ? ["showonce", "exceljs"] : ["showonce", "exceljs", "SheetJS"];
  const best = new Map<Writer, Cost>();
  for (let round = 0; round < rounds; round++)
    for (const writer of writers) {
      const cost = await measure(writer, rows);
      if (cost.seconds < (best.get(writer)?.seconds ?? Number.POSITIVE_INFINITY)) best.set(writer, cost);
    }
  const ours = best.get("showonce") as Cost;
  return (["exceljs", "SheetJS"] as const).map((peer) => {
    const theirs = best.get(peer);
    if (!theirs) return { rows, peer, ours, skipped: "it holds the whole sheet in memory: gigabytes at this size" };
    return { rows, peer, ours, theirs, timeRatio: ours.seconds / theirs.seconds, memoryRatio: ours.megabytes / theirs.megabytes };
  });
}

/** Time and peak memory against each peer, at `rows` and at ten times as many. */
export async function benchExport(rows = 100_000): Promise<ExportComparison[]> {
  return [...(await compareAt(rows, ROUNDS)), ...(await compareAt(rows * 10, 1))];
}

if (import.meta.main) {
  const [rows = "100000", writer, file = ""] = process.argv.slice(2);
  if (writer) {
    await WRITERS[writer as Writer](Number(rows), file);
    console.log(process.resourceUsage().maxRSS);
  } else {
    const spell = (cost?: Cost): string => (cost ? `${cost.seconds.toFixed(2)} s, ${Math.round(cost.megabytes)} MB` : "");
    console.table(
      (await benchExport(Number(rows))).map(({ rows, peer, ours, theirs, timeRatio, memoryRatio, skipped }) => ({
        rows,
        peer,
        showonce: spell(ours),
        theirs: skipped ?? spell(theirs),
        time: timeRatio?.toFixed(2) ?? "",
        memory: memoryRatio?.toFixed(2) ?? "",
      })),
    );
  }
}
