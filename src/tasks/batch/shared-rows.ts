import { setTimeout as sleep } from "node:timers/promises";
import type { PlannedRow } from "../../core/batch/plan.ts";
import type { RowResult } from "../../core/batch/results.ts";
import { accountFor } from "../../core/batch/team.ts";
import type { Journal, RowClaim, Team } from "../../journal/journal.ts";

/** A machine that loses every claim, such as one whose clock jumps, must come to an end. */
const MAX_TURNS_A_ROW = 3;

/** A row to run. In a team it comes with its claim. */
export interface RowTurn {
  row: PlannedRow;
  claim?: RowClaim;
}

export interface Sharing {
  journal: Pick<Journal, "claim">;
  team: Team;
  ticketOf(row: PlannedRow): string;
  /** Told of each row that another machine has dealt with. */
  onResult(result: RowResult): void;
  /** Told once, when all that is left to do is in other machines' hands. */
  onWaiting?(): void;
}

/** Gives this machine's workers the rows that no other machine has, until every row is accounted for. */
export class SharedRows {
  /** By identity, those that have no result and are in no worker's hands here. */
  readonly #open: Map<string, PlannedRow>;
  readonly #turns = new Map<string, number>();
  #review: Promise<boolean> | undefined;
  #reviewedAt = performance.now();
  #hasWaited = false;

  constructor(
    rows: readonly PlannedRow[],
    private readonly sharing: Sharing,
  ) {
    this.#open = new Map(rows.map((row) => [row.identity, row]));
  }

  get hasMore(): boolean {
    return this.#open.size > 0;
  }

  /** Waits while the rows that are left are other machines'. Gives nothing once there are none, or `isStopped`. */
  async take(isStopped: () => boolean): Promise<RowTurn | undefined> {
    const { journal, team } = this.sharing;
    while (this.hasMore && !isStopped()) {
      const identity = await team.next();
      if (identity === undefined) {
        if (!(await this.#reviewOnce()) && this.hasMore) await this.#wait();
        continue;
      }
      const row = this.#open.get(identity);
      // The rows before this one have been handed out. Looking at them keeps the progress true, and finds those of a dead machine.
      if (row && performance.now() - this.#reviewedAt > team.pollMs) await this.#reviewOnce(row.row);
      const claim = row && (await journal.claim(identity));
      if (!row || !claim) continue;
      this.#open.delete(identity);
      return { row: { ...row, earlier: claim.earlier }, claim };
    }
    return undefined;
  }

  #wait(): Promise<void> {
    if (!this.#hasWaited) this.sharing.onWaiting?.();
    this.#hasWaited = true;
    return sleep(this.sharing.team.pollMs);
  }

  /** For a row whose claim ran out with nothing sent. Gives false if it has had its turns. */
  giveBack(row: PlannedRow): boolean {
    const turns = (this.#turns.get(row.identity) ?? 0) + 1;
    this.#turns.set(row.identity, turns);
    if (turns < MAX_TURNS_A_ROW) this.#open.set(row.identity, row);
    return turns < MAX_TURNS_A_ROW;
  }

  /** Workers that come at the same time share one review. */
  #reviewOnce(before = Number.POSITIVE_INFINITY): Promise<boolean> {
    this.#review ??= this.#reviewRows(before).finally(() => {
      this.#review = undefined;
      this.#reviewedAt = performance.now();
    });
    return this.#review;
  }

  /** Takes over the others' results, and offers the rows that are nobody's. Gives whether there were any such. */
  async #reviewRows(before: number): Promise<boolean> {
    const { team, ticketOf, onResult } = this.sharing;
    const rows: PlannedRow[] = [];
    for (const row of this.#open.values()) {
      if (row.row >= before) break;
      rows.push(row);
    }
    const states = await team.rowStates(rows.map(({ identity }) => identity));
    const free: string[] = [];
    for (const row of rows) {
      const state = states.get(row.identity);
      const account = state ? accountFor(row, state, ticketOf(row)) : "free";
      if (account === "free") free.push(row.identity);
      else if (account !== "held" && this.#open.delete(row.identity)) onResult(account);
    }
    if (free.length > 0) await team.offer(free);
    return free.length > 0;
  }
}
