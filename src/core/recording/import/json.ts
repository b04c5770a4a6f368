import { badInput } from "../../failure.ts";
import { checkJsonLimits } from "../../json.ts";
import { flawOfJson } from "../../json-flaw.ts";
import { say } from "../../message.ts";

function attempt(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** One JSON value, or JSON Lines as a list. The parser's own message stays out of the error, since it may quote a password. */
export function parseJsonOrLines(text: string): unknown {
  const { unclosed } = checkJsonLimits(text);
  const whole = attempt(text);
  if (whole !== undefined) return whole;
  const values: unknown[] = [];
  for (const { 0: line, index } of text.matchAll(/\S.*/g)) {
    const value = attempt(line);
    if (value !== undefined) {
      values.push(value);
      continue;
    }
    const isLines = values.length > 0;
    const flaw = isLines ? flawOfJson(line, text.slice(0, index).split("\n").length) : flawOfJson(text);
    const entry = isLines ? say(` at entry ${values.length + 1}`, `第 ${values.length + 1} 条，`) : say("", "");
    const place = say(`${entry.en} (${flaw.en})`, `（${entry.zh}${flaw.zh}）`);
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
