// All that must hold before a step may act.

import type { Strictness } from "../core/element/score.ts";
import { Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import type { ElementStep, RowBinding, Shown, Trace } from "../core/trace/schema.ts";
import { traitsOf } from "../core/trace/step-kinds.ts";
import { columnOf, hasElement, isElementStep } from "../core/trace/steps.ts";
import { checkPageIsWhole, settleFully } from "./conditions.ts";
import type { Handle } from "./driver.ts";
import type { FilledMove } from "./filled-move.ts";
import { isPresent, type Located, locate, type RowOnScreen } from "./locate.ts";
import type { Search } from "./page-api.ts";
import { locateBeside, soleCaptionOf, valuesBeside } from "./read-value.ts";
import type { Tab } from "./tab.ts";
import type { Task } from "./task.ts";

/** How long a dialog gets to show the row's key once the page is at rest. */
const KEY_MS = 2000;

/** Some lists show a row's buttons only while the pointer is on it. */
async function pointAtRow(tab: Tab, { frame, parts }: RowOnScreen): Promise<void> {
  for (const ref of parts) {
    const aim = await frame.call("aim", ref);
    if (aim && "point" in aim) return tab.driver.hover({ frame, ref }, aim.point);
  }
}

function strictnessOf({ step, info, isNamedByValue }: FilledMove): Strictness {
  if (info.write) return "write";
  return step.type === "check" || step.type === "read" || isNamedByValue ? "choice" : "read";
}

/** Tries to bring a missing element into view. */
type Reveal = (isThere: () => Promise<boolean>) => Promise<void>;

export const searchFor = (step: ElementStep, move: FilledMove): Search => ({
  selector: step.selector,
  frame: step.frame,
  // An element whose words are its record's data has only its place in the item to be known by.
  target: step.row?.list && step.selector ? undefined : step.target,
  kind: traitsOf(step).sets === "nothing" || (step.type === "upload" && step.chooser) ? "any" : "field",
  strictness: strictnessOf(move),
});

/** Fails at once if the settled page lacks the element. */
async function lookOnce(tab: Tab, isThere: () => Promise<boolean>): Promise<void> {
  if (await isThere()) return;
  await settleFully(tab);
  if (await isThere()) return;
  await checkPageIsWhole(tab);
  throw new Failure("not-found", say("The element is not there.", "该元素不存在。"));
}

async function findInRow(
  tab: Tab,
  task: Task,
  move: FilledMove,
  search: Search,
  binding: RowBinding,
  reveal?: Reveal,
): Promise<Located> {
  const row = await task.tables.seek(binding);
  const inRow = { ...search, row: { parts: row.parts, key: binding.key, cell: columnOf(move.step) ?? binding.cell } };
  const isThere = (): Promise<boolean> => isPresent(tab, inRow);
  const revealInRow = async (): Promise<void> => {
    await pointAtRow(tab, row);
    await reveal?.(isThere);
  };
  if (move.looksOnce) await lookOnce(tab, async () => (await isThere()) || revealInRow().then(isThere));
  return locate(tab, inRow, { frame: row.frame, reveal: revealInRow });
}

async function findElement(
  tab: Tab,
  task: Task,
  move: FilledMove,
  step: ElementStep,
  reveal?: Reveal,
): Promise<Located | undefined> {
  const search = searchFor(step, move);
  const isThere = (): Promise<boolean> => isPresent(tab, search);
  if (step.type === "waitFor" && step.hidden) {
    if (await tab.poll(async () => !(await isThere()), move.looksOnce ? 0 : undefined)) return undefined;
    throw new Failure("still-shown", say("The element is still there.", "该元素仍未消失。"));
  }
  if (step.row) return findInRow(tab, task, move, search, step.row, reveal);
  const caption = soleCaptionOf(step);
  const { section } = step.target ?? {};
  const hasValueBeside = async (): Promise<boolean> =>
    caption !== undefined && (await valuesBeside(tab, caption, section)).length > 0;
  if (move.looksOnce) await lookOnce(tab, caption ? hasValueBeside : isThere);
  // In a line, a caption may also be the header over a field.
  if (move.line && (!caption || (await isPresent(tab, { ...search, line: {} }))))
    return move.line.finder.locate(search, move.info.path);
  if (!caption) return locate(tab, search, { reveal: async () => reveal?.(isThere) });
  const { frame, ref, text } = await locateBeside(tab, caption, section);
  return { frame, ref, shown: text, match: { how: "exact" } };
}

function checkOrigin(url: string, { login, startUrl }: Trace, isLogin: boolean): void {
  const own = URL.parse((isLogin && login?.url) || startUrl)?.origin;
  const found = URL.parse(url)?.origin;
  if (own !== found)
    throw new Failure(
      "secret-elsewhere",
      say(`A secret for ${own} is not typed on ${found}.`, `${own} 的密钥不会在 ${found} 上输入。`),
    );
}

async function checkShown(tab: Tab, shown: Shown, element: Handle | undefined): Promise<void> {
  const isShown = async (): Promise<boolean | undefined> =>
    element
      ? element.frame.call("shows", shown, element.ref)
      : (await tab.everyFrame("shows", shown)).some(({ result }) => result);
  if ((await isShown()) || (await tab.settle("data").then(() => tab.poll(isShown, KEY_MS)))) return;
  const place = `${shown.field ?? shown.after ?? ""} ${shown.text}`.trim();
  throw new Failure(
    "wrong-record",
    say(`What is open does not show "${place}", so it may be another record.`, `打开的内容中没有“${place}”，可能是另一条记录。`),
  );
}

/** Finds the step's element, and checks that it is on the right site and belongs to the right record. */
export async function prepareStep(tab: Tab, task: Task, move: FilledMove, reveal?: Reveal): Promise<Located | undefined> {
  const { step, info, isSecret } = move;
  const element = isElementStep(step) && hasElement(step) ? await findElement(tab, task, move, step, reveal) : undefined;
  if (isSecret) checkOrigin(element?.frame.url() ?? tab.url, task.trace, info.login);
  for (const shown of step.shows ?? []) await checkShown(tab, shown, element);
  return element;
}
