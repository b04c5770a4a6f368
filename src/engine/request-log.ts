import type { Failure } from "../core/failure.ts";
import type { Message } from "../core/message.ts";
import type { Query } from "../core/trace/schema.ts";
import type { Signature } from "../core/trace/signature-schema.ts";
import { bringsRows } from "../core/write/answer.ts";
import { pathOf } from "../core/write/fields.ts";
import { type Exchange, fitsPath, LATEST_ACTION, likenessOf } from "../core/write/requests.ts";
import { type GateContext, type GateRule, OPEN, type Ruling, ruleOn } from "../core/write/rules.ts";
import type { DriverListener } from "./driver.ts";
import { unmarkedWrite } from "./failures.ts";
import type { WritePermit } from "./task.ts";

/** Timers do not outlive so many actions, and a page has fewer kinds of request. */
const MAX_RULES = 500;
const MAX_FAMILIAR = 5000;
/** The page with the row, and the options that its form may have fetched since. */
const MAX_LISTS = 5;

function dropOldest(kept: Map<unknown, unknown> | Set<unknown>, most: number): void {
  if (kept.size > most) kept.delete(kept.keys().next().value);
}

/** One tab's requests: which may leave, and what has become of those since the last action began. */
export class RequestLog {
  /** What the trace knows of the site's requests. */
  known: { queries?: readonly Query[]; background?: readonly string[] } = {};
  /** Why one of the write's requests was not sent. */
  heldBack: Message | undefined;
  /** A request of paging that was blocked, and may be why no rows came. */
  blockedPaging: Exchange | undefined;
  /** The last requests that brought rows, of earlier actions too. */
  lists: readonly Exchange[] = [];
  /** Set while a list's next page has been fetched ahead. */
  standIn: DriverListener["answerFor"];
  #fault: Failure | undefined;
  #actionId = 0;
  readonly #rules = new Map<number, GateRule>();
  readonly #permits = new Map<number, { permit: WritePermit; closed: GateRule }>();
  readonly #recent = new Map<string, Exchange>();
  readonly #pending = new Map<string, Exchange>();
  readonly #familiar = new Set<string>();

  constructor(private readonly pages: () => string[]) {}

  get rule(): GateRule {
    return this.#rules.get(this.#actionId) ?? OPEN;
  }

  /** Changes the rule of the action that is going on. */
  set rule(rule: GateRule) {
    this.#rules.set(this.#actionId, rule);
  }

  /** Every request since the last action began. */
  get all(): Exchange[] {
    return [...this.#recent.values()];
  }

  /** Those that are still on their way, of earlier actions too. */
  get pending(): Exchange[] {
    return [...this.#pending.values()];
  }

  /** Gives the new action's number. */
  begin(rule: GateRule): number {
    this.#rules.set(++this.#actionId, rule);
    dropOldest(this.#rules, MAX_RULES);
    this.forget();
    return this.#actionId;
  }

  /** What the action that is going on causes, however late, may change data only while the permit lasts. */
  holdTo(permit: WritePermit, signature: Signature | undefined): void {
    this.#permits.set(this.#actionId, { permit, closed: { kind: "closed", signature } });
    dropOldest(this.#permits, MAX_RULES);
  }

  /** Call it before `admit`. */
  async confirmPermits(seen: Exchange): Promise<void> {
    if (this.#permits.size > 0) await Promise.all(this.#permitsFor(this.#inContext(seen)).map((permit) => permit.confirm()));
  }

  /** Those of the writes that the request may be part of: the one that caused it, and the one that is going on. */
  #permitsFor(request: Exchange): WritePermit[] {
    const held = [...new Set([request.actionId, this.#actionId])].flatMap((id) => this.#permits.get(id ?? Number.NaN) ?? []);
    return held.flatMap(({ permit, closed }) => (ruleOn(request, closed, this.#surroundings).is === "sent" ? [] : permit));
  }

  get #surroundings(): GateContext {
    return { queries: this.known.queries ?? [], pages: this.pages() };
  }

  forget(): void {
    this.#recent.clear();
    this.heldBack = undefined;
    this.blockedPaging = undefined;
  }

  remove({ id }: Exchange): void {
    this.#recent.delete(id);
  }

  takeFault(): Failure | undefined {
    const fault = this.#fault;
    this.#fault = undefined;
    return fault;
  }

  /** Decides whether a request leaves, and notes it. */
  admit(seen: Exchange): boolean {
    const request = this.#inContext(seen);
    const ruling = this.#rulingOn(request);
    if (ruling.is === "stops-run") this.#fault ??= unmarkedWrite(request);
    if (ruling.is === "stops-list") this.blockedPaging ??= request;
    if (ruling.is === "held-back") this.heldBack ??= ruling.reason;
    const isSent = ruling.is === "sent";
    this.#recent.set(request.id, isSent ? request : { ...request, state: "blocked" });
    if (!isSent) return false;
    this.#pending.set(request.id, request);
    if (this.rule.kind !== "write") this.#familiar.add(likenessOf(request));
    dropOldest(this.#familiar, MAX_FAMILIAR);
    return true;
  }

  report(exchange: Exchange): void {
    if (bringsRows(exchange)) this.lists = [...this.lists, exchange].slice(-MAX_LISTS);
    const known = this.#recent.get(exchange.id);
    const isOfEarlierAction = this.#pending.delete(exchange.id) && !known;
    if (known?.state === "blocked" || isOfEarlierAction) return;
    if (known) this.#recent.set(exchange.id, { ...known, ...exchange, cause: known.cause });
    else if (exchange.state === "pending" || exchange.channel === "handover")
      this.#recent.set(exchange.id, this.#inContext(exchange));
  }

  #inContext(request: Exchange): Exchange {
    const isFamiliar = this.#familiar.has(likenessOf(request));
    // No wrapper follows a worker's causes. What it also sent before this action is its routine.
    const isRoutine = request.actionId === LATEST_ACTION && isFamiliar && !request.isDocument;
    const isBackground = this.known.background?.some((path) => fitsPath(path, pathOf(request.url)));
    const followsAnswer = this.all.some(({ cause, state, channel }) => cause === "action" && state === "answered" && !channel);
    const cause = isRoutine || isBackground ? "background" : request.cause;
    return { ...request, cause, isFamiliar, followsAnswer };
  }

  /** A request is held to the rule of the action that caused it. While a write is being made, it is held to that one's too. */
  #rulingOn(request: Exchange): Ruling {
    const { rule } = this;
    const { actionId } = request;
    const lost = this.#permitsFor(request).find((permit) => permit.refusal());
    // What an earlier row's write has left says nothing about this one.
    const reason = lost === this.#permits.get(this.#actionId)?.permit ? lost?.refusal() : undefined;
    if (lost) return reason ? { is: "held-back", reason } : { is: "dropped" };
    const surroundings = this.#surroundings;
    const ofCause = actionId === undefined ? OPEN : (this.#rules.get(actionId) ?? rule);
    const own = ruleOn(request, request.isFamiliar && request.cause === "background" ? OPEN : ofCause, surroundings);
    if (own.is !== "sent" || (rule.kind !== "write" && rule.kind !== "closed")) return own;
    // The rest of a write whose values are wrong must not follow either.
    return ruleOn(request, this.heldBack && rule.kind === "write" ? { ...rule, kind: "closed" } : rule, surroundings);
  }
}
