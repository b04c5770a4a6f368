// Parts of one field that nothing but their place or their code tells apart. Anywhere else, a place may hold another record.
import { STAR } from "../lexicon/attributes.ts";
import type { Description } from "../trace/schema.ts";
import { elementsUnder, itemsSelector } from "./item-parts.ts";
import { attribute, hasAttribute, parentOf, tagOf, type UiNode, wordsOf } from "./node.ts";

const PLAIN_CODE = /^[\p{L}\d _.-]+$/u;

const isStar = (node: UiNode): boolean => STAR.test(wordsOf(node));
const isShortBox = (node: UiNode): boolean => tagOf(node) === "input" && hasAttribute(node, "maxlength");

/** For one of a rating's stars, or of the boxes that share a number. It finds nothing once there are more or fewer of them. */
export function selectorInSeries(node: UiNode, { id, field, testId, placeholder }: Description): string | undefined {
  const isPart = [isStar, isShortBox].find((test) => test(node));
  const parent = parentOf(node);
  if (!isPart || !parent || id || field || testId || placeholder) return undefined;
  const series = elementsUnder(parent).filter((other) => tagOf(other) === tagOf(node));
  if (series.length < 2 || !series.every(isPart)) return undefined;
  const at = series.indexOf(node);
  return `${itemsSelector(node, series)}:nth-of-type(${at + 1}):nth-last-of-type(${series.length - at})`;
}

/** For a radio button in a row that has no words of its own, as under Yes and No. */
export function selectorOfRadio(node: UiNode, { inputType, name }: Description): string | undefined {
  const code = attribute(node, "value");
  return inputType === "radio" && !name && PLAIN_CODE.test(code) ? `input[type=radio][value="${code}"]` : undefined;
}
