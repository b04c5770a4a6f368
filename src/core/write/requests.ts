import { ACTION_FIELD, READ_VERB, TRACKER_PATH, WRITE_VERB } from "../lexicon/api-words.ts";
import type { Query } from "../trace/schema.ts";
import type { Answer } from "./answer.ts";
import { fieldName, fieldsOf, isInPath, pathOf, type SentField } from "./fields.ts";

/** Stands for the action that was begun last, where the page could not say which one caused a request. */
export const LATEST_ACTION = -1;
/** The method of a message over a WebSocket, and of a hand-over. */
export const MESSAGE = "WS";

/** One request of a page, and what became of it. It may hold a password, so it stays in memory and is in no event. */
export interface Exchange {
  id: string;
  method: string;
  url: string;
  fields: readonly SentField[];
  /** As the network gate saw them. */
  sent?: { body: string; headers: Record<string, string> };
  /** The fields that name the operation, where one path serves many. */
  action: Record<string, string>;
  /** `background` is what the page does of its own accord, such as polling. */
  cause: "action" | "load" | "background";
  /** The action that it goes back to, also by way of polling. */
  actionId?: number;
  /** A page load, as opposed to a script's request. */
  isDocument?: boolean;
  /**
   * `beacon`: sent so that it outlives its page, or so that its answer cannot be read. `resource`: a picture or a script.
   * `handover`: the page gave something to a worker or to its storage, which may send it out of our sight.
   */
  channel?: "beacon" | "resource" | "handover";
  /** It only follows the redirect of an earlier one. */
  isRedirect?: boolean;
  /** `dropped`: its page went away before the answer came. */
  state: "pending" | "answered" | "lost" | "dropped" | "blocked";
  /** Of its first answer, before any redirect. */
  status?: number;
  /** Where that answer redirects to. */
  location?: string;
  answer?: Answer;
  /** What the answer's headers say of a list, under the names that a body would use. */
  paging?: { totalCount?: string; hasNext?: boolean };
  /** Like one that the page sent while it was loaded or read, before this action. */
  isFamiliar?: boolean;
  /** Whether another request of this action had been answered by the time that it left. */
  followsAnswer?: boolean;
}

export type RequestLine = Pick<Exchange, "method" | "url" | "action" | "fields" | "isRedirect">;

const MAX_ACTION_LENGTH = 100;

export const isSafeMethod = (method: string): boolean => ["GET", "HEAD", "OPTIONS"].includes(method);

function actionOf(fields: readonly SentField[]): Record<string, string> {
  const action: Record<string, string> = {};
  for (const { name: full, value } of fields) {
    const name = full.replace(/^\?/, "");
    if (ACTION_FIELD.test(name) && value) action[name] = value.slice(0, MAX_ACTION_LENGTH);
    const graphql = name === "query" && /^\s*(mutation\b|query\b|\{)/.exec(value)?.[1];
    if (graphql) action.graphql = graphql === "mutation" ? graphql : "query";
  }
  return action;
}

export function requestLine(method: string, url: string, body = ""): RequestLine {
  const fields = fieldsOf(url, body);
  return { method: method.toUpperCase(), url, fields, action: actionOf(fields) };
}

/** The path with `*` for whatever looks like a record's id. */
export const pathPattern = (url: string): string =>
  pathOf(url).replace(/(?<=\/)(\d+|[\w-]*\d{3}[\w-]*|[0-9a-f-]{16,})(?=\/|$)/gi, "*");

/** A `*` in the pattern stands for one segment. */
export function fitsPath(pattern: string, path: string): boolean {
  const wanted = pathOf(new URL(pattern, "http://any").href).split("/");
  const found = path.split("/");
  return wanted.length === found.length && wanted.every((part, index) => part === "*" || part === found[index]);
}

/** A pattern may name any field of the request. The value `*` asks only that the field is there. */
function hasAction({ action, fields }: RequestLine, name: string, wanted: string): boolean {
  const named = fields.filter((field) => field.name.replace(/^\?/, "") === fieldName(name)).map(({ value }) => value);
  const values = Object.hasOwn(action, name) ? [action[name] ?? ""] : named;
  return values.some((value) => wanted === "*" || value === wanted || (wanted.includes("#") && fieldName(value) === wanted));
}

export const fitsPattern = (request: RequestLine, { method, path, action = {} }: Query): boolean =>
  (method ?? request.method).toUpperCase() === request.method &&
  fitsPath(path, pathOf(request.url)) &&
  Object.entries(action).every(([name, value]) => hasAction(request, name, value));

export const isQuery = (request: RequestLine, queries: readonly Query[]): boolean =>
  queries.some((query) => fitsPattern(request, query));

export const mayChangeData = (request: RequestLine, queries: readonly Query[]): boolean =>
  !isSafeMethod(request.method) && !isQuery(request, queries);

/** The same for two requests that ask the same thing. A GET may write with other values, so there the whole address counts. */
export function likenessOf({ method, url, action, fields }: RequestLine): string {
  if (isSafeMethod(method)) return `${method} ${url.replace(/\d{10,}/g, "")}`;
  const names = new Set(fields.filter((field) => !isInPath(field)).map(({ name }) => name));
  return JSON.stringify([method, new URL(url).host, pathPattern(url), action, [...names].sort()]);
}

export const wordsInName = (name: string): string[] =>
  name
    .split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.toLowerCase())
    .filter(Boolean);

/** By the verb in its action field or at the end of its path: `getApproveList` reads, `addToList` writes. Only ever a hint. */
export function verbOf({ method, url, action }: RequestLine): "read" | "write" | "unknown" {
  if (["PUT", "PATCH", "DELETE"].includes(method)) return "write";
  const segments = pathPattern(url).split("/");
  const last = segments.findLast((part) => part && part !== "*") ?? "";
  for (const words of [wordsInName(Object.values(action).join(" ")), wordsInName(last.replace(/\.\w+$/, ""))]) {
    if (READ_VERB.test(words[0] ?? "")) return "read";
    const reads = words.some((word) => READ_VERB.test(word));
    const writes = words.some((word) => WRITE_VERB.test(word));
    if (reads !== writes) return reads ? "read" : "write";
    if (reads) return "unknown";
  }
  return "unknown";
}

/** Whether it is sent, or named, as trackers' requests are. A real write may be too, so this never decides alone. */
export const looksLikeTracking = (exchange: Exchange): boolean =>
  exchange.channel === "beacon" || (TRACKER_PATH.test(pathOf(exchange.url)) && verbOf(exchange) !== "write");

/** `POST /api/approve`. The query string is left out: it may hold a token. */
export const nameRequest = ({ method, url }: Pick<Exchange, "method" | "url">): string => `${method} ${pathOf(url)}`;

export const asksForLogin = (exchange: Exchange): boolean => exchange.status === 401 || exchange.answer?.says === "login";

/** Whether a request that reads did not get what it asked for. For a write this is no proof: see `requestOutcome`. */
export const hasFailed = (exchange: Exchange): boolean =>
  exchange.state === "lost" ||
  (exchange.status ?? 0) >= 400 ||
  Boolean(exchange.answer?.isLikelyRefusal) ||
  asksForLogin(exchange);
