import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { badInput } from "../core/failure.ts";
import { say } from "../core/message.ts";

/** Text as people save it: UTF-8, UTF-16 with a byte order mark, or GBK. */
export function decodeText(bytes: Uint8Array, file: string): string {
  const isPlain = isUtf8(bytes);
  const text = legacyHookDecode(bytes, isPlain ? "utf-8" : "gb18030");
  if (isPlain || !text.includes("\uFFFD")) return text;
  throw badInput(
    "bad-encoding",
    say(
      `${file} is not UTF-8, GBK, or UTF-16 with a byte order mark. Save it as UTF-8.`,
      `${file} 不是 UTF-8、GBK 或带字节顺序标记的 UTF-16 文本。请另存为 UTF-8。`,
    ),
  );
}
