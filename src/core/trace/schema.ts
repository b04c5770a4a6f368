import * as v from "valibot";
import { isHttpUrl } from "../url.ts";
import { type Condition, conditionSchema } from "./condition-schema.ts";
import { descriptionSchema, filledText, type itemListSchema, rowSchema, shownSchema, text } from "./element-schema.ts";
import { MAX_STEPS } from "./limits.ts";
import { requestPatternSchema, signatureSchema } from "./signature-schema.ts";

export const TRACE_VERSION = 2;

const httpUrl = v.pipe(v.string(), v.check(isHttpUrl, "an absolute http(s) URL"));

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}
export const pattern = v.pipe(v.string(), v.check(isPattern, "a regular expression"));

const traceIdSchema = v.pipe(
  v.string(),
  v.regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "lower-case letters, digits and single hyphens"),
  v.maxLength(200),
);

export const isTraceId = (text: string): boolean => v.is(traceIdSchema, text);

const expectSchema = v.pipe(
  v.strictObject({
    text: v.optional(filledText),
    selector: v.optional(filledText),
    url: v.optional(filledText),
  }),
  v.check((expect) => Object.keys(expect).length > 0, "an object with text, selector or url"),
);

const common = {
  label: text,
  /** The step is skipped unless this holds once the page has settled. */
  when: v.optional(conditionSchema),
  risk: v.optional(v.picklist(["read", "write"])),
  expect: v.optional(expectSchema),
  signature: v.optional(signatureSchema),
  shows: v.optional(v.array(shownSchema)),
};
const onElement = {
  ...common,
  selector: v.optional(filledText),
  target: v.optional(descriptionSchema),
  row: v.optional(rowSchema),
  /** The only frame to look in: its number among its parent's frames, from 0, for each level from the top down. */
  frame: v.optional(v.array(v.pipe(v.number(), v.integer("a whole number"), v.minValue(0)))),
};

const valueType = v.optional(v.picklist(["text", "number", "date"]));

const columnSchema = v.strictObject({
  name: filledText,
  /** Inside one item; absent for the item's whole text. */
  selector: v.optional(filledText),
  attribute: v.optional(filledText),
  /** The cell is the match's groups joined, or the whole match. Text that does not match stays as shown. */
  pattern: v.optional(pattern),
  type: valueType,
});

/** The steps that hold no others. */
const plainSteps = v.variant("type", [
  v.strictObject({ ...common, type: v.literal("navigate"), url: filledText }),
  v.strictObject({
    ...onElement,
    type: v.literal("click"),
    button: v.optional(v.picklist(["left", "right"])),
    double: v.optional(v.boolean()),
  }),
  v.strictObject({ ...onElement, type: v.literal("fill"), value: v.string() }),
  v.strictObject({
    ...onElement,
    type: v.literal("select"),
    value: v.string(),
    by: v.optional(v.picklist(["label", "value"])),
    /** The value lists several choices: to `add` to those that the field has, or to `set` in their place. */
    several: v.optional(v.picklist(["add", "set"])),
    /** A choice that is not on offer is typed, and entered with this key. */
    entryKey: v.optional(filledText),
  }),
  v.strictObject({ ...onElement, type: v.literal("date"), value: filledText, spelling: text }),
  v.strictObject({
    ...onElement,
    type: v.literal("check"),
    checked: v.optional(v.boolean()),
  }),
  v.strictObject({ ...onElement, type: v.literal("press"), key: filledText }),
  v.strictObject({ ...onElement, type: v.literal("hover") }),
  v.strictObject({
    ...onElement,
    type: v.literal("upload"),
    file: filledText,
    /** The element is no file input, and a click on it opens the file chooser. */
    chooser: v.optional(v.boolean()),
  }),
  v.strictObject({
    ...onElement,
    type: v.literal("download"),
    file: v.optional(filledText),
  }),
  v.strictObject({
    ...onElement,
    type: v.literal("waitFor"),
    hidden: v.optional(v.boolean()),
  }),
  v.strictObject({ ...onElement, type: v.literal("assertText"), text: filledText }),
  v.strictObject({ ...common, type: v.literal("assertTitle"), text: filledText }),
  v.strictObject({
    ...common,
    type: v.literal("dialog"),
    accept: v.optional(v.boolean()),
    text,
    value: text,
  }),
  v.strictObject({
    ...common,
    type: v.literal("switchTab"),
    tab: v.pipe(v.number(), v.integer("a whole number"), v.minValue(0)),
  }),
  v.strictObject({ ...common, type: v.literal("closeTab") }),
  /** Stands where the person did something that no step can repeat. A trace that has one does not write. */
  v.strictObject({
    ...common,
    type: v.literal("unrecorded"),
    what: v.picklist(["change", "drag", "formatting"]),
    /** The field or the thing that it was done to. */
    text,
  }),
  v.strictObject({
    ...common,
    type: v.literal("extract"),
    /** With `columns`, matches each item; without, the table. Absent: the page's main table. */
    selector: v.optional(filledText),
    columns: v.optional(v.pipe(v.array(columnSchema), v.minLength(1, "a list of at least one column"))),
    /** The headers of the table that was shown, to tell it from others. */
    headers: v.optional(v.array(v.string())),
    sheet_name: v.optional(filledText),
  }),
  v.strictObject({
    ...onElement,
    type: v.literal("read"),
    /** The name by which later steps and the results know the value. */
    into: v.pipe(v.string(), v.regex(/^[^\s{}](?:[^{}]*[^\s{}])?$/, "a name without braces, and without spaces at its ends")),
    as: valueType,
    /** The header over the cell of `row` that is read. */
    column: v.optional(filledText),
    attribute: v.optional(filledText),
    pattern: v.optional(pattern),
  }),
  v.strictObject({
    label: text,
    when: v.optional(conditionSchema),
    type: v.literal("stop"),
    status: v.optional(v.picklist(["skipped", "failed"])),
    reason: filledText,
  }),
]);

/** A step that only steers is refused with these fields. The type has them, so that any step can be asked for them. */
type Steering = v.InferOutput<v.StrictObjectSchema<typeof common, undefined>>;
type PlainStep = v.InferOutput<typeof plainSteps>;
export type Step =
  | Exclude<PlainStep, { type: "stop" }>
  | (Steering & Extract<PlainStep, { type: "stop" }>)
  | (Steering & { type: "if"; when: Condition; steps: Step[]; else?: Step[] })
  | (Steering & { type: "each"; of: string[]; steps: Step[] });

const innerStep = v.lazy((): v.GenericSchema<Step> => stepSchema);
const stepList = v.pipe(v.array(innerStep), v.maxLength(MAX_STEPS));
const stepsSchema = v.pipe(stepList, v.minLength(1, "a list of at least one step"));

export const stepSchema: v.GenericSchema<Step> = v.variant("type", [
  ...plainSteps.options,
  v.strictObject({ label: text, when: conditionSchema, type: v.literal("if"), steps: stepList, else: v.optional(stepList) }),
  v.strictObject({
    label: text,
    when: v.optional(conditionSchema),
    type: v.literal("each"),
    /** The parameters that have a value for each line. */
    of: v.pipe(v.array(filledText), v.minLength(1, "a list of at least one parameter")),
    steps: stepsSchema,
  }),
]);

const paramSchema = v.strictObject({
  description: text,
  default: text,
  recorded: text,
  secret: v.optional(v.boolean()),
  /** It may be blank, and its step then leaves the field alone. */
  optional: v.optional(v.boolean()),
  choices: v.optional(v.array(v.string())),
  pattern: v.optional(pattern),
  /** Its first name, if it has been renamed. By that, rows that were written under any of its names are still known. */
  formerly: text,
});

export const traceSchema = v.strictObject({
  $schema: text,
  version: v.optional(v.picklist([1, TRACE_VERSION], `1 or ${TRACE_VERSION} (a later version needs a newer showonce)`)),
  id: traceIdSchema,
  name: filledText,
  description: text,
  startUrl: httpUrl,
  params: v.optional(v.record(v.string(), paramSchema)),
  /** What identifies a row of a batch where no step has a row key: parameters, or further columns of the sheet. */
  key: v.optional(v.pipe(v.array(filledText), v.minLength(1, "a list of at least one name"))),
  /** Further hosts that the task crosses, as `HOST[:PORT]`. */
  hosts: v.optional(v.array(filledText)),
  /** Requests that are no GET and yet only read. */
  queries: v.optional(v.array(requestPatternSchema)),
  /** Paths of requests that no step waits for, such as a long poll. */
  background: v.optional(v.array(filledText)),
  /** Run only when the site asks for a login. */
  login: v.optional(
    v.strictObject({
      /** The sign-in page. Secrets are typed on its origin alone; without it, on that of `startUrl`. */
      url: v.optional(httpUrl),
      /** It takes a captcha or a one-time code, so a person has to sign in. */
      manual: v.optional(v.boolean()),
      /** The words on the buttons of its first form, which tell it from a form in the app with the same fields. */
      buttons: v.optional(v.array(filledText)),
      steps: stepList,
    }),
  ),
  steps: stepsSchema,
  /** Reading steps from `startUrl` that hold only once the task's writes have taken effect. */
  verify: v.optional(stepsSchema),
});

export type Trace = v.InferOutput<typeof traceSchema>;
export type StepOf<Type extends Step["type"]> = Extract<Step, { type: Type }>;
export type ElementStep = Exclude<
  Step,
  StepOf<"navigate" | "assertTitle" | "dialog" | "switchTab" | "closeTab" | "extract" | "unrecorded" | "stop" | "if" | "each">
>;
export type Description = v.InferOutput<typeof descriptionSchema>;
export type ItemList = v.InferOutput<typeof itemListSchema>;
export type RowBinding = v.InferOutput<typeof rowSchema>;
export type Shown = v.InferOutput<typeof shownSchema>;
export type Expectation = v.InferOutput<typeof expectSchema>;
export type ExtractColumn = v.InferOutput<typeof columnSchema>;
export type Param = v.InferOutput<typeof paramSchema>;
export type Query = v.InferOutput<typeof requestPatternSchema>;
