// Lists without headers: a row for each item.

import { keyInText } from "../../core/element/item-key.ts";
import { wordsOf } from "../../core/element/node.ts";
import { ADDRESS_ATTRIBUTE } from "../../core/lexicon/attributes.ts";
import { CLASS_HINTS } from "../../core/lexicon/class-hints.ts";
import { type Column, mergeColumns } from "../../core/list/columns.ts";
import { valueButtons } from "../../core/list/controls.ts";
import { absoluteAddress } from "../../core/list/links.ts";
import type { ExtractColumn } from "../../core/trace/schema.ts";
import type { SelectorFault, TableQuery } from "../../engine/list/table-api.ts";
import { isElementNode, isTextNode, isVisible, selectAll } from "../dom.ts";
import { drawnChildren } from "../text.ts";
import { boxOf, childElements, commonAncestor, ENTRY_FIELDS, hasClassOrId, MAX_WEIGHED_WIDTH, PRESSABLE } from "./boxes.ts";
import { type CellValue, readColumn } from "./cell-values.ts";
import { domRow } from "./cells.ts";
import { itemKind } from "./repeats.ts";
import type { RowsRead, Source } from "./source.ts";

/** `金额：100` or `Amount: 100`, but not a time or a URL. */
const LABELLED = /^([^\d\n:：][^\n:：]{0,15})(?:：|:(?:\s|$))\s*(.*)$/s;
/** How many items a list is weighed by. */
const SAMPLE = 12;
/** Height beyond this makes an item no likelier to be a record. */
const MAX_WEIGHED_ITEM_HEIGHT = 200;
/** A list with fewer fields to an item, or fewer items, than these weighs less. */
const FULL_FIELD_COUNT = 3;
const FULL_ITEM_COUNT = 4;
/** A list weighs less than a table of its size, and gains only slowly with its length. */
const LIST_FACTOR = 0.5;
const LENGTH_EXPONENT = 0.25;
/** How far above the list an item must be to count as parked. */
const PARKED_PX = 5000;
/** How many of an item's first children say how it is built. */
const COMPARED_CHILDREN = 2;
/** How far up from an item a class may call it a menu's. */
const MENU_LEVELS = 3;

interface Field {
  path: string;
  text: string;
  label?: string;
  value?: string;
  cell: CellValue;
}

/** An element of an item that holds one field, if it shows anything. */
interface Holder {
  path: string;
  element: HTMLElement;
  isButton: boolean;
}

/** As `selectAll`, but throws a fault that can be sent to the engine. */
export function selectOrThrow(root: Document | Element, selector: string): HTMLElement[] {
  try {
    return selectAll(root, selector);
  } catch {
    throw { fault: "invalid", selector } satisfies SelectorFault;
  }
}

/** The elements that hold an item's pieces of text, each known by the way down to it. */
function holdersOf(item: HTMLElement): Holder[] {
  const holders: Holder[] = [];
  const visit = (element: HTMLElement, path: string): void => {
    if (element !== item && element.matches("script,style,svg")) return;
    const isButton = element !== item && element.matches("button,[role=button]");
    const nodes = drawnChildren(element);
    const children = nodes.filter(isElementNode);
    const hasWords = nodes.some((node) => isTextNode(node) && /[\p{L}\p{N}]/u.test(node.nodeValue ?? ""));
    if (children.length > 0 && !hasWords && !isButton) for (const child of children) visit(child, `${path}>${itemKind(child)}`);
    else if (element.checkVisibility()) holders.push({ path, element, isButton });
  };
  visit(item, "");
  return holders;
}

/** What the holders at one path show. A button is a field if it shows a value, and an icon if it has a title and cannot be pressed. */
function valuesAt(holders: readonly Holder[]): [Holder, CellValue][] {
  const values = readColumn(holders.map(({ element }) => [element]));
  const shown = holders.flatMap((holder, index) => {
    const value = values[index];
    return value?.text ? { holder, value, label: value.text, isFirst: false, isBesideWords: true } : [];
  });
  const buttons = valueButtons(shown.filter(({ holder }) => holder.isButton));
  const isField = (field: (typeof shown)[number]): boolean => {
    const { holder, value } = field;
    if (value.isIcons) return !holder.element.closest(PRESSABLE) && Boolean(holder.element.title);
    return !holder.isButton || buttons.has(field);
  };
  return shown.filter(isField).map(({ holder, value }) => [holder, value]);
}

/** The fields of each item. A label that stands alone goes with the next piece. */
function fieldsOf(items: readonly HTMLElement[]): Field[][] {
  const all = items.map(holdersOf);
  const values = new Map([...Map.groupBy(all.flat(), ({ path }) => path).values()].flatMap(valuesAt));
  return all.map((holders) => {
    const fields: Field[] = [];
    // Buttons or icons alone make a toolbar, and no record.
    if (!holders.some((holder) => !holder.isButton && values.get(holder)?.plain)) return fields;
    for (const holder of holders) {
      const cell = values.get(holder);
      if (!cell) continue;
      const shown = holder.element.localName === "dt" ? cell.text.replace(/[:：]?$/, "：") : cell.text;
      const text = fields.at(-1)?.value === "" ? `${fields.pop()?.text} ${shown}` : shown;
      const [, label, value] = LABELLED.exec(text) ?? [];
      fields.push({ path: holder.path, text, label, value, cell });
    }
    return fields;
  });
}

/**
 * Fields with the same path are told apart by their labels where all of them have one, and else by their order.
 * A column's key is `path|label|order`. `known` has the keys of earlier pages, which this page keeps to.
 */
function readFields(items: readonly HTMLElement[], known: readonly string[]): RowsRead {
  const columns: Column[] = [];
  const all = fieldsOf(items);
  const labelled = new Set<string>();
  for (const [path, fields] of Map.groupBy(all.flat(), (field) => field.path)) {
    const labels = new Set(fields.map(({ label }) => label));
    const keys = known.filter((key) => key.startsWith(`${path}|`));
    const isLabelled = !labels.has(undefined) && (labels.size < fields.length || fields.length === 1);
    const wasLabelled = keys.some((key) => !key.startsWith(`${path}||`));
    if (keys.length > 0 ? wasLabelled : isLabelled) labelled.add(path);
  }
  const rows = items.map((item, index) => {
    const texts: Record<string, string> = {};
    const values = new Map<string, CellValue>();
    const own = (all[index] ?? []).map(({ path, text, label, value, cell }): Column => {
      const caption = (labelled.has(path) && label) || "";
      let order = 1;
      while (`${path}|${caption}|${order}` in texts) order++;
      const key = `${path}|${caption}|${order}`;
      texts[key] = caption ? (value ?? "") : text;
      values.set(key, cell);
      const [tag, name] = (path.split(">").at(-1) ?? "").split(".");
      return { key, name: (caption || name || tag?.replace(/^h\d$/, "title") || "text") + (order > 1 ? ` ${order}` : "") };
    });
    mergeColumns(columns, own);
    return { parts: [item], top: boxOf(item).top, texts, values };
  });
  return {
    columns,
    rows: rows.filter(({ texts }) => Object.keys(texts).length > 0),
    hasBlanks: all.some(({ length }) => length === 0),
  };
}

function sourceOf(
  found: readonly HTMLElement[],
  shape: string,
  weight: number,
  read: (items: HTMLElement[]) => RowsRead,
): Source {
  const first = found[0] as HTMLElement;
  const last = found.at(-1) as HTMLElement;
  // Items that are reused while scrolling are out of order in the document, and spare ones are parked far above it.
  const isPlaced = [first, first.parentElement ?? first].some((element) => getComputedStyle(element).position === "absolute");
  const root = commonAncestor([first.parentElement ?? first, last]);
  const items = isPlaced
    ? found
        .filter((item) => boxOf(item).top > boxOf(root).top - root.scrollTop - PARKED_PX)
        .sort((a, b) => boxOf(a).top - boxOf(b).top)
    : [...found];
  const from = (top: number): HTMLElement[] => {
    const start = items.findIndex((item) => boxOf(item).top >= top);
    return items.slice(Math.max(0, start));
  };
  return {
    root,
    shape,
    weight,
    headed: [],
    lines: items.map(domRow),
    parts: new Set(items),
    read: (top = -Infinity) => read(from(top)),
  };
}

/** With the siblings that are built like them, whatever they are called: a pinned or an unread item has a class of its own. */
function withLookAlikes(items: readonly HTMLElement[]): HTMLElement[] {
  const build = (item: Element): string => item.localName + childElements(item).slice(0, COMPARED_CHILDREN).map(itemKind);
  const members = new Set(items);
  const builds = new Set(items.filter((item) => item.childElementCount > 0).map(build));
  const parents = new Set(items.map((item) => item.parentNode as Element));
  return [...parents].flatMap(childElements).filter((item) => members.has(item) || (builds.has(build(item)) && isVisible(item)));
}

/** It weighs more the more room its items take, the more fields they have, and the more alike they are. */
export function itemList(found: readonly HTMLElement[], shape: string, known: readonly string[] = []): Source {
  const items = withLookAlikes(found);
  const sample = items.slice(0, SAMPLE);
  const first = items[0] as HTMLElement;
  const { columns, rows } = readFields(sample, known);
  const fields = rows.reduce((sum, { texts }) => sum + Object.keys(texts).length, 0) / sample.length;
  const area = sample
    .map(boxOf)
    .reduce((sum, { width, height }) => sum + Math.min(width, MAX_WEIGHED_WIDTH) * Math.min(height, MAX_WEIGHED_ITEM_HEIGHT), 0);
  const isMenu =
    first.closest("nav,aside,header,footer,[role=menu],[role=tablist]") ||
    hasClassOrId(first, CLASS_HINTS.navigation, MENU_LEVELS);
  const isForm = first.querySelector("label") && first.querySelector(ENTRY_FIELDS);
  const likeness = (fields / (columns.length || 1)) ** 2;
  const fullness = Math.min(1, fields / FULL_FIELD_COUNT) * Math.min(1, (items.length / FULL_ITEM_COUNT) ** 2);
  const weight = isMenu || isForm ? 0 : LIST_FACTOR * area * likeness * fullness * items.length ** LENGTH_EXPONENT;
  return sourceOf(items, shape, weight, (some) => readFields(some, known));
}

function attributeOf(element: HTMLElement, name: string, makesAbsolute: boolean): string | null {
  const value = element.getAttribute(name);
  return value && makesAbsolute && ADDRESS_ATTRIBUTE.test(name) ? absoluteAddress(value, element.baseURI) : value;
}

/** The items of an extract step that names its columns. */
export function namedItems(items: readonly HTMLElement[], columns: readonly ExtractColumn[]): Source {
  const elementOf = (item: HTMLElement, { selector }: ExtractColumn): HTMLElement[] => {
    const matches = selector ? selectOrThrow(item, selector) : [item];
    const shown = matches.length > 1 ? matches.filter(isVisible) : matches;
    if (shown.length > 1) throw { fault: "ambiguous", selector };
    return shown;
  };
  const textsOf = (some: readonly HTMLElement[], column: ExtractColumn): (string | null)[] => {
    const { attribute, pattern } = column;
    const cells = some.map((item) => elementOf(item, column));
    // A pattern was written for the text or the attribute as the page has it.
    if (attribute) return cells.map(([element]) => (element ? attributeOf(element, attribute, !pattern) : null));
    return readColumn(cells).map((value) => (value ? (pattern && value.plain) || value.text : null));
  };
  return sourceOf(items, "named", items.length, (some) => {
    const byColumn = columns.map((column) => textsOf(some, column));
    return {
      columns: columns.map(({ name }, index) => ({ name, key: `#${index}` })),
      rows: some.map((item, row) => ({
        parts: [item],
        top: boxOf(item).top,
        texts: Object.fromEntries(byColumn.map((texts, index) => [`#${index}`, texts[row] ?? null])),
      })),
    };
  });
}

/** The items of a list that records are sought in, with the key of each as their one column. */
export function keyedItems(
  document: Document,
  name: string,
  { list, wanted }: NonNullable<TableQuery["keyed"]>,
): Source | undefined {
  const keyOf = (item: HTMLElement): string | undefined => {
    const keys = selectOrThrow(item, list.key).flatMap((holder) => keyInText(wordsOf(holder), list, wanted) || []);
    // An item with two such texts is built otherwise than the one that was shown, and either may be its key.
    return keys.length === 1 ? keys[0] : keys.join(" | ") || undefined;
  };
  const keys = new Map(
    selectOrThrow(document, list.items)
      .filter(isVisible)
      .map((item) => [item, keyOf(item)]),
  );
  const items = [...keys.keys()].filter((item) => keys.get(item) !== undefined);
  const read = (some: HTMLElement[]): RowsRead => ({
    columns: [{ name, key: name }],
    rows: some.map((item) => ({ parts: [item], top: boxOf(item).top, texts: { [name]: keys.get(item) ?? null } })),
  });
  return items.length > 0 ? sourceOf(items, "keyed", items.length, read) : undefined;
}
