// The network gate. Every request of a task's tabs, frames and workers waits here until its tab has ruled on it.
// It works on the browser's own `Fetch` domain, since Playwright's routing sees neither redirects nor a popup's first request.
import type { CDPSession } from "playwright-core";
import { JSONP_PARAMETER } from "../core/lexicon/api-words.ts";
import { AHEAD_MARK, type ReadyAnswer } from "../core/list/page-request.ts";
import { type HostPolicy, mayVisit } from "../core/trace/hosts.ts";
import { answered } from "../core/write/answer.ts";
import { type Exchange, isSafeMethod, LATEST_ACTION, requestLine } from "../core/write/requests.ts";
import { causeOf } from "../injected/activity/notes.ts";
import type { NotedRequest } from "./cause-notes.ts";
import { type ChallengeAnswer, HttpAuth } from "./http-auth.ts";
import { bodyOf, fulfil, type PausedRequest, readFirstAnswer } from "./paused-request.ts";
import type { RequestOwners } from "./request-owners.ts";
import type { TabTraffic } from "./tab-traffic.ts";

/** What a page's own script sends, and so what the probe has a note for. */
const SCRIPTED = ["XHR", "Fetch", "Ping"];
/** These ask for nothing but a file, or keep a stream open. */
const PASSIVE = ["Stylesheet", "Font", "Media", "TextTrack", "Manifest", "EventSource", "Preflight", "CSPViolationReport"];
const CHANNELS: Record<string, Exchange["channel"]> = { Ping: "beacon" };
const MAX_REMEMBERED = 1000;

interface Admitted {
  exchange: Exchange;
  tabs: TabTraffic[];
}

export class NetworkGate {
  readonly httpAuth = new HttpAuth();
  /** By the browser's id of each request that has left, until its answer or, for a redirect, its next hop. */
  readonly #admitted = new Map<string, Admitted>();
  /** Where two sessions both hold a request, the first deals with it. */
  readonly #handledBy = new Map<string, CDPSession>();

  constructor(
    private readonly owners: RequestOwners,
    /** Absent where a person steers, and may go anywhere. */
    private readonly hosts?: HostPolicy,
  ) {}

  /** The browser's session covers every document that is loaded from now on. One that was there before needs its own. */
  async guard(session: CDPSession): Promise<void> {
    session.on("Fetch.requestPaused", async (paused) => {
      const { requestId, resourceType } = paused;
      const isAnswer = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
      // A request that could not be ruled on is not sent. An answer that could not be read is still the page's.
      const action = isAnswer
        ? await this.#onAnswer(paused, session).catch(() => "pass" as const)
        : await this.#onRequest(paused, session).catch(() => "block" as const);
      if (typeof action === "object") return void (await fulfil(paused, session, action).catch(() => {}));
      // An aborted page load leaves the old page in place.
      const errorReason = resourceType === "Document" && action === "block" ? "Aborted" : "BlockedByClient";
      const reply =
        action === "block" || action === "off-limits"
          ? session.send("Fetch.failRequest", { requestId, errorReason })
          : session.send("Fetch.continueRequest", { requestId, ...(action === "watch" && { interceptResponse: true }) });
      // The tab may have closed meanwhile.
      await reply.catch(() => {});
    });
    session.on("Fetch.authRequired", async ({ requestId, frameId, request, authChallenge }) => {
      const authChallengeResponse: ChallengeAnswer =
        authChallenge.source === "Proxy" ? { response: "Default" } : await this.#onChallenge(requestId, frameId, request.url);
      await session.send("Fetch.continueWithAuth", { requestId, authChallengeResponse }).catch(() => {});
    });
    // A person who steers answers the browser's own box.
    await session.send("Fetch.enable", { patterns: [{ urlPattern: "*" }], handleAuthRequests: this.hosts !== undefined });
  }

  async #onChallenge(requestId: string, frameId: string, url: string): Promise<ChallengeAnswer> {
    const owners = await this.owners.of(frameId, url);
    if (owners.length === 0) return { response: "Default" };
    const { origin } = new URL(url);
    const answer = this.httpAuth.answer(requestId, origin);
    if (answer.response === "CancelAuth") for (const tab of owners) tab.challengers.add(origin);
    return answer;
  }

  #isHandledElsewhere({ networkId }: PausedRequest, session: CDPSession): boolean {
    if (!networkId) return false;
    const handler = this.#handledBy.get(networkId) ?? session;
    remember(this.#handledBy, networkId, handler);
    return handler !== session;
  }

  #isOffLimits({ request: { url }, resourceType }: PausedRequest): boolean {
    const { hosts } = this;
    return Boolean(hosts && (resourceType === "Document" || new URL(url).origin === hosts.replaced) && !mayVisit(url, hosts));
  }

  async #onRequest(paused: PausedRequest, session: CDPSession): Promise<"pass" | "watch" | "block" | "off-limits" | ReadyAnswer> {
    const { request, resourceType, frameId, redirectedRequestId } = paused;
    const { method, url } = request;
    if (!/^https?:/.test(url) || this.#isHandledElsewhere(paused, session)) return "pass";
    const isOffLimits = this.#isOffLimits(paused);
    if (!isOffLimits && request.urlFragment === AHEAD_MARK) return "pass";
    if (!isOffLimits && (PASSIVE.includes(resourceType) || method === "OPTIONS")) return "pass";

    const earlier = this.#admitted.get(redirectedRequestId ?? "");
    const owners = earlier?.tabs ?? (await this.owners.of(frameId, url));
    if (owners.length === 0) return "pass";
    if (isOffLimits) {
      for (const tab of owners) tab.onOffLimits(url);
      return "off-limits";
    }
    const isDocument = resourceType === "Document";
    const isData = isDocument || SCRIPTED.includes(resourceType) || JSONP_PARAMETER.test(url) || !isSafeMethod(method);
    if (!isData && !owners.some(({ listener }) => listener?.wantsDetail())) return "pass";

    const noted: NotedRequest = { method, url, body: bodyOf(paused), isDocument };
    const { tabs, ...origin } = earlier ? followed(earlier) : await originOf(paused, noted, owners);
    const channel = origin.channel ?? (isData ? CHANNELS[resourceType] : "resource");
    const sent = { body: noted.body, headers: request.headers };
    const exchange: Exchange = {
      ...requestLine(method, url, noted.body),
      ...origin,
      sent,
      channel,
      isDocument,
      state: "pending",
    };
    // Nothing may be awaited between the ruling and the request's leaving.
    await Promise.all(tabs.map(({ listener }) => listener?.beforeRequest?.(exchange)));
    const willing = tabs.filter((tab) => tab.admit(exchange, frameId));
    if (willing.length < tabs.length) {
      for (const tab of willing) tab.end(exchange, { ...exchange, state: "blocked" });
      return "block";
    }
    const ready = tabs[0]?.listener?.answerFor?.(exchange);
    if (ready) for (const tab of tabs) tab.end(exchange, answered(exchange, ready.status, ready.text));
    else remember(this.#admitted, paused.requestId, { exchange, tabs });
    return ready ?? "watch";
  }

  async #onAnswer(paused: PausedRequest, session: CDPSession): Promise<"pass"> {
    const admitted = this.#admitted.get(paused.requestId);
    if (!admitted) return "pass";
    const { exchange, tabs } = admitted;
    const wantsDetail = tabs.some(({ listener }) => listener?.wantsDetail());
    const ended = await readFirstAnswer(paused, session, exchange, wantsDetail);
    if (!ended.location) this.#admitted.delete(paused.requestId);
    for (const tab of tabs) tab.end(exchange, ended);
    return "pass";
  }
}

function remember<Value>(kept: Map<string, Value>, key: string, value: Value): void {
  kept.set(key, value);
  if (kept.size > MAX_REMEMBERED) kept.delete(kept.keys().next().value ?? "");
}

type Origin = Pick<Exchange, "id" | "cause" | "actionId" | "channel" | "isRedirect"> & { tabs: TabTraffic[] };

const followed = ({ exchange: { cause, actionId, channel }, tabs }: Admitted): Origin => ({
  id: crypto.randomUUID(),
  cause,
  actionId,
  channel,
  isRedirect: true,
  tabs,
});

/** Whose request it is, and why it was sent. With no note from the page, it is put down to the latest action. */
async function originOf({ resourceType, frameId }: PausedRequest, request: NotedRequest, owners: TabTraffic[]): Promise<Origin> {
  const mayHaveNote = SCRIPTED.includes(resourceType) || !isSafeMethod(request.method);
  if (mayHaveNote && !owners.some(({ notes }) => notes.has(request)))
    await Promise.all(owners.map((tab) => tab.awaitNote(request, frameId)));
  const noting = owners.find(({ notes }) => notes.has(request));
  const note = noting?.notes.take(request);
  if (noting && note)
    return {
      id: note.id,
      cause: causeOf(note),
      actionId: note.actionId,
      channel: note.kind === "beacon" ? "beacon" : undefined,
      tabs: [noting],
    };
  // A service worker serves all of a batch's tabs, and its request must not pass for the write of each.
  return { id: crypto.randomUUID(), cause: owners.length > 1 ? "background" : "action", actionId: LATEST_ACTION, tabs: owners };
}
