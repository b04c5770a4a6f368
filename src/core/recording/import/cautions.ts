// What a person has to know about an imported trace before trusting it.

import { type Message, say } from "../../message.ts";
import { remedy } from "../../remedy.ts";
import type { Step, Trace } from "../../trace/schema.ts";
import { isElementStep, isWrite } from "../../trace/steps.ts";
import { flatten } from "../../trace/tree.ts";
import { hasGeneratedId, isPositional } from "./locators.ts";
import { listSome } from "./reading.ts";

function isByPosition(step: Step): boolean {
  if (!isElementStep(step) || step.row) return false;
  if (step.selector) return isPositional(step.selector);
  const { name, label, placeholder, id, field, testId, href, item, classes } = step.target ?? { name: "none" };
  return !(name ?? label ?? placeholder ?? id ?? field ?? testId ?? href ?? item ?? classes);
}

const isByGeneratedId = (step: Step): boolean =>
  isElementStep(step) && !isByPosition(step) && hasGeneratedId(step.selector ?? "");

export function cautionsFor({ steps }: Trace): Message[] {
  const about = (test: (step: Step) => boolean, words: (numbers: string) => Message): Message[] => {
    const numbers = flatten(steps).flatMap((step, index) => (test(step) ? [index + 1] : []));
    return numbers.length > 0 ? [words(listSome(numbers))] : [];
  };
  return [
    say(
      "A recording holds no requests, so writes were judged by their labels.",
      "录制中没有网络请求，写入步骤仅根据文字判断。",
      remedy("check-risks"),
      remedy("allow-queries"),
    ),
    ...about(
      (step) => isWrite(step) && isByPosition(step),
      (numbers) =>
        say(
          `A write knows its element only by position (step ${numbers}), so it may change another record once the page changes.`,
          `写入步骤只按位置查找元素（第 ${numbers} 步），页面变化后可能修改另一条记录。`,
          remedy("bind-row"),
        ),
    ),
    ...about(
      (step) => !isWrite(step) && isByPosition(step),
      (numbers) =>
        say(
          `An element is known only by position (step ${numbers}), so another may be used once the page changes.`,
          `元素只按位置查找（第 ${numbers} 步），页面变化后可能用到别的元素。`,
          remedy("bind-row"),
        ),
    ),
    ...about(isByGeneratedId, (numbers) =>
      say(
        `An element is known by an id that looks generated (step ${numbers}), and may not be found again.`,
        `元素的 id 像是自动生成的（第 ${numbers} 步），之后可能找不到。`,
      ),
    ),
    ...about(
      (step) => step.type === "press" && step.key === "Enter",
      (numbers) =>
        say(
          `Enter has no label to judge by (step ${numbers}).`,
          `回车键没有可供判断的文字（第 ${numbers} 步）。`,
          remedy("mark-write"),
        ),
    ),
  ];
}
