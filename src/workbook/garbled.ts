// A CSV does not say its encoding, and some bytes are valid in the wrong one. Its cells are written into an app, so such a file is refused.
import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";

const SCRIPTS = ["Latin", "Greek", "Cyrillic", "Armenian", "Hebrew", "Arabic", "Syriac", "Thaana"];
const IN_ONE_SCRIPT = SCRIPTS.map((script) => new RegExp(`^[\\p{scx=${script}}\\p{sc=Common}\\p{sc=Inherited}]+$`, "u"));
/** About one Chinese character in five is valid UTF-8, so a file with more than this many is not by chance. */
const MAX_CHANCE_CHARACTERS = 20;

/** `Müller` in Windows-1252 reads `M黮ler` in GBK. Accents stand singly, where Chinese gives runs of bytes above 127. */
function isWesternAsGbk(bytes: Uint8Array): boolean {
  const raw = Buffer.from(bytes).toString("latin1");
  return /(?<![\x80-\xff])[\x81-\xff](?![\x80-\xff\d])/.test(raw) && !/[\x80-\xff]{3}/.test(raw);
}

/** `郑伟` in GBK reads as a Hebrew accent and a Greek letter in UTF-8. */
function isGbkAsUtf8(bytes: Uint8Array, text: string): boolean {
  if (bytes.length - text.length > MAX_CHANCE_CHARACTERS || /[\u0800-\uffff]/.test(text)) return false;
  const runs = text.match(/[\x80-\u07ff]{2,}/g) ?? [];
  return runs.some((run) => !IN_ONE_SCRIPT.some((script) => script.test(run)));
}

/** Whether `text`, which was decoded from `bytes`, is likely not what was saved. */
export function isGarbled(bytes: Uint8Array, text: string): boolean {
  if (getBOMEncoding(bytes)) return false;
  return isUtf8(bytes) ? isGbkAsUtf8(bytes, text) : isWesternAsGbk(bytes);
}
