import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../core/dates.ts";
import { homePath, PRIVATE_FILE } from "../files/home.ts";
import { errorCodeOf } from "../files/read-file.ts";
import { renamePatiently } from "../files/write-file.ts";
import { runsToPrune } from "./prune.ts";
import { EVIDENCE_VERSION, type RunRecord, type RunState, runStateOf } from "./record.ts";

const RUN_ID = /^\d{8}-\d{6}-[0-9a-f]{4}$/;

/** The files of one run's evidence. The log and the screenshots are there until the report is made of them. */
export function runFiles(id: string): Record<"folder" | "record" | "log" | "screenshots" | "report" | "openRows", string> {
  const folder = homePath("runs", id);
  return {
    folder,
    record: join(folder, "run.json"),
    log: join(folder, "log.jsonl"),
    screenshots: join(folder, "screenshots"),
    report: join(folder, "report.html"),
    openRows: join(folder, "open-rows"),
  };
}

export function saveRecord(record: RunRecord): void {
  const path = runFiles(record.id).record;
  writeFileSync(`${path}.part`, JSON.stringify(record), { mode: PRIVATE_FILE });
  renamePatiently(`${path}.part`, path);
}

/** Nothing for a run whose record is missing, damaged or of another version. */
function readRecord(id: string): RunRecord | undefined {
  try {
    const record: RunRecord = JSON.parse(readFileSync(runFiles(id).record, "utf8"));
    return record.version === EVIDENCE_VERSION && record.id === id ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Newest first. */
export function allRuns(): RunRecord[] {
  const ids = existsSync(homePath("runs")) ? readdirSync(homePath("runs")).filter((name) => RUN_ID.test(name)) : [];
  return ids.flatMap((id) => readRecord(id) ?? []).sort((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt));
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCodeOf(error) === "EPERM";
  }
}

export const runState = (record: RunRecord): RunState => runStateOf(record, !record.endedAt && isAlive(record.pid));

const sizeOf = (folder: string): number =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

/** Deletes old evidence. It looks once a day, so that a run does not pay for those before it. */
export async function pruneRuns(runsInDoubt: () => Promise<(string | undefined)[]>, now = Date.now()): Promise<void> {
  const marker = homePath("runs", "last-pruned");
  const last = statSync(marker, { throwIfNoEntry: false })?.mtimeMs;
  if (last !== undefined && Math.abs(now - last) < DAY_MS) return;
  writeFileSync(marker, "", { mode: PRIVATE_FILE });
  const doubted = new Set(await runsInDoubt());
  const runs = allRuns().map((record) => ({
    id: record.id,
    ageMs: runState(record) === "running" ? 0 : now - Date.parse(record.endedAt ?? record.startedAt),
    bytes: sizeOf(runFiles(record.id).folder),
    writes: record.writes,
    hasOpenDoubt: doubted.has(record.id),
  }));
  for (const id of runsToPrune(runs)) rmSync(runFiles(id).folder, { recursive: true, force: true });
}
