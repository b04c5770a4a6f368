import { withFreeIdentity } from "../../core/batch/carry-over.ts";
import { APP_JOB, type Entry } from "../../core/batch/entry.ts";
import { checkNotSentInApp, checkSameKey, isPending, type PlannedRow, planRows, planWarnings } from "../../core/batch/plan.ts";
import { resultsTable } from "../../core/batch/results.ts";
import { type BatchSheet, batchFromSheet } from "../../core/batch/sheet.ts";
import { cleared, entriesToClear, hasStartedOver } from "../../core/batch/start-over.ts";
import { EXIT, Failure, toFailure } from "../../core/failure.ts";
import { type Message, plainWording, say } from "../../core/message.ts";
import { saveFailure } from "../../core/save-failure.ts";
import { outputSteps } from "../../core/trace/outputs.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { hasWrites } from "../../core/trace/steps.ts";
import type { Values } from "../../core/trace/template.ts";
import { nameOnDisk } from "../../files/read-file.ts";
import { striker } from "../../files/secrets.ts";
import { localTime } from "../../report/record.ts";
import type { RunContext } from "../context.ts";
import { openJournal } from "../move-over.ts";
import { requireApprover } from "../run-task.ts";
import { BrowserRows } from "./browser-rows.ts";
import { entriesAtStart } from "./join-team.ts";
import { entriesInApp, sentElsewhere } from "./known-rows.ts";
import { lookUpDoubts } from "./look-up.ts";
import { type Batch, type Pass, runPass } from "./pass.ts";
import { checkDistinct, checkResults, saveResults } from "./results-file.ts";
import { checkOnlyReads, type SheetSource, shareValues, sheetFromTask, sheetInFile } from "./sheet-source.ts";

export interface BatchRequest {
  trace: Trace;
  /** The sheet's file, a task whose table is the sheet, or rows that have been checked already. */
  data: string | Trace | CheckedSheet;
  /** Which of the file's sheets. */
  sheet?: string;
  /** The headers of the columns that identify a row. */
  key?: readonly string[];
  /** By parameter, the header of its column. */
  map?: Values;
  /** Values for all rows. */
  given: Values;
  /** Those for the task in `data`, where they are given apart. Otherwise each of `given` goes to the task that has it. */
  givenToSource?: Values;
  job?: string;
  /** Whether finished rows are run again, or the numbers of those that are. */
  again: boolean | ReadonlySet<number>;
  results?: string;
  force: boolean;
  workers: number;
  delayMs: number;
  /** Where the caller will save the table that the rows read, if anywhere. */
  out?: string;
}

export interface BatchResult extends Pass {
  rows: readonly PlannedRow[];
  job: string;
  results_path?: string;
}

/** Finished rows are cleared all at once, so that a batch which starts over and then stops goes on like any other. */
async function runApproved(batch: Batch, preview: Pass | undefined): Promise<Pass> {
  const { rows, journal } = batch;
  const finished = entriesToClear(rows, preview?.results);
  if (finished.length === 0) return runPass(batch, "execute", preview);
  const at = new Date().toISOString();
  await journal.amend(finished.map((entry) => cleared(entry, at)));
  const pass = await runPass(batch, "execute", preview);
  // With none of them written again there is nothing to go on with, so they are done as before.
  // If the journal takes no more, they stay cleared, as was asked, and what became of the rows is still told.
  if (!hasStartedOver(rows, pass.results)) await journal.amend(finished).catch(() => {});
  return pass;
}

async function previewAndRun(batch: Batch): Promise<Pass> {
  const { trace, rows, context } = batch;
  if (context.mode === "dry-run" || !hasWrites(trace) || !rows.some(isPending)) return runPass(batch, context.mode);
  requireApprover(trace, context);
  const preview = context.hasConsent ? undefined : await runPass(batch, "dry-run");
  if (preview && (preview.stop || !preview.results.some(({ status }) => status === "would-run"))) return preview;
  const { host } = new URL(context.settings.baseUrl ?? trace.startUrl);
  if (preview && !(await context.person?.approveBatch({ name: trace.name, host, rows, results: preview.results }))) {
    const text = say("The writes were not approved. Nothing was written.", "写入未获批准。没有写入任何内容。");
    return { ...preview, failure: new Failure("declined", text, EXIT.needsApproval) };
  }
  return runApproved(batch, preview);
}

export type CheckedSheet = Omit<SheetSource, "grids"> & { sheet: BatchSheet };

function checkedSheet({ grids, ...source }: SheetSource, { trace, given, key, map }: BatchRequest, today: string): CheckedSheet {
  const sheet = batchFromSheet(grids, trace, { set: given, key, map, today });
  for (const { values, lines = [] } of sheet.rows) for (const own of [values, ...lines]) striker.spare(Object.values(own));
  return { ...source, sheet };
}

async function listAsSheet(source: Trace, request: BatchRequest, context: RunContext): Promise<CheckedSheet> {
  const { given, givenToSource, trace } = request;
  const { own, ofSource } = givenToSource ? { own: given, ofSource: givenToSource } : shareValues(given, trace, source);
  const list = await sheetFromTask(source, ofSource, trace, context);
  return checkedSheet(list, { ...request, given: own }, context.settings.today);
}

/** Runs a trace for each row of a sheet. Throws what is wrong before anything runs; a failure of the rows is in the result. */
export async function runSheet(request: BatchRequest, context: RunContext): Promise<BatchResult> {
  const { trace, data, results, out } = request;
  const { settings, emit, mode, language = "en", wording = plainWording } = context;
  const isFile = typeof data === "string";
  // A file is checked before the job is taken. A list is read after, so that it is not older than the job's last write.
  const given = isFile ? checkedSheet(sheetInFile(data, request.sheet), request, settings.today) : data;
  if ("steps" in given) checkOnlyReads(given);
  checkDistinct([isFile ? data : undefined, results, out]);
  // macOS spells the same file name in two ways.
  const job = (request.job ?? ("steps" in given ? given.id : nameOnDisk(isFile ? data : given.path))).normalize("NFC");
  const { origin } = new URL(settings.baseUrl ?? trace.startUrl);
  // A task that only reads has nothing to keep single, and needs no database.
  const address = hasWrites(trace) ? settings.journal : undefined;
  const journal = await openJournal({ traceId: trace.id, origin, name: job }, address, {
    signal: context.signal,
    warn: (text) => emit({ type: "warning", text }),
  });
  const browser = new BrowserRows(trace, context, request.workers);
  try {
    if (results) await checkResults(results, request.force, journal);
    const { sheet, ...source } = "steps" in given ? await listAsSheet(given, request, context) : given;
    const start = { trace, rows: sheet.rows, again: Boolean(request.again) };
    const stored = hasWrites(trace) ? await entriesAtStart(journal, start, context) : new Map<string, Entry>();
    const entries = job === APP_JOB && !request.key?.length ? entriesInApp(stored, trace, origin) : stored;
    const planned = planRows(sheet.rows, trace, entries, request.again);
    checkSameKey(planned, entries);
    const store = mode === "execute" ? (entry: Entry): Promise<void> => journal.amend([entry]) : undefined;
    const lookedUp = await lookUpDoubts(planned, { trace, verify: (row) => browser.verify(row), store, emit });
    const elsewhere = await sentElsewhere(lookedUp, trace, journal);
    if (request.job === undefined && mode === "execute") checkNotSentInApp(lookedUp, elsewhere.jobs);
    const warnings = [...sheet.warnings, ...planWarnings(lookedUp, trace, entries, elsewhere, job)];
    for (const text of warnings) emit({ type: "warning", text });

    const rows = lookedUp.map((row) => withFreeIdentity(row, stored));
    const pass = await previewAndRun({
      ...request,
      wantsTable: Boolean(out),
      rows,
      sheet: { ...source, job },
      warnings,
      journal,
      browser,
      context,
    });
    if (!results) return { ...pass, rows, job };
    try {
      const words = (message: Message): string => striker.prose(wording(message, language));
      const struck = pass.results.map((result) => ({ ...result, outputs: striker.json(result.outputs) }));
      const table = resultsTable(sheet, struck, { reads: outputSteps(trace), words, localTime });
      const saved = await saveResults(table, results, journal);
      for (const text of saved.warnings) emit({ type: "warning", text });
      return { ...pass, rows, job, results_path: saved.path };
    } catch (thrown) {
      // What became of the rows must still be told.
      const mayWrite = hasWrites(trace);
      const hasWritten = mayWrite && pass.results.some(({ status }) => status === "done");
      const unsaved = saveFailure(thrown, { mayWrite, hasWritten });
      if (pass.failure) emit({ type: "warning", text: toFailure(thrown).text });
      return { ...pass, rows, job, failure: pass.failure ?? unsaved };
    }
  } finally {
    await browser.close();
    await journal.close();
  }
}
