import { PAGING } from "../../core/write/rules.ts";
import { hasCode } from "../failures.ts";
import type { Ref } from "../page-api.ts";
import { select } from "../pickers.ts";
import { awaitRows, type ListView, MAX_RETRIES } from "./list-view.ts";

/** Larger pages take a browser longer to draw than it takes to turn them. */
const MAX_PAGE_SIZE = 1000;
/** The wait for the dropdown to open. It is short, because a larger page size only saves time. */
const OPTIONS_MS = 800;

const sizeIn = (label: string): number => Number(/\d+/.exec(label.replace(",", ""))?.[0] ?? 0);

type Choice = (offered: string[]) => string | undefined;

/** `mayBeOpen`: an earlier try may have left the dropdown open, and a click would close it. */
async function trySize(view: ListView, pick: Choice, mayBeOpen: boolean): Promise<void> {
  const { tab, pagerFrame: frame, pager } = view;
  if (!pager.size) return;
  const { ref, label, options } = pager.size;
  if (options) {
    const picked = pick(options);
    if (picked) await view.turn(() => select(tab, { frame, ref }, picked), false);
    return;
  }
  const opened = async (): Promise<Map<string, Ref> | false> => {
    const found = new Map(await frame.call("sizeOptions", ref, label));
    return found.size > 1 && found;
  };
  await tab.begin(PAGING);
  if (!(mayBeOpen && (await opened()))) await tab.click({ frame, ref });
  const offered = (await tab.poll(opened, OPTIONS_MS)) ?? ((await tab.settle("data").then(opened)) || new Map<string, Ref>());
  const option = offered.get(pick([...offered.keys()]) ?? "");
  if (option) await view.turn(() => tab.click({ frame, ref: option }), false);
  else await frame.call("blur");
}

/** A dropdown may be drawn anew as it opens. If it never holds still, the list is read at the size that it has. */
async function setSize(view: ListView, pick: Choice): Promise<void> {
  for (let tries = 0; tries <= MAX_RETRIES; tries++)
    try {
      return await trySize(view, pick, tries > 0);
    } catch (thrown) {
      if (!hasCode(thrown, "element-gone")) throw thrown;
      await awaitRows(view.tab);
      await view.look();
    }
  await view.pagerFrame.call("blur");
}

/** Does `work` with the largest page size that the pager offers, and puts the old one back: some apps remember it. */
export async function withLargestPages(view: ListView, maxRows: number | undefined, work: () => Promise<void>): Promise<void> {
  const { size, total = Infinity, pageCount = Infinity } = view.pager;
  const own = sizeIn(size?.label ?? "");
  // Changing the size and putting it back costs two loads, so a list of two pages gains nothing.
  const isShort = pageCount <= 2 || Math.min(total, maxRows ?? total) <= 2 * own;
  if (!size || !view.nextControl || isShort) return work();
  const shownSize = (): number => sizeIn(view.pager.size?.label ?? "");
  const putBack = async (): Promise<void> => {
    if (shownSize() !== own) await setSize(view, (offered) => offered.find((label) => sizeIn(label) === own));
    view.page = view.pager.page ?? 1;
  };
  await view.rewind();
  await setSize(
    view,
    (offered) =>
      offered.filter((label) => sizeIn(label) > own && sizeIn(label) <= MAX_PAGE_SIZE).sort((a, b) => sizeIn(b) - sizeIn(a))[0],
  );
  // A server may give fewer rows than its pager offers, and the pager would then skip the rest.
  const due = Math.min(shownSize(), view.pager.total ?? (view.nextControl ? Infinity : 0));
  if (!view.screen.hasGap && view.screen.rows.length < due) await putBack();
  try {
    await work();
  } finally {
    await putBack().catch(() => {});
  }
}
