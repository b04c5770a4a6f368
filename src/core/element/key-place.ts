// Where a dialog or a page shows which record it is about.

import { WORDS } from "../lexicon/languages.ts";
import type { Shown } from "../trace/schema.ts";
import { fold } from "../words.ts";
import { fieldLabel } from "./captions.ts";
import { labelInVersion1 } from "./captions-version-1.ts";
import { stableClasses, stableId } from "./describe.ts";
import { captionOf, hasCaption, hasWholeCaption, startsLine, type TextPlace } from "./key-caption.ts";
import { linesOf, type TextLine } from "./lines.ts";
import {
  attribute,
  classesOf,
  currentValue,
  hasAttribute,
  isElement,
  isShown,
  lineage,
  tagOf,
  type UiNode,
  walk,
} from "./node.ts";
import { dialogOf, isTextInput, popupOf } from "./parts.ts";
import { amountOf } from "./same-value.ts";
import { endsAsShown, endsWhole, occurrencesIn, startsWhole, wordAfter, wordBefore } from "./whole-key.ts";

/** A record's key as it was picked or typed. `details` are the record's other cells. */
export interface SeenKey {
  key: string;
  /** The header of its column, or the label of its field. */
  name?: string;
  details?: string[];
  /** A record has been picked since it was typed, so it is no search for another. */
  isSpent?: boolean;
}

/** What is to be seen around an element. */
export interface View {
  node: UiNode;
  lines: TextLine[];
  fields: UiNode[];
}

const rootOf = (node: UiNode): UiNode => lineage(node).at(-1) ?? node;
const frameOf = (node: UiNode): UiNode | undefined => node.ownerDocument?.defaultView?.frameElement ?? undefined;

function withFrames(scope: UiNode): UiNode[] {
  const frames = [...walk(scope)].filter((inner) => inner.contentDocument?.body && isShown(inner));
  return [scope, ...frames.flatMap((frame) => withFrames(frame.contentDocument?.body ?? frame))];
}

/** The dialog or page around `node`. A dialog that holds a frame is one place with it, seen from either side. */
function scopesOf(node: UiNode): UiNode[] {
  const holder = frameOf(node);
  const dialog = dialogOf(node);
  return dialog ? withFrames(dialog) : [rootOf(node), holder && dialogOf(holder)].flatMap((scope) => scope ?? []);
}

/** The whole page, with every frame that can be reached from `node`. */
function allScopes(node: UiNode): UiNode[] {
  const holder = frameOf(node);
  return holder ? allScopes(holder) : withFrames(rootOf(node));
}

/** With `isWide`, also what lies behind the element's dialog and in other frames. */
export function viewAround(node: UiNode, isWide = false, skip: (node: UiNode) => boolean = () => false): View {
  const scopes = isWide ? allScopes(node) : scopesOf(node);
  const inside = scopes.flatMap((scope) => [...walk(scope)]);
  const isVisibleField = (inner: UiNode): boolean => isTextInput(inner) && isShown(inner) && !lineage(inner).some(skip);
  return {
    node,
    lines: scopes.flatMap((scope) => linesOf(scope, skip)),
    fields: inside.filter((inner) => isElement(inner) && isVisibleField(inner)),
  };
}

const isReadOnly = (field: UiNode): boolean => hasAttribute(field, "readonly") || hasAttribute(field, "disabled");

function fieldsHolding({ fields }: View, key: string): UiNode[] {
  const amount = amountOf(key);
  const isKey = (value: string): boolean => fold(value) === fold(key) || (amount !== undefined && amountOf(value) === amount);
  return fields.filter((field) => isKey(currentValue(field)));
}

/** A list of suggestions, and a line which says that there is no such record, quote the key without showing the record. */
function textPlaces({ lines }: View, key: string): TextPlace[] {
  const isEcho = ({ text, holder }: TextLine): boolean => WORDS.noSuchRecord.test(text) || popupOf(holder) !== undefined;
  return lines.flatMap((line, index) =>
    occurrencesIn(line.text, key).flatMap((found) =>
      isEcho(line) ? [] : [{ ...found, line, above: lines.slice(Math.max(0, index - 2), index) }],
    ),
  );
}

/** The list beside a panel has every key in it. A dialog may show its record as a table. */
function isInList({ line }: TextPlace, node: UiNode): boolean {
  const around = lineage(line.block);
  const dialog = dialogOf(node);
  if (tagOf(node) === "body" || (dialog && around.includes(dialog))) return false;
  const row = around.find((outer) => tagOf(outer) === "tr" || attribute(outer, "role") === "row");
  return row !== undefined && !lineage(node).includes(row);
}

/** The same for the items of one list, whose number differs from record to record. */
const kindOfPlace = (node: UiNode): string =>
  lineage(node)
    .map((outer) =>
      [tagOf(outer), stableId(attribute(outer, "id")).replace(/\d/g, ""), stableClasses(classesOf(outer))[0]].join(),
    )
    .join("/");

/** In how many kinds of place the view shows the key as `shown` says. */
function countPlaces(view: View, { text, after, before, field, readOnly }: Shown): number {
  const isAsked = (input: UiNode): boolean =>
    [fieldLabel(input), labelInVersion1(input)].map(fold).includes(fold(field ?? "")) && (!readOnly || isReadOnly(input));
  const fields = field === undefined ? [] : fieldsHolding(view, text).filter(isAsked);
  // A field that has become read-only shows its value as text after its label.
  const caption = field || after;
  // A person may write 单号 for 报销单号. The recorder, which always notes what followed the key, wrote the whole caption.
  const isWhole = Boolean(caption) && (before !== undefined || hasWholeCaption(view.lines, caption ?? ""));
  const startsAsShown = (place: TextPlace): boolean => {
    if (caption) return hasCaption(place, caption, isWhole);
    return field === undefined && !isInList(place, view.node) && (after === "" ? startsLine(place) : startsWhole(place));
  };
  const places = textPlaces(view, text).filter((place) => startsAsShown(place) && endsAsShown(place, before));
  return new Set([...fields, ...places.map(({ line }) => line.block)].map(kindOfPlace)).size;
}

export const showsKey = (node: UiNode, shown: Shown): boolean =>
  countPlaces(viewAround(node, shown.anywhere), shown) >= (shown.times ?? 1);

const fieldPlace = (field: UiNode, text: string): Shown => ({
  text,
  field: fieldLabel(field),
  ...(isReadOnly(field) && { readOnly: true }),
});

function describePlace(place: TextPlace, { key, name, details }: SeenKey): Shown {
  const caption = captionOf(place, name, details);
  const bare = startsLine(place) ? "" : undefined;
  const after = caption ?? bare ?? (startsWhole(place) ? undefined : wordBefore(place, details));
  return { text: key, ...(after !== undefined && { after }), before: wordAfter(place, details) };
}

/** An echo of the search may look just like the record's own key. Then only their number tells that one is missing. */
function withCounts(view: View, places: readonly Shown[]): Shown[] {
  const distinct = new Map(places.map((shown) => [JSON.stringify(shown), shown]));
  return [...distinct.values()].flatMap((shown) => {
    const times = countPlaces(view, shown);
    return times === 0 ? [] : [{ ...shown, ...(times > 1 && { times }) }];
  });
}

/** The best place in which the view shows the key of a row or a card. Such a key is known to be whole, whatever follows it. */
export function placeOfKey(view: View, seen: SeenKey): Shown | undefined {
  const fields = fieldsHolding(view, seen.key).filter(fieldLabel);
  const field = fields.find(isReadOnly) ?? fields[0];
  if (field) return fieldPlace(field, seen.key);
  const places = textPlaces(view, seen.key);
  const rank = (place: TextPlace): number =>
    2 * Number(startsWhole(place) && endsWhole(place)) + Number(captionOf(place, seen.name, seen.details) !== undefined);
  const ranked = places.toSorted((a, b) => rank(b) - rank(a)).map((place) => describePlace(place, seen));
  return withCounts(view, ranked)[0];
}

/** Every text and read-only field that shows a typed key whole. What was typed may be only a part of a name, and is no key then. */
export function placesOfTyped(view: View, seen: SeenKey): Shown[] {
  const isWhole = (place: TextPlace): boolean =>
    endsWhole(place) && (startsWhole(place) || captionOf(place, seen.name) !== undefined);
  const texts = textPlaces(view, seen.key).filter(isWhole);
  const ownTexts = texts.filter((place) => !isInList(place, view.node) || captionOf(place, seen.name) !== undefined);
  const fields = fieldsHolding(view, seen.key).filter(isReadOnly);
  return withCounts(view, [
    ...fields.map((field) => fieldPlace(field, seen.key)),
    ...ownTexts.map((place) => describePlace(place, seen)),
  ]);
}
