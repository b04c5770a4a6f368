import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { badInput, inFile } from "./failure.ts";
import { type Message, say } from "./message.ts";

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

const UNEXPECTED = say("something stands where it cannot", "出现了不该有的内容");
const BAD_ESCAPE = say("a backslash in a text must be doubled", "文本中的反斜杠须写两次");
const FLAWS: Partial<Record<ReturnType<typeof printParseErrorCode>, Message>> = {
  InvalidSymbol: say(
    'text must stand in plain double quotes ("), and , : [ ] { } must be plain too',
    '文本须放在英文双引号（"）中，, : [ ] { } 也须是英文符号',
  ),
  PropertyNameExpected: say("a name in quotes is missing, or a comma is one too many", "缺少带引号的名称，或多了一个逗号"),
  ValueExpected: say("a value is missing, or a comma is one too many", "缺少值，或多了一个逗号"),
  ColonExpected: say("a colon is missing", "缺少冒号"),
  CommaExpected: say("a comma is missing", "缺少逗号"),
  CloseBraceExpected: say("a } is missing", "缺少 }"),
  CloseBracketExpected: say("a ] is missing", "缺少 ]"),
  InvalidCommentToken: say("JSON has no comments", "JSON 不能有注释"),
  UnexpectedEndOfString: say("a quotation mark is not closed", "引号未闭合"),
  InvalidEscapeCharacter: BAD_ESCAPE,
  InvalidUnicode: BAD_ESCAPE,
};

/**
 * Where text that `JSON.parse` refused goes wrong, and how. Its own error has no place, and may quote a password.
 * `firstLine` is the text's place in its file.
 */
export function flawOfJson(text: string, firstLine = 1): Message {
  let flaw = UNEXPECTED;
  function onError(code: ParseErrorCode, _offset: number, _length: number, line: number, column: number): never {
    const { en, zh } = FLAWS[printParseErrorCode(code)] ?? UNEXPECTED;
    flaw = say(`line ${line + firstLine}, column ${column + 1}: ${en}`, `第 ${line + firstLine} 行第 ${column + 1} 列：${zh}`);
    throw flaw;
  }
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Throwing is the only way to stop at the first flaw.
  }
  return flaw;
}

/** `check` may refuse the text by its outline, before it is parsed. */
export function parseJson(text: string, file: string, check?: (outline: JsonOutline) => void): unknown {
  const outline = inFile(file, () => checkJsonLimits(text));
  check?.(outline);
  try {
    return JSON.parse(text);
  } catch {
    const { en, zh } = flawOfJson(text);
    throw badInput(
      "bad-json",
      say(`${file} is not valid JSON, or was cut short (${en}).`, `${file} 不是有效的 JSON，或内容不完整（${zh}）。`),
    );
  }
}
