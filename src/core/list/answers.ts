// A query that failed leaves the old rows on the page, where they look like its answer.
import { PAGING_FIELD } from "../lexicon/api-words.ts";
import type { Query } from "../trace/schema.ts";
import { bringsRows } from "../write/answer.ts";
import { isInPath, leafOf, pathOf, type SentField } from "../write/fields.ts";
import { recordsIn } from "../write/records.ts";
import { asksForLogin, type Exchange, hasFailed, isQuery } from "../write/requests.ts";

/**
 * When the check is made.
 * `after-step`: a step that only reads has been done.
 * `before-table`: a table is about to be read.
 * `after-paging`: a list was paged or scrolled, and nothing says yet that rows are missing.
 * `rows-awaited`: a table has no rows yet, and they may still come.
 * `rows-missing`: rows were due, and did not come.
 */
export type Occasion = "after-step" | "before-table" | "after-paging" | "rows-awaited" | "rows-missing";

export interface AnswerEvidence {
  occasion: Occasion;
  /** The requests since the last action began. */
  exchanges: readonly Exchange[];
  /** Those of the tab's frames. */
  origins: readonly (string | undefined)[];
  /** The requests that the trace knows as queries. */
  queries: readonly Query[];
}

/** `needs-signs` asks to be called again with what the page shows, which costs a call to every frame. */
export type AnswerVerdict =
  | { kind: "fine" | "needs-signs" | "login-needed" }
  | { kind: "request-failed"; exchange: Exchange }
  | { kind: "page-error"; text: string };

/** Such as a translation that the site does not have. A server that has no route for it may answer 405. */
const isMissingFile = ({ method, url, status }: Exchange): boolean =>
  method === "GET" && /^[^?]*\.\w+$/.test(url) && (status === 404 || status === 405);

/** Such as a banner: the rows came by another request, and this one names no page and none of them. */
export function isAside(exchange: Exchange, exchanges: readonly Exchange[]): boolean {
  const lists = exchanges.filter((other) => bringsRows(other) && !hasFailed(other));
  if (lists.length === 0 || lists.some(({ url }) => pathOf(url) === pathOf(exchange.url))) return false;
  const recordsWith = recordsIn(lists.map(({ answer }) => answer));
  const isOfList = (field: SentField): boolean =>
    (!isInPath(field) && PAGING_FIELD.test(leafOf(field.name))) ||
    field.value.split(",").some((value) => value !== "" && recordsWith(value).length > 0);
  return !exchange.isDocument && !exchange.fields.some(isOfList);
}

/** Whether the rows may depend on this request, which has failed. Pages also lose counters and pictures, to no harm. */
function isVital(exchange: Exchange, { occasion, origins, queries, exchanges }: AnswerEvidence): boolean {
  const isDocumentOrQuery = (): boolean => Boolean(exchange.isDocument) || isQuery(exchange, queries);
  const isOwnSite = (): boolean => origins.includes(new URL(exchange.url).origin);
  switch (occasion) {
    case "after-step":
      return isDocumentOrQuery();
    case "before-table":
      return isDocumentOrQuery() || (isOwnSite() && !isAside(exchange, exchanges));
    case "after-paging":
      return exchange.status !== 404 && !isMissingFile(exchange) && isOwnSite() && !isAside(exchange, exchanges);
    case "rows-awaited":
      return !isMissingFile(exchange);
    case "rows-missing":
      return true;
  }
}

/** Decides whether the last action got what it asked for. */
export function judgeAnswers(
  evidence: AnswerEvidence,
  signs?: { showsLogin: boolean; errors: readonly string[] },
): AnswerVerdict {
  const { occasion, exchanges } = evidence;
  const lacksRows = occasion === "rows-awaited" || occasion === "rows-missing";
  const isInList = occasion === "after-paging" || lacksRows;
  const relevant = lacksRows ? exchanges : exchanges.filter(({ cause }) => cause === "action");
  const failed = relevant.filter(hasFailed);
  const alwaysAsksPage = occasion === "before-table" || lacksRows;
  if (failed.length === 0 && !alwaysAsksPage) return { kind: "fine" };

  // A session that ends in the middle of a list explains the failed request, so it is named first.
  if (isInList) {
    if (!signs) return { kind: "needs-signs" };
    if (signs.showsLogin || failed.some(asksForLogin)) return { kind: "login-needed" };
  }
  const exchange = failed.find((candidate) => isVital(candidate, evidence));
  if (exchange) return { kind: "request-failed", exchange };

  if (!signs) return { kind: "needs-signs" };
  const [text] = signs.errors;
  // On a page that a step has just loaded, a red box may be a permanent notice.
  const mayBePermanent = !isInList && relevant.some(({ isDocument }) => isDocument);
  return text && !mayBePermanent ? { kind: "page-error", text } : { kind: "fine" };
}
