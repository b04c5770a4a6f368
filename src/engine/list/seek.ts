import { Failure } from "../../core/failure.ts";
import { foldKey, indexOfColumn, keysOfCell } from "../../core/list/columns.ts";
import { listChanged } from "../../core/list/failures.ts";
import { type Message, say } from "../../core/message.ts";
import { remedy } from "../../core/remedy.ts";
import type { RowBinding } from "../../core/trace/schema.ts";
import { hasCode } from "../failures.ts";
import type { RowOnScreen } from "../locate.ts";
import type { Tab } from "../tab.ts";
import { awaitRows, type ListView } from "./list-view.ts";
import { openList } from "./open.ts";
import { screensOf } from "./screens.ts";
import { queryFor, type Screen } from "./table-api.ts";
import { walkList } from "./walk.ts";

const MAX_WALKS = 3;
/** Rows with one key are counted up to here: a message needs no more, and a column of equal values stays cheap. */
const MAX_POSITIONS = 99;

/** What one walk learnt of a list. */
interface KeyIndex {
  /** Where each key stands in the whole list, counted from 0. */
  positions: Map<string, number[]>;
  pageSize: number;
  total?: number;
  /** By page, where each page is a document with an address of its own. */
  addresses: Map<number, string>;
  signOfMore?: Message;
}

/** Where the keys of lists are, to be shared between the rows and tabs of a batch. It only says where to look first. */
export class RowMemory {
  readonly indexes = new Map<string, KeyIndex>();

  /** What spoke of rows that could not be reached, when the row's list was walked. */
  signOfMore(row: RowBinding, scope: string): Message | undefined {
    return this.indexes.get(nameOfList(row, scope))?.signOfMore;
  }

  /** Where the row stood in its list, if that has been walked. */
  positionOf(row: RowBinding, scope: string): number | undefined {
    return this.indexes.get(nameOfList(row, scope))?.positions.get(foldKey(row.key))?.[0];
  }
}

const nameOfList = (row: RowBinding, scope: string): string =>
  JSON.stringify([scope, row.column, row.lead, row.list?.part && row.key]);

/** The address that the list's page was just loaded from, if loading it again can only read. */
function addressOfPage({ tab, frame }: ListView): string | undefined {
  const wasLoaded = tab.exchanges.some(({ isDocument, method, url }) => isDocument && method === "GET" && url === tab.url);
  const wasTurnedTo = tab.requests.rule.kind === "paging";
  return wasLoaded && wasTurnedTo && frame === tab.driver.frames()[0] ? tab.url : undefined;
}

/** For each row, the keys that it answers to. */
function keysOn({ columns, rows }: Screen, { column, lead }: RowBinding): string[][] {
  const index = indexOfColumn(columns, column);
  return rows.map((row) => keysOfCell(row[index], lead));
}

const showsRow = (screen: Screen, row: RowBinding): boolean => keysOn(screen, row).flat().includes(foldKey(row.key));

function notOneRow({ column, key }: RowBinding, count: number): Failure {
  return count === 0
    ? new Failure(
        "row-not-found",
        say(
          `No row has ${column} ${key}, on any page. Check its spelling, and that the list's filter lets it show.`,
          `所有页中都没有 ${column} 为 ${key} 的行。请核对写法，并确认列表的筛选条件没有把它排除。`,
        ),
      )
    : new Failure(
        "ambiguous",
        say(
          `${count} rows have ${column} ${key}, so none was used. Do this one by hand.`,
          `有 ${count} 行的 ${column} 都是 ${key}，因此未作任何操作。请手动处理这一条。`,
          remedy("other-row-column"),
        ),
      );
}

async function indexKeys(view: ListView, row: RowBinding): Promise<KeyIndex> {
  const index: KeyIndex = { positions: new Map(), pageSize: 0, addresses: new Map() };
  let count = 0;
  let isOnFirstPage = true;
  const take = (screen: Screen): void => {
    index.total ??= screen.pager.total;
    for (const keys of keysOn(screen, row)) {
      for (const key of keys) index.positions.set(key, [...(index.positions.get(key) ?? []).slice(0, MAX_POSITIONS - 1), count]);
      count++;
    }
    const address = addressOfPage(view);
    if (address) index.addresses.set(view.page, address);
    isOnFirstPage &&= view.page === 1;
    if (isOnFirstPage) index.pageSize = count;
  };
  await walkList(view, take, { isForKeys: true });
  return { ...index, signOfMore: view.signOfMore };
}

/** The row, if it is on this page. */
async function onThisPage(view: ListView, row: RowBinding): Promise<RowOnScreen | undefined> {
  // A scroll may have left the view far from the top of its page.
  if (!showsRow(view.screen, row) && !view.pager.isPresent) await view.look();
  for await (const screen of screensOf(view, Infinity)) {
    if (!showsRow(screen, row)) continue;
    const [parts, ...others] = (await view.frame.call("showRow", view.query, row)) ?? [];
    if (others.length > 0) throw notOneRow(row, others.length + 1);
    return parts && { frame: view.frame, parts };
  }
  return undefined;
}

/** Where the rows on screen stood when the index was made. A key that stood twice says nothing. */
function positionsOnScreen(view: ListView, row: RowBinding, { positions }: KeyIndex): number[] {
  return keysOn(view.screen, row).flatMap(([key = ""]) => {
    const known = positions.get(key) ?? [];
    return known.length === 1 ? known : [];
  });
}

/** An address such as `?go=next` stands for several pages, and leads to none of them. */
function addressFor(page: number, { addresses }: KeyIndex): string | undefined {
  const address = addresses.get(page);
  return address === addresses.get(page - 1) || address === addresses.get(page + 1) ? undefined : address;
}

/** Goes to where the row should be. Rows may have left the list since, so the keys on each page say which way to go on. */
async function goToRow(view: ListView, row: RowBinding, index: KeyIndex, position: number): Promise<RowOnScreen | undefined> {
  const { pageSize } = index;
  for (const visited = new Set<number>(); !visited.has(view.page); ) {
    const here = positionsOnScreen(view, row, index);
    if (!view.pager.page && visited.size === 0) view.page = Math.floor((here[0] ?? 0) / pageSize) + 1;
    visited.add(view.page);
    const found = await onThisPage(view, row);
    if (found || !view.pager.isPresent) return found;
    const first = here[0] ?? (view.page - 1) * pageSize;
    const last = here.at(-1) ?? first + pageSize - 1;
    if (position > first && position < last) return undefined;
    const pagesAway = Math.floor((position - first) / pageSize);
    const step = position < first ? pagesAway : Math.max(1, pagesAway);
    const target = Math.max(1, view.page + step);
    const page = visited.has(target) ? view.page + Math.sign(step) : target;
    await view.goTo(page, addressFor(page, index));
  }
  return undefined;
}

/** Undefined where the index may be out of date, and the list has to be walked again. `isFresh` says that it was just made. */
async function seekByIndex(view: ListView, row: RowBinding, index: KeyIndex, isFresh: boolean): Promise<RowOnScreen | undefined> {
  const { total } = view.pager;
  // A list that has grown may have the key twice by now.
  if (!isFresh && (total ?? 0) > (index.total ?? 0)) return undefined;
  const positions = index.positions.get(foldKey(row.key)) ?? [];
  if (positions.length === 1) return goToRow(view, row, index, positions[0] ?? 0);
  const isUnchanged = total === index.total && keysOn(view.screen, row).every(([key = ""]) => index.positions.has(key));
  const { signOfMore: more } = index;
  if (isFresh && more && positions.length === 0)
    throw new Failure(
      "row-not-found",
      say(`No row has ${row.column} ${row.key}. ${more.en}`, `没有 ${row.column} 为 ${row.key} 的行。${more.zh}`),
    );
  if (isFresh || (isUnchanged && !more)) throw notOneRow(row, positions.length);
  return undefined;
}

/** A list of items that has none is not there at all, where a table still has its header. */
async function openListOf(tab: Tab, row: RowBinding): Promise<ListView> {
  try {
    return await openList(tab, queryFor(row));
  } catch (thrown) {
    throw row.list && hasCode(thrown, "no-table") ? notOneRow(row, 0) : thrown;
  }
}

/** Brings the one row with this key on screen. Only a walk through the whole list can show that there is no other. */
export async function seekRow(tab: Tab, row: RowBinding, { indexes }: RowMemory, scope: string): Promise<RowOnScreen> {
  const name = nameOfList(row, scope);
  await awaitRows(tab);
  let view = await openListOf(tab, row);
  for (let walks = 0, isFresh = false; ; walks++) {
    const index = indexes.get(name);
    const found = index && (await seekByIndex(view, row, index, isFresh));
    if (found) return found;
    if (walks === MAX_WALKS) throw listChanged();
    if (walks > 0 || index) view = await openListOf(tab, row);
    try {
      indexes.set(name, await indexKeys(view, row));
      isFresh = true;
      if (view.screen.places[0] !== undefined) await view.look();
    } catch (thrown) {
      isFresh = false;
      if (!hasCode(thrown, "list-changed")) throw thrown;
    }
  }
}
