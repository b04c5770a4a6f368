// A `Driver` with no browser and a virtual clock, so that a test of the engine's waiting takes no time.
import { requestLine } from "../../src/core/write/requests.ts";

/** A page that is at rest, shows nothing of note, and takes every click. */
const DEFAULT_ANSWERS = {
  begin: () => {},
  aftermath: () => ({ remarks: [], forms: [], wasInvalid: false }),
  quiet: () => "idle",
  hurryTimers: () => {},
  skipAnimations: () => {},
  signs: () => ({ showsLogin: false, errors: [], openedDialog: false, hasDialog: false }),
  aim: () => ({ point: { x: 0, y: 0 } }),
  hasMissed: () => false,
};

/** How far the clock moves while a frame is asked to come to rest and is busy. */
const BUSY_MS = 50;

/**
 * Each frame is an object with a `url` and a function for each call of `PageApi` that the test expects; any other call throws.
 * `on` has what the page does about each action, such as `click({ ref })`. All actions are listed in `actions`.
 */
export class FakeDriver {
  actions = [];
  /** Handed to the engine at its next checkpoint. */
  fault;
  #time = 0;
  #timers = [];
  #pending = 0;
  #requests = 0;
  #actionId;
  #listener;
  #frames;

  constructor(frames = [{}], on = {}) {
    this.on = on;
    this.#frames = frames.map((script) => ({
      url: () => script.url ?? "http://app.test/",
      call: (name, ...args) => this.#answer(script, name, args),
    }));
  }

  async #answer(script, name, args) {
    if (name === "begin") this.#actionId = args[0].id;
    if (name === "quiet" && !script.quiet && this.#pending > 0) return this.pause(BUSY_MS).then(() => "busy");
    const answer = script[name] ?? DEFAULT_ANSWERS[name];
    if (!answer) throw new Error(`the fake frame has no answer to ${name}`);
    // What a real frame gives has been through JSON, so the engine never shares an object with the page.
    return structuredClone(await answer(...args));
  }

  /** Runs `callback` once the virtual clock has moved on by `ms`. */
  after(ms, callback) {
    this.#timers.push({ at: this.#time + ms, callback });
    this.#timers.sort((a, b) => a.at - b.at);
  }

  /** Asks to send a request now. If it may leave, it ends after `ms`, when `onEnd` runs too, and the page is busy until then. */
  request({
    ms = 20,
    onEnd,
    state = "answered",
    status = 200,
    answer,
    method = "GET",
    url = "http://app.test/api",
    body,
    ...more
  } = {}) {
    const id = String(++this.#requests);
    const exchange = { ...requestLine(method, url, body), id, cause: "action", actionId: this.#actionId, ...more };
    if (!this.#listener.request({ ...exchange, state: "pending" })) return false;
    // As in the real probe, a page's own background work does not make it busy.
    const weight = exchange.cause === "background" ? 0 : 1;
    this.#pending += weight;
    this.after(ms, () => {
      this.#pending -= weight;
      this.#listener.report({ ...exchange, state, ...(state === "answered" && { status, answer }) });
      onEnd?.();
    });
    return true;
  }

  /** Opens a native dialog, and gives the engine's reply. */
  dialog(kind, message) {
    return this.#listener.dialog({ kind, message });
  }

  listen(listener) {
    this.#listener = listener;
  }

  now() {
    return this.#time;
  }

  async pause(ms) {
    const end = this.#time + ms;
    while (this.#timers[0]?.at <= end) {
      const { at, callback } = this.#timers.shift();
      this.#time = at;
      callback();
    }
    this.#time = end;
  }

  frames() {
    return this.#frames;
  }

  isLoading() {
    return false;
  }

  takeFault() {
    const { fault } = this;
    this.fault = undefined;
    return fault;
  }

  async #act(name, details) {
    this.actions.push({ name, ...details });
    return this.on[name]?.(details);
  }

  navigate = (url) => this.#act("navigate", { url });
  click = ({ ref }, _point, options) => this.#act("click", { ref, ...options });
  hover = ({ ref }) => this.#act("hover", { ref });
  insertText = ({ ref }, text) => this.#act("insertText", { ref, text });
  typeKeys = (text) => this.#act("typeKeys", { text });
  press = (key) => this.#act("press", { key });
  upload = ({ ref }, file) => this.#act("upload", { ref, file });
  download = (trigger, { file }) => trigger().then(() => this.#act("download", { file }));
  switchTab = (index) => this.#act("switchTab", { index });
  closeTab = () => this.#act("closeTab", {});
  screenshot = async () => undefined;
}
