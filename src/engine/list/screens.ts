import { endless, listChanged } from "../../core/list/failures.ts";
import { areAllNew, firstNewRow } from "../../core/list/rows.ts";
import { PAGING } from "../../core/write/rules.ts";
import { checkAnswers, checkNothingBlocked } from "../check-answers.ts";
import { stillLoading } from "../failures.ts";
import { isAskingForRows, serverSaysMore } from "./end.ts";
import { LATE_ROWS_MS, LATE_TIMERS_MS, type ListView } from "./list-view.ts";
import { fillPlaceholders } from "./placeholders.ts";
import type { Screen } from "./table-api.ts";

/** How far above the last known row a further look begins. */
const OVERLAP_PX = 400;
/** A place above every row. */
const ABOVE_ALL_PX = -1e9;
const MAX_LOADS = 200;

/** Looks again, and says where the rows after `known` begin; -1 if its last row is gone. */
async function lookBeyond(view: ListView, known: Screen): Promise<number> {
  for (const from of [(known.places.at(-1) ?? 0) - OVERLAP_PX, ABOVE_ALL_PX]) {
    const start = (await view.look(from)) ? firstNewRow(known, view.screen) : -1;
    if (start >= 0) return start;
  }
  return -1;
}

/** A row that is still loading is empty, says so, or says less than the others. */
function looksWhole({ rows, hasBlanks, isLoading }: Screen, known: Screen): boolean {
  const least = (some: Screen["rows"]): number => Math.min(...some.map((row) => new Set(row.filter(Boolean)).size));
  return !hasBlanks && !isLoading && least(rows) >= least(known.rows) - 1 && least(rows) > 1;
}

/** What came of one scroll or one press of "load more": where the new rows begin, or else whether to try once more. */
type Advance = { start: number } | "again" | "end";

/**
 * A page of a paged list may itself be adding rows, and then shows no "load more" for that moment. So its end is believed only
 * at rest. Where a total is stated, the pages before the last are spared that: rows that were missed would show in the count.
 */
async function endOfPage(view: ListView, known: Screen): Promise<Advance> {
  const { tab, screen } = view;
  if (screen.pager.total !== undefined && view.nextControl) return "end";
  if (await tab.settle("brisk", LATE_TIMERS_MS)) await tab.settle("data", LATE_TIMERS_MS);
  const start = await lookBeyond(view, known);
  if (start >= 0 && start < view.screen.rows.length) return { start };
  if (start >= 0 && view.pager.more) return "again";
  view.screen = screen;
  return "end";
}

/** `count` rows have been read so far, in `loads` loads, and `known` is the last screen of them. */
async function advance(view: ListView, known: Screen, count: number, loads: number): Promise<Advance> {
  const { tab } = view;
  const { hasGap, pager } = view.screen;
  const pressesMore = !hasGap && Boolean(pager.more);
  if (!hasGap && !pressesMore && pager.isPresent) return endOfPage(view, known);

  let hasScrolled = false;
  await tab.begin(PAGING);
  if (pressesMore) await view.press(() => view.pager.more);
  else hasScrolled = Boolean(await view.frame.call("scrollTable", view.query));

  let start = -1;
  const hasGrown = async (): Promise<boolean> => {
    start = await lookBeyond(view, known);
    return start >= 0 && start < view.screen.rows.length;
  };
  // Rows that are already in the page need no waiting for the timers that every scroll sets.
  const isDrawn = hasGap && (await hasGrown()) && tab.exchanges.length === 0 && looksWhole(view.screen, known);
  if (isDrawn) return { start };
  await view.awaitAnswers();
  if (await hasGrown()) return { start };
  // A link that says More may load the next page in place of this one.
  const isNewPage = pressesMore && tab.exchanges.some(({ isDocument }) => isDocument) && (await view.look());
  if (isNewPage && areAllNew(known.rows, view.screen.rows)) return { start: 0 };
  checkNothingBlocked(tab);
  if (hasScrolled && start >= 0) return "again";

  await tab.settle("all", LATE_TIMERS_MS);
  const promisesMore = pager.total === undefined ? pressesMore || loads > 0 : !pager.isPresent && count < pager.total;
  const areRowsDue = start < 0 || promisesMore;
  // A page may fetch its rows in a loop, with nothing to press.
  const mayGoOn = count !== pager.total && serverSaysMore(tab, known.rows.at(-1), count) !== undefined;
  if (await tab.poll(hasGrown, areRowsDue || mayGoOn ? LATE_ROWS_MS : 0)) return { start };
  if (isAskingForRows(tab)) {
    if (!(await tab.poll(async () => (await hasGrown()) || !isAskingForRows(tab)))) throw stillLoading();
    if (await tab.poll(hasGrown, LATE_ROWS_MS)) return { start };
  }

  if (!(await tab.settle("data"))) throw stillLoading();
  checkNothingBlocked(tab);
  await checkAnswers(tab, areRowsDue ? "rows-missing" : "after-paging");
  if (start < 0) throw listChanged();
  const hasScrolledToMore = !pressesMore && view.pager.more && !view.screen.hasGap;
  return hasScrolledToMore ? "again" : "end";
}

/** The rows of the page that is showing, a screenful at a time, through virtual and endless scrolling and "load more". */
export async function* screensOf(view: ListView, maxLoads = MAX_LOADS, needsEveryCell = false): AsyncGenerator<Screen> {
  if (needsEveryCell) await fillPlaceholders(view);
  let known = view.screen;
  let count = known.rows.length;
  let loads = 0;
  yield known;
  while (count > 0) {
    const { hasGap, pager } = view.screen;
    const outcome = await advance(view, known, count, loads);
    if (outcome === "end") return;
    if (outcome === "again") continue;
    // A total that grows with the list only counts what is loaded.
    const isOpenEnded = pager.total === undefined || pager.total !== view.pager.total;
    if (!hasGap && ++loads > maxLoads && isOpenEnded) throw endless(count);
    if (needsEveryCell) await fillPlaceholders(view);
    known = view.screen;
    const rows = known.rows.slice(outcome.start);
    count += rows.length;
    yield { ...known, rows };
  }
}
