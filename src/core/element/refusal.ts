// Why no element was used, and what to do about it.
import { Failure } from "../failure.ts";
import { type Message, say } from "../message.ts";
import { remedy } from "../remedy.ts";

/** An element that came close, in a person's words. */
export interface Contender {
  summary: string;
  /** The words around it, which tell it from its namesakes. */
  near?: string;
  score: number;
}

/** Below this an element has too little in common with the wanted one to be worth naming. */
const LEAST_LIKENESS = 0.25;
const MAX_NEAR = 30;

function listed(contenders: readonly Contender[]): Message {
  const named = contenders.map(({ summary, near = "" }): Message => {
    const isNamesake = contenders.filter((other) => other.summary === summary).length > 1;
    const words = near.slice(0, MAX_NEAR).trim();
    return isNamesake && words ? say(`${summary} beside "${words}"`, `“${words}”旁的 ${summary}`) : say(summary, summary);
  });
  const distinct = (language: "en" | "zh"): string[] => [...new Set(named.map((name) => name[language]))];
  return say(distinct("en").join("; "), distinct("zh").join("；"));
}

export function ambiguousElement(wanted: string, contenders: readonly Contender[]): Failure {
  const { en, zh } = listed(contenders);
  const text = say(
    `${wanted} matches several elements, so none was used: ${en}. Record the task again on the page as it is now.`,
    `${wanted} 匹配到多个元素，因此未作任何操作：${zh}。请在现在的页面上重新录制。`,
    remedy("narrow-element"),
  );
  return new Failure("ambiguous", text);
}

export function missingElement(wanted: string, contenders: readonly Contender[]): Failure {
  const alike = contenders.filter(({ score }) => score >= LEAST_LIKENESS);
  const { en, zh } = listed(alike);
  const text =
    alike.length > 0
      ? say(
          `Cannot find ${wanted}. The page has ${en}, which may be something else. If the app has renamed or moved it, record the task again. If not, check in the app that this record and this account still offer it.`,
          `找不到 ${wanted}。页面上有 ${zh}，但可能不是同一个。如果系统改了它的名称或位置，请重新录制；否则请到系统中确认这条记录和这个账号仍可进行该操作。`,
        )
      : say(
          `Cannot find ${wanted}, or anything like it. Check in the app that this record and this account still offer it. If the app has changed, record the task again.`,
          `找不到 ${wanted}，也没有与之相似的元素。请到系统中确认这条记录和这个账号仍可进行该操作；如果系统已改版，请重新录制。`,
          remedy("wait-if-slow"),
        );
  return new Failure("not-found", text);
}

export function coveredElement(cover = ""): Failure {
  const text = say(
    `Something else covers the element${cover && `: "${cover}"`}. If it is a notice, close it in the app for good, or record the task again while it shows.`,
    `该元素被其他内容遮挡${cover && `：“${cover}”`}。如果那是一条通知，请先在系统中将其关闭，或趁它显示时重新录制。`,
    remedy("wait-if-slow"),
  );
  return new Failure("not-clickable", text);
}

export const disabledElement = (): Failure =>
  new Failure(
    "not-clickable",
    say(
      "The element is disabled. Check in the app what it needs first, such as a required field or another state of the record.",
      "该元素不可用。请到系统中查看它的前提条件，例如必填项或记录的状态。",
    ),
  );

export const movingElement = (): Failure =>
  new Failure("not-clickable", say("The element does not stop moving.", "该元素一直在移动。", remedy("longer-timeout")));
