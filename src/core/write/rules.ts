// What may leave the browser. The network gate asks this of every request.
import { CURSOR_FIELD, PAGING_FIELD, SURE_PAGING_FIELD } from "../lexicon/api-words.ts";
import type { Message } from "../message.ts";
import type { Query } from "../trace/schema.ts";
import type { Signature } from "../trace/signature-schema.ts";
import { flawOfRequest, signedAs, type WantedValues } from "./carried.ts";
import { isInPath, leafOf, pathOf, type SentField } from "./fields.ts";
import { type Exchange, isQuery, isSafeMethod, looksLikeTracking, mayChangeData, verbOf } from "./requests.ts";

export type GateRule =
  /** Loading a page, signing in, and reading steps once the writes are approved. */
  | { kind: "open" }
  /** A step that is not marked as a write may change nothing. */
  | { kind: "guarded" }
  /** A dry run leaves a form's last field, as the write would. If that sends the change, it is blocked and fails nothing. */
  | { kind: "rehearsal"; signature?: Signature }
  /** `isUnsure`: nothing but the word Next says that the control turns a page. */
  | { kind: "paging"; isUnsure?: boolean }
  | { kind: "write"; signature?: Signature; wanted: WantedValues }
  /** A write is about to be called failed, so nothing that it set going may leave any more. */
  | { kind: "closed"; signature?: Signature };

export const OPEN: GateRule = { kind: "open" };
export const PAGING: GateRule = { kind: "paging" };

/** `stops-run` is an unmarked write. `stops-list` matters only if the rows then do not come. */
export type Ruling = { is: "sent" | "dropped" | "stops-run" | "stops-list" } | { is: "held-back"; reason: Message };

export interface GateContext {
  queries: readonly Query[];
  /** The addresses of the tab's frames. */
  pages: readonly string[];
}

/** `size` may be a shirt's, and `from` an account. */
function isPagingField({ name, value }: SentField, isUnsure: boolean): boolean {
  const leaf = leafOf(name);
  return (
    SURE_PAGING_FIELD.test(leaf) || (!isUnsure && PAGING_FIELD.test(leaf) && (/^\d+$/.test(value) || CURSOR_FIELD.test(leaf)))
  );
}

/** Lists are paged by POST too, so it is judged by what it resembles: the list's own request, a postback, a request for a page. */
function isForRows(request: Exchange, { pages }: GateContext, isUnsure = false): boolean {
  if (request.isFamiliar) return true;
  if (verbOf(request) === "write") return false;
  const isPostback = pages.some((page) => URL.canParse(page) && pathOf(page) === pathOf(request.url));
  const namesPage = request.fields.some((field) => !isInPath(field) && isPagingField(field, isUnsure));
  return (isPostback && !isUnsure) || namesPage || verbOf(request) === "read";
}

export function ruleOn(request: Exchange, rule: GateRule, surroundings: GateContext): Ruling {
  const mayChange = mayChangeData(request, surroundings.queries);
  switch (rule.kind) {
    case "open":
      return { is: "sent" };
    case "guarded":
      if (!mayChange) return { is: "sent" };
      return { is: request.cause === "action" ? "stops-run" : "dropped" };
    case "rehearsal":
      return { is: mayChange || signedAs(request, rule.signature).length > 0 ? "dropped" : "sent" };
    case "paging":
      if (!mayChange || isForRows(request, surroundings, rule.isUnsure)) return { is: "sent" };
      return { is: looksLikeTracking(request) || request.cause !== "action" ? "dropped" : "stops-list" };
    case "write": {
      const reason = flawOfRequest(request, rule.signature, rule.wanted);
      return reason ? { is: "held-back", reason } : { is: "sent" };
    }
    case "closed": {
      const isHarmless =
        isQuery(request, surroundings.queries) ||
        (isSafeMethod(request.method) && (request.cause !== "action" || request.isFamiliar));
      return { is: isHarmless && signedAs(request, rule.signature).length === 0 ? "sent" : "dropped" };
    }
  }
}
