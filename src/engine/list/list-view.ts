import { Failure } from "../../core/failure.ts";
import { isAside } from "../../core/list/answers.ts";
import { pageStuck } from "../../core/list/failures.ts";
import { type ListState, MAX_PAGES } from "../../core/list/paging.ts";
import { fingerprint } from "../../core/list/rows.ts";
import { type Message, say } from "../../core/message.ts";
import { hasFailed, nameRequest } from "../../core/write/requests.ts";
import { checkAnswers, checkNothingBlocked } from "../check-answers.ts";
import type { Frame } from "../driver.ts";
import { hasCode, stillLoading } from "../failures.ts";
import { setNativeValue } from "../fields.ts";
import type { Ref } from "../page-api.ts";
import type { Tab } from "../tab.ts";
import { typeInto } from "../typing.ts";
import type { Pager, Screen, SelectorFault, TableQuery } from "./table-api.ts";

/** How long rows get to come once the page is at rest: they may come by a way that cannot be watched. */
export const LATE_ROWS_MS = 1000;
/** How long the page's own timers are waited for, when nothing seems to have come. */
export const LATE_TIMERS_MS = 2500;
/** How often a control is looked for again, when the page redraws it before it can be clicked. */
export const MAX_RETRIES = 4;

/** The screen, if a table was found. Throws if the page could not use a selector. */
export function screenOrThrow(result: Screen | SelectorFault | null | undefined): Screen | undefined {
  if (!result || !("fault" in result)) return result ?? undefined;
  const { fault, selector } = result;
  throw fault === "invalid"
    ? new Failure("bad-selector", say(`${selector} is not a valid selector.`, `${selector} 不是有效的选择器。`))
    : new Failure(fault, say(`${selector} matches several elements in one item.`, `${selector} 在同一条目中匹配到多个元素。`));
}

/** Waits for all that may bring or draw rows. Grids that watch their own size draw them a frame later. */
export async function awaitRows(tab: Tab): Promise<void> {
  if (!(await tab.settle("brisk")) || !(await tab.settle("data"))) throw stillLoading();
}

/** How much a pager has to go by: controls count for more than a mere total. */
function usefulness({ isPresent, more, total, pageCount }: Pager): number {
  if (isPresent || more) return 2;
  return total || pageCount ? 1 : 0;
}

/** One table of a tab, as it is paged and scrolled. */
export class ListView {
  /** The page that is showing, by the pager or else by count. */
  page = 1;
  /** Whether the last look found no such table. */
  isGone = false;
  /** The requests that failed at a turn, and that the rows did not need. */
  readonly lostRequests = new Set<string>();
  /** After a walk for keys: what speaks of rows that it could not reach. */
  signOfMore: Message | undefined;
  #wordsInstead: string | undefined;
  /** Where the pager or the total is, if not with the table. */
  #pagerFrame: Frame | undefined;

  constructor(
    readonly tab: Tab,
    public frame: Frame,
    readonly query: TableQuery,
    public screen: Screen,
  ) {
    this.#pinQuery();
  }

  get pager(): Pager {
    return this.screen.pager;
  }

  /** The control that leads to the page after this one. A number says more surely than an arrow where it leads. */
  get nextControl(): Ref | undefined {
    return this.pager.links.find(([page]) => page === this.page + 1)?.[1] ?? this.pager.next;
  }

  /** The last look, as the decisions of a walk take it. */
  get state(): ListState {
    const { rows, pager, isLoading, hasUndrawn } = this.screen;
    return {
      page: this.page,
      rows,
      stated: pager,
      hasPager: pager.isPresent,
      linkedPages: pager.links.map(([page]) => page),
      hasNext: Boolean(this.nextControl),
      canJump: Boolean(pager.first || pager.jumper) || pager.links.length > 0,
      isLoading,
      isGone: this.isGone,
      hasUndrawn,
      wordsInstead: this.#wordsInstead,
    };
  }

  get pagerFrame(): Frame {
    return this.#pagerFrame ?? this.frame;
  }

  /** Takes the pager, or else the total, from another frame, where the table's own has none. */
  async findPagerInOtherFrames(): Promise<void> {
    const own = this.pager;
    this.#pagerFrame = undefined;
    if (own.isPresent || own.more) return;
    for (const frame of this.tab.driver.frames()) {
      const pager = frame === this.frame ? null : await frame.call("readPager");
      if (!pager || usefulness(pager) <= usefulness(this.pager)) continue;
      this.screen.pager = { ...own, ...pager, page: pager.page ?? own.page };
      this.#pagerFrame = frame;
    }
  }

  /** Narrows the query to the table that was found, so that a later look cannot choose another. */
  #pinQuery(): void {
    const { shape, columns } = this.screen;
    const keys = new Set([...(this.query.known?.keys ?? []), ...columns.map(({ key }) => key)]);
    this.query.known = { shape, keys: shape.startsWith("grid") ? [] : [...keys] };
    if (shape === "grid") this.query.headers = columns.map(({ name }) => name);
  }

  /** False while the table is not there. */
  async look(from?: number): Promise<boolean> {
    // A page load in a frameset replaces the frames too.
    const frames = this.tab.driver.frames();
    for (const frame of frames.includes(this.frame) ? [this.frame] : frames) {
      const screen = screenOrThrow(await frame.call("readTable", this.query, from));
      if (!screen) continue;
      this.frame = frame;
      this.screen = screen;
      this.#pinQuery();
      if (this.#pagerFrame || this.page > 1) await this.findPagerInOtherFrames();
      return true;
    }
    return false;
  }

  /** Does something to the list, and waits for all that it causes. */
  async act(action: () => Promise<unknown>): Promise<void> {
    await this.tab.begin({ kind: "paging", isUnsure: this.pager.isUnsure });
    await action();
    await this.awaitAnswers();
  }

  async awaitAnswers(): Promise<void> {
    await awaitRows(this.tab);
    await checkAnswers(this.tab, "after-paging");
    const { exchanges } = this.tab;
    for (const lost of exchanges.filter((exchange) => hasFailed(exchange) && exchange.status !== 404))
      if (isAside(lost, exchanges)) this.lostRequests.add(nameRequest(lost));
  }

  /** Clicks a control of the pager, which is looked for again if the page has drawn it anew. */
  async press(control: () => Ref | undefined): Promise<void> {
    const { chooser } = this.pager;
    const label = chooser?.labels[control() ?? ""];
    if (chooser && label) return void (await setNativeValue({ frame: this.pagerFrame, ref: chooser.ref }, label));
    for (let tries = 0; ; tries++)
      try {
        return await this.tab.click({ frame: this.pagerFrame, ref: control() ?? "" });
      } catch (thrown) {
        if (!hasCode(thrown, "element-gone") || tries >= MAX_RETRIES) throw thrown;
        await this.look(this.screen.places[0]);
      }
  }

  /**
   * Acts, and waits for other rows. A page number proves nothing: most grids show the new one over the old rows.
   * False if none came. `isExpected` gives them the whole time-out, unless the server has already answered.
   */
  async turn(action: () => Promise<unknown>, isExpected = true): Promise<boolean> {
    const { tab } = this;
    const before = fingerprint(this.screen.rows);

    const hasTurned = async (): Promise<boolean> => {
      this.isGone = !(await this.look());
      return !this.isGone && this.screen.rows.length > 0 && fingerprint(this.screen.rows) !== before;
    };
    await this.act(action);
    if (await hasTurned()) return true;
    await tab.settle("all", LATE_TIMERS_MS);
    const wasAnswered =
      tab.requests.blockedPaging || tab.exchanges.some(({ state, method }) => state === "answered" && method !== "WS");
    const came = await tab.poll(hasTurned, isExpected && !wasAnswered ? tab.timeoutMs : LATE_ROWS_MS);
    // These rows came by a way that is not watched, so more of them may follow.
    if (came) return (await tab.settle("data")) && this.look();
    checkNothingBlocked(tab);
    await checkAnswers(tab, "rows-missing");
    if (this.isGone) this.screen = { ...this.screen, rows: [], places: [] };
    this.#wordsInstead = this.screen.rows.length > 0 ? undefined : await this.frame.call("readText");
    return false;
  }

  /** The usable control that leads nearest to `target`, and the page that it leads to. */
  #nearestControl(target: number): { page: number; ref: Ref } | undefined {
    const { links, first, previous, next } = this.pager;
    const controls: [number, Ref | undefined][] = [...links, [1, first], [this.page - 1, previous], [this.page + 1, next]];
    return controls
      .flatMap(([page, ref]) => (ref ? [{ page, ref }] : []))
      .sort((a, b) => Math.abs(a.page - target) - Math.abs(b.page - target))[0];
  }

  async #typePage(jumper: Ref, page: number): Promise<void> {
    await typeInto(this.tab, { frame: this.pagerFrame, ref: jumper }, String(page));
    await this.tab.driver.press("Enter");
  }

  /** Goes to a page by the shortest way that the pager offers, or as near to it as the list goes. Its `address` saves the steps between. */
  async goTo(target: number, address?: string): Promise<void> {
    const isFar = this.page !== target && this.#nearestControl(target)?.page !== target;
    if (address && isFar) {
      if (!(await this.turn(() => this.tab.driver.navigate(address)))) throw pageStuck(target);
      this.page = this.pager.page ?? target;
    }
    let hasTyped = false;
    for (let turns = 0; this.page !== target; turns++) {
      const nearest = this.#nearestControl(target)?.page ?? this.page;
      if (Math.abs(nearest - target) >= Math.abs(this.page - target)) return;
      const { jumper, page: shownPage } = this.pager;
      // Typing may do nothing, so it is tried once, and only where a page number will show what it did.
      if (jumper && shownPage && !hasTyped && nearest !== target) {
        hasTyped = true;
        await this.turn(() => this.#typePage(jumper, target), false);
      } else {
        const hasTurned = await this.turn(() => this.press(() => this.#nearestControl(target)?.ref));
        if (!hasTurned || turns > MAX_PAGES) throw pageStuck(nearest);
      }
      this.page = this.pager.page ?? nearest;
    }
  }

  /** Goes to the first page, wherever the list stands. */
  async rewind(): Promise<void> {
    if (this.pager.page) await this.goTo(1);
    else await this.#rewindWithoutNumbers();
    if (this.isGone || (this.pager.page ?? 1) > 1) throw pageStuck(1);
    this.page = 1;
  }

  /** Without a page number, the first page is where "previous" ends, or comes round again. */
  async #rewindWithoutNumbers(): Promise<void> {
    const seen = new Set<number>();
    const backControl = (): Ref | undefined => this.pager.first ?? this.pager.previous;
    while (this.pager.firstRow !== 1 && backControl() && !seen.has(fingerprint(this.screen.rows))) {
      seen.add(fingerprint(this.screen.rows));
      const leadsToFirst = Boolean(this.pager.first);
      const hasTurned = await this.turn(() => this.press(backControl), false);
      if (!hasTurned || leadsToFirst) return;
    }
  }
}
