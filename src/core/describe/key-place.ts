// Where a dialog or a page shows which record it is about.
import type { Shown } from "../trace/schema.ts";
import { containsWords, fold, wordsPattern } from "../words.ts";
import { cleanLabel, labelOf } from "./captions.ts";
import { currentValue, isElement, isShown, lineage, type UiNode, walk, wordsOf } from "./node.ts";
import { dialogOf, isTextInput } from "./parts.ts";

const MAX_SCOPE_TEXT = 50_000;
const MAX_CAPTION = 12;

const scopeOf = (node: UiNode): UiNode => dialogOf(node) ?? lineage(node).at(-1) ?? node;

const fieldsHolding = (scope: UiNode, key: string): UiNode[] =>
  [...walk(scope)].filter(
    (node) => isElement(node) && isTextInput(node) && fold(currentValue(node)) === fold(key) && isShown(node),
  );

/** How the dialog or page around `node` shows `key`, leaving out the nodes that `skip` names. */
export function placeOfKey(node: UiNode, key: string, skip: (node: UiNode) => boolean): Omit<Shown, "text"> | undefined {
  const scope = scopeOf(node);
  const field = fieldsHolding(scope, key)
    .filter((input) => !lineage(input).some(skip))
    .map(labelOf)
    .find(Boolean);
  if (field) return { field };
  const text = wordsOf(scope, MAX_SCOPE_TEXT, skip).normalize("NFKC");
  const places = [...text.matchAll(new RegExp(wordsPattern(key), "gi"))].map(({ index }) => text.slice(0, index));
  const captioned = places.find((before) => /:\s*$/.test(before)) ?? places[0];
  if (captioned === undefined) return undefined;
  const after = cleanLabel(
    /[\p{L}]*[\s:#"“「【([]*$/u.exec(captioned.slice(-MAX_CAPTION))?.[0].replace(/[#"“「【([]/g, "") ?? "",
  );
  return after ? { after } : {};
}

export function showsKey(node: UiNode, { text, after, field }: Shown): boolean {
  const scope = scopeOf(node);
  if (field && fieldsHolding(scope, text).some((input) => fold(labelOf(input)) === fold(field))) return true;
  // A field that has become read-only shows its value as text after its label.
  const [words, caption] = [wordsOf(scope, MAX_SCOPE_TEXT), field ?? after];
  if (!caption) return containsWords(words, text);
  return new RegExp(`${wordsPattern(caption)}[\\s:#"“「【([*]*${wordsPattern(text)}`, "i").test(words.normalize("NFKC"));
}
