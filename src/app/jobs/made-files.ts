// The workbooks and downloads that a job leaves.
import { copyFileSync, existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Failure } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import type { Table } from "../../core/table/table.ts";
import { cut } from "../../core/words.ts";
import { windowsName } from "../../files/file-names.ts";
import { freeName, writeWhole } from "../../files/write-file.ts";
import { localTime } from "../../report/record.ts";
import { saveTable } from "../../workbook/save-table.ts";
import { type JobRecord, jobFiles } from "./record.ts";
import { peekAt } from "./table-peek.ts";

const MAX_STEM = 50;

/** A task's name, as part of a file's. */
export const fileStemFor = (name: string): string => windowsName(cut(name, MAX_STEM));

/** Such as `Claims 2026-12-14 0800 results.xlsx`. */
export function fileNameFor({ taskName, startedAt }: JobRecord, suffix?: string): string {
  const time = localTime(startedAt).slice(0, -3).replace(":", "");
  return `${[fileStemFor(taskName), time, suffix].filter(Boolean).join(" ")}.xlsx`;
}

export async function keepTable(record: JobRecord, table: Table): Promise<void> {
  const { row_count: count, warnings } = await saveTable(table, join(jobFiles(record.id).made, fileNameFor(record)));
  record.warnings.push(...warnings);
  record.table = { ...peekAt(table), count };
}

/** Without the drafts of those that are being written. */
export function madeFiles(id: string): string[] {
  const { made } = jobFiles(id);
  return existsSync(made) ? readdirSync(made).flatMap((name) => (name.endsWith(".part") ? [] : join(made, name))) : [];
}

/** No file is replaced. A folder that is gone, as on a drive that is not connected, is not made anew. */
export async function deliver(record: JobRecord): Promise<void> {
  const folder = record.request.deliverTo;
  const files = madeFiles(record.id);
  if (!folder || files.length === 0) return;
  if (!existsSync(folder))
    throw new Failure(
      "save-failed",
      say(`The folder ${folder} is not there. The files are below.`, `文件夹 ${folder} 不存在。文件见下方。`),
    );
  record.delivered = [];
  for (const file of files)
    record.delivered.push(await writeWhole(freeName(join(folder, basename(file))), (draft) => copyFileSync(file, draft)));
}
