import { attribute, isElement, lineage, type UiNode } from "../../../element/node.ts";
import { noticeOf, type PageNotice } from "../../../element/notices.ts";

/** How far above its text a toast's own element may be. */
const TOAST_DEPTH = 4;

/** Spots the messages that appear on a page. */
export class NoticeTracker {
  readonly #seen = new WeakMap<UiNode, string | undefined>();

  /** The messages among the nodes that have just changed, without those that showed before. */
  *newIn(touched: readonly UiNode[]): Generator<PageNotice> {
    const elements = new Set(touched.flatMap((node) => (isElement(node) ? [node] : lineage(node, TOAST_DEPTH).slice(1))));
    for (const element of elements) {
      const notice = attribute(element, "class") || attribute(element, "role") ? noticeOf(element) : undefined;
      if (notice && notice.text !== this.#seen.get(element)) yield notice;
      if (notice || this.#seen.has(element)) this.#seen.set(element, notice?.text);
    }
  }
}
