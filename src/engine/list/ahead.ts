// Fetches a list's pages before the page asks for them. The page still asks, and draws every row.
import { type Lot, PageRequest, type ReadyAnswer, type WireRequest, wireOf } from "../../core/list/page-request.ts";
import { answered, bringsRows } from "../../core/write/answer.ts";
import { type Exchange, hasFailed, requestLine } from "../../core/write/requests.ts";
import type { ListView } from "./list-view.ts";

/** With a request of the page's own beside them, that makes four at once. */
const PAGES_AHEAD = 3;
/** A page that sends more at each turn may send one for each row. */
const MAX_REQUESTS_A_TURN = 3;
/** The pause after a refusal, before the page asks for itself. */
const REST_MS = 1000;
const MAX_REST_MS = 60_000;

export interface Fetched {
  ready: ReadyAnswer;
  exchange: Exchange;
}

export class PagesAhead {
  /** Known once the requests for two pages in a row have shown it, and until the first doubt. */
  request: PageRequest | undefined;
  /** The exchange that it was learnt from. */
  sample: Exchange | undefined;
  /** Whether a turn sends nothing else. A second request, for more of each row, may not cope with a lot. */
  isAlone = false;
  #lastTurn: WireRequest[];
  #restMs = 0;
  #isAllowed = true;
  /** By the page whose request each is to answer. */
  readonly #fetches = new Map<number, Promise<Fetched | undefined>>();

  constructor(private readonly view: ListView) {
    this.#lastTurn = view.tab.requests.lists.flatMap((exchange) => wireOf(exchange) ?? []);
  }

  /** Call it after each turn to the next page. */
  learn(pageSize: number): void {
    if (!this.#isAllowed || this.request) return;
    const { tab, page } = this.view;
    const exchanges = tab.exchanges.filter((exchange) => exchange.cause === "action" && !hasFailed(exchange));
    const learnt = exchanges.flatMap((sample) => {
      const wire = wireOf(sample);
      const request = wire && this.#lastTurn.map((before) => PageRequest.learn(before, wire, page, pageSize)).find(Boolean);
      return request ? [{ sample, request }] : [];
    });
    const isPlain = exchanges.length <= MAX_REQUESTS_A_TURN;
    const best = isPlain ? (learnt.find(({ sample }) => bringsRows(sample)) ?? learnt[0]) : undefined;
    this.request = best?.request;
    this.sample = best?.sample;
    this.isAlone = exchanges.length === 1;
    this.#lastTurn = isPlain ? exchanges.flatMap((exchange) => wireOf(exchange) ?? []) : [];
  }

  /** Undefined if the server refuses it. */
  async fetch(page: number, lot?: Lot): Promise<Fetched | undefined> {
    const { frame, tab } = this.view;
    const wire = this.request?.requestFor(page, lot);
    const ready = wire && (await frame.call("fetchAhead", wire, tab.timeoutMs));
    if (!wire || !ready) return undefined;
    const line = requestLine(wire.method, wire.url, wire.body);
    const exchange = answered({ ...line, id: "", cause: "action", state: "pending" }, ready.status, ready.text);
    if (!hasFailed(exchange) && exchange.answer?.form === this.sample?.answer?.form) return { ready, exchange };
    // A lot may only be too large. A 429, or a refusal of a plain page, asks for less haste.
    if (ready.status === 429 || !lot) {
      this.#isAllowed = false;
      this.#restMs = Math.min(MAX_REST_MS, Math.max(REST_MS, 1000 * Number(ready.headers["retry-after"]) || 0));
    }
    return undefined;
  }

  /** Does a turn in which what was fetched stands in for the server. Gives whether the page took it. */
  async turnWith(page: number, { ready }: Fetched, turn: () => Promise<void>, isLot = false): Promise<boolean> {
    const { requests } = this.view.tab;
    let isTaken = false;
    requests.standIn = (exchange) => {
      const wire = exchange.cause === "action" && wireOf(exchange);
      if (isTaken || !wire || !this.request?.fits(wire, page, isLot)) return undefined;
      isTaken = true;
      return ready;
    };
    try {
      await turn();
    } finally {
      requests.standIn = undefined;
    }
    return isTaken;
  }

  /** Does a turn to the next page, with that page and a few more up to `lastPage` on their way already. */
  async turnEarly(lastPage: number, turn: () => Promise<void>): Promise<void> {
    const page = this.view.page + 1;
    if (this.request && this.#isAllowed)
      for (let later = page; later < page + PAGES_AHEAD && later <= lastPage; later++)
        if (!this.#fetches.has(later)) this.#fetches.set(later, this.fetch(later));
    const fetched = await this.#fetches.get(page);
    this.#fetches.delete(page);
    if (fetched && (await this.turnWith(page, fetched, turn))) return;
    if (this.request) this.#isAllowed = false;
    await this.rest();
    if (!fetched) await turn();
  }

  /** Waits until nothing of ours is on its way, and for as long as the server has asked. */
  async rest(): Promise<void> {
    await Promise.all(this.#fetches.values());
    this.#fetches.clear();
    if (this.#restMs > 0) await this.view.tab.driver.pause(this.#restMs);
    this.#restMs = 0;
  }
}
