import { noTable } from "../../core/list/failures.ts";
import type { Exchange } from "../../core/write/requests.ts";
import { checkAnswers } from "../check-answers.ts";
import { stillLoading } from "../failures.ts";
import type { Tab } from "../tab.ts";
import { LATE_ROWS_MS, LATE_TIMERS_MS, ListView, screenOrThrow } from "./list-view.ts";
import type { TableQuery } from "./table-api.ts";

/** A table in another frame with this share of the best one's weight is worth a mention. */
const RIVAL_SHARE = 0.5;
/** The share of the time-out that pending requests get, when some table already has rows. */
const SHORT_WAIT_SHARE = 0.25;

async function bestOfFrames(tab: Tab, query: TableQuery): Promise<ListView | undefined> {
  const answers = (await tab.everyFrame("readTable", query)).flatMap(({ frame, result }) => {
    const screen = screenOrThrow(result);
    return screen ? [{ frame, screen }] : [];
  });
  const [best, ...others] = answers.sort((a, b) => b.screen.weight - a.screen.weight);
  if (!best) return undefined;
  for (const { screen } of others)
    if (screen.weight > RIVAL_SHARE * best.screen.weight)
      best.screen.rivals.push(screen.columns.map(({ name }) => name).join(", "));
  const view = new ListView(tab, best.frame, { ...query }, best.screen);
  await view.findPagerInOtherFrames();
  view.page = view.pager.page ?? 1;
  return view;
}

/** A page that repeats a request as it starts seems to be polling, and so does all that follows. But polling asks nothing new. */
const mayBringRows = ({ cause, channel, state, isFamiliar }: Exchange): boolean =>
  !channel && state !== "blocked" && (cause !== "background" || !isFamiliar);

/** Some pages draw an empty table first, and then ask for its rows in a chain of requests. */
async function rowsComeLate(tab: Tab, hasRows: () => Promise<boolean>): Promise<boolean> {
  const deadline = tab.driver.now() + tab.timeoutMs * SHORT_WAIT_SHARE;
  const asked = (): Exchange[] => tab.requests.all.filter(mayBringRows);
  while (true) {
    const answered = asked().filter(({ state }) => state !== "pending").length;
    if (await tab.poll(hasRows, LATE_ROWS_MS)) return true;
    // On a busy machine one look can outlast the wait, so the last one comes after it.
    if (asked().length === answered || tab.driver.now() >= deadline) return hasRows();
  }
}

/** Waits for the table that the query means, in any frame. One without rows is believed only when the page is at rest. */
export async function openList(tab: Tab, query: TableQuery): Promise<ListView> {
  let view = undefined as ListView | undefined;
  const hasRows = async (): Promise<boolean> => {
    view = await bestOfFrames(tab, query);
    return Boolean(view?.screen.rows.length);
  };
  const isPending = (): boolean => tab.exchanges.some(({ state }) => state === "pending");
  const hadRows = await hasRows();
  const isNamed = Boolean(query.column || query.columns || query.selector);
  if (view && hadRows && (isNamed || view.pager.isPresent)) return view;
  // A small table or a menu may be all there is, while the real one is on its way.
  const asked = tab.exchanges.length;
  const isAtRest = await tab.settle("all", LATE_TIMERS_MS);
  // Between two requests of a chain, none is pending.
  if (!isAtRest && (isPending() || tab.exchanges.length > asked))
    await tab.settle("all", tab.timeoutMs * (hadRows ? SHORT_WAIT_SHARE : 1));
  const isShown = async (): Promise<boolean> => {
    if ((await hasRows()) || (view && !view.screen.isLoading)) return true;
    await checkAnswers(tab, "rows-awaited");
    return false;
  };
  await tab.poll(isShown);
  if (view && (view.screen.rows.length > 0 || (await rowsComeLate(tab, hasRows)))) return view;
  // While a request is out, a file that the site lacks is not why there are no rows.
  await checkAnswers(tab, view && isPending() ? "rows-awaited" : "rows-missing");
  if (!view) throw noTable(query);
  if (view.screen.isLoading || isPending()) throw stillLoading();
  return view;
}
