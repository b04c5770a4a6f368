import { Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import type { ClickOptions, Driver, DriverListener, Frame, Handle, PageResult } from "../engine/driver.ts";
import type { PageApi, Point } from "../engine/page-api.ts";
import { Probe } from "./activity/probe.ts";
import { createPageApi } from "./api.ts";
import { activeElement, type PageWindow, queryDeep, Refs } from "./dom.ts";
import { receive } from "./script-requests.ts";
import { insertText, pressKey, sendClick, sendHover, typeKey } from "./synthetic-input.ts";

const beyondScript = (): Promise<never> =>
  Promise.reject(
    new Failure(
      "unsupported-step",
      say(
        "A page script cannot do this. Run the trace with showonce itself.",
        "页面脚本无法执行此步骤。请用 showonce 本身运行该轨迹。",
      ),
    ),
  );

function focusedElement(): HTMLElement {
  let active = activeElement(window.document);
  while ((active as HTMLIFrameElement | undefined)?.contentDocument)
    active = activeElement((active as HTMLIFrameElement).contentDocument as Document);
  return active ?? document.body;
}

/** A same-origin frame. Each document that it loads gets an API of its own. */
class WindowFrame implements Frame {
  readonly refs = new Refs();
  #document: Document | undefined;
  #api: Partial<PageApi> | undefined;

  constructor(
    readonly win: PageWindow,
    private readonly adopt: (win: PageWindow) => Probe,
  ) {}

  url(): string {
    return this.win.location.href;
  }

  async call<Name extends keyof PageApi>(name: Name, ...args: Parameters<PageApi[Name]>): Promise<PageResult<Name> | undefined> {
    if (this.#document !== this.win.document || !this.#api) {
      this.#document = this.win.document;
      this.#api = createPageApi(this.win, this.adopt(this.win), this.refs);
    }
    const method = this.#api[name];
    if (!method) return beyondScript();
    // The timers of a document that goes never fire, and its promises never settle.
    const listening = new AbortController();
    const went = new Promise((resolve) => this.win.addEventListener("pagehide", () => resolve(undefined), listening));
    const result = await Promise.race([Reflect.apply(method, this.#api, args), went]);
    listening.abort();
    return result as PageResult<Name> | undefined;
  }
}

/** Works the page from inside it, with synthetic events. It ends with its document. */
export class PageDriver implements Driver {
  readonly #frames = new WeakMap<Window, WindowFrame>();
  readonly #restorers: (() => void)[] = [];
  #listener: DriverListener | undefined;

  listen(listener: DriverListener): void {
    this.#listener = listener;
  }

  /** Gives the page its dialogs back, and lets its requests through again. */
  release(): void {
    this.#listener = undefined;
    for (const restore of this.#restorers.splice(0)) restore();
  }

  #probeOf(win: PageWindow): Probe {
    return Probe.of(win, (request) => this.#listener && receive(request, win, this.#listener));
  }

  #adopt(win: PageWindow): Probe {
    const { alert, confirm, prompt } = win;
    const ask = (kind: string, message = ""): ReturnType<DriverListener["dialog"]> | undefined =>
      this.#listener?.dialog({ kind, message: String(message) });
    win.alert = (message): void => void ask("alert", message);
    win.confirm = (message): boolean => ask("confirm", message)?.accept ?? false;
    win.prompt = (message, preset = ""): string | null => {
      const reply = ask("prompt", message);
      return reply?.accept ? (reply.value ?? preset) : null;
    };
    this.#restorers.push(() => {
      if (win.frameElement?.isConnected ?? true) Object.assign(win, { alert, confirm, prompt });
    });
    return this.#probeOf(win);
  }

  now = (): number => performance.now();
  pause = (ms: number): Promise<void> => new Promise((resolve) => this.#probeOf(window).setTimeout(resolve, ms));

  frames(): Frame[] {
    const windows = [window];
    for (const win of windows)
      for (const holder of queryDeep(win.document, "iframe,frame")) {
        const inner = (holder as HTMLIFrameElement).contentDocument?.defaultView;
        if (inner) windows.push(inner);
      }
    return windows.map((win) => {
      const frame = this.#frames.get(win) ?? new WindowFrame(win, (adopted) => this.#adopt(adopted));
      this.#frames.set(win, frame);
      return frame;
    });
  }

  isLoading = (): boolean => false;
  takeFault = (): undefined => undefined;
  screenshot = async (): Promise<undefined> => undefined;
  navigate = beyondScript;
  upload = beyondScript;
  download = beyondScript;
  switchTab = beyondScript;
  closeTab = beyondScript;

  async click({ frame }: Handle, point: Point, options: ClickOptions): Promise<void> {
    sendClick((frame as WindowFrame).win.document, point, options);
  }

  async hover({ frame }: Handle, point: Point): Promise<void> {
    sendHover((frame as WindowFrame).win.document, point);
  }

  async insertText({ frame, ref }: Handle, text: string): Promise<void> {
    const element = (frame as WindowFrame).refs.get(ref);
    if (element) insertText(element, text);
  }

  async typeKeys(text: string): Promise<void> {
    for (const character of text) typeKey(focusedElement(), character);
  }

  async press(key: string): Promise<void> {
    pressKey(focusedElement(), key);
  }
}
