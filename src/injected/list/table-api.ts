import { WORDS } from "../../core/lexicon/languages.ts";
import { type Column, foldKey, indexOfColumn, keysOfCell, mergeColumns } from "../../core/list/columns.ts";
import type { Screen, SelectorFault, TableApi, TableQuery } from "../../engine/list/table-api.ts";
import type { PageActivity } from "../activity/activity.ts";
import { isFrameVisible, isVisible, queryDeep, type Refs } from "../dom.ts";
import { asQueried } from "./as-queried.ts";
import { boxOf, SAME_LINE_PX } from "./boxes.ts";
import { domRow } from "./cells.ts";
import { chooseTables } from "./choose.ts";
import { markedGrids } from "./grid.ts";
import { hintsAround } from "./hints.ts";
import { sizeOptions } from "./page-size.ts";
import { pagerOf } from "./pager.ts";
import { firstPlaceholder, skeletonsIn } from "./placeholders.ts";
import { columnScroller, fillsView, hasUndrawnRows, Scroll } from "./scroll.ts";
import { type Row, type RowsRead, type Source, textsUnder } from "./source.ts";

/** A table with this share of the best one's weight is worth a mention. */
const RIVAL_SHARE = 0.4;
const MAX_RIVALS = 3;
/** How long a grid gets to draw the columns that were scrolled into view. */
const MAX_FRAMES = 20;
const MIN_SIDEWAYS_STEP_PX = 100;

const namesOf = (columns: readonly Column[]): string => columns.flatMap(({ name }) => name || []).join(", ");

const isSameLine = (a: Row, b: Row): boolean => Math.abs(a.top - b.top) < SAME_LINE_PX;

/** Adds what one more look at the same rows has read. */
function addColumns(all: RowsRead, { columns, rows, hasBlanks, remarks = [], sumsTops = [] }: RowsRead): void {
  all.remarks = [...(all.remarks ?? []), ...remarks];
  all.sumsTops = [...(all.sumsTops ?? []), ...sumsTops];
  mergeColumns(all.columns, columns);
  all.hasBlanks ||= hasBlanks;
  for (const row of rows) {
    const known = all.rows.find((other) => isSameLine(other, row));
    if (known) for (const [key, text] of Object.entries(row.texts)) known.texts[key] ||= text;
    else all.rows.push(row);
  }
}

/** The columns of the other tables that might have been meant. */
function rivalsOf({ root, weight, headed }: Source, others: readonly Source[]): string[] {
  // A table with the same columns may be the rest of this one, however small.
  const isAlike = (other: Source): boolean =>
    other.headed.length > 0 && other.lines.length > 0 && namesOf(other.headed) === namesOf(headed);
  return others
    .filter((other) => other.weight > RIVAL_SHARE * weight || isAlike(other))
    .filter((other) => !root.contains(other.root) && !other.root.contains(root))
    .slice(0, MAX_RIVALS)
    .map((rival) => namesOf(rival.read().columns));
}

const saysLoading = (root: HTMLElement): boolean =>
  WORDS.loading.test(root.innerText) || [...root.querySelectorAll("[aria-busy=true]")].some(isVisible);

export function createTableApi(win: Window, refs: Refs, activity: PageActivity): TableApi {
  const rest = (): Promise<unknown> => activity.quiet("data");
  const nextFrame = (): Promise<void> =>
    new Promise((resolve) => activity.probe.nextFrame(() => activity.probe.setTimeout(resolve, 0)));
  const best = (query: TableQuery): Source | undefined => chooseTables(win.document, query).fitting[0];

  /** Reads every column, scrolling sideways through a table that draws only those in view. */
  async function readAcross(source: Source, query: TableQuery, fromTop?: number): Promise<RowsRead> {
    const box = columnScroller(source);
    if (!box) return asQueried(source.read(fromTop), query);
    const all: RowsRead = { columns: [], rows: [] };
    // Its headers change as it scrolls, so they cannot tell it from others.
    const again = (): Source | undefined =>
      markedGrids(win.document).find(({ lines: [line] }) => line && box.contains(line.element)) ?? best(query);
    const scrollTo = async (left: number): Promise<unknown> => {
      box.scrollTo({ left, behavior: "instant" });
      return nextFrame();
    };
    const start = box.scrollLeft;
    for (let left = 0, isAtEnd = false; !isAtEnd; left += Math.max(MIN_SIDEWAYS_STEP_PX, box.clientWidth / 2)) {
      if (left !== box.scrollLeft) await scrollTo(left);
      isAtEnd = left >= box.scrollWidth - box.clientWidth;
      let drawn = again();
      for (let frames = 0; frames < MAX_FRAMES && !(drawn && fillsView(box, drawn)); frames++)
        drawn = await nextFrame().then(again);
      if (drawn) addColumns(all, asQueried(drawn.read(fromTop), query));
    }
    await scrollTo(start);
    // A row of sums passes for a record while its label is scrolled out of view.
    all.rows = all.rows.filter((row) => !all.sumsTops?.some((top) => Math.abs(top - row.top) < SAME_LINE_PX));
    all.rows.sort((a, b) => a.top - b.top);
    return all;
  }

  async function readTable(query: TableQuery, from?: number, mayRewind = true): Promise<Screen | null> {
    const { fitting, grids } = isFrameVisible(win) ? chooseTables(win.document, query) : { fitting: [], grids: [] };
    const [source, ...others] = fitting;
    if (!source) return null;
    const scroll = new Scroll(source);
    if (from === undefined && mayRewind && scroll.hasGap("top")) {
      scroll.to(0);
      await rest();
      return readTable(query, from, false);
    }
    const { root, weight, shape } = source;
    const pager = pagerOf(source, grids, refs);
    const hasGap = scroll.hasGap("bottom");
    const { columns, rows, hasBlanks, remarks } = await readAcross(
      source,
      query,
      from === undefined ? from : from + scroll.origin,
    );
    if (query.column && !query.known && indexOfColumn(columns, query.column) < 0) return null;
    return {
      weight,
      shape,
      title: (root as HTMLTableElement).caption?.textContent.trim() || win.document.title,
      rivals: rivalsOf(source, others),
      columns,
      rows: textsUnder(columns, rows),
      remarks,
      places: rows.map(({ top }) => top - scroll.origin),
      hasGap,
      isLoading: (hasGap || rows.length === 0) && saysLoading(root),
      hasBlanks,
      hasUndrawn: hasUndrawnRows(source),
      skeletons: hasGap ? 0 : skeletonsIn(source).length,
      pager,
    };
  }

  return {
    readTable: (query, from) =>
      readTable(query, from).catch((thrown: SelectorFault) => (thrown.fault ? thrown : Promise.reject(thrown))),
    readPager() {
      const { document } = win;
      const grids = markedGrids(document).filter(({ headed, lines }) => headed.length > 0 && lines.length > 0);
      // The largest frame stands for the table. Without one, a table here owns whatever pager there is.
      const frames = queryDeep(document, "iframe")
        .sort((a, b) => b.offsetWidth * b.offsetHeight - a.offsetWidth * a.offsetHeight)
        .slice(0, 1)
        .filter(isVisible);
      const root = frames[0] ?? (grids.length === 0 && document.body);
      return root && isFrameVisible(win) ? pagerOf({ root, lines: frames.map(domRow), parts: new Set() }, grids, refs) : null;
    },
    readHints(query) {
      const { fitting, grids } = chooseTables(win.document, query);
      const [source] = fitting;
      return source ? hintsAround(source, grids, pagerOf(source, grids, refs).isPresent) : null;
    },
    async showPlaceholder(query) {
      const source = best(query);
      if (source) firstPlaceholder(source)?.scrollIntoView({ block: "start", behavior: "instant" });
      await nextFrame();
    },
    async scrollTable(query) {
      const source = best(query);
      const hasMoved = Boolean(source && new Scroll(source).forward());
      await nextFrame();
      return hasMoved;
    },
    sizeOptions: (ref, label) => sizeOptions(refs.get(ref), label).map((option) => [option.textContent.trim(), refs.of(option)]),
    async showRow(query, { column, key }) {
      const find = async (): Promise<HTMLElement[][]> => {
        const source = best(query);
        if (!source) return [];
        const isDrawn = query.keyed !== undefined || indexOfColumn(source.headed, column) >= 0;
        const { columns, rows } = isDrawn ? asQueried(source.read(), query) : await readAcross(source, query);
        const columnKey = columns[indexOfColumn(columns, column)]?.key ?? "";
        const keyed = rows.filter(({ texts }) => keysOfCell(texts[columnKey], query.lead).includes(foldKey(key)));
        // Scrolling sideways may have drawn the rows anew.
        const now = isDrawn ? keyed : (best(query)?.read().rows ?? []);
        return now.filter((row) => keyed.some((other) => isSameLine(other, row))).map(({ parts }) => parts);
      };
      let found = await find();
      const line = found.length === 1 ? found[0]?.[0] : undefined;
      const top = line && boxOf(line).top;
      // By its first cell, so that a wide row does not scroll sideways.
      line?.firstElementChild?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
      if (line && boxOf(line).top !== top) found = await rest().then(find);
      return found.map((parts) => parts.map((part) => refs.of(part)));
    },
  };
}
