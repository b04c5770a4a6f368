// The quick ways through a list. They need a driver that can answer the page's requests, so a page script is built without them.
import type { GivenRows } from "../../core/list/given-rows.ts";
import type { WalkProgress } from "../../core/list/paging.ts";
import { PagesAhead } from "./ahead.ts";
import type { ListView } from "./list-view.ts";
import { type LotPlan, planLots, readLots } from "./lots.ts";
import type { Screen } from "./table-api.ts";

/** Serves one walk. */
export class Shortcuts {
  readonly ahead: PagesAhead;
  #hasTriedLots = false;

  constructor(private readonly view: ListView) {
    this.ahead = new PagesAhead(view);
  }

  /** Lots are tried once, as soon as the list's request is known. */
  async planLots(progress: WalkProgress): Promise<LotPlan | undefined> {
    if (this.#hasTriedLots || !this.ahead.request) return undefined;
    this.#hasTriedLots = true;
    return planLots(this.view, this.ahead, progress);
  }

  readLots(plan: LotPlan, given: GivenRows, take: (screen: Screen, index: number) => void): Promise<boolean> {
    return readLots(this.view, this.ahead, plan, given, take);
  }
}
