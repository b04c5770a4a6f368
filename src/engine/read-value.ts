// The `read` step.
import { distinctValues, type ValueBeside } from "../core/element/value-beside.ts";
import { Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { type Output, outputOf } from "../core/trace/outputs.ts";
import type { Step, StepOf } from "../core/trace/schema.ts";
import { cut } from "../core/words.ts";
import type { Handle } from "./driver.ts";
import { elementGone } from "./failures.ts";
import type { Tab } from "./tab.ts";

const MAX_QUOTED = 30;
const MAX_LISTED = 3;

/** The caption, if that is all that a step knows its value by. */
export function soleCaptionOf(step: Step): string | undefined {
  if (step.type !== "read" || step.selector || step.row) return undefined;
  const { label, section: _section, ...rest } = step.target ?? {};
  return Object.keys(rest).length === 0 ? label : undefined;
}

export async function valuesBeside(tab: Tab, caption: string, section?: string): Promise<(ValueBeside & Handle)[]> {
  const answers = await tab.everyFrame("valuesBeside", caption);
  return distinctValues(
    answers.flatMap(({ frame, result }) => result.map((value) => ({ ...value, frame }))),
    section,
  );
}

/** Waits for the one value with this caption. */
export async function locateBeside(tab: Tab, caption: string, section?: string): Promise<ValueBeside & Handle> {
  const look = async (): Promise<(ValueBeside & Handle)[] | undefined> => {
    const seen = await valuesBeside(tab, caption, section);
    return seen.length > 0 ? seen : undefined;
  };
  const found = (await tab.poll(look)) ?? [];
  const [value, other] = found;
  if (!value) throw new Failure("not-found", say(`The page shows no value beside "${caption}".`, `页面上“${caption}”旁没有值。`));
  if (!other) return value;
  const texts = found.slice(0, MAX_LISTED).map(({ text }) => `"${cut(text, MAX_QUOTED)}"`);
  throw new Failure(
    "ambiguous",
    say(
      `"${caption}" stands ${found.length} times, with ${texts.join(", ")}. Give the step the title of its panel as "section", or a selector.`,
      `“${caption}”出现了 ${found.length} 次，值为 ${texts.join("、")}。请在该步骤的 "section" 中写明所在区域的标题，或改用选择器。`,
    ),
  );
}

/** `shown` is the text that was found beside a caption, which may be only part of its element's. */
export async function readValue(step: StepOf<"read">, { frame, ref, shown }: Handle & { shown?: string }): Promise<Output> {
  const { attribute, pattern } = step;
  const value =
    shown !== undefined && !attribute ? { text: shown, address: undefined } : await frame.call("readValue", ref, attribute);
  if (!value) throw elementGone();
  // A pattern was written for the attribute as the page has it.
  if (value.text !== undefined) return outputOf((!pattern && value.address) || value.text, step);
  throw new Failure("bad-value", say(`The element has no attribute ${attribute}.`, `该元素没有 ${attribute} 属性。`));
}
