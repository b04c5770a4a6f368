import type { CDPSession, Frame, Page } from "playwright-core";
import { Failure, reasonOf } from "../core/failure.ts";
import { soundsLikeSuccess } from "../core/lexicon/wording.ts";
import type { SavedLogin } from "../core/login.ts";
import { withoutTokens } from "../core/recording/assemble.ts";
import { type Draft, type Observation, secretKind } from "../core/recording/draft.ts";
import type { Step } from "../core/trace/schema.ts";
import type { Exchange } from "../core/write/requests.ts";
import type { RecorderMessage, RecorderState } from "../injected/recording/protocol.ts";
import { watchChoosers } from "./file-chooser.ts";
import { evaluateInPage } from "./isolated-world.ts";
import { restoreLogin } from "./login-state.ts";
import { cannotOpen } from "./network-errors.ts";
import { pageBundle } from "./page-bundles.ts";
import { RecorderWorld } from "./recorder-world.ts";
import type { BrowserSession } from "./session.ts";
import { TabTraffic } from "./tab-traffic.ts";

/** Going back this soon after a click is the page's own doing. */
const OWN_HISTORY_MS = 1000;
const PICTURE_FORMAT = { format: "jpeg", quality: 60, maxWidth: 1600, maxHeight: 1200 } as const;

/** The browser's side of recording: it hears every frame of every tab, and sees what no page can. */
export class BrowserRecorder {
  /** Of every page and frame that was loaded. */
  readonly hosts = new Set<string>();
  readonly #traffic = new TabTraffic();
  /** In the order of opening. */
  readonly #tabs = this.#traffic.pages;
  readonly #worlds = new Map<Page | Frame, RecorderWorld>();
  readonly #pictures = new WeakMap<Page, string>();
  /** The tab that a replay would be in by now. */
  #current: Page | undefined;
  #lastStepAt = 0;

  constructor(
    private readonly session: BrowserSession,
    private readonly hear: (message: RecorderMessage) => void,
    private readonly takesPictures = false,
  ) {}

  /** The tab that the person is in, as it was last drawn: a JPEG in base64. */
  get picture(): string | undefined {
    return this.#current && this.#pictures.get(this.#current);
  }

  /** A screenshot that is asked for after a click comes too late, and makes the window flicker. The browser's stream does neither. */
  async #keepPictures(page: Page, cdp: CDPSession): Promise<void> {
    cdp.on("Page.screencastFrame", ({ data, sessionId }) => {
      this.#pictures.set(page, data);
      cdp.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
    });
    await cdp.send("Page.startScreencast", PICTURE_FORMAT);
  }

  /** Opens the page that the person begins on. */
  async open(url: string, login: SavedLogin | undefined, timeout: number): Promise<void> {
    const page = await this.session.newPage();
    if (login && !this.session.isShared) await restoreLogin(page, login);
    await page.goto(url, { waitUntil: "domcontentloaded", timeout }).catch((error) => {
      throw new Failure("unreachable", cannotOpen(url, reasonOf(error), false));
    });
  }

  async start(): Promise<void> {
    const { context } = this.session;
    if (context.pages().length === 0) await this.session.newPage();
    const report = (exchange: Exchange): void => this.hear({ kind: "request", exchange });
    this.#traffic.listener = {
      request: (exchange) => {
        report(exchange);
        return true;
      },
      report,
      wantsDetail: () => true,
    };
    this.session.owners.tabs.add(this.#traffic);
    this.session.onVisit((host) => this.hosts.add(host));
    context.on("close", () => this.hear({ kind: "stop" }));
    context.on("page", (page) => void this.#watchTab(page, false).catch(() => {}));
    for (const page of context.pages()) await this.#watchTab(page, true);
  }

  /** Tells every frame how the recording stands. */
  async show(state: RecorderState): Promise<void> {
    await Promise.all([...this.#worlds.values()].map((world) => world.show(state)));
  }

  /** Listens in a tab, or in a frame that has a process of its own. One that was loaded before we came has no probe and no gate yet. */
  async #listenIn(page: Page, target: Page | Frame, wasOpen: boolean): Promise<CDPSession> {
    const cdp = await this.session.context.newCDPSession(target);
    const world = new RecorderWorld(cdp);
    this.#worlds.set(target, world);
    cdp.on("close", () => this.#worlds.get(target) === world && this.#worlds.delete(target));
    if (wasOpen && this.session.isShared) await this.session.gate.guard(cdp);
    await world.start((message) => (message.kind === "step" ? this.#step(page, message.draft) : this.hear(message)));
    await watchChoosers(cdp, (name) => this.hear({ kind: "file", name }));
    return cdp;
  }

  /** A frame in its parent's process has no session of its own, and asking for one fails. */
  async #listenInFrame(frame: Frame, wasOpen: boolean): Promise<void> {
    if (frame.parentFrame() && !this.#worlds.has(frame)) await this.#listenIn(frame.page(), frame, wasOpen).catch(() => {});
  }

  #step(page: Page, draft: Draft): void {
    const emit = (seen: Draft): void =>
      this.hear({ kind: "step", draft: { requests: [], notices: [], pageUrl: page.url(), ...seen } } satisfies Observation);
    if (page !== this.#current && draft.step.type !== "navigate" && this.#tabs.includes(page))
      emit({ step: { type: "switchTab", tab: this.#tabs.indexOf(page) } });
    this.#current = page;
    this.#lastStepAt = performance.now();
    emit(draft);
  }

  async #watchTab(page: Page, wasOpen: boolean): Promise<void> {
    this.#traffic.watch(page);
    this.#current = page;
    page.on("close", () => {
      // A replay goes back to the tab before by itself if the page closes its own window, and switches if it does not.
      if (this.#current === page) this.#current = undefined;
      if (this.#tabs.every((tab) => tab.isClosed())) this.hear({ kind: "stop" });
    });
    page.on("download", (download) => void this.session.keepDownload(download).catch(() => {}));
    page.on("framenavigated", (frame) => void this.#listenInFrame(frame, false));
    const cdp = await this.#listenIn(page, page, wasOpen);
    if (this.takesPictures) await this.#keepPictures(page, cdp);
    for (const frame of page.frames().filter((open) => open.url() !== "")) {
      if (/^http/.test(frame.url())) this.hosts.add(new URL(frame.url()).host);
      if (wasOpen) await evaluateInPage(frame, pageBundle("probe")).catch(() => {});
      await this.#listenInFrame(frame, wasOpen);
    }
    const { targetInfo } = await cdp.send("Target.getTargetInfo");
    let isRequested = false;
    let opened = { type: "", message: "" };
    cdp.on("Page.frameRequestedNavigation", ({ frameId }) => {
      isRequested ||= frameId === targetInfo.targetId;
    });
    cdp.on("Page.frameStartedNavigating", ({ frameId, url, navigationType }) => {
      if (frameId !== targetInfo.targetId) return;
      const isPagesOwn =
        isRequested || (navigationType !== "differentDocument" && performance.now() - this.#lastStepAt < OWN_HISTORY_MS);
      isRequested = false;
      if (!isPagesOwn && /^http/.test(url))
        this.#step(page, { step: { type: "navigate", url: withoutTokens(url) }, pageUrl: url });
    });
    cdp.on("Page.downloadWillBegin", () => this.hear({ kind: "download" }));
    cdp.on("Page.javascriptDialogOpening", (dialog) => {
      opened = dialog;
    });
    cdp.on("Page.javascriptDialogClosed", ({ result, userInput }) => {
      const { type, message } = opened;
      if (type === "beforeunload") return;
      const secret = type === "prompt" ? secretKind(message) : undefined;
      const step: Step = {
        type: "dialog",
        accept: result || type === "alert",
        text: message,
        ...(type === "prompt" && result && { value: secret ? "" : userInput }),
      };
      // An alert only tells: what was sent before it is the step that writes, and its words may differ from record to record.
      this.#step(
        page,
        type === "alert"
          ? {
              step: { type: "dialog" },
              requests: undefined,
              notices: [{ text: message, tone: soundsLikeSuccess(message) ? "success" : "neutral" }],
            }
          : { step, secret, ...(secret === "password" && { typed: userInput }) },
      );
    });
  }
}
