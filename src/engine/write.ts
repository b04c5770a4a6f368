// One write, from the last checks to its verdict.

import { Failure, toFailure } from "../core/failure.ts";
import { soundsLikeSuccess } from "../core/lexicon/wording.ts";
import { asTyped, blankNames, enteredBy } from "../core/trace/blanks.ts";
import { eachSteps, isLineOf } from "../core/trace/lines.ts";
import type { Trace } from "../core/trace/schema.ts";
import type { Signature } from "../core/trace/signature-schema.ts";
import { namesIn, placeholder, taskParameters, type Values } from "../core/trace/template.ts";
import { placedSteps } from "../core/trace/tree.ts";
import { appMessage } from "../core/write/app-message.ts";
import { carriesValues, type WantedValues } from "../core/write/carried.ts";
import { type Exchange, looksLikeTracking } from "../core/write/requests.ts";
import type { Verdict } from "../core/write/verdict.ts";
import { failureOf, type PlannedWrite, WriteWatch } from "./confirm.ts";
import { hasCode, stillWaitingFor } from "./failures.ts";
import type { FilledMove } from "./filled-move.ts";
import { codeKey } from "./form-memory.ts";
import type { Tab } from "./tab.ts";
import type { Task, WritePermit } from "./task.ts";

/** What a page asks for as it loads may be a long poll, so it is not waited for without end. */
const RECORD_LOAD_MS = 10_000;

/** By parameter, the codes of the options that were chosen in this line, or outside all lines. */
function codesByParam({ steps }: Trace, codes: Values, line?: number): Values {
  const entries = placedSteps(steps).flatMap(({ step, path }) => {
    const code = codes[codeKey(path, line)];
    const chosen = step.type === "select" || step.type === "check" ? enteredBy(step) : undefined;
    const name = namesIn(chosen ?? "").find((param) => placeholder(param) === chosen);
    return code === undefined || name === undefined ? [] : [[name, code]];
  });
  return Object.fromEntries(entries);
}

/** `codes` are those of `FormMemory`. A parameter that is blank has left its field alone, so nothing is wanted of it. */
export function wantedBy({ trace, values, lines = [], today }: Task, codes: Values = {}): WantedValues {
  const { params = {} } = trace;
  const own = taskParameters(trace);
  const entered = (given: Values): Values => {
    const blank = blankNames(given, params);
    return Object.fromEntries(Object.entries(asTyped(given, params)).filter(([name]) => own.has(name) && !blank.includes(name)));
  };
  const ofItsLists = (line: Values): Values =>
    Object.fromEntries(
      eachSteps(trace).flatMap((step) => (isLineOf(step, line) ? step.of.map((name) => [name, line[name] ?? ""]) : [])),
    );
  return {
    values: entered(values),
    params,
    codes: codesByParam(trace, codes),
    lines: lines.map((line, index) => ({ values: entered(ofItsLists(line)), codes: codesByParam(trace, codes, index) })),
    blank: [...new Set([values, ...lines].flatMap((given) => blankNames(given, params)))],
    today,
  };
}

export const signatureOf = ({ step, dialogs }: FilledMove): Signature | undefined =>
  [step, ...dialogs].find((own) => own.signature)?.signature;

/** An alert that the trace awaits after the write, with words of success in it, is what the write expects. */
export function planOf(move: FilledMove, wanted: WantedValues): PlannedWrite {
  const { dialogs, expect, infos, info } = move;
  const alert = dialogs.slice(infos.indexOf(info)).findLast(({ text }) => soundsLikeSuccess(text ?? ""));
  return { expect: expect ?? (alert && { text: alert.text }), signature: signatureOf(move), wanted };
}

/** A form whose record has not come yet is empty, or still the last record's. */
export async function awaitRecord(tab: Tab, wanted: WantedValues): Promise<void> {
  const pending = (test: (exchange: Exchange) => boolean): Exchange | undefined =>
    tab.requests.pending.find((exchange) => !exchange.channel && !looksLikeTracking(exchange) && test(exchange));
  const stuck = (await tab.settle("brisk")) ? undefined : pending(({ cause }) => cause === "action");
  if (stuck) throw stillWaitingFor(stuck);
  const isLoadingRecord = (): boolean =>
    Boolean(pending((exchange) => exchange.cause === "load" && carriesValues(exchange, wanted)));
  if (!isLoadingRecord()) return;
  await tab.poll(async () => !isLoadingRecord(), Math.min(RECORD_LOAD_MS, tab.timeoutMs));
  await tab.settle("data");
}

export interface WriteActions {
  /** Resolves once the intent is stored. */
  intend(): Promise<void>;
  permit?: WritePermit;
  /** Leaves the last field and reads the form back. Some pages save when a field is left, so this too comes after the intent. */
  leave?(): Promise<void>;
  /** Awaits `commit` before any input that could send something. A retry finds its element again. */
  trigger(commit: () => Promise<void>, isRetry: boolean): Promise<void>;
}

export interface WriteResult {
  verdict: Verdict;
  /** Why the run stops, unless the write is done. */
  failure?: Failure;
  /** The requests that carried it. */
  own: Exchange[];
  /** What the app said, if it is done. */
  said?: string;
}

const resultOf = (verdict: Verdict, own: Exchange[] = []): WriteResult => ({
  verdict,
  own,
  failure: verdict.status === "done" ? undefined : failureOf(verdict),
});

async function verdictAfter(tab: Tab, watch: WriteWatch, mishap: Failure | undefined): Promise<Verdict> {
  const verdict = await watch.verdict();
  if (verdict.status === "done") return mishap ? { status: "in-doubt", reason: mishap.text } : verdict;
  const fault = tab.driver.takeFault();
  // What a browser had sent when it went is not known.
  if (fault?.code === "browser-gone") return { status: "in-doubt", reason: fault.text };
  const cause = tab.requests.heldBack ? undefined : (fault ?? mishap ?? tab.dialogs.takeFault());
  return { ...verdict, reason: cause?.text ?? verdict.reason };
}

/** `element-gone` means that no click has landed, so trying again makes no second write. */
async function triggerOnce(tab: Tab, { trigger }: WriteActions, commit: () => Promise<void>): Promise<void> {
  const deadline = tab.driver.now() + tab.timeoutMs;
  for (let isRetry = false; ; isRetry = true)
    try {
      return await trigger(commit, isRetry);
    } catch (thrown) {
      if (!hasCode(thrown, "element-gone") || !tab.isWriteInFlight || tab.driver.now() > deadline) throw thrown;
    }
}

const failureIn = (work: Promise<void>): Promise<Failure | undefined> => work.then(() => undefined, toFailure);

async function leaveAndTrigger(
  tab: Tab,
  watch: WriteWatch,
  actions: WriteActions,
  commit: () => Promise<void>,
): Promise<WriteResult> {
  if (actions.leave) {
    await commit();
    const objection = (await failureIn(actions.leave())) ?? tab.dialogs.takeFault();
    if (watch.hasSentSignedRequest() || tab.requests.heldBack)
      return resultOf(await verdictAfter(tab, watch, undefined), watch.own);
    if (objection && watch.closeIfNothingChanged())
      return { verdict: { status: "failed", reason: objection.text }, failure: objection, own: [] };
    if (objection) return resultOf({ status: "in-doubt", reason: objection.text });
    watch.forgetReads();
  }
  const mishap = await failureIn(triggerOnce(tab, actions, commit));
  if (mishap && !tab.isWriteInFlight) throw mishap;
  return resultOf(await verdictAfter(tab, watch, mishap), watch.own);
}

/** Makes one write and judges it. It throws only before the intent is stored, when nothing has happened. */
export async function makeWrite(tab: Tab, plan: PlannedWrite, actions: WriteActions): Promise<WriteResult> {
  const watch = await WriteWatch.begin(tab, plan);
  const { permit } = actions;
  if (permit) tab.requests.holdTo(permit, plan.signature);
  const commit = async (): Promise<void> => {
    // A message over a socket does not pass the gate, so the click itself is held to the permit too.
    const refusal = tab.isWriteInFlight && permit?.refusal();
    if (refusal) throw new Failure("claim-lost", refusal);
    if (!tab.isWriteInFlight) await actions.intend();
    tab.isWriteInFlight = true;
  };
  try {
    const result = await leaveAndTrigger(tab, watch, actions, commit);
    return result.failure ? result : { ...result, said: appMessage(watch.evidence.remarks, result.own) };
  } catch (thrown) {
    if (!tab.isWriteInFlight) throw thrown;
    return resultOf({ status: "in-doubt", reason: toFailure(thrown).text });
  } finally {
    tab.isWriteInFlight = false;
  }
}
