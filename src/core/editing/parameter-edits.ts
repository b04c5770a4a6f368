import { headingKey } from "../batch/sheet-columns.ts";
import { withoutCount } from "../element/counters.ts";
import { noteFor } from "../recording/labels.ts";
import { outputSteps } from "../trace/outputs.ts";
import type { Param, Step, Trace } from "../trace/schema.ts";
import { fillTemplate, mapTemplates, namesIn, namesUsedBy, placeholder, taskParameters } from "../trace/template.ts";
import { mapSteps } from "../trace/tree.ts";
import { collapse } from "../words.ts";
import { cannotEdit, replaceStep, stepAt } from "./step-tree.ts";

/** `fixed` is a default: the app then asks for no value, and gives the parameter no column. */
export type ParamMode = "required" | "optional" | "fixed";

export const modeOf = (param: Param): ParamMode => {
  if (param.default !== undefined) return "fixed";
  return param.optional ? "optional" : "required";
};

/** What was shown for it, or what it is fixed at. */
export const exampleOf = (param: Param): string => param.default ?? param.recorded ?? "";

function paramNamed({ params = {} }: Trace, name: string): Param {
  const param = Object.hasOwn(params, name) ? params[name] : undefined;
  if (!param || param.secret) throw cannotEdit(`There is no parameter ${name}.`, `没有参数 ${name}。`);
  return param;
}

/** A sheet's headers are matched loosely, so two names must differ by more than case or spacing. */
export function newName(trace: Trace, wanted: string, former?: string): string {
  const name = collapse(wanted);
  if (!headingKey(name) || /[{}=]/.test(name) || name in Object.prototype)
    throw cannotEdit("Give a name with some words in it, and without { } or =.", "请输入一个名称，其中不能含有 { } 或 =。");
  const taken = [...Object.keys(trace.params ?? {}), ...outputSteps(trace).map(({ into }) => into), ...(trace.key ?? [])];
  if (taken.some((other) => other !== former && headingKey(other) === headingKey(name)))
    throw cannotEdit(`The name ${name} is taken.`, `名称 ${name} 已被使用。`);
  return name;
}

/** In the language of the label that it had, since that is the app's. */
export function relabelled(step: Step, before: Step = step): Step {
  const language = /\p{Script=Han}/u.test(before.label ?? noteFor(step).en) ? "zh" : "en";
  return { ...step, label: noteFor(step)[language] };
}

function mapAllSteps(trace: Trace, change: (step: Step) => Step): Trace {
  const { login, steps, verify } = trace;
  return {
    ...trace,
    ...(login && { login: { ...login, steps: mapSteps(login.steps, change) } }),
    steps: mapSteps(steps, change),
    ...(verify && { verify: mapSteps(verify, change) }),
  };
}

/** `rename` gives a parameter's new name, or nothing where its signature is to forget it. */
function withCarried(step: Step, rename: (name: string) => string | undefined): Step {
  if (!step.signature) return step;
  const requests = step.signature.requests.map((request) => {
    const carries = request.carries?.flatMap((carried) => {
      const param = rename(carried.param);
      return param === undefined ? [] : { ...carried, param };
    });
    return carries ? { ...request, carries } : request;
  });
  return { ...step, signature: { ...step.signature, requests } };
}

export function renameParam(trace: Trace, from: string, wanted: string): Trace {
  const param = paramNamed(trace, from);
  if (wanted === from) return trace;
  const to = newName(trace, wanted, from);
  const rename = (name: string): string => (name === from ? to : name);
  const inTemplate = (template: string): string => fillTemplate(template, { [from]: placeholder(to) });
  const renamed = mapAllSteps(trace, (step) => {
    const own = withCarried(mapTemplates(step, inTemplate), rename);
    const whole = own.type === "each" ? { ...own, of: own.of.map(rename) } : own;
    return !step.label || noteFor(whole).en === noteFor(step).en ? whole : relabelled(whole);
  });
  const { formerly = from, ...rest } = param;
  const changed = formerly === to ? rest : { ...rest, formerly };
  const params = Object.entries(trace.params ?? {}).map(([name, other]) => (name === from ? [to, changed] : [name, other]));
  return {
    ...renamed,
    startUrl: inTemplate(trace.startUrl),
    params: Object.fromEntries(params),
    ...(trace.key && { key: trace.key.map(rename) }),
  };
}

export function setParamMode(trace: Trace, name: string, mode: ParamMode, value: string): Trace {
  const before = paramNamed(trace, name);
  const { default: _default, optional: _optional, ...rest } = before;
  const fields: Record<ParamMode, Param> = {
    required: { recorded: before.recorded ?? before.default },
    optional: { recorded: before.recorded ?? before.default, optional: true },
    fixed: { default: value },
  };
  return { ...trace, params: { ...trace.params, [name]: { ...rest, ...fields[mode] } } };
}

/** Whether the step's element is known by fixed words, which could be a parameter's value. */
export const mayBecomeParam = (step: Step): boolean =>
  (step.type === "click" || step.type === "check") && Boolean(step.target?.name) && namesIn(step.target?.name ?? "").length === 0;

/** All that belongs to the one element that was clicked goes, or a run with another value could settle on that one. */
export function clickedToParam(trace: Trace, path: string, wanted: string): Trace {
  const step = stepAt(trace.steps, path);
  if (!mayBecomeParam(step) || !("target" in step))
    throw cannotEdit("This step's element has no words of its own.", "该步骤的元素没有自己的文字。");
  const name = newName(trace, wanted);
  const { selector: _selector, target = {}, ...rest } = step;
  const { role, tag, label, dialog, frame, section } = target;
  const changed = { ...rest, target: { role, tag, name: placeholder(name), label, dialog, frame, section } };
  const params = { ...trace.params, [name]: { recorded: withoutCount(target.name ?? "") } };
  const steps = replaceStep(trace.steps, path, relabelled(changed, step));
  const isInThis = (each: Step): boolean => each.type === "each" && namesUsedBy(each.steps).has(name);
  return {
    ...trace,
    params,
    steps: mapSteps(steps, (each) => (each.type === "each" && isInThis(each) ? { ...each, of: [...each.of, name] } : each)),
  };
}

/** Takes out the parameters that no step uses any more, with all that speaks of them. */
export function withoutUnusedParams(trace: Trace): Trace {
  const used = new Set([...taskParameters(trace), ...namesUsedBy(trace.login?.steps ?? [])]);
  const isGone = (name: string): boolean => Object.hasOwn(trace.params ?? {}, name) && !used.has(name);
  const tidied = mapAllSteps(trace, (step) => {
    const own = withCarried(step, (name) => (isGone(name) ? undefined : name));
    return own.type === "each" ? { ...own, of: own.of.filter((name) => !isGone(name)) } : own;
  });
  const params = Object.entries(trace.params ?? {}).filter(([name]) => !isGone(name));
  // A key that loses a part would take different rows for the same. Without its parameter, that part is a plain column.
  return { ...tidied, params: params.length > 0 ? Object.fromEntries(params) : undefined };
}
