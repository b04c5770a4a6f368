import { createReadStream } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { unreadable } from "./read-file.ts";

/** The lines of a file, or of standard input for `-`, as they arrive. One longer than `maxLength` is cut there. */
export async function* readLines(path: string, maxLength: number): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let pending = "";
  try {
    for await (const chunk of path === "-" ? Bun.stdin.stream() : createReadStream(path)) {
      // A stray byte in a log must not stop it.
      decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
      const [first = "", ...more] = decoder.decode(chunk, { stream: true }).split("\n");
      if (pending.length < maxLength) pending += first;
      for (const next of more) {
        yield pending.slice(0, maxLength);
        pending = next;
      }
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  if (pending) yield pending.slice(0, maxLength);
}
