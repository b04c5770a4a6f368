// The structure of conditions: their parts, the order in which those are judged, and their words.
import type { Condition, SimpleCondition } from "./condition-schema.ts";

/** The conditions that hold no others, each with its path below the whole. */
export function simplePartsOf(condition: Condition, path = ""): [path: string, part: SimpleCondition][] {
  if ("not" in condition) return simplePartsOf(condition.not, `${path}.not`);
  if ("all" in condition) return condition.all.flatMap((part, index) => simplePartsOf(part, `${path}.all[${index}]`));
  if ("any" in condition) return condition.any.flatMap((part, index) => simplePartsOf(part, `${path}.any[${index}]`));
  return [[path, condition]];
}

/** In order, and no further than is needed, so that an earlier part can guard a later one. */
export async function judge(condition: Condition, holds: (part: SimpleCondition) => Promise<boolean>): Promise<boolean> {
  if ("not" in condition) return !(await judge(condition.not, holds));
  if ("all" in condition) {
    for (const part of condition.all) if (!(await judge(part, holds))) return false;
    return true;
  }
  if (!("any" in condition)) return holds(condition);
  for (const part of condition.any) if (await judge(part, holds)) return true;
  return false;
}

function wordsFor(condition: Condition): string {
  const joined = (parts: readonly Condition[], word: string): string => `(${parts.map(wordsFor).join(` ${word} `)})`;
  if ("all" in condition) return joined(condition.all, "and");
  if ("any" in condition) return joined(condition.any, "or");
  if ("not" in condition) return `not ${wordsFor(condition.not)}`;
  if ("text" in condition) return `"${condition.text}" shows`;
  if ("line" in condition)
    return condition.count ? `one of the ${condition.line} ${condition.count} lines` : `the ${condition.line} line`;
  if ("visible" in condition) {
    const { target, selector } = condition.visible;
    return `${target?.name ?? target?.label ?? selector ?? "the element"} shows`;
  }
  if ("empty" in condition) return `${condition.value} is ${condition.empty ? "" : "not "}empty`;
  if ("equals" in condition) return `${condition.value} = ${condition.equals}`;
  if ("contains" in condition) return `${condition.value} contains ${condition.contains}`;
  return "above" in condition ? `${condition.value} > ${condition.above}` : `${condition.value} < ${condition.below}`;
}

/** For the label of a step that has none: `金额 > 5000`. */
export const describeCondition = (condition: Condition): string => wordsFor(condition).replace(/\{\{|\}\}/g, "");
