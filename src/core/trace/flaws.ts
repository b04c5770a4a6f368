// What is wrong with a trace that its schema cannot say.
import { type Message, say } from "../message.ts";
import type { SimpleCondition } from "./condition-schema.ts";
import { simplePartsOf } from "./conditions.ts";
import { lineNames } from "./lines.ts";
import type { StepList } from "./moves.ts";
import { flawsOfNames } from "./names.ts";
import type { Step, StepOf, Trace } from "./schema.ts";
import { traitsOf } from "./step-kinds.ts";
import { hasElement, isElementStep, isWrite } from "./steps.ts";
import { namesIn } from "./template.ts";
import { innerLists, type PlacedStep, placedSteps } from "./tree.ts";

export type Flaw = [path: string, flaw: Message];

function flawOfRead({ row, column, selector }: StepOf<"read">): Message | undefined {
  if (column && (!row || row.list))
    return say("has a column, so it needs the row of a table", "指定了 column，因此需要表格中的 row");
  return column && selector ? say("has both a column and a selector", "不能同时指定 column 和 selector") : undefined;
}

function flawOfFields(step: Step, trace: Trace): Message | undefined {
  if (isElementStep(step) && !hasElement(step) && traitsOf(step).element === "required")
    return say("needs a selector or a target", "需要 selector 或 target");
  if (isWrite(step) && traitsOf(step).effect !== "acts")
    return say("only reads, so it cannot be a write", "只读取页面，不能标为 write");
  if (step.type === "extract" && step.columns && !step.selector)
    return say("has columns, so it needs a selector that matches each item", "指定了 columns，因此需要匹配每一项的 selector");
  if ("selector" in step && step.selector?.startsWith("xpath=") && namesIn(step.selector).length > 0)
    return say("has a parameter in an XPath; use a CSS selector or a row", "在 XPath 中使用了参数；请改用 CSS 选择器或 row");
  const carried = step.signature?.requests.flatMap(({ carries = [] }) => carries) ?? [];
  const unknown = carried.find(({ param }) => !Object.hasOwn(trace.params ?? {}, param))?.param;
  if (unknown)
    return say(
      `has ${unknown} in its signature, which params does not declare`,
      `的 signature 中有 ${unknown}，但 params 中没有声明`,
    );
  return step.type === "read" ? flawOfRead(step) : undefined;
}

function flawOfPlace({ step, outer }: PlacedStep, list: StepList): Message | undefined {
  const { type } = step;
  if (list === "login.steps" && (traitsOf(step).effect === "steers" || type === "read"))
    return say(`is of the type ${type}, which a login cannot have`, `是 ${type} 步骤，不能用于登录`);
  if (list === "verify" && (isWrite(step) || ["extract", "download", "upload", "unrecorded"].includes(type)))
    return say("may only look, since it is in verify", "位于 verify 中，只能查看页面");
  if (!outer.some((own) => own.type === "each")) return undefined;
  if (isWrite(step))
    return say(
      "is a write inside each. A loop that writes is a batch: give each line a row of the sheet",
      "是 each 中的写入步骤。要重复写入，请使用批量任务，让每一项成为表格中的一行",
    );
  return type === "each" || type === "extract"
    ? say(`is an ${type} inside each`, `是 ${type} 步骤，不能放在 each 中`)
    : undefined;
}

function flawOfCondition(part: SimpleCondition, { outer }: PlacedStep): Message | undefined {
  if ("line" in part && !outer.some(({ type }) => type === "each"))
    return say("means something only inside each", "只能用在 each 中");
  if ("visible" in part && part.visible.selector?.startsWith("xpath=") && namesIn(part.visible.selector).length > 0)
    return say("has a parameter in an XPath; use a CSS selector", "在 XPath 中使用了参数；请改用 CSS 选择器");
  if (!("value" in part)) return undefined;
  const operands = Object.values(part).map(String);
  // Most likely the braces were forgotten, and the condition would always have the same answer.
  if (operands.every((text) => namesIn(text).length === 0))
    return say(`uses no value. Write {{${part.value}}} for a name`, `没有使用任何值。名称应写成 {{${part.value}}}`);
  const bound = "above" in part ? part.above : "below" in part ? part.below : 0;
  if (typeof bound === "number" || namesIn(bound).length > 0) return undefined;
  // Loaded late: it builds the lexicon, which would add a fifth to the start of every command that lists skills.
  const { isBound }: typeof import("./compare.ts") = require("./compare.ts");
  return isBound(bound)
    ? undefined
    : say(`compares with "${bound}", which is no number and no date`, `要比较的“${bound}”既不是数字，也不是日期`);
}

/** A dialog that the start page opens may come first. */
function* strayDialogs(steps: readonly Step[], path: string, mayComeFirst: boolean): Generator<Flaw> {
  for (const [index, step] of steps.entries()) {
    const previous = steps[index - 1];
    if (step.type === "dialog" && !(previous ? traitsOf(previous).opensDialogs : mayComeFirst))
      yield [`${path}[${index}]`, say("should follow the step that opens the dialog", "应紧跟在打开该对话框的步骤之后")];
    for (const [field, inner] of innerLists(step)) yield* strayDialogs(inner, `${path}[${index}].${field}`, false);
  }
}

function* flawsOfList(steps: readonly Step[], list: StepList, trace: Trace): Generator<Flaw> {
  for (const placed of placedSteps(steps, list)) {
    const { step, path } = placed;
    const flaw = flawOfFields(step, trace) ?? flawOfPlace(placed, list);
    if (flaw) yield [path, flaw];
    for (const [inner, part] of step.when ? simplePartsOf(step.when) : []) {
      const wrong = flawOfCondition(part, placed);
      if (wrong) yield [`${path}.when${inner}`, wrong];
    }
  }
  yield* strayDialogs(steps, list, list !== "verify");
  yield* flawsOfNames(steps, list, trace);
}

/** Whether no run can reach both, since they are in the two lists of one `if`. */
function areAlternatives(a: string, b: string): boolean {
  const own = a.split(".");
  const other = b.split(".");
  const fork = own.findIndex((part, index) => part !== other[index]);
  return fork > 0 && own[fork]?.startsWith("else") !== other[fork]?.startsWith("else");
}

export function* flawsOf(trace: Trace): Generator<Flaw> {
  for (const [name, param] of Object.entries(trace.params ?? {})) {
    if (param.secret && (param.default ?? param.recorded) !== undefined)
      yield [`params.${name}`, say("is a secret, so the trace may not hold its value", "是密钥，其值不能保存在轨迹中")];
    if (param.secret && param.optional)
      yield [`params.${name}`, say("is a secret, so it cannot be optional", "是密钥，不能设为 optional")];
  }
  const unfit = trace.key?.find((name) => trace.params?.[name]?.secret || lineNames(trace).includes(name));
  if (unfit)
    yield [
      "key",
      say(`has ${unfit}, which is a secret or has a value for each line`, `中的 ${unfit} 是密钥，或每个明细行各有一个值`),
    ];
  const extracts = placedSteps(trace.steps).filter(({ step }) => step.type === "extract");
  const second = extracts.find(({ path }, index) => index > 0 && !areAlternatives(extracts[index - 1]?.path ?? "", path));
  if (second)
    yield [
      second.path,
      say("is a second extract step, and a run gives one table", "是第二个 extract 步骤，而一次运行只产生一张表"),
    ];
  yield* flawsOfList(trace.login?.steps ?? [], "login.steps", trace);
  yield* flawsOfList(trace.steps, "steps", trace);
  yield* flawsOfList(trace.verify ?? [], "verify", trace);
  const looks = placedSteps(trace.verify ?? []).some(
    ({ step }) => traitsOf(step).effect === "looks" || step.type === "stop" || step.expect,
  );
  if (trace.verify && !looks)
    yield ["verify", say("checks nothing. It needs a step such as assertText", "没有检查任何内容，需要 assertText 之类的步骤")];
}
