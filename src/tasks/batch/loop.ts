import { setTimeout as sleep } from "node:timers/promises";
import { isOutsideCause, type RowProgress } from "../../core/batch/entry.ts";
import type { PlannedRow } from "../../core/batch/plan.ts";
import { type RowResult, resultOfRun } from "../../core/batch/results.ts";
import { endingOf } from "../../core/batch/team.ts";
import { hasBranches, otherBranch, type PossibleWrite } from "../../core/batch/writes.ts";
import type { Emit } from "../../core/events.ts";
import { EXIT, Failure, interrupted, toFailure } from "../../core/failure.ts";
import { remediesOf, say } from "../../core/message.ts";
import { type RunFacts, withEvent } from "../../core/trace/outcome.ts";
import type { WriteJournal } from "../../engine/task.ts";
import { RowWrites, type WritePlan } from "./row-writes.ts";
import type { RowTurn, SharedRows } from "./shared-rows.ts";

const MAX_FAILURES_IN_A_ROW = 5;

/** Runs one row in a worker's own tab, `tell`s its events, and gives why it stopped, if it did. */
type RunRow = (row: PlannedRow, worker: number, journal: WriteJournal | undefined, tell: Emit) => Promise<Failure | undefined>;

export interface Loop {
  rows: readonly PlannedRow[];
  /** In a team, it says which of the rows are this machine's. */
  shared?: SharedRows;
  runRow: RunRow;
  /** Absent when nothing is to be written. */
  writes?: WritePlan;
  /** In a dry run of a task that writes, the writes that it may reach. */
  rehearses?: readonly PossibleWrite[];
  /** Where a row's record stands in its list, once the first row has run. */
  positionOf?(row: PlannedRow): number | undefined;
  ticketOf(row: PlannedRow): string;
  /** A result that is not final is what would hold if the process died now. */
  onResult(result: RowResult, isFinal: boolean): void;
  workers: number;
  delayMs: number;
  signal?: AbortSignal;
}

/** Whether every later row would fail in the same way. After a write that met an ended session, the next row can sign in again. */
const stopsAll = ({ code, exit }: Failure): boolean =>
  ["interrupted", "no-browser", "journal-unwritable", "journal-unreachable"].includes(code) ||
  (exit === EXIT.needsLogin && code !== "write-needs-login");

/** Another machine may have the browser, the login or the way to the site that this one lacks. */
const isOfThisMachine = (failure: Failure): boolean =>
  isOutsideCause(failure) || stopsAll(failure) || failure.code === "unreachable";

function tooManyFailures({ text }: Failure): Failure {
  return new Failure(
    "too-many-failures",
    say(
      `Stopped after ${MAX_FAILURES_IN_A_ROW} failures in a row. The last: ${text.en}\nOnce the cause is gone, running it again goes on from there.`,
      `连续 ${MAX_FAILURES_IN_A_ROW} 行失败，已停止。最后一次：${text.zh}\n排除原因后，再次运行即可继续。`,
      ...remediesOf(text),
    ),
  );
}

class BatchLoop {
  stop: Failure | undefined;
  #next = 0;
  #failuresInARow = 0;

  readonly #rows: PlannedRow[];

  constructor(private readonly loop: Loop) {
    this.#rows = [...loop.rows];
  }

  /** Puts the rows that are left in the order of their list, so that it is paged through once. */
  sortRest(): void {
    const rest = this.#rows.splice(this.#next);
    const positions = new Map(rest.map((row) => [row, this.loop.positionOf?.(row) ?? -1]));
    for (const row of rest.sort((a, b) => (positions.get(a) ?? 0) - (positions.get(b) ?? 0))) this.#rows.push(row);
  }

  /** Takes rows until there are none, the batch stops, or it has taken `limit`. */
  async work(worker: number, limit = Number.POSITIVE_INFINITY): Promise<void> {
    const { delayMs, signal } = this.loop;
    for (let taken = 0; taken < limit && !this.stop && this.#hasMore; taken++) {
      if (delayMs > 0 && this.#next > 0) await sleep(delayMs, undefined, { signal }).catch(() => {});
      const turn = await this.#take();
      if (signal?.aborted) this.stop ??= interrupted();
      if (this.stop) await turn?.claim?.release();
      else if (turn) this.#countFailure(turn.row, await this.#run(turn, worker));
    }
  }

  get #hasMore(): boolean {
    return this.loop.shared?.hasMore ?? this.#next < this.#rows.length;
  }

  async #take(): Promise<RowTurn | undefined> {
    const { shared, signal } = this.loop;
    const row = this.#rows[this.#next++];
    if (!shared) return row && { row };
    return shared
      .take(() => Boolean(this.stop || signal?.aborted))
      .catch((thrown): undefined => {
        this.stop ??= signal?.aborted ? interrupted() : toFailure(thrown);
      });
  }

  /** Gives the failure that kept the row from being done. */
  async #run(turn: RowTurn, worker: number): Promise<Failure | undefined> {
    const { writes: plan, shared, runRow, onResult, rehearses, ticketOf } = this.loop;
    const { row } = turn;
    let facts: RunFacts = {};
    const tell: Emit = (event) => {
      facts = withEvent(facts, event);
    };
    const resultOf = (progress?: RowProgress, stop?: Failure): RowResult => {
      const { outputs, rehearsed } = facts;
      const write = rehearses?.find(({ path }) => path === rehearsed);
      const failure = stop ?? (write && otherBranch(write, row.earlier?.begun?.[0], rehearses ?? []));
      const rehearsal = rehearses && { branch: hasBranches(rehearses) ? write?.label : undefined };
      const verdict = resultOfRun({ ...facts, progress, failure, rehearsal }, ticketOf(row));
      return { row: row.row, ...verdict, at: new Date().toISOString(), outputs, rehearsed };
    };
    let writes: RowWrites | undefined;
    const listener = {
      facts: (): RunFacts => facts,
      onChange: (progress: RowProgress): void => onResult(resultOf(progress), false),
    };
    const attempt = async (): Promise<Failure | undefined> => {
      writes ??= plan && (await RowWrites.claim(turn, plan, listener));
      return runRow(row, worker, writes, tell);
    };
    let failure = await attempt().catch(toFailure);
    if (failure?.code === "browser-gone" && !writes?.progress) failure = await attempt().catch(toFailure);
    await writes?.end(failure);
    const result = resultOf(writes?.progress, failure);
    const wasCutOff = result.status === "failed" && Boolean(writes?.hasLostClaim);
    // What has gone wrong on this machine alone leaves the row to the others.
    const isOwnTrouble = wasCutOff || (failure && isOfThisMachine(failure));
    await writes?.release(isOwnTrouble ? undefined : endingOf(result));
    this.stop ??= writes?.fault ?? (failure && stopsAll(failure) ? failure : undefined);
    if (wasCutOff && !this.stop && shared?.giveBack(row)) return void onResult({ row: row.row, status: "not-run" }, false);
    onResult(result, true);
    return result.status === "done" ? undefined : failure;
  }

  #countFailure({ earlier }: PlannedRow, failure: Failure | undefined): void {
    // Once the good rows are done, those that always fail come one after another, and would stop every rerun at the same place.
    // A preview goes on past missing records, since its job is to list them.
    // A `stop` step is the task's own verdict on a record, and no sign that the site is at fault.
    const wasToBeExpected =
      earlier?.state === "failed" || failure?.code === "stopped" || (!this.loop.writes && failure?.code === "row-not-found");
    if (!failure) this.#failuresInARow = 0;
    else if (!wasToBeExpected && ++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW && this.#hasMore)
      this.stop ??= tooManyFailures(failure);
  }
}

/** Runs each row once, and gives what stopped the batch early, if anything. It knows no browser. */
export async function runRows(loop: Loop): Promise<Failure | undefined> {
  const batch = new BatchLoop(loop);
  // The first row goes alone: it signs in and learns where the keys are, for all.
  await batch.work(0, 1);
  // Writes keep the sheet's order, on which a budget or a numbering may depend.
  if (loop.rehearses) batch.sortRest();
  await Promise.all(Array.from({ length: loop.workers }, (_, worker) => batch.work(worker)));
  return batch.stop;
}
