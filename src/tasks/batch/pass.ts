import { identityText, isPending, type PlannedRow } from "../../core/batch/plan.ts";
import { batchFailure, countStatuses, isLeftOut, type RowResult, resultAtStart } from "../../core/batch/results.ts";
import { corrected, credited } from "../../core/batch/team.ts";
import { possibleWrites, writesMark } from "../../core/batch/writes.ts";
import type { Emit, Mode, RunEvent } from "../../core/events.ts";
import type { Failure } from "../../core/failure.ts";
import { type Message, say } from "../../core/message.ts";
import type { Table } from "../../core/table/table.ts";
import type { StepReport } from "../../core/trace/outcome.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { hasExtract, hasWrites, labelOf } from "../../core/trace/steps.ts";
import { flatten } from "../../core/trace/tree.ts";
import { type Journal, ticketOf } from "../../journal/journal.ts";
import type { RunReference } from "../../report/evidence.ts";
import type { RunRecord } from "../../report/record.ts";
import type { RunContext } from "../context.ts";
import { finishEvidence, startEvidence } from "../runs.ts";
import type { BrowserRows } from "./browser-rows.ts";
import { JoinedTable } from "./joined-table.ts";
import { runRows } from "./loop.ts";
import { SharedRows } from "./shared-rows.ts";

const WAITING = say("Waiting for the rows that other machines are at work on.", "正在等待其他电脑处理中的行。");

/** What the preview and the run itself have in common. */
export interface Batch {
  trace: Trace;
  rows: readonly PlannedRow[];
  sheet: RunRecord["sheet"];
  warnings: readonly Message[];
  journal: Journal;
  browser: BrowserRows;
  context: RunContext;
  workers: number;
  delayMs: number;
  wantsTable: boolean;
}

export interface Pass extends RunReference {
  mode: Mode;
  /** One for each row of the sheet, in order. */
  results: RowResult[];
  /** Those of the last row that ran. */
  steps: StepReport[];
  failure?: Failure;
  /** What ended it before its last row. */
  stop?: Failure;
  table?: Table;
}

/** For an event that a person should see even in a long batch, what it is about. Each subject is told once, not for every row. */
function subjectOfNotice(event: RunEvent): string | undefined {
  if (event.type === "step") return event.match?.how === "healed" ? event.step.path : undefined;
  return "text" in event || event.type === "download" ? JSON.stringify(event) : undefined;
}

/** Goes through the sheet once, with evidence of its own. Rows that `preview` left out were not approved, and keep that result. */
export async function runPass(batch: Batch, mode: Mode, preview?: Pass): Promise<Pass> {
  const { trace, rows, sheet, journal, browser, context, wantsTable } = batch;
  const consent = preview && { consent: { by: "person" as const, at: new Date().toISOString(), preview: preview.run_id } };
  const evidence = startEvidence(trace, { ...context, mode }, { sheet, ...consent });
  for (const text of batch.warnings) evidence.event({ type: "warning", text });

  const ticket = ({ identity }: PlannedRow): string => ticketOf(journal.job, identity);
  const results = rows.map((row, index) => {
    const previewed = preview?.results[index];
    if (previewed && isLeftOut(previewed)) return previewed;
    return credited(resultAtStart(row, ticket(row)), journal.team && row.earlier?.by);
  });
  evidence.results(results.map((result, index) => ({ ...result, values: rows[index]?.own ?? {} })));
  const places = new Map(rows.map(({ row }, index) => [row, index]));
  const pending = rows.filter((row, index) => isPending(row) && results[index]?.status === "not-run");

  const said = new Set<string>();
  const emitFor =
    ({ row }: PlannedRow, tell: Emit): Emit =>
    (event) => {
      tell(event);
      evidence.event(event, row);
      const subject = subjectOfNotice(event);
      if (!subject || said.has(subject)) return context.emit({ type: "in-row", row, event });
      said.add(subject);
      context.emit(event);
    };

  const joined = wantsTable ? new JoinedTable(pending) : undefined;
  const readsFinalTable = wantsTable && !hasExtract(trace);
  const isWriting = mode === "execute" && hasWrites(trace);
  let steps = flatten(trace.steps).map((step): StepReport => ({ type: step.type, label: labelOf(step), status: "not-run" }));
  const approved = new Map(preview?.results.map(({ row, rehearsed }) => [row, rehearsed]));
  const onResult = (result: RowResult, isFinal = true): void => {
    const index = places.get(result.row) as number;
    const row = rows[index] as PlannedRow;
    results[index] = result;
    evidence.results([{ ...result, values: row.own }]);
    if (isFinal) context.emit({ type: "row-end", key: identityText(row.identity), result });
  };
  const team = isWriting ? journal.team : undefined;
  const onWaiting = (): void => context.emit({ type: "note", text: WAITING });
  context.emit({ type: "batch-start", mode, total: pending.length });
  const stop = await runRows({
    rows: pending,
    shared: team && new SharedRows(pending, { journal, team, ticketOf: ticket, onResult, onWaiting }),
    writes: isWriting
      ? { writes: possibleWrites(trace), mark: writesMark(trace), runId: evidence.id, journal, approved }
      : undefined,
    rehearses: mode === "dry-run" && hasWrites(trace) ? possibleWrites(trace) : undefined,
    positionOf: (row) => browser.positionOf(row),
    ticketOf: ticket,
    workers: batch.workers,
    delayMs: batch.delayMs,
    signal: context.signal,
    async runRow(row, worker, writes, tell) {
      const result = await browser.run(row, worker, { mode, journal: writes, readsFinalTable, emit: emitFor(row, tell) });
      steps = result.steps;
      if (!result.failure) joined?.add(row, result.table);
      return result.failure;
    },
    onResult,
  });
  // A journal that has stopped the batch is not asked again.
  if (team && !stop?.code.startsWith("journal-")) {
    const states = await team.rowStates(rows.map(({ identity }) => identity)).catch(() => undefined);
    for (const [index, row] of rows.entries()) {
      const latest = corrected(row, results[index] as RowResult, states?.get(row.identity), ticket(row));
      if (latest) onResult(latest, false);
    }
  }
  const failure = batchFailure(results, stop);
  const reference = await finishEvidence(evidence, failure, countStatuses(results));
  return { ...reference, mode, results, steps, failure, stop, table: failure ? undefined : joined?.table };
}
