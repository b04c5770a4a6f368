// A page script has no network gate. In its place, the probe's wrappers hold requests and read their answers, as far as they reach.
import { answered } from "../core/write/answer.ts";
import { type Exchange, requestLine } from "../core/write/requests.ts";
import type { DriverListener } from "../engine/driver.ts";
import type { FormBody } from "./activity/forms.ts";
import { causeOf } from "./activity/notes.ts";
import type { Reception, TrackedRequest } from "./activity/traffic.ts";
import type { PageWindow } from "./dom.ts";

const MAX_ANSWER_LENGTH = 1_000_000;

let count = 0;

function bodyText({ kind, body }: TrackedRequest, win: PageWindow): string {
  if (typeof body === "string") return body;
  const { form, submitter } = kind === "form" ? (body as FormBody) : { form: undefined, submitter: undefined };
  const data = form ? new win.FormData(form, submitter) : body;
  if (!/FormData|URLSearchParams/.test(Object.prototype.toString.call(data))) return "";
  const entries = Array.from(data as FormData, ([name, value]) => [name, typeof value === "string" ? value : value.name]);
  return String(new URLSearchParams(entries));
}

export function receive(request: TrackedRequest, win: PageWindow, listener: DriverListener): Reception | undefined {
  const { kind, method, address, base, cause } = request;
  const url = URL.parse(address, base)?.href ?? "";
  if (!/^(http|ws)/.test(url)) return undefined;
  const exchange: Exchange = {
    ...requestLine(method, url, bodyText(request, win)),
    id: `request-${count++}`,
    cause: causeOf(cause),
    actionId: cause.actionId,
    isDocument: kind === "form",
    channel: kind === "beacon" || kind === "handover" ? kind : undefined,
    state: "pending",
  };
  if (kind === "socket" || kind === "handover") {
    listener.report(exchange);
    // A socket's replies are out of a script's sight, so only the page can confirm such a write.
    listener.report(answered(exchange, 200, ""));
    return undefined;
  }
  if (!listener.request(exchange)) return { isBlocked: true };
  // A form takes this page with it, and nobody reads a beacon's answer.
  if (kind !== "script") listener.report({ ...exchange, state: "dropped" });
  return {
    onAnswer(status, text = "", finalUrl = url) {
      const read = answered(exchange, status ?? 0, text.length > MAX_ANSWER_LENGTH ? "" : text);
      // Only the last answer of a redirect is seen here, and it tells nothing of the first.
      const wasRedirected = finalUrl !== "" && finalUrl !== url.replace(/#.*/, "");
      const redirected = { ...answered(exchange, 302, "", finalUrl), ...(method === "GET" && { status }) };
      listener.report(!status ? { ...exchange, state: "lost" } : wasRedirected ? redirected : read);
    },
  };
}
