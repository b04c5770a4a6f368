import { closeSync, existsSync, openSync, readFileSync, readSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Wording } from "../core/message.ts";
import { PRIVATE_FILE } from "../files/home.ts";
import { readLines } from "../files/read-lines.ts";
import { writeWhole } from "../files/write-file.ts";
import { keepOpenRows } from "./open-rows.ts";
import type { LogLine, Moment, ReportRow, RunRecord } from "./record.ts";
import { reportOf } from "./report.ts";
import { runFiles, runState } from "./runs.ts";

/** A browser is slow to open a larger page, so further screenshots stay beside the report and are linked. */
const MAX_EMBEDDED_BYTES = 150 * 2 ** 20;

/** A process that was killed, or a disk that was full, leaves half a line. */
function parseLine(line: string): LogLine | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

interface LogIndex {
  rows: Map<number, ReportRow>;
  /** The bytes within which each row's moments lie. Other workers' lines may be among them. */
  spans: Map<number, [from: number, to: number]>;
  general: Moment[];
}

async function indexLog(path: string): Promise<LogIndex> {
  const index: LogIndex = { rows: new Map(), spans: new Map(), general: [] };
  let end = 0;
  for await (const text of readLines(path, Number.POSITIVE_INFINITY)) {
    const line = parseLine(text);
    const start = end;
    end += Buffer.byteLength(text) + 1;
    if (!line) continue;
    if ("result" in line) index.rows.set(line.result.row, line.result);
    else if (line.row === undefined) index.general.push(line);
    else index.spans.set(line.row, [index.spans.get(line.row)?.[0] ?? start, end]);
  }
  return index;
}

/** Makes a run's report of its log and screenshots, and gives the path. They are deleted once the run is over and the report holds them. */
export async function writeReport(record: RunRecord, wording: Wording): Promise<string> {
  const files = runFiles(record.id);
  const state = runState(record);
  const { rows, spans, general } = await indexLog(files.log);
  const log = openSync(files.log, "r");
  const embedded: string[] = [];
  let embeddedBytes = 0;
  let hasLinks = false;

  function momentsOf(row?: number): Moment[] {
    if (row === undefined) return general;
    const [from, to] = spans.get(row) ?? [0, 0];
    const bytes = Buffer.alloc(to - from);
    const lines = bytes.toString("utf8", 0, readSync(log, bytes, 0, bytes.length, from)).split("\n");
    return lines.map(parseLine).filter((line): line is Moment => line !== undefined && "event" in line && line.row === row);
  }

  function picture(file: string): string | undefined {
    const path = join(files.screenshots, basename(file));
    if (!existsSync(path)) return undefined;
    hasLinks = embeddedBytes >= MAX_EMBEDDED_BYTES;
    if (hasLinks) return `${basename(files.screenshots)}/${basename(file)}`;
    const base64 = readFileSync(path, "base64");
    embeddedBytes += base64.length;
    embedded.push(path);
    return `data:image/jpeg;base64,${base64}`;
  }

  const path = await writeWhole(files.report, (draft) => {
    const page = openSync(draft, "w", PRIVATE_FILE);
    try {
      const source = { record, state, language: record.language, wording, rows: [...rows.values()], momentsOf, picture };
      for (const piece of reportOf(source)) writeFileSync(page, piece.source);
      keepOpenRows(record.id, source.rows, momentsOf);
    } finally {
      closeSync(page);
    }
  }).finally(() => closeSync(log));
  if (state !== "running")
    for (const spent of [files.log, ...(hasLinks ? embedded : [files.screenshots])])
      rmSync(spent, { recursive: true, force: true });
  return path;
}
