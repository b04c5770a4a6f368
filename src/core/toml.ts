import { parse, TomlError } from "smol-toml";
import { badInput, reasonOf } from "./failure.ts";
import { say } from "./message.ts";

export function parseToml(text: string, file: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    const place = error instanceof TomlError ? `${file}:${error.line}:${error.column}` : file;
    throw badInput("bad-toml", say(`${place}: ${reasonOf(error)}.`, `${place}：不是有效的 TOML（${reasonOf(error)}）。`));
  }
}
