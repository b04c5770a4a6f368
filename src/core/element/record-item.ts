// Whether an element belongs to one record of a list that is no table: a search result, a card, a line with a tick box.
import { CLASS_HINTS } from "../lexicon/class-hints.ts";
import { WORDS } from "../lexicon/languages.ts";
import { fold } from "../words.ts";
import { nameOf, nativeControls } from "./captions.ts";
import { type ItemKey, keyOfItem } from "./item-key.ts";
import { elementsUnder, follow, kindsOf, piecesOf, routeTo } from "./item-parts.ts";
import type { SeenKey } from "./key-place.ts";
import {
  attribute,
  classesOf,
  findInside,
  hasWords,
  isShown,
  lineage,
  parentOf,
  tagOf,
  type UiNode,
  walk,
  wordsOf,
} from "./node.ts";
import { isField, isTextInput, isToggle, popupOf, roleOf } from "./parts.ts";

/** How many levels above an element its item may be. */
const MAX_DEPTH = 8;
/** So many siblings show how a list is built. */
const SAMPLE = 30;
/** With fewer others, likeness may be chance: two addresses on a form, two panels side by side. */
const MIN_OTHERS = 2;
const MENU_LEVELS = 3;
const MENU_ROLES = ["navigation", "menu", "menubar", "menuitem", "tab", "tablist", "banner", "contentinfo", "toolbar"];
const ITEM_TAGS = ["li", "article", "dt", "dd"];
const ITEM_ROLES = ["listitem", "article"];
/** A badge that counts has fewer digits. */
const DATA_FIGURES = /\d.*\d.*\d/;
/** 同意 or Approve, typed as a comment, is also what the link that sends it is called. A longer name is a title. */
const MAX_ACTION_LENGTH = 8;
/** A lone item with more text than this is the page's body. */
const MAX_LONE_TEXT = 500;

export interface RecordItem {
  item: UiNode;
  siblings: UiNode[];
  key: ItemKey;
  /** Whether the element's own words are the record's data, and so cannot find it in the next record. */
  isNameData: boolean;
}

function siblingsOf(item: UiNode): UiNode[] {
  const kinds = kindsOf(item);
  const start = (node: UiNode): string => tagOf(elementsUnder(node)[0] ?? node);
  const isAlike = (other: UiNode): boolean => {
    const sharesKind = kinds.some((name) => classesOf(other).includes(name));
    const arePlain = kinds.length === 0 || kindsOf(other).length === 0;
    return tagOf(other) === tagOf(item) && (sharesKind || (arePlain && start(other) === start(item)));
  };
  const all = elementsUnder(parentOf(item) ?? item).filter((other) => other === item || (hasWords(other) && isShown(other)));
  const alike = all.filter((other) => other !== item && isAlike(other));
  // Two of a kind with something between them are the bars above and below it.
  const [only] = alike;
  const isPairApart = only && alike.length === 1 && Math.abs(all.indexOf(only) - all.indexOf(item)) > 1;
  return isPairApart ? [] : alike.slice(0, SAMPLE);
}

function isInMenu(item: UiNode): boolean {
  const around = lineage(item);
  const isMarked = around.some((outer) => tagOf(outer) === "nav" || MENU_ROLES.includes(attribute(outer, "role")));
  return isMarked || around.slice(0, MENU_LEVELS).some((outer) => CLASS_HINTS.navigation.test(attribute(outer, "class")));
}

const isMarkedItem = (node: UiNode): boolean =>
  ITEM_TAGS.includes(tagOf(node)) ||
  ITEM_ROLES.includes(attribute(node, "role")) ||
  CLASS_HINTS.listItem.test(attribute(node, "class"));

const withoutDigits = (text: string): string => text.replace(/[\da-f-]{16,}|\d+/gi, "#");
const handleOf = (field: UiNode): string =>
  withoutDigits([field, ...nativeControls(field)].map((node) => attribute(node, "name")).join());
const isCalledAction = (name: string): boolean => WORDS.writeButton.test(name) || WORDS.openerButton.test(name);

/** The same button or field in another item. A form's fields, unlike a list's, each have a name of their own. */
function isTwin(control: UiNode, other: UiNode): boolean {
  if (tagOf(other) !== tagOf(control) || roleOf(other) !== roleOf(control)) return false;
  if (!isField(control)) return nameOf(other) === nameOf(control) && kindsOf(other)[0] === kindsOf(control)[0];
  return handleOf(other) === handleOf(control) && attribute(other, "placeholder") === attribute(control, "placeholder");
}

const twinsIn = (item: UiNode, control: UiNode): number => [...walk(item)].filter((node) => isTwin(control, node)).length;

/** Links that differ only in a number lead to records. Those that differ in a word may as well lead to the parts of an app. */
function linksOf(item: UiNode, siblings: readonly UiNode[]): "by-number" | "by-word" | "none" {
  const addressIn = (node: UiNode): string =>
    attribute(findInside(node, (inner) => /[\w/]/.test(attribute(inner, "href"))) ?? node, "href");
  const addresses = [item, ...siblings].map(addressIn).filter(Boolean);
  if (new Set(addresses).size < 2) return "none";
  return new Set(addresses.map(withoutDigits)).size === 1 ? "by-number" : "by-word";
}

function holdsRecords(item: UiNode, siblings: readonly UiNode[]): boolean {
  const texts = [item, ...siblings].map((one) => piecesOf(one).map(({ text }) => text));
  const mostHave = (test: (own: string[]) => boolean): boolean => 2 * texts.filter(test).length > texts.length;
  const hasFigures = mostHave((own) => own.some((text) => DATA_FIGURES.test(text)));
  const links = linksOf(item, siblings);
  if (links === "by-number") return hasFigures || siblings.length >= MIN_OTHERS;
  const leastTexts = links === "by-word" ? 3 : 2;
  return siblings.length >= MIN_OTHERS && hasFigures && mostHave(({ length }) => length >= leastTexts);
}

function isListOfFields(item: UiNode, control: UiNode, others: readonly UiNode[], key: ItemKey): boolean {
  if (roleOf(control) === "radio" && handleOf(control) !== "" && !holdsRecords(item, others)) return false;
  const isForm = !isToggle(control) && others.length < MIN_OTHERS;
  if (others.length === 0 || isForm) return false;
  // A form's own tick boxes and fields have a label and no more.
  const hasMoreThanLabel = piecesOf(item).length > 1 || findInside(item, (inner) => ["button", "link"].includes(roleOf(inner)));
  if (!isToggle(control)) return holdsRecords(item, others);
  return (
    key.wasSearched || holdsRecords(item, others) || (isMarkedItem(item) && (Boolean(hasMoreThanLabel) || tagOf(item) === "li"))
  );
}

/** The fields and the headers that a box has, whatever their number. */
function formIn(box: UiNode): string {
  const parts = [...walk(box)].flatMap((node) => {
    if (tagOf(node) === "th") return wordsOf(node) || [];
    return isTextInput(node) && isShown(node) ? `<${handleOf(node)}>` : [];
  });
  return [...new Set(parts)].sort().join();
}

/** Records are built alike. Boxes that each hold a form or a table of another kind are the panels of one form. */
function arePanels(item: UiNode, others: readonly UiNode[]): boolean {
  const forms = isMarkedItem(item) || others.length === 0 ? [] : [item, ...others].map(formIn);
  return forms.length > 0 && !forms.includes("") && new Set(forms).size === forms.length;
}

function amongSiblings(item: UiNode, control: UiNode, typed: readonly SeenKey[]): RecordItem | undefined {
  const siblings = siblingsOf(item);
  const key = siblings.length > 0 ? keyOfItem(item, control, siblings, typed) : undefined;
  if (!key) return undefined;
  const withTwin = item === control ? [] : siblings.filter((other) => twinsIn(other, control) === 1);
  if (arePanels(item, withTwin)) return undefined;
  if (isField(control))
    return isListOfFields(item, control, withTwin, key) ? { item, siblings, key, isNameData: false } : undefined;
  if (withTwin.length > 0 && nameOf(control) !== "" && 2 * withTwin.length >= siblings.length)
    return { item, siblings, key, isNameData: false };

  const isAction = roleOf(control) === "button" || isCalledAction(nameOf(control));
  const isLoneButton = isAction && piecesOf(item).length < 2;
  const isRecord = withTwin.length > 0 || (!isLoneButton && !isInMenu(item) && (key.wasSearched || holdsRecords(item, siblings)));
  if (!isRecord) return undefined;
  const route = routeTo(item, control);
  const names = [control, ...siblings.flatMap((other) => follow(other, route))].map((node) => fold(nameOf(node)));
  const holdsKey = fold(nameOf(control)).includes(fold(key.value));
  const isVaried = names.length > 1 && 2 * new Set(names).size > names.length;
  return { item, siblings, key, isNameData: holdsKey || (isVaried && !isAction) };
}

/** A search for a whole key often has one result, with no sibling to show that it is one of a list. */
function loneResult(control: UiNode, typed: readonly SeenKey[]): RecordItem | undefined {
  const name = nameOf(control);
  const isAction = roleOf(control) === "button" || isCalledAction(name) || WORDS.readButton.test(name);
  for (const item of lineage(control, MAX_DEPTH)) {
    const isTooWide = wordsOf(item, MAX_LONE_TEXT + 1).length > MAX_LONE_TEXT || findInside(item, isTextInput);
    if (isTooWide || isInMenu(item) || tagOf(item) === "body") return undefined;
    const mayBeItem = item === control ? roleOf(control) !== "button" && !isField(control) : isMarkedItem(item);
    const key = mayBeItem ? keyOfItem(item, control, [], typed) : undefined;
    const isOwnAction = item === control && isCalledAction(name) && key?.value === name && name.length <= MAX_ACTION_LENGTH;
    if (key?.wasSearched && !isOwnAction)
      return { item, siblings: [], key, isNameData: item === control || !(isAction || isField(control)) };
  }
  return undefined;
}

/** `typed` is what has been typed since a record was last picked. */
export function recordItemAround(control: UiNode, typed: readonly SeenKey[]): RecordItem | undefined {
  if (popupOf(control)) return undefined;
  for (const item of lineage(control, MAX_DEPTH)) {
    if (tagOf(item) === "body" || (item !== control && !isField(control) && nameOf(control) !== "" && twinsIn(item, control) > 1))
      break;
    const found = tagOf(item) === "form" && !isMarkedItem(item) ? undefined : amongSiblings(item, control, typed);
    if (found) return found;
  }
  return typed.length > 0 ? loneResult(control, typed) : undefined;
}
