// What a step's `when` may say.
import * as v from "valibot";
import { descriptionSchema, filledText } from "./element-schema.ts";

const operand = v.union([v.string(), v.number()], "text or a number");

const visibleSchema = v.strictObject({
  visible: v.pipe(
    v.strictObject({ selector: v.optional(filledText), target: v.optional(descriptionSchema) }),
    v.check((element) => Object.keys(element).length > 0, "an object with selector or target"),
  ),
});

const COMPARISONS = {
  equals: v.strictObject({ value: v.string(), equals: operand }),
  contains: v.strictObject({ value: v.string(), contains: operand }),
  above: v.strictObject({ value: v.string(), above: operand }),
  below: v.strictObject({ value: v.string(), below: operand }),
  empty: v.strictObject({ value: v.string(), empty: v.boolean() }),
};

export type Comparison = v.InferOutput<(typeof COMPARISONS)[keyof typeof COMPARISONS]>;
/** What only the page can answer. */
export type PageCondition = v.InferOutput<typeof visibleSchema> | { text: string };
export type SimpleCondition = PageCondition | Comparison | { line: "first" | "last"; count?: number };
export type Condition = SimpleCondition | { all: Condition[] } | { any: Condition[] } | { not: Condition };

const inner = v.lazy((): v.GenericSchema<Condition> => conditionSchema);
const several = v.pipe(v.array(inner), v.minLength(1, "a list of at least one condition"));

const KINDS: Record<string, v.GenericSchema<Condition>> = {
  ...COMPARISONS,
  visible: visibleSchema,
  text: v.strictObject({ text: filledText }),
  /** Inside `each`. With `count`, the line is one of so many at that end. */
  line: v.strictObject({
    line: v.picklist(["first", "last"]),
    count: v.optional(v.pipe(v.number(), v.integer("a whole number"), v.minValue(1, "1 or more"))),
  }),
  all: v.strictObject({ all: several }),
  any: v.strictObject({ any: several }),
  not: v.strictObject({ not: inner }),
};

const anyKind = v.union(Object.values(KINDS));
const noKind = v.custom<Condition>(
  () => false,
  "an object with visible, text, line, all, any or not, or with value and one of equals, contains, above, below and empty",
);

/** A union would say only that no kind fits. The kind is picked by its key first, so that an error names the field that is wrong. */
export const conditionSchema: v.GenericSchema<Condition> = v.lazy((input) => {
  // That is how the JSON Schema is asked for.
  if (input === undefined) return anyKind;
  const key = Object.keys(Object(input)).find((name) => Object.hasOwn(KINDS, name));
  return KINDS[key ?? ""] ?? noKind;
});
