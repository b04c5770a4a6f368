import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { type Message, say } from "./message.ts";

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
