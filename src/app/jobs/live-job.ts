import { writeFileSync } from "node:fs";
import { type Counts, countStatuses, type RowResult } from "../../core/batch/results.ts";
import type { Emit, RunEvent } from "../../core/events.ts";
import type { Message } from "../../core/message.ts";
import { outputTexts } from "../../core/trace/outputs.ts";
import { PRIVATE_FILE } from "../../files/home.ts";
import { striker } from "../../files/secrets.ts";
import { store } from "../../files/stored.ts";
import { type JobRecord, type JobRow, jobFiles, type Phase } from "./record.ts";

const MAX_WARNINGS = 20;

/** The question before the writes. */
export interface Confirmation {
  rows: number;
  /** At the most. */
  writes: number;
  /** Of the rows, those that the preview did not get to. */
  unchecked: number;
}

export interface JobProgress {
  done: number;
  total: number;
  msLeft?: number;
  /** The last row that ended. */
  row?: number;
}

/** A job that is at work: a fold over its events, and the question that it may be waiting on. */
export class LiveJob {
  readonly stopper = new AbortController();
  /** Ends the preview alone. */
  readonly skipper = new AbortController();
  rows = new Map<number, JobRow>();
  progress: JobProgress | undefined;
  /** What it is doing or waiting for. */
  notice: Message | undefined;
  step: string | undefined;
  rowsRead: number | undefined;
  confirmation: Confirmation | undefined;
  wasDeclined = false;
  #answer: ((isApproved: boolean) => void) | undefined;
  #firstRowAt = 0;

  constructor(
    readonly record: JobRecord,
    private readonly changed: () => void,
  ) {}

  get counts(): Counts {
    return countStatuses(this.rows.values());
  }

  /** Stores how it stands, so that even after a crash the job is there to go on with. */
  enter(phase: Phase): void {
    const { record } = this;
    const files = jobFiles(record.id);
    record.phase = phase;
    this.notice = undefined;
    if (phase === "ended" && record.columns) {
      record.counts = this.counts;
      store(files.rows, striker.json([...this.rows.values()]));
    }
    store(files.record, { ...record, problem: striker.json(record.problem), warnings: striker.json(record.warnings) });
    this.changed();
  }

  setRows(columns: string[], rows: readonly JobRow[]): void {
    this.record.columns = columns;
    this.rows = new Map(rows.map((row) => [row.row, row]));
  }

  takeResult({ row, status, message, outputs }: RowResult, key?: string): void {
    const cells = this.rows.get(row)?.cells ?? [key ?? ""];
    this.rows.set(row, { row, cells, status, message, outputs: outputs && outputTexts(outputs) });
  }

  async confirm(confirmation: Confirmation): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const { signal } = this.stopper;
    signal.addEventListener("abort", () => resolve(false));
    this.#answer = resolve;
    this.confirmation = confirmation;
    this.progress = undefined;
    this.enter("confirm");
    const isApproved = !signal.aborted && (await promise);
    this.confirmation = undefined;
    this.wasDeclined = !isApproved;
    if (isApproved) this.enter("running");
    return isApproved;
  }

  answer(isApproved: boolean): void {
    if (this.confirmation) this.#answer?.(isApproved);
  }

  readonly hear: Emit = (event) => {
    this.#fold(event);
    this.changed();
  };

  #fold(event: RunEvent): void {
    const { warnings } = this.record;
    if (event.type === "batch-start") this.#beginPass(event.total);
    else if (event.type === "row-end") this.#endRow(event.result, event.key);
    else if (event.type === "rows") this.rowsRead = event.count;
    else if (event.type === "note") this.notice = event.text;
    else if (event.type === "step") this.step = event.step.label;
    else if (event.type === "screenshot") writeFileSync(jobFiles(this.record.id).picture, event.jpeg, { mode: PRIVATE_FILE });
    else if (event.type === "warning" && warnings.length < MAX_WARNINGS && !warnings.some(({ en }) => en === event.text.en))
      warnings.push(event.text);
    if (event.type !== "note" && event.type !== "warning") this.notice = undefined;
  }

  #beginPass(total: number): void {
    this.progress = { done: 0, total };
    for (const row of this.rows.values())
      if (row.status === "would-run") Object.assign(row, { status: "not-run", message: undefined });
  }

  /** The first row starts the browser and signs in, so the pace is taken from the others. */
  #endRow(result: RowResult, key: string): void {
    this.takeResult(result, key);
    const { done: before = 0, total = 0 } = this.progress ?? {};
    const now = performance.now();
    if (before === 0) this.#firstRowAt = now;
    const msLeft = before > 0 ? ((now - this.#firstRowAt) / before) * Math.max(0, total - before - 1) : undefined;
    this.progress = { done: before + 1, total, msLeft, row: result.row };
  }
}
