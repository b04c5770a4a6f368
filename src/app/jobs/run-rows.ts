// A job that goes through the journal: preview, one confirmation, the rows, the results.

import { join } from "node:path";
import { fixedValues } from "../../core/batch/carry-over.ts";
import { APP_JOB } from "../../core/batch/entry.ts";
import { sheetOfOneRow } from "../../core/batch/one-row.ts";
import type { BatchRow, BatchSheet } from "../../core/batch/sheet.ts";
import { rowParams } from "../../core/batch/sheet-columns.ts";
import { possibleWrites } from "../../core/batch/writes.ts";
import { badInput } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import { dateWordResolver } from "../../core/trace/date-words.ts";
import { valuesWithLines } from "../../core/trace/lines.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { hasExtract, hasWrites } from "../../core/trace/steps.ts";
import { sha256 } from "../../files/digest.ts";
import { type BatchRequest, type BatchResult, runSheet } from "../../tasks/batch/run-batch.ts";
import type { RunContext } from "../../tasks/context.ts";
import type { Person } from "../../tasks/person.ts";
import type { App } from "../app.ts";
import { mapOf, matchSheet } from "../sheet-match.ts";
import { openSheet } from "../sheets.ts";
import type { Confirmation, LiveJob } from "./live-job.ts";
import { fileNameFor, keepTable } from "./made-files.ts";
import { type JobInput, jobFiles } from "./record.ts";

export type RowSource = Pick<BatchRequest, "data" | "map" | "given" | "givenToSource">;

/** Throws what is wrong with the values or the sheet. */
export function rowSourceOf(input: JobInput, trace: Trace, app: App, today: string): RowSource {
  if (input.kind === "values") {
    // Tomorrow's `today` is another row. In a sheet the word stays, so that the same file is known again on any day.
    const resolved = dateWordResolver(trace, today);
    const fixedDays = Object.entries(fixedValues(trace)).filter(
      ([name, value]) => !input.values[name] && resolved(name, value) !== value,
    );
    const values = [...Object.entries(input.values), ...fixedDays].map(([name, value]) => [
      name,
      typeof value === "string" ? resolved(name, value) : value.map((one) => resolved(name, one)),
    ]);
    const sheet = sheetOfOneRow(trace, Object.fromEntries(values), today);
    return { data: { sheet, path: trace.name, sha256: sha256(JSON.stringify(input.values)) }, given: {} };
  }
  if (input.kind === "list") {
    const ofSource = Object.fromEntries(Object.entries(input.values).map(([name, value]) => [name, String(value)]));
    return {
      data: app.task(input.source).trace,
      map: mapOf(trace, input.choices.headers),
      given: input.choices.set,
      givenToSource: ofSource,
    };
  }
  if (input.kind !== "sheet") throw new Error(`A ${input.kind} has no rows`);
  const { grids, name, sha256: digest } = openSheet(input.sheet);
  const { sheet, failure, unmatched } = matchSheet(grids, trace, input.choices, {}, today);
  if (sheet) return { data: { sheet, path: name, sha256: digest }, given: {} };
  const names = unmatched.join(", ");
  throw failure ?? badInput("bad-sheet", say(`${name} has no column for ${names}.`, `${name} 中没有 ${names} 对应的列。`));
}

function showRows(job: LiveJob, trace: Trace, rows: readonly BatchRow[]): void {
  const own = rowParams(trace).map(({ name }) => name);
  const keys = Object.keys(rows[0]?.key ?? {}).filter((name) => !own.includes(name));
  const columns = [...keys, ...own];
  const resolved = dateWordResolver(trace, job.record.request.today ?? "");
  const shown = rows.map(({ row, values, lines, key }) => {
    const all = { ...key, ...valuesWithLines(values, lines) };
    return { row, cells: columns.map((name) => resolved(name, all[name] ?? "")), status: "not-run" as const };
  });
  job.setRows(columns, shown);
}

function showResults(
  job: LiveJob,
  trace: Trace,
  { rows, results }: Pick<BatchResult, "rows"> & { results: Readonly<BatchResult["results"]> },
): void {
  showRows(job, trace, rows);
  for (const result of results) job.takeResult(result);
}

function confirmationOf(job: LiveJob, trace: Trace, isWhole: boolean): Confirmation {
  const { counts } = job;
  const checked = counts["would-run"] ?? 0;
  // With no whole preview to hold them back, rows that it failed or skipped are tried as well.
  const unchecked = isWhole ? 0 : (counts["not-run"] ?? 0) + (counts.failed ?? 0) + (counts.skipped ?? 0);
  const mostPerRow = Math.max(...possibleWrites(trace).map(({ mostAfter }) => 1 + mostAfter));
  return { rows: checked + unchecked, writes: (checked + unchecked) * mostPerRow, unchecked };
}

async function previewAndWrite(job: LiveJob, request: BatchRequest, context: RunContext): Promise<BatchResult> {
  const { trace } = request;
  const approveBatch: Person["approveBatch"] = (preview) => {
    showResults(job, trace, preview);
    return job.skipper.signal.aborted ? Promise.resolve(false) : job.confirm(confirmationOf(job, trace, true));
  };
  const person = context.person && { ...context.person, approveBatch };
  const signal = AbortSignal.any([job.stopper.signal, job.skipper.signal]);
  const result = await runSheet(request, { ...context, person, signal });
  if (!job.skipper.signal.aborted || job.stopper.signal.aborted) return result;
  showResults(job, trace, result);
  const isApproved = await job.confirm(confirmationOf(job, trace, false));
  return isApproved ? runSheet(request, { ...context, hasConsent: true }) : result;
}

export async function runJobRows(job: LiveJob, trace: Trace, source: RowSource, reading: RunContext): Promise<BatchResult> {
  const { record } = job;
  const writes = hasWrites(trace);
  const context: RunContext = {
    ...reading,
    mode: writes ? "execute" : "dry-run",
    hasConsent: Boolean(record.request.isUnattended),
  };
  const sheet: BatchSheet | undefined = typeof source.data === "object" && "sheet" in source.data ? source.data.sheet : undefined;
  if (sheet) showRows(job, trace, sheet.rows);
  else job.setRows([""], []);
  job.enter(writes && !context.hasConsent ? "preview" : "running");
  const { made } = jobFiles(record.id);
  const results = join(made, fileNameFor(record, say("results", "结果")[context.language ?? "en"]));
  const out = hasExtract(trace) ? join(made, fileNameFor(record)) : undefined;
  const { again: isAgain = false, againRows } = record.request;
  const again = isAgain && againRows ? new Set(againRows) : isAgain;
  const request = { ...source, trace, job: APP_JOB, again, results, out, force: true, workers: 1, delayMs: 0 };
  const result = await previewAndWrite(job, request, context);
  showResults(job, trace, result);
  if (result.table) await keepTable(record, result.table);
  return result;
}
