import {
  afterFailure,
  afterLastStep,
  afterVerdict,
  CLAIM_LOST,
  claimLost,
  type Entry,
  type RowProgress,
  writeRepeated,
} from "../../core/batch/entry.ts";
import type { PlannedRow } from "../../core/batch/plan.ts";
import type { Ending } from "../../core/batch/team.ts";
import { hasBranches, otherBranch, type PossibleWrite, unlikePreview } from "../../core/batch/writes.ts";
import type { StepInfo } from "../../core/events.ts";
import { type Failure, toFailure } from "../../core/failure.ts";
import type { RunFacts } from "../../core/trace/outcome.ts";
import type { Verdict } from "../../core/write/verdict.ts";
import type { WriteJournal, WritePermit } from "../../engine/task.ts";
import type { Journal, RowClaim } from "../../journal/journal.ts";
import type { RowTurn } from "./shared-rows.ts";

/** Which writes the rows of a batch may make, and where they are recorded. */
export interface WritePlan {
  writes: readonly PossibleWrite[];
  /** See `writesMark`. */
  mark?: string;
  runId: string;
  journal: Pick<Journal, "claim">;
  /** By row, the path of the first write in the preview that a person approved. */
  approved?: ReadonlyMap<number, string | undefined>;
}

interface Listener {
  /** What the row's run has told of itself so far. */
  facts(): RunFacts;
  onChange(progress: RowProgress): void;
}

/** One row's writes, on their way into the journal. */
export class RowWrites implements WriteJournal {
  /** As the journal has it. Absent until the first write is begun. */
  progress: RowProgress | undefined;
  /** Why the journal took no more. */
  fault: Failure | undefined;
  readonly permit: WritePermit | undefined;
  #last: PossibleWrite | undefined;
  readonly #begun: number[];
  #storedOutputs: RunFacts["outputs"];

  private constructor(
    private readonly row: PlannedRow,
    private readonly plan: WritePlan,
    private readonly claim: RowClaim,
    private readonly listener: Listener,
  ) {
    this.#begun = [...(row.earlier?.begun ?? [])];
    const { hold } = claim;
    this.permit = hold && { confirm: () => hold.confirm(), refusal: () => (hold.isLost() ? CLAIM_LOST : undefined) };
  }

  /** Throws if the journal does not give the row out. In a team, the row has come with its claim. */
  static async claim({ row, claim: given }: RowTurn, plan: WritePlan, listener: Listener): Promise<RowWrites> {
    const claim = given ?? (await plan.journal.claim(row.identity));
    if (!claim) throw writeRepeated();
    return new RowWrites(row, plan, claim, listener);
  }

  async intend({ path }: StepInfo): Promise<void> {
    const { writes, approved } = this.plan;
    const { state = "half-done", made = 0, reason } = this.progress ?? {};
    const write = writes.find((possible) => possible.path === path);
    const isNextWrite = write && state === "half-done" && !reason && write.order > (this.#last?.order ?? 0);
    if (!isNextWrite) throw this.fault ?? writeRepeated();
    const shown = made === 0 ? writes.find((possible) => possible.path === approved?.get(this.row.row)) : undefined;
    const refusal = shown && shown !== write ? unlikePreview(write, shown) : otherBranch(write, this.#begun[made], writes);
    if (refusal) throw refusal;
    this.#last = write;
    if (hasBranches(writes)) this.#begun[made] = write.order;
    const intent: RowProgress = { state: "sending", made, of: made + 1 + write.mostAfter, path };
    await this.#store("intend", intent);
    if (this.fault) throw this.fault;
    if (!this.hasLostClaim) return;
    // The intent may have been stored, and word of that have come too late.
    if (this.progress === intent) await this.#store("record", afterVerdict(intent, { status: "failed", reason: CLAIM_LOST }));
    throw claimLost();
  }

  /** Ask before `release`. */
  get hasLostClaim(): boolean {
    return this.claim.hold?.isLost() ?? false;
  }

  /** If the outcome cannot be stored, the intent stays the row's last entry, and so the row is in doubt. */
  async conclude(_step: StepInfo, verdict: Verdict): Promise<void> {
    if (this.progress) await this.#store("record", afterVerdict(this.progress, verdict));
  }

  /** Records how the row ended and what it read after its last write. */
  async end(failure: Failure | undefined): Promise<void> {
    const { outputs, skipped } = this.listener.facts();
    const most = 1 + (this.plan.writes[0]?.mostAfter ?? 0);
    const ending = failure ? afterFailure(this.progress, most, failure) : afterLastStep(this.progress, skipped);
    const progress = ending ?? (outputs === this.#storedOutputs ? undefined : this.progress);
    if (progress) await this.#store("record", progress);
  }

  release(ending: Ending | undefined): Promise<void> {
    return this.claim.release(ending);
  }

  async #store(kind: "intend" | "record", progress: RowProgress): Promise<void> {
    if (this.fault) return;
    const { identity, own, formerly, keyColumns } = this.row;
    const { outputs, said, heldBefore } = this.listener.facts();
    const entry: Entry = {
      ...progress,
      identity,
      values: own,
      formerly,
      at: new Date().toISOString(),
      run: this.plan.runId,
      writes: this.plan.mark,
      keyColumns,
      begun: this.#begun.length > 0 ? [...this.#begun] : undefined,
      outputs,
      said,
      heldBefore,
    };
    try {
      await this.claim[kind](entry);
    } catch (thrown) {
      const failure = toFailure(thrown);
      // A lost claim ends this row alone.
      if (failure.code === "claim-lost") throw failure;
      this.fault = failure;
      return;
    }
    this.progress = progress;
    this.#storedOutputs = outputs;
    this.listener.onChange(progress);
  }
}
