// Conditions as a person puts them: a value, a test and something to compare with.
import * as v from "valibot";
import { type Message, say } from "../message.ts";
import type { Condition } from "../trace/condition-schema.ts";
import { literalWords, namesIn, placeholder } from "../trace/template.ts";

export const TESTS = ["above", "below", "equals", "differs", "contains", "lacks", "empty", "filled"] as const;
export type RuleTest = (typeof TESTS)[number];

export const ruleSchema = v.object({ value: v.string(), test: v.picklist(TESTS), operand: v.string() });
export type Rule = v.InferOutput<typeof ruleSchema>;

export const TEST_WORDS: Record<RuleTest, Message> = {
  above: say("is above", "大于"),
  below: say("is below", "小于"),
  equals: say("is", "等于"),
  differs: say("is not", "不等于"),
  contains: say("contains", "包含"),
  lacks: say("does not contain", "不包含"),
  empty: say("is empty", "为空"),
  filled: say("is not empty", "不为空"),
};

export const takesOperand = (test: RuleTest): boolean => test !== "empty" && test !== "filled";

export function conditionOf(rule: Rule): Condition {
  const value = placeholder(rule.value);
  const operand = literalWords(rule.operand.trim());
  const conditions: Record<RuleTest, Condition> = {
    above: { value, above: operand },
    below: { value, below: operand },
    equals: { value, equals: operand },
    differs: { not: { value, equals: operand } },
    contains: { value, contains: operand },
    lacks: { not: { value, contains: operand } },
    empty: { value, empty: true },
    filled: { value, empty: false },
  };
  return conditions[rule.test];
}

/** The rule that gives this very condition, if there is one. */
export function ruleOf(condition: Condition): Rule | undefined {
  const inner = "not" in condition ? condition.not : condition;
  const [template = "", operand = ""] = Object.values(inner).map(String);
  const rules = TESTS.map((test) => ({ value: namesIn(template)[0] ?? "", test, operand: takesOperand(test) ? operand : "" }));
  return rules.find((rule) => JSON.stringify(conditionOf(rule)) === JSON.stringify(condition));
}

const bare = (template: string | number): string => String(template).replace(/\{\{|\}\}/g, "");

function testWords(value: string, test: RuleTest, operand: string | number = ""): Message {
  const { en, zh } = TEST_WORDS[test];
  return say(`${bare(value)} ${en} ${bare(operand)}`.trim(), `${bare(value)} ${zh} ${bare(operand)}`.trim());
}

function listWords(parts: readonly Condition[], joint: Message): Message {
  const words = parts.map((part) => {
    const { en, zh } = conditionWords(part);
    return "all" in part || "any" in part ? say(`(${en})`, `（${zh}）`) : say(en, zh);
  });
  return say(words.map(({ en }) => en).join(joint.en), words.map(({ zh }) => zh).join(joint.zh));
}

function oppositeWords(condition: Condition): Message {
  if ("equals" in condition) return testWords(condition.value, "differs", condition.equals);
  if ("contains" in condition) return testWords(condition.value, "lacks", condition.contains);
  const { en, zh } = conditionWords(condition);
  return say(`it is not so that ${en}`, `并非（${zh}）`);
}

/** Any condition in plain words, also one that was written by hand. */
export function conditionWords(condition: Condition): Message {
  if ("all" in condition) return listWords(condition.all, say(" and ", "，并且 "));
  if ("any" in condition) return listWords(condition.any, say(" or ", "，或者 "));
  if ("not" in condition) return oppositeWords(condition.not);
  if ("text" in condition) return say(`the page says “${bare(condition.text)}”`, `页面上有“${bare(condition.text)}”`);
  if ("visible" in condition) {
    const name = bare(condition.visible.target?.name ?? condition.visible.target?.label ?? "");
    return name ? say(`“${name}” shows`, `出现“${name}”`) : say("its element shows", "该元素出现");
  }
  if ("line" in condition) {
    const { line, count = 1 } = condition;
    return say(`it is among the ${line} ${count} lines`, `位于${line === "first" ? "最前" : "最后"} ${count} 个明细行`);
  }
  if ("empty" in condition) return testWords(condition.value, condition.empty ? "empty" : "filled");
  if ("equals" in condition) return testWords(condition.value, "equals", condition.equals);
  if ("contains" in condition) return testWords(condition.value, "contains", condition.contains);
  return "above" in condition
    ? testWords(condition.value, "above", condition.above)
    : testWords(condition.value, "below", condition.below);
}
