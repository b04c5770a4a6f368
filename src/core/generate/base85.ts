// Bytes as text that needs no escaping in a JavaScript string or an HTML script element: four bytes to five characters.

const ALPHABET = Array.from({ length: 87 }, (_, index) => String.fromCharCode(35 + index))
  .join("")
  .replace(/[<\\]/g, "");
const BASE = 85;

export function encodeBase85(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += 4) {
    const group = bytes.subarray(start, start + 4);
    const number = group.reduce((sum, byte, index) => sum + byte * 256 ** index, 0);
    for (let digit = 0; digit <= group.length; digit++) text += ALPHABET[Math.floor(number / BASE ** digit) % BASE];
  }
  return text;
}

export function decodeBase85(text: string): Uint8Array<ArrayBuffer> {
  const bytes = (text.match(/.{2,5}/g) ?? []).flatMap((group) => {
    const number = [...group].reduce((sum, digit, index) => sum + ALPHABET.indexOf(digit) * BASE ** index, 0);
    return Array.from({ length: group.length - 1 }, (_, index) => Math.floor(number / 256 ** index) % 256);
  });
  return Uint8Array.from(bytes);
}
