// A task as the screens show it.

import { keyNames, keyOnlyColumns, rowParams } from "../../core/batch/sheet-columns.ts";
import { localDay, resolveDates } from "../../core/dates.ts";
import { noteKey, type TaskNotes } from "../../core/editing/notes.ts";
import { exampleOf, mayBecomeParam, modeOf, type ParamMode } from "../../core/editing/parameter-edits.ts";
import { pickModeOf } from "../../core/editing/repick.ts";
import { conditionWords, type Rule, ruleOf } from "../../core/editing/rules.ts";
import { sentenceOf } from "../../core/editing/sentences.ts";
import type { Message } from "../../core/message.ts";
import type { Spot } from "../../core/recording/draft.ts";
import { enteredBy } from "../../core/trace/blanks.ts";
import { lineNames } from "../../core/trace/lines.ts";
import type { Step, Trace } from "../../core/trace/schema.ts";
import { traitsOf } from "../../core/trace/step-kinds.ts";
import { isWrite } from "../../core/trace/steps.ts";
import { fillTemplate, namesIn, placeholder, type Values } from "../../core/trace/template.ts";
import { flatten, placedSteps } from "../../core/trace/tree.ts";
import { picturePath, type ShelvedTask } from "../../tasks/shelf/shelf.ts";
import type { App } from "../app.ts";

export interface StepView {
  path: string;
  number: number;
  depth: number;
  /** It is the first of the steps that an `if` takes otherwise. */
  beginsElse: boolean;
  type: Step["type"];
  sentence: Message;
  condition?: Message;
  /** Its condition, where that is one that the screen can make. */
  rule?: Rule;
  /** It is the last in its list. */
  isLast: boolean;
  /** The parameters that it enters or seeks, each with its example, and what it enters as it stands. */
  values: { name?: string; example?: string }[];
  /** Absent where it cannot be a write. */
  isWrite?: boolean;
  because?: Message;
  isDoubtful: boolean;
  picture?: string;
  spot?: Spot;
  /** The words that could become a parameter. */
  clicked?: string;
  canPick: boolean;
  /** The names that a condition on it may use: first what has been read by then. */
  known: string[];
}

export interface ParamView {
  name: string;
  mode: ParamMode;
  example: string;
  kind: "text" | "date" | "range" | "file";
  choices?: string[];
  isOfLines: boolean;
  /** Only the login uses it. */
  isOfLogin: boolean;
  /** It is a column of the key, and no step uses it. */
  isKeyOnly: boolean;
}

/** The start page, with these values or else the recorded ones. */
export function examplePage({ startUrl, params = {} }: Trace, values: Values = {}): string {
  const examples = Object.fromEntries(Object.entries(params).map(([name, param]) => [name, exampleOf(param)]));
  return fillTemplate(startUrl, { ...examples, ...values }, encodeURIComponent);
}

function valuesOf(step: Step, { params = {} }: Trace): StepView["values"] {
  const entered = step.type === "check" ? "" : (enteredBy(step) ?? "");
  const sought = "target" in step || "row" in step ? `${step.row?.key ?? ""} ${step.target?.name ?? ""}` : "";
  const names = new Set(namesIn(`${sought} ${entered} ${step.type === "dialog" ? (step.value ?? "") : ""}`));
  const named = Array.from(names, (name) => ({
    name,
    example: params[name] && !params[name].secret ? exampleOf(params[name]) : undefined,
  }));
  return entered && namesIn(entered).length === 0 ? [...named, { example: entered }] : named;
}

export function stepViews(task: ShelvedTask, notes: TaskNotes, app: App): StepView[] {
  const { trace } = task;
  const params = rowParams(trace).flatMap(({ name, isOfLines }) => (isOfLines ? [] : name));
  const read: string[] = [];
  const placed = placedSteps(trace.steps);
  const paths = new Set(placed.map(({ path }) => path));
  return placed.map(({ step, path, outer }, index) => {
    const { picture, spot, because, isDoubtful } = notes.steps[noteKey(step, trace)] ?? {};
    const { effect } = traitsOf(step);
    const ofLines = outer.flatMap((own) => (own.type === "each" ? own.of : []));
    const known = [...new Set([...read, ...ofLines, ...params])];
    if (step.type === "read" && ofLines.length === 0) read.unshift(step.into);
    return {
      path,
      number: index + 1,
      depth: outer.length,
      beginsElse: path.endsWith(".else[0]"),
      type: step.type,
      sentence: sentenceOf(step),
      condition: step.when && step.type !== "if" && step.type !== "stop" ? conditionWords(step.when) : undefined,
      rule: step.when && ruleOf(step.when),
      isLast: !paths.has(path.replace(/\d+(?=\]$)/, (place) => String(Number(place) + 1))),
      values: valuesOf(step, trace),
      isWrite: effect === "acts" && step.type !== "unrecorded" ? isWrite(step) : undefined,
      because,
      isDoubtful: Boolean(isDoubtful) && isWrite(step),
      picture: picture && app.linkTo("picture", picturePath(task, picture)),
      spot,
      clicked: mayBecomeParam(step) && "target" in step ? step.target?.name : undefined,
      canPick: pickModeOf(step) !== undefined,
      known,
    };
  });
}

function kindOf(name: string, example: string, { steps }: Trace): ParamView["kind"] {
  const entering = flatten(steps).find((step) => enteredBy(step) === placeholder(name));
  if (entering?.type === "upload") return "file";
  if (entering?.type !== "date") return "text";
  return resolveDates(example, localDay(new Date()))?.length === 2 ? "range" : "date";
}

export function paramViews(trace: Trace): ParamView[] {
  const ofRows = rowParams(trace).map(({ name }) => name);
  const ofLogin = Object.entries(trace.params ?? {}).flatMap(([name, { secret }]) =>
    secret || ofRows.includes(name) ? [] : name,
  );
  const keyOnly = keyOnlyColumns(trace);
  return [...keyOnly, ...ofRows, ...ofLogin].map((name) => {
    const param = trace.params?.[name] ?? {};
    const example = exampleOf(param);
    return {
      name,
      mode: modeOf(param),
      example,
      kind: kindOf(name, example, trace),
      choices: param.choices,
      isOfLines: lineNames(trace).includes(name),
      isOfLogin: ofLogin.includes(name),
      isKeyOnly: keyOnly.includes(name),
    };
  });
}

/** `isOfRow`: the steps find a row by it, so it cannot be chosen. */
export function keyView(trace: Trace): { names: string[]; isOfRow: boolean } {
  const found = keyNames(trace);
  return { names: found.length > 0 ? found : (trace.key ?? []), isOfRow: found.length > 0 };
}
