import { listChanged, repeatedKey } from "../../core/list/failures.ts";
import { GivenRows } from "../../core/list/given-rows.ts";
import {
  checkAllRead,
  checkRowLimit,
  checkSameTotal,
  judgeTurn,
  lastPageOf,
  pageToRecheck,
  planTurn,
  WalkProgress,
} from "../../core/list/paging.ts";
import { RepeatedRows } from "../../core/list/repeated-rows.ts";
import { hasShifted } from "../../core/list/rows.ts";
import { signOfMore } from "./end.ts";
import type { ListView } from "./list-view.ts";
import type { LotPlan } from "./lots.ts";
import { screensOf } from "./screens.ts";
import type { Shortcuts } from "./shortcuts.ts";
import type { Screen } from "./table-api.ts";

export interface Bounds {
  maxRows?: number;
  /** How often a list that states no total may load more, before it is taken for endless. */
  maxLoads?: number;
  /** Only the keys are wanted, to find a row by. The row is then checked where it stands. */
  isForKeys?: boolean;
}

/** One reading of a list, from its first page to its last. */
class Walk {
  readonly #given = new GivenRows();
  readonly #shortcuts: Shortcuts | undefined;

  constructor(
    private readonly view: ListView,
    private readonly take: (screen: Screen) => void,
    private readonly bounds: Bounds,
  ) {
    this.#shortcuts = view.tab.isGentle ? undefined : view.tab.shortcutsFor?.(view);
  }

  async run(): Promise<void> {
    await this.view.rewind();
    while (!(await this.#fromFirstPage())) this.#given.beginAgain();
  }

  #give(screen: Screen): void {
    this.take({ ...screen, rows: this.#given.takeNew(screen.rows) });
  }

  /** False if it has to begin again, because reading in lots went wrong. */
  async #fromFirstPage(): Promise<boolean> {
    const { view } = this;
    const { maxRows, maxLoads, isForKeys } = this.bounds;
    const progress = new WalkProgress(view.state, maxRows);
    const repeats = new RepeatedRows();
    do {
      progress.beginPage(view.state);
      for await (const screen of screensOf(view, maxRows === undefined ? maxLoads : Infinity, !isForKeys)) {
        checkSameTotal(progress, view.state);
        this.#give({ ...screen, rows: progress.add(screen.rows) });
        if (view.pager.isPresent) repeats.add(view.page, screen.rows);
        if (progress.hasEnough) return true;
        checkRowLimit(progress);
      }
      const plan = await this.#shortcuts?.planLots(progress);
      if (plan) return this.#inLots(plan, progress);
    } while (await this.#turnPage(progress));
    checkAllRead(progress, view.state);
    const hasAllStated = progress.count === progress.total;
    this.#checkNoRepeat(repeats);
    const more = hasAllStated ? undefined : await signOfMore(view, progress.lastRow, progress.count);
    if (more && !isForKeys) throw more;
    view.signOfMore = more?.text;
    // With a total, a row that came or went shows as a change to that figure.
    if (!isForKeys || !hasAllStated || progress.suspect) await this.#checkUnmoved(progress);
    return true;
  }

  async #inLots(plan: LotPlan, { first }: WalkProgress): Promise<boolean> {
    const repeats = new RepeatedRows();
    const take = (screen: Screen, index: number): void => {
      this.#give(screen);
      repeats.add(index, screen.rows);
    };
    if (!(await this.#shortcuts?.readLots(plan, this.#given, take))) return false;
    this.#checkNoRepeat(repeats);
    if (hasShifted(first.rows, this.view.screen.rows.slice(0, first.rows.length))) throw listChanged();
    return true;
  }

  /** False at the end of the list. */
  async #turnPage(progress: WalkProgress): Promise<boolean> {
    const { view } = this;
    const plan = planTurn(progress, view.state);
    if (!plan) return false;
    let hasOtherRows = false;
    const turn = async (): Promise<void> => {
      hasOtherRows = await view.turn(() => view.press(() => view.nextControl), !plan.mayBeLast);
    };
    const ahead = this.#shortcuts?.ahead;
    await (ahead ? ahead.turnEarly(lastPageOf(progress, view.state), turn) : turn());
    const { page, isNewPage } = judgeTurn(progress, plan, view.state, hasOtherRows);
    view.page = page;
    ahead?.learn(progress.pageSize);
    return isNewPage;
  }

  #checkNoRepeat({ repeated }: RepeatedRows): void {
    if (repeated !== undefined && !this.bounds.isForKeys) throw repeatedKey(repeated);
  }

  /** Throws if the rows of an earlier page have moved since they were read. */
  async #checkUnmoved(progress: WalkProgress): Promise<void> {
    const { view } = this;
    const earlier = pageToRecheck(progress, view.state);
    if (!earlier) return;
    await view.goTo(earlier.page);
    if (view.page === earlier.page && hasShifted(earlier.rows, view.screen.rows)) throw listChanged();
  }
}

/**
 * Gives every row of the list to `take`, from page 1 on, or else throws why it cannot be sure that it has.
 * With `maxRows` it stops after that many.
 */
export const walkList = (view: ListView, take: (screen: Screen) => void, bounds: Bounds = {}): Promise<void> =>
  new Walk(view, take, bounds).run();
