import { resolveDates } from "../core/dates.ts";
import type { Emit } from "../core/events.ts";
import { Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import type { Step } from "../core/trace/schema.ts";
import { containsWords } from "../core/words.ts";
import type { Handle } from "./driver.ts";
import { check, fill } from "./fields.ts";
import { pickDates, select } from "./pickers.ts";
import type { Tab } from "./tab.ts";

/** What a step needs besides the page. */
export interface Performance {
  tab: Tab;
  emit: Emit;
  today: string;
  /** The step's element, if it has one. */
  element?: Handle;
  isSecret: boolean;
  /** Runs at the last moment before the first input that could send something. */
  commit(): void;
}

export const textMissing = (text: string): Failure =>
  new Failure("text-missing", say(`The page does not show "${text}".`, `页面上没有“${text}”。`));

async function awaitText(tab: Tab, wanted: string, read: () => Promise<(string | undefined)[]>): Promise<void> {
  if (!(await tab.poll(async () => (await read()).some((text) => containsWords(text ?? "", wanted))))) throw textMissing(wanted);
}

async function performOnElement(step: Step, element: Handle, { tab, emit, today, isSecret, commit }: Performance): Promise<void> {
  if (step.type === "click") return tab.click(element, step, commit);
  if (step.type === "assertText")
    return awaitText(tab, step.text, async () => [await element.frame.call("readText", element.ref)]);
  if (step.type === "download")
    return emit({ type: "download", path: await tab.driver.download(() => tab.click(element, {}, commit), step.file) });
  commit();
  switch (step.type) {
    case "fill":
      return fill(tab, element, step.value, isSecret);
    case "select":
      return select(tab, element, step.value, step.by);
    case "date":
      return pickDates(tab, element, resolveDates(step.value, today) ?? [step.value], step.spelling);
    case "check":
      return check(tab, element, step.checked ?? true);
    case "hover":
      return tab.driver.hover(element, await tab.aim(element));
    case "upload":
      return tab.driver.upload(element, step.file);
    case "press":
      await element.frame.call("focus", element.ref);
      return tab.driver.press(step.key);
  }
}

/** Does what one step says, with its values filled in. Waiting for what that causes is the caller's job. */
export async function perform(step: Step, performance: Performance): Promise<void> {
  const { tab, element, commit } = performance;
  if (element) return performOnElement(step, element, performance);
  const fromEveryFrame = async (name: "readText" | "title"): Promise<string[]> =>
    (await tab.everyFrame(name)).map(({ result }) => result);
  commit();
  switch (step.type) {
    case "navigate":
      return tab.driver.navigate(URL.parse(step.url, tab.url)?.href ?? step.url);
    case "press":
      return tab.driver.press(step.key);
    case "assertText":
      return awaitText(tab, step.text, () => fromEveryFrame("readText"));
    case "assertTitle":
      return awaitText(tab, step.text, () => fromEveryFrame("title"));
    case "switchTab":
      return tab.driver.switchTab(step.tab);
    case "closeTab":
      return tab.driver.closeTab();
  }
}
