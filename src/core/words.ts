/** One space for each run of white space, and none at the ends. */
export const collapse = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Icon fonts draw their pictures with the characters of Unicode's Private Use Area. */
export const withoutIcons = (text: string): string => text.replace(/[\ue000-\uf8ff]/g, "");

/** Text as it is compared when case, width and spacing must not matter. */
export const fold = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, "");

export function editDistance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const replace = (previous[column - 1] ?? 0) + (a[row - 1] === b[column - 1] ? 0 : 1);
      current.push(Math.min(replace, (previous[column] ?? 0) + 1, (current[column - 1] ?? 0) + 1));
    }
    previous = current;
  }
  return previous[b.length] ?? 0;
}

/** The choice that `word` is most likely a misspelling of. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const distance = (choice: string): number => editDistance(fold(word), fold(choice));
  return choices.toSorted((a, b) => distance(a) - distance(b))[0];
}

const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A pattern for `words` with any spacing. A code or a number in them must end there: BX001 is not in BX0010, nor in BX001-2. */
export function wordsPattern(words: string): string {
  const plain = words.normalize("NFKC").trim();
  const body = [...plain.replace(/\s+/g, "")].map(escapePattern).join("\\s*");
  const isCode = (word = ""): boolean => /\d/.test(word);
  const before = isCode(/^[\w.-]+/.exec(plain)?.[0]) ? "(?<![a-z\\d]|\\d[-_.])" : "";
  const after = isCode(/[\w.-]+$/.exec(plain)?.[0]) ? "(?![a-z\\d]|[-_.][a-z\\d])" : "";
  return before + body + after;
}

/** Stands in a dialog's title for words that differ from record to record. */
export const GAP = "…";

export const withGaps = (text: string, details: readonly string[] = []): string =>
  details.reduce((rest, detail) => rest.replace(new RegExp(wordsPattern(detail), "g"), GAP), text);

/** Whether `text` has `words` in it, whatever their case, width and spacing. */
export const containsWords = (text: string, words: string): boolean =>
  new RegExp(wordsPattern(words), "i").test(text.normalize("NFKC"));

/** Cut, with a sign that it was. */
export const shortened = (text: string, length: number): string => (text.length > length ? `${cut(text, length)}…` : text);

/** The first `length` UTF-16 units at the most, never half a character. */
export const cut = (text: string, length: number): string =>
  text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, "") : text;

/** Up to seven letters and digits that stand for a text, in a name that must be ASCII. */
export const hashOf = (text: string): string =>
  [...text].reduce((hash, character) => (hash * 31 + (character.codePointAt(0) ?? 0)) % 2 ** 32, 7).toString(36);
