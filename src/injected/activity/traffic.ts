import type { PageWindow } from "../dom.ts";
import type { Cause, Causes } from "./causes.ts";

/** A request this long after a page has loaded, by timers alone, is the page's own idea. */
const LATE_MS = 3000;
/** A page that has asked so many times in a row since it loaded is polling, whatever it asks. An ERP needs dozens of requests to start. */
const MAX_LOAD_CHAIN = 100;
/** So is one that has asked nearly the same so many times, with only a counter or a token changed. */
const MAX_ALIKE_IN_CHAIN = 12;
const MAX_COMPARED_BODY = 2000;
/** Clocks and random numbers, which scripts add to get past a cache. A record's number or a line's is shorter. */
const CACHE_BUSTER = /\b1\d{9}(\d{3})?\b|\b0\.\d{8,}/g;

/** `beacon` outlives its page, or has an answer that cannot be read. A `handover` goes to a worker or into storage. */
export type RequestKind = "script" | "beacon" | "form" | "socket" | "handover";

export interface TrackedRequest {
  kind: RequestKind;
  method: string;
  /** As the page wrote it, to be read against `base`. */
  address: string;
  base: string;
  /** For a form, the form and its submitter. */
  body: unknown;
  cause: Cause;
}

export interface Reception {
  isBlocked?: boolean;
  /** If given, the answer is read for it. Without a status, the connection was lost. */
  onAnswer?(status?: number, body?: string, finalUrl?: string): void;
}

/** Whoever wants to know of the page's requests. */
export type RequestSink = (request: TrackedRequest) => Reception | undefined;

export interface StartedRequest extends Reception {
  /** The cause of what its answer sets going. */
  cause: Cause;
  end(): void;
}

interface Pending {
  cause: Cause;
  address: string;
  started: number;
}

const withoutTokens = (request: string): string => request.replace(/\w+/g, (word) => (/\d/.test(word) ? "" : word));

function goesOnForever(chain: readonly string[], request: string): boolean {
  if (chain.length <= MAX_ALIKE_IN_CHAIN) return false;
  const bare = withoutTokens(request);
  return chain.length > MAX_LOAD_CHAIN || chain.filter((sent) => withoutTokens(sent) === bare).length > MAX_ALIKE_IN_CHAIN;
}

/** Knows which of the page's requests are outstanding, and why each was sent. */
export class Traffic {
  /** Paths, with `*` for any segment, whose requests hold nothing up. */
  background: readonly string[] = [];
  #bodies = 0;
  readonly #pending = new Set<Pending>();

  constructor(
    private readonly win: PageWindow,
    private readonly causes: Causes,
    public sink: RequestSink,
  ) {}

  hasPending(matters: (cause: Cause, age: number) => boolean): boolean {
    const now = this.causes.now();
    for (const { cause, started, address } of this.#pending)
      if (matters(cause, now - started) && !this.#isIgnored(address)) return true;
    return false;
  }

  /** Never throws: the page's request goes ahead whatever happens here, and the network gate then treats it as a step's. */
  start(kind: RequestKind, method: string, address: string, body?: unknown): StartedRequest {
    const parent = this.causes.current;
    try {
      const cause = kind === "script" || kind === "beacon" ? this.#causeOf(parent, method, address, body) : parent;
      const reception = this.sink({ kind, method: method.toUpperCase(), address, base: this.win.document.baseURI, body, cause });
      const end = reception?.isBlocked ? (): void => {} : this.hold(cause, address);
      return { ...reception, cause, end };
    } catch {
      return { cause: parent, end: () => {} };
    }
  }

  /** Counts as an outstanding request until the function that it gives is called. */
  hold(cause: Cause, address: string): () => void {
    const pending = { cause, address, started: this.causes.now() };
    if (!cause.isBackground) this.#pending.add(pending);
    return () => void this.#pending.delete(pending);
  }

  /** For what has no answer to wait for. Gives whether it is blocked. */
  mention(kind: RequestKind, method: string, address: string, body?: unknown): boolean {
    const { isBlocked = false, end } = this.start(kind, method, address, body);
    end();
    return isBlocked;
  }

  #causeOf(parent: Cause, method: string, address: string, body: unknown): Cause {
    const text = typeof body === "string" ? body.slice(0, MAX_COMPARED_BODY) : this.#tokenFor(body);
    const request = `${method} ${address} ${text}`.replace(CACHE_BUSTER, "");
    // Two requests straight from one click are not polling, however alike they are.
    const isRepeat = parent.delay + parent.sent.length > 0 && parent.sent.indexOf(request) >= 0;
    const isIdleLoad = !parent.actionId && (parent.delay > LATE_MS || goesOnForever(parent.sent, request));
    const isBackground = parent.isBackground || isRepeat || isIdleLoad;
    if (isBackground) return { ...parent, isBackground };
    const sent = [...parent.sent, request];
    // An interval's ticks share their list.
    if (parent.delay > 0) parent.sent.push(request);
    return { ...parent, sent, hops: 0 };
  }

  /** A body that is no text is not read. Those of an action each count as another; a page that loads repeats itself. */
  #tokenFor(body: unknown): string {
    return body && this.causes.current.actionId ? `body-${this.#bodies++}` : "";
  }

  #isIgnored(address: string): boolean {
    if (this.background.length === 0) return false;
    const segments = new URL(address, this.win.document.baseURI).pathname.split("/");
    const fits = (path: string): boolean => {
      const wanted = path.split("/");
      return wanted.length === segments.length && wanted.every((part, index) => part === "*" || part === segments[index]);
    };
    return this.background.some(fits);
  }
}
