// For each row that failed or is in doubt, its page: what a person needs beside the question of what became of it.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Values } from "../core/trace/template.ts";
import { PRIVATE_FILE } from "../files/home.ts";
import type { Moment, ReportRow } from "./record.ts";
import { runFiles } from "./runs.ts";

/** More than anyone goes through one by one. The report has them all. */
const MAX_ROWS = 500;
const INDEX = "rows.json";

export interface OpenRow {
  row: number;
  values: Values;
  /** The page that the write was made on, else the one where the row stopped. */
  url?: string;
  /** Its screenshots, in order. */
  pictures: { moment: "before-write" | "failure"; file: string }[];
}

export function keepOpenRows(runId: string, rows: readonly ReportRow[], momentsOf: (row: number) => Moment[]): void {
  const { screenshots, openRows } = runFiles(runId);
  const open = ["in-doubt", "failed"].flatMap((wanted) => rows.filter(({ status }) => status === wanted)).slice(0, MAX_ROWS);
  if (open.length === 0) return;
  mkdirSync(openRows, { recursive: true, mode: 0o700 });
  const index = open.map(({ row, values }): OpenRow => {
    const all = momentsOf(row).flatMap(({ event }) => (event.type === "screenshot" ? event : []));
    const last = ["before-write", "failure"].flatMap((wanted) => all.findLast(({ moment }) => moment === wanted) ?? []);
    const kept = last.filter(({ file }) => existsSync(join(screenshots, basename(file))));
    for (const { file } of kept) copyFileSync(join(screenshots, basename(file)), join(openRows, basename(file)));
    return { row, values, url: last[0]?.url, pictures: kept.map(({ moment, file }) => ({ moment, file })) };
  });
  writeFileSync(join(openRows, INDEX), JSON.stringify(index), { mode: PRIVATE_FILE });
}

/** With the whole path of each picture. */
export function openRowsOf(runId: string): OpenRow[] {
  const { openRows } = runFiles(basename(runId));
  if (!existsSync(join(openRows, INDEX))) return [];
  const rows: OpenRow[] = JSON.parse(readFileSync(join(openRows, INDEX), "utf8"));
  return rows.map((row) => ({
    ...row,
    pictures: row.pictures.map(({ moment, file }) => ({ moment, file: join(openRows, basename(file)) })),
  }));
}
