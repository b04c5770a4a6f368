import { WORDS } from "../core/lexicon/languages.ts";
import { compare } from "../core/trace/compare.ts";
import type { Condition, PageCondition, SimpleCondition } from "../core/trace/condition-schema.ts";
import { judge } from "../core/trace/conditions.ts";
import { fillStep } from "../core/trace/template.ts";
import { containsWords } from "../core/words.ts";
import { asksForLogin, hasFailed, looksLikeTracking } from "../core/write/requests.ts";
import { loginNeeded, requestFailed, stillLoading } from "./failures.ts";
import { LATE_TIMERS_MS } from "./list/list-view.ts";
import { isPresent } from "./locate.ts";
import type { Scope } from "./scope.ts";
import type { Tab } from "./tab.ts";

/** Waits until nothing more is to come. A page that never settles stops the run, unless the caller `canWait`. */
export async function settleFully(tab: Tab, canWait = false): Promise<void> {
  if (!(await tab.settle("data"))) throw stillLoading();
  const isAtRest = await tab.settle("all", LATE_TIMERS_MS);
  const isPending = tab.exchanges.some(({ state }) => state === "pending");
  if (!isAtRest && isPending && !canWait && !(await tab.settle("all"))) throw stillLoading();
}

/** What a page shows, or lacks, says nothing where it asks for a login or where its data did not come. */
export async function checkPageIsWhole(tab: Tab): Promise<void> {
  if (tab.watchesForLogin && (await tab.signs()).showsLogin) throw loginNeeded(tab.url);
  const { host } = URL.parse(tab.url) ?? {};
  const lost = tab.exchanges.find((sent) => {
    const isBroken = hasFailed(sent) && (sent.status === undefined || sent.status >= 500 || asksForLogin(sent));
    return isBroken && !looksLikeTracking(sent) && URL.parse(sent.url)?.host === host;
  });
  if (lost) throw asksForLogin(lost) ? loginNeeded(tab.url) : requestFailed(lost);
}

async function shows(tab: Tab, condition: PageCondition): Promise<boolean> {
  if ("text" in condition) return (await tab.everyFrame("readText")).some(({ result }) => containsWords(result, condition.text));
  const { target } = condition.visible;
  // All dialogs have the same OK button, so that one counts only under its own title, as for a write.
  const strictness = WORDS.confirmButton.test(target?.name ?? "") && target?.tag ? "write" : "choice";
  return isPresent(tab, { ...condition.visible, kind: "any", strictness });
}

async function holdsOnPage(tab: Tab, condition: PageCondition, canWait: boolean): Promise<boolean> {
  if (canWait && (await tab.settle("data")) && (await shows(tab, condition))) return true;
  await settleFully(tab, canWait);
  if (await shows(tab, condition)) return true;
  if (!canWait) await checkPageIsWhole(tab);
  return false;
}

interface Judging {
  tab: Tab;
  scope: Scope;
  today: string;
  /** The step only closes a notice, and one that comes later is closed when it gets in the way. */
  canWait: boolean;
}

/** Judges a step's `when`. What it says of the page is judged once that has settled. */
export function holds(condition: Condition, { tab, scope, today, canWait }: Judging): Promise<boolean> {
  return judge(condition, async (written) => {
    const asStep = { type: "if" as const, when: written, steps: [] };
    const part = fillStep(asStep, scope.valuesFor(asStep)).when as SimpleCondition;
    if ("line" in part) return (scope.line?.[part.line === "first" ? "before" : "after"] ?? Infinity) < (part.count ?? 1);
    return "value" in part ? compare(part, today) : holdsOnPage(tab, part, canWait);
  });
}
