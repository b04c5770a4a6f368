import { badInput, inFile } from "./failure.ts";
import { say } from "./message.ts";

/** A recorded page may be 1,000 elements deep, and each element takes two levels of JSON. */
export const MAX_JSON_NESTING = 2100;
/** Lists and objects. Each costs the parser some 80 bytes, however short its text. */
export const MAX_CONTAINERS = 8_000_000;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

export interface JsonOutline {
  /** How many brackets are open at the end. */
  unclosed: number;
  /** How many lists there are at each depth, from 0. */
  lists: Uint32Array;
}

/** Refuses JSON that is past the limits, before parsing it would fill the memory. */
export function checkJsonLimits(text: string): JsonOutline {
  const lists = new Uint32Array(MAX_JSON_NESTING + 1);
  let depth = 0;
  let containers = 0;
  for (let at = 0; at < text.length && depth <= MAX_JSON_NESTING && containers <= MAX_CONTAINERS; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth = Math.max(0, depth - 1);
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (code === OPEN_LIST) lists[depth] = (lists[depth] ?? 0) + 1;
      depth++;
      containers++;
    }
  }
  if (depth > MAX_JSON_NESTING)
    throw badInput(
      "too-deep",
      say(`It nests deeper than the limit of ${MAX_JSON_NESTING}.`, `嵌套层数超过了 ${MAX_JSON_NESTING} 的上限。`),
    );
  if (containers > MAX_CONTAINERS)
    throw badInput(
      "too-large",
      say(
        `It has more than the limit of ${MAX_CONTAINERS} lists and objects. Split it.`,
        `列表和对象的数量超过了 ${MAX_CONTAINERS} 的上限。请拆分。`,
      ),
    );
  return { unclosed: depth, lists };
}

/** `check` may refuse the text by its outline, before it is parsed. */
export function parseJson(text: string, file: string, check?: (outline: JsonOutline) => void): unknown {
  const outline = inFile(file, () => checkJsonLimits(text));
  check?.(outline);
  try {
    return JSON.parse(text);
  } catch {
    // Loaded late: its parser fills tables as it starts, which every command would pay for.
    const { flawOfJson }: typeof import("./json-flaw.ts") = require("./json-flaw.ts");
    const { en, zh } = flawOfJson(text);
    throw badInput(
      "bad-json",
      say(`${file} is not valid JSON, or was cut short (${en}).`, `${file} 不是有效的 JSON，或内容不完整（${zh}）。`),
    );
  }
}
