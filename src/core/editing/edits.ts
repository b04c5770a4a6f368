// What a person can change about a task. Each edit gives a trace that its own schema accepts, or a reason why not.

import * as v from "valibot";
import { keyNames } from "../batch/sheet-columns.ts";
import { unhandled } from "../exhaustive.ts";
import { type Language, say } from "../message.ts";
import { enteredBy } from "../trace/blanks.ts";
import type { Condition } from "../trace/condition-schema.ts";
import { flawsOf } from "../trace/flaws.ts";
import { isHostPattern } from "../trace/hosts.ts";
import { parseTrace } from "../trace/parse.ts";
import { type Step, TRACE_VERSION, type Trace } from "../trace/schema.ts";
import { isWrite } from "../trace/steps.ts";
import { literalWords, namesIn } from "../trace/template.ts";
import { flatten, mapSteps, placedSteps } from "../trace/tree.ts";
import { collapse } from "../words.ts";
import { clickedToParam, newName, relabelled, renameParam, setParamMode, withoutUnusedParams } from "./parameter-edits.ts";
import { forAnyRecord, type Picked, withElementOf } from "./repick.ts";
import { type AsWrite, markAsRead, markAsWrite } from "./risk-edits.ts";
import { conditionOf, conditionWords, type Rule, ruleSchema, takesOperand } from "./rules.ts";
import { cannotEdit, insertBefore, moveStep, removeStep, replaceStep, stepAt } from "./step-tree.ts";

const MAX_NAME = 200;
const path = v.string();
const name = v.pipe(v.string(), v.maxLength(MAX_NAME));
const requestPath = v.pipe(v.string(), v.startsWith("/"));

export const editSchema = v.variant("kind", [
  v.object({ kind: v.literal("rename"), name }),
  v.object({ kind: v.literal("risk"), path, isWrite: v.boolean() }),
  v.object({ kind: v.literal("remove"), path }),
  v.object({ kind: v.literal("move"), path, way: v.picklist(["up", "down"]) }),
  v.object({ kind: v.literal("condition"), path, rule: v.optional(ruleSchema) }),
  v.object({ kind: v.literal("skip"), path, rule: ruleSchema }),
  v.object({ kind: v.literal("clicked-to-param"), path, name }),
  v.object({
    kind: v.literal("param"),
    from: name,
    name,
    mode: v.picklist(["required", "optional", "fixed"]),
    value: v.string(),
  }),
  v.object({ kind: v.literal("key"), names: v.array(name) }),
  v.object({ kind: v.literal("allow-host"), host: v.pipe(v.string(), v.check(isHostPattern)) }),
  v.object({ kind: v.literal("allow-query"), path: requestPath }),
  v.object({ kind: v.literal("ignore-request"), path: requestPath }),
]);

/** The last two come from the toolbar, and never from a request. */
export type Edit =
  | v.InferOutput<typeof editSchema>
  | { kind: "repick"; path: string; picked: Picked }
  | { kind: "add-read"; path: string; picked: Picked };

export interface EditContext {
  /** Of a reason for skipping, which goes into the results. */
  language: Language;
  asWrite(step: Step): AsWrite | undefined;
}

function checkRule({ test, operand }: Rule): void {
  if (takesOperand(test) && !operand.trim()) throw cannotEdit("Say what to compare it with.", "请填写用来比较的内容。");
}

const reasonOf = (when: Condition, language: Language): string => literalWords(conditionWords(when)[language]);

function withCondition(step: Step, rule: Rule | undefined, language: Language): Step {
  if (rule) checkRule(rule);
  if (!rule && (step.type === "if" || step.type === "stop"))
    throw cannotEdit("This step needs its condition. Delete the step instead.", "该步骤必须带有条件。请改为删除该步骤。");
  const when = rule && conditionOf(rule);
  if (step.type === "stop" && when) return { ...step, when, label: undefined, reason: reasonOf(when, language) };
  return { ...step, when } as Step;
}

function skipStep(rule: Rule, language: Language): Step {
  checkRule(rule);
  const when = conditionOf(rule);
  return { type: "stop", when, status: "skipped", reason: reasonOf(when, language) };
}

function withKey(trace: Trace, names: readonly string[]): Trace {
  const found = keyNames(trace).join(", ");
  if (found) throw cannotEdit(`This task finds its records by ${found}.`, `该任务按 ${found} 查找记录。`);
  const isKnown = (one: string): boolean => Object.hasOwn(trace.params ?? {}, one) || Boolean(trace.key?.includes(one));
  const key = names.map((one) => (isKnown(one) ? one : newName(trace, one)));
  return { ...trace, key: key.length > 0 ? key : undefined };
}

function readStep(trace: Trace, picked: Picked): Step {
  const step = forAnyRecord(picked, trace);
  if (step.type !== "read") throw cannotEdit("That is no value.", "选中的不是一个值。");
  const names = flatten(trace.steps).flatMap((other) => (other.type === "read" ? other.into : []));
  let into = step.into;
  for (let number = 2; Object.hasOwn(trace.params ?? {}, into) || names.includes(into); number++) into = `${step.into}${number}`;
  return relabelled({ ...step, into });
}

/** The parameters that a recorded write sends, and that only a later step enters. */
function enteredTooLate(steps: readonly Step[]): string[] {
  const flat = flatten(steps);
  const entersIn = (some: readonly Step[]): string[] => some.flatMap((step) => namesIn(enteredBy(step) ?? ""));
  return flat.flatMap(({ signature }, index) => {
    const sent = signature?.requests.flatMap(({ carries = [] }) => carries.map(({ param }) => param)) ?? [];
    return sent.filter(
      (param) => entersIn(flat.slice(index + 1)).includes(param) && !entersIn(flat.slice(0, index + 1)).includes(param),
    );
  });
}

function withValuesBeforeWrites(before: readonly Step[], moved: Step[]): Step[] {
  const known = enteredTooLate(before);
  const late = enteredTooLate(moved).find((param) => !known.includes(param));
  if (late)
    throw cannotEdit(`The write sends ${late}, so that must be filled in before it.`, `写入会提交 ${late}，因此必须先填写它。`);
  return moved;
}

function changed(trace: Trace, edit: Edit, { language, asWrite }: EditContext): Trace {
  const { steps } = trace;
  const withSteps = (edited: Step[]): Trace => ({ ...trace, steps: edited });
  switch (edit.kind) {
    case "rename":
      if (!edit.name.trim()) throw cannotEdit("A task needs a name.", "任务必须有名称。");
      return { ...trace, name: collapse(edit.name) };
    case "risk":
      return edit.isWrite ? markAsWrite(trace, edit.path, asWrite(stepAt(steps, edit.path))) : markAsRead(trace, edit.path);
    case "remove":
      return withSteps(removeStep(steps, edit.path));
    case "move":
      return withSteps(withValuesBeforeWrites(steps, moveStep(steps, edit.path, edit.way)));
    case "condition":
      return withSteps(replaceStep(steps, edit.path, withCondition(stepAt(steps, edit.path), edit.rule, language)));
    case "skip":
      return withSteps(insertBefore(steps, edit.path, skipStep(edit.rule, language)));
    case "clicked-to-param":
      return clickedToParam(trace, edit.path, edit.name);
    case "param":
      return renameParam(setParamMode(trace, edit.from, edit.mode, edit.value), edit.from, edit.name);
    case "key":
      return withKey(trace, edit.names);
    case "allow-host":
      return { ...trace, hosts: [...new Set([...(trace.hosts ?? []), edit.host])] };
    case "allow-query":
      return { ...trace, queries: [...(trace.queries ?? []), { path: edit.path }] };
    case "ignore-request":
      return { ...trace, background: [...new Set([...(trace.background ?? []), edit.path])] };
    case "repick": {
      const old = stepAt(steps, edit.path);
      return withSteps(replaceStep(steps, edit.path, relabelled(withElementOf(old, forAnyRecord(edit.picked, trace)), old)));
    }
    case "add-read":
      return withSteps(insertBefore(steps, edit.path, readStep(trace, edit.picked)));
    default:
      return unhandled(edit);
  }
}

/**
 * `verify` repeats the way to the record and says what its writes leave there. Once either has changed it could settle a row
 * wrongly. Without it, a row in doubt waits for a person.
 */
function outdatesVerify(trace: Trace, edit: Edit): boolean {
  const kinds: Edit["kind"][] = ["risk", "remove", "move", "condition", "clicked-to-param", "repick"];
  if (!kinds.includes(edit.kind) || !("path" in edit)) return false;
  const { type } = stepAt(trace.steps, edit.path);
  return type !== "stop" && type !== "read" && type !== "unrecorded";
}

/** Says a flaw by the step's number and without the file's spelling of names. */
function check(trace: Trace): void {
  const isEmpty = (step: Step): boolean => step.type === "each" && (step.steps.length === 0 || step.of.length === 0);
  if (trace.steps.length === 0) throw cannotEdit("A task needs at least one step.", "任务至少需要一个步骤。");
  if (flatten(trace.steps).some(isEmpty))
    throw cannotEdit(
      "The lines would have nothing left to fill in. Delete them as a whole.",
      "明细行中将没有可填写的内容。请整体删除。",
    );
  for (const [place, { en, zh }] of flawsOf(trace)) {
    const number = placedSteps(trace.steps).findLastIndex((placed) => place.startsWith(placed.path)) + 1;
    const plain = (text: string): string => text.replace(/\{\{|\}\}/g, "");
    const subject = number > 0 ? say(`step ${number}`, `第 ${number} 步`) : say("the task", "该任务");
    throw cannotEdit(`That cannot be done: then ${subject.en} ${plain(en)}.`, `无法这样修改：${subject.zh}${plain(zh)}。`);
  }
}

/** A step that reads must not hand its old signature to a write that shares its move. */
const withoutStaleSignatures = (steps: readonly Step[]): Step[] => {
  const flat = flatten(steps);
  const hasWritingDialog = flat.some((step) => step.type === "dialog" && isWrite(step));
  return mapSteps(steps, (step) => (hasWritingDialog && !isWrite(step) ? { ...step, signature: undefined } : step));
};

export function applyEdit(trace: Trace, edit: Edit, context: EditContext): Trace {
  const verify = outdatesVerify(trace, edit) ? undefined : trace.verify;
  const edited = changed({ ...trace, version: TRACE_VERSION, verify }, edit, context);
  const tidied = withoutUnusedParams({ ...edited, steps: withoutStaleSignatures(edited.steps) });
  // As it will be stored: without the fields that are undefined.
  const stored: Trace = JSON.parse(JSON.stringify(tidied));
  check(stored);
  parseTrace(stored, trace.name);
  return stored;
}
