// The parts of a list's item, and selectors that find the same parts in its other items.
import { CLASS_HINTS } from "../lexicon/class-hints.ts";
import { stableClasses, stableId } from "./describe.ts";
import { isHighlight } from "./lines.ts";
import { attribute, childrenOf, classesOf, hasWords, isElement, lineage, parentOf, tagOf, type UiNode, wordsOf } from "./node.ts";

/** The selector of an item itself, from within it. */
export const SELF = ":scope";
/** How many of an item's ancestors its selector names. */
const CONTEXT_LEVELS = 2;
const MAX_PIECES = 40;
const MAX_DEPTH = 12;
/** These need no escaping in a selector, and have no record's number in them. */
const PLAIN_NAME = /^[a-z_][a-z_-]*$/i;
const FORMATTING_TAGS = ["b", "strong", "i", "u"];

/** One text of an item, with the element that holds it whole. */
export interface Piece {
  node: UiNode;
  text: string;
}

export const elementsUnder = (node: UiNode): UiNode[] => [...childrenOf(node)].filter(isElement);

/** The classes that say what an element is, and not what state it is in. */
export const kindsOf = (node: UiNode): string[] =>
  stableClasses(classesOf(node)).filter((name) => PLAIN_NAME.test(name) && !CLASS_HINTS.itemState.test(name));

/** A search may highlight all of a name in one result, and only a part of it in the next. */
const isMarkup = (node: UiNode): boolean => isHighlight(node) || FORMATTING_TAGS.includes(tagOf(node));

export function piecesOf(item: UiNode): Piece[] {
  const pieces: Piece[] = [];
  const visit = (node: UiNode, depth: number): void => {
    if (!hasWords(node) || pieces.length >= MAX_PIECES || depth > MAX_DEPTH) return;
    const children = elementsUnder(node);
    const hasOwnText = [...childrenOf(node)].some((child) => !isElement(child) && /[\p{L}\p{N}]/u.test(child.nodeValue ?? ""));
    const isOnlyMarkedUp =
      children.length > 0 && children.every(isMarkup) && (children.length === 1 || children.every(isHighlight));
    const text = hasOwnText || isOnlyMarkedUp ? wordsOf(node) : "";
    if (text) pieces.push({ node, text });
    for (const child of children) if (!text || !isMarkup(child)) visit(child, depth + 1);
  };
  visit(item, 0);
  return pieces;
}

/** One step down from an element. */
interface Hop {
  tag: string;
  kind?: string;
  /** Among the children with that tag, from 1. */
  order?: number;
}

const withTag = (parent: UiNode, tag: string): UiNode[] => elementsUnder(parent).filter((child) => tagOf(child) === tag);

/** What a route leads to in `item`. */
export function follow(item: UiNode, route: readonly Hop[]): UiNode[] {
  const take = (parent: UiNode, { tag, kind, order }: Hop): UiNode[] =>
    withTag(parent, tag).filter((child, index) => (!kind || classesOf(child).includes(kind)) && (!order || index + 1 === order));
  return route.reduce((nodes, hop) => nodes.flatMap((node) => take(node, hop)), [item]);
}

/** The way from `item` down to `node`. It counts children only where tags and classes also lead to another that `isRival`. */
export function routeTo(item: UiNode, node: UiNode, isRival: (other: UiNode) => boolean = () => true): Hop[] {
  const around = lineage(node);
  const chain = around.slice(0, around.indexOf(item)).reverse();
  const route: Hop[] = chain.map((inner) => ({ tag: tagOf(inner), kind: kindsOf(inner)[0] }));
  for (const [index, inner] of chain.entries()) {
    const rivals = follow(item, route).filter((other) => other !== node && isRival(other));
    const parent = parentOf(inner) ?? item;
    const partsHere = rivals.some((rival) => lineage(rival).includes(parent) && !lineage(rival).includes(inner));
    const hop = route[index];
    if (hop && partsHere) hop.order = withTag(parent, hop.tag).indexOf(inner) + 1;
  }
  return route;
}

const cssOf = ({ tag, kind, order }: Hop): string => tag + (kind ? `.${kind}` : "") + (order ? `:nth-of-type(${order})` : "");

export const selectorOf = (route: readonly Hop[]): string => [SELF, ...route.map(cssOf)].join(" > ");

/** Finds `item` and its `siblings` on any page of their list. */
export function itemsSelector(item: UiNode, siblings: readonly UiNode[]): string {
  const kind = kindsOf(item).find((name) => siblings.every((other) => classesOf(other).includes(name)));
  const parts = [cssOf({ tag: tagOf(item), kind })];
  // A selector does not cross the edge of a shadow root.
  for (let outer = item.parentNode; outer && isElement(outer) && parts.length <= CONTEXT_LEVELS; outer = outer.parentNode) {
    const id = stableId(attribute(outer, "id"));
    if (PLAIN_NAME.test(id)) return [`#${id}`, ...parts].join(" > ");
    parts.unshift(cssOf({ tag: tagOf(outer), kind: tagOf(outer) === "body" ? undefined : kindsOf(outer)[0] }));
    if (tagOf(outer) === "body") break;
  }
  return parts.join(" > ");
}
