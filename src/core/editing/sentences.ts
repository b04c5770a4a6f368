import { type Message, say, verbatim } from "../message.ts";
import { noteFor } from "../recording/labels.ts";
import type { Step } from "../trace/schema.ts";
import { isElementStep } from "../trace/steps.ts";
import { conditionWords } from "./rules.ts";

/** A step in plain words, without its own condition. A selector is no word for anything, so a label that was written for it wins. */
export function sentenceOf(step: Step): Message {
  const when = step.when && conditionWords(step.when);
  if (step.type === "if" && when) return say(`If ${when.en}`, `如果 ${when.zh}`);
  if (step.type === "stop") {
    const verb = step.status === "failed" ? say("Fail the row", "将该行记为失败") : say("Skip the row", "跳过该行");
    return when ? say(`${verb.en} if ${when.en}`, `如果 ${when.zh}，${verb.zh}`) : verb;
  }
  const isKnownBySelector = isElementStep(step) && step.selector && !step.target?.name && !step.target?.label;
  return isKnownBySelector && step.label ? verbatim(step.label) : noteFor({ ...step, when: undefined } as Step);
}
