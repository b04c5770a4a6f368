// What tells an element from the others on its page that have the same words.
import type { Description } from "../trace/schema.ts";
import { fold } from "../words.ts";
import { cleanLabel, fieldLabel, nameOf } from "./captions.ts";
import { captionsInVersion1 } from "./captions-version-1.ts";
import { withoutCount, withoutNumbers } from "./counters.ts";
import { describe } from "./describe.ts";
import { attribute, isShown, lineage, tagOf, type UiNode } from "./node.ts";
import { dialogOf, isField, isToggle } from "./parts.ts";
import { fitOf, isSameTitle } from "./score.ts";
import { columnHeading, sharedCaption, titlesAround } from "./titles.ts";

/** An element with more namesakes than this is in a list, where the record tells them apart. */
const MAX_NAMESAKES = 12;
/** A namesake that fits the element's description this well could be taken for it. */
const CONFUSABLE = 0.7;

/** The words around a field by which its parameter may be named. No trace keeps them. */
export interface NamingWords {
  /** Of its column, or of the line that it shares with other fields. */
  sharedCaption?: string;
  panel?: string;
  /** The header over it, in a table. */
  column?: string;
}

export type SeenTarget = Description & { around?: NamingWords };

/** The other elements of the same tag, in the same dialog or outside all, whose words are the same but for numbers. */
function lookAlikes(node: UiNode, target: Description): UiNode[] {
  const root = lineage(node).at(-1)?.parentNode;
  const wordsAbout = (name = "", label = ""): string => fold(`${withoutNumbers(name)}|${withoutCount(label)}`);
  const wanted = wordsAbout(target.name, target.label);
  if (wanted === "|" && !target.placeholder) return [];
  const isLikeIt = (other: UiNode): boolean => {
    if (isField(other) !== isField(node) || !(isShown(other) || isToggle(other))) return false;
    if (wanted === "|" && attribute(other, "placeholder") !== target.placeholder) return false;
    return wordsAbout(nameOf(other), isField(other) ? fieldLabel(other) : "") === wanted;
  };
  const isApart = (other: UiNode): boolean => !lineage(other).includes(node) && !lineage(node).includes(other);
  return [...(root?.querySelectorAll?.(tagOf(node)) ?? [])]
    .filter(isLikeIt)
    .filter((other) => isApart(other) && dialogOf(other) === dialogOf(node));
}

/** The title of the nearest panel that holds the element and none of its namesakes. */
function sectionOf(node: UiNode, namesakes: readonly UiNode[]): string | undefined {
  const elsewhere = new Set(namesakes.flatMap(titlesAround).map(({ words }) => fold(words)));
  const own = titlesAround(node).filter(({ words }) => !elsewhere.has(fold(words)));
  return (own.find(({ isMarked }) => isMarked) ?? own[0])?.words;
}

/** A number is a counter where the element has a handle of its own that does not hold that number, and so will outlast it. */
function hasCounter(target: Description, others: readonly Description[]): boolean {
  const name = withoutCount(target.name ?? "");
  if (withoutNumbers(name) === name || !/\p{L}/u.test(withoutNumbers(name))) return false;
  const numbers: readonly string[] = name.match(/\d+/g) ?? [];
  const isOwn = (key: "href" | "id"): boolean => {
    const handle = target[key] ?? "";
    const holdsNumber = key === "id" ? /\d/.test(handle) : (handle.match(/\d+/g) ?? []).some((part) => numbers.includes(part));
    return /\w/.test(handle) && !holdsNumber && others.every((other) => other[key] !== handle);
  };
  return isOwn("href") || isOwn("id");
}

/** Describes an element that is being shown. `column` is the header over it, if it is in a row of a table. */
export function describeAmongOthers(node: UiNode, frameUrl?: string, column?: string): SeenTarget {
  const target = describe(node, frameUrl);
  if (column !== undefined)
    return isField(node) ? { ...target, around: { sharedCaption: column, column: cleanLabel(column) } } : target;
  const alike = lookAlikes(node, target);
  const others = alike.slice(0, MAX_NAMESAKES).map((other) => describe(other, frameUrl));
  const isList = alike.length > MAX_NAMESAKES;
  const described = !isList && hasCounter(target, others) ? { ...target, hasCounter: true } : target;
  const isNamesake = (other: Description): boolean => {
    const { score, isRuledOut, link } = fitOf(described, other, "read");
    return !isRuledOut && !link && (isField(node) || score >= CONFUSABLE);
  };
  const namesakes = isList ? [] : alike.filter((_, index) => isNamesake(others[index] ?? {}));
  const section = namesakes.length > 0 ? sectionOf(node, namesakes) : undefined;
  const panel = (): string | undefined => titlesAround(node).find(({ isMarked }) => isMarked)?.words;
  const around = isField(node) && { sharedCaption: sharedCaption(node), panel: panel(), column: columnHeading(node) };
  return { ...described, ...(section && { section }), ...(around && { around }) };
}

/** Describes a candidate for `target`, in the terms that the target was described in. */
export function describeFor(target: Description | undefined, node: UiNode, frameUrl?: string, isVersion1 = false): Description {
  const description = { ...describe(node, frameUrl), ...(isVersion1 && target?.tag && captionsInVersion1(node)) };
  const wanted = target?.section;
  if (wanted === undefined) return description;
  const titles = titlesAround(node);
  const title = titles.find(({ words }) => isSameTitle(wanted, words)) ?? titles.find(({ isMarked }) => isMarked);
  return { ...description, section: title?.words };
}
