import { badInput } from "../failure.ts";
import { say } from "../message.ts";

/** A page nests two levels of JSON for each of its own. */
export const MAX_NESTING = 2100;
const [QUOTE, BACKSLASH] = [0x22, 0x5c];

/** How many brackets are open at the end. Too deep a text is refused before a parser builds it. */
function checkNesting(text: string): number {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === 0x5d || code === 0x7d) depth--;
    else if ((code === 0x5b || code === 0x7b) && ++depth > MAX_NESTING)
      throw badInput(
        "too-deep",
        say(`It nests deeper than the limit of ${MAX_NESTING}.`, `嵌套层数超过了 ${MAX_NESTING} 的上限。`),
      );
  }
  return depth;
}

function attempt(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** One JSON value, or JSON Lines as a list. The parser's own message stays out of the error, since it may quote a password. */
export function parseJsonOrLines(text: string): unknown {
  const unclosed = checkNesting(text);
  const whole = attempt(text);
  if (whole !== undefined) return whole;
  const values: unknown[] = [];
  for (const [line] of text.matchAll(/\S.*/g)) {
    const value = attempt(line);
    if (value !== undefined) {
      values.push(value);
      continue;
    }
    const place = values.length > 0 ? say(` at entry ${values.length + 1}`, `（第 ${values.length + 1} 条）`) : say("", "");
    const cause =
      unclosed > 0
        ? say(`The JSON is cut short${place.en}. Export the recording again.`, `JSON 不完整${place.zh}。请重新导出录制。`)
        : say(
            `It is not valid JSON${place.en}. Export the recording as JSON.`,
            `不是有效的 JSON${place.zh}。请将录制导出为 JSON。`,
          );
    throw badInput("bad-json", cause);
  }
  if (values.length === 0) throw badInput("bad-json", say("The file is empty.", "文件为空。"));
  return values;
}
