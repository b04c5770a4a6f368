import type { PageNotice } from "../../core/element/notices.ts";
import { soundsLikeSuccess } from "../../core/lexicon/wording.ts";
import { isObjection } from "../../core/write/outcome.ts";
import { remarksIn } from "../remarks.ts";
import { noticesIn } from "../signs.ts";

/** Gives each message of the document once, and again if its words change. */
export class NoticeWatcher {
  readonly #seen = new WeakMap<Element, string>();
  /** Going through all of a page's text takes too long to do at every look. */
  #hasChanged = true;

  constructor() {
    const onChange = (): void => {
      this.#hasChanged = true;
    };
    new MutationObserver(onChange).observe(document, { subtree: true, childList: true, characterData: true });
  }

  takeNew(): PageNotice[] {
    const loose = this.#hasChanged ? remarksIn(document) : [];
    this.#hasChanged = false;
    const marked = noticesIn(document);
    const others = loose.flatMap(({ element, stands, ...remark }): (PageNotice & { element: Element })[] => {
      const tone = soundsLikeSuccess(remark.text) ? "success" : isObjection(remark) ? "error" : "neutral";
      return marked.some((notice) => notice.element === element)
        ? []
        : [{ element, text: remark.text, tone, isPlain: stands === "in-content" }];
    });
    return [...marked, ...others].flatMap(({ element, ...notice }) => {
      const isNew = this.#seen.get(element) !== notice.text;
      this.#seen.set(element, notice.text);
      return isNew ? notice : [];
    });
  }
}
