// A CSV does not say its encoding, and some bytes are valid in the wrong one. Its cells are written into an app, so such a file is refused.
import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";

const SCRIPTS = ["Latin", "Greek", "Cyrillic", "Armenian", "Hebrew", "Arabic", "Syriac", "Thaana"];
/** Latin-1 has the signs of measures, as in `Ø×Φ`. */
const IN_ONE_SCRIPT = SCRIPTS.map(
  (script) => new RegExp(`^[\\p{scx=${script}}\\p{sc=Common}\\p{sc=Inherited}\\xa0-\\xff]+$`, "u"),
);
const ACCENT_ON_NOTHING = /(?<![\p{L}\p{M}])\p{M}/u;
/** About one Chinese character in five is valid UTF-8, so a file with more different ones than this is not by chance. */
const MAX_CHANCE_CHARACTERS = 20;
/** Over bytes: one above 127 in a Latin word, or two between lower-case letters. 0x80 is the euro sign in both encodings. */
const ACCENT_IN_WORD = /[A-Za-z][\x81-\xff][A-Za-z]|(?<![\x80-\xff])[\x81-\xff][A-Za-z]{2}|[a-z][\x81-\xff]{2}[a-z]/;

/** `Müller` in Windows-1252 reads `M黮ler` in GBK. Accents stand inside words, where Chinese gives runs of bytes above 127. */
function isWesternAsGbk(bytes: Uint8Array): boolean {
  const raw = Buffer.from(bytes).toString("latin1");
  return ACCENT_IN_WORD.test(raw) && !/[\x80-\xff]{3}/.test(raw);
}

/** `郑伟` in GBK reads as a Hebrew accent and a Greek letter in UTF-8. */
function isGbkAsUtf8(text: string): boolean {
  if (/[\u0800-\uffff]/.test(text)) return false;
  const characters = new Set<string>();
  let isMixed = false;
  for (const [run] of text.matchAll(/[\x80-\u07ff]+/g)) {
    for (const character of run) characters.add(character);
    if (characters.size > MAX_CHANCE_CHARACTERS) return false;
    isMixed ||= !IN_ONE_SCRIPT.some((script) => script.test(run));
  }
  return isMixed || (characters.size > 0 && ACCENT_ON_NOTHING.test(text));
}

/** Whether `text`, which was decoded from `bytes`, is likely not what was saved. */
export function isGarbled(bytes: Uint8Array, text: string): boolean {
  if (getBOMEncoding(bytes)) return false;
  return isUtf8(bytes) ? isGbkAsUtf8(text) : isWesternAsGbk(bytes);
}
