import { parse, TomlError } from "smol-toml";
import { badInput, reasonOf } from "./failure.ts";
import { say } from "./message.ts";

export function parseToml(text: string, file: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    const place = error instanceof TomlError ? `${file}:${error.line}:${error.column}` : file;
    const reason = reasonOf(error).replace(/\.$/, "");
    throw badInput("bad-toml", say(`${place}: ${reason}.`, `${place}：不是有效的 TOML（${reason}）。`));
  }
}
