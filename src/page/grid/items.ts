import type { ExtractColumn } from "../../core/trace/schema.ts";
import type { ItemsRead } from "../../engine/table/table-api.ts";
import { isFrameVisible, isVisible, selectAll } from "../dom.ts";
import { textOf } from "./text.ts";

/** A row for each item that `selector` matches, with null where an item lacks a column. */
export function readItems(win: Window, selector: string, columns: readonly ExtractColumn[]): ItemsRead {
  let current = selector;
  const cellOf = (item: HTMLElement, { selector: inner, attribute }: ExtractColumn): string | null => {
    current = inner ?? selector;
    const matches = inner ? selectAll(item, inner) : [item];
    const [element, second] = matches.length > 1 ? matches.filter(isVisible) : matches;
    if (second) throw "ambiguous";
    return element ? (attribute ? element.getAttribute(attribute) : textOf(element)) : null;
  };
  try {
    const items = isFrameVisible(win) ? selectAll(win.document, selector).filter(isVisible) : [];
    return { rows: items.map((item) => columns.map((column) => cellOf(item, column))) };
  } catch (thrown) {
    return { rows: [], fault: { kind: thrown === "ambiguous" ? thrown : "invalid", selector: current } };
  }
}
