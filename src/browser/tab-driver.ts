import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Frame as BrowserFrame, CDPSession, Dialog, Download, Page, Request } from "playwright-core";
import { Failure, reasonOf } from "../core/failure.ts";
import type { SavedLogin } from "../core/login.ts";
import { type Message, say } from "../core/message.ts";
import { type HostPolicy, mayVisit, offLimits } from "../core/trace/hosts.ts";
import type { ClickOptions, DownloadName, Driver, DriverListener, Frame, Handle } from "../engine/driver.ts";
import { elementGone, loginNeeded, stillLoading } from "../engine/failures.ts";
import type { Point } from "../engine/page-api.ts";
import { awakeMs } from "./awake-clock.ts";
import { isTrusted } from "./certificates.ts";
import { chooseFile } from "./file-chooser.ts";
import { captureLogin, restoreLogin } from "./login-state.ts";
import { cannotOpen, keptFromLocalNetwork } from "./network-errors.ts";
import { PageFrame } from "./page-frame.ts";
import { TabTraffic } from "./tab-traffic.ts";

/** A script or a style sheet that takes longer holds nothing up. */
const SUBRESOURCE_MS = 5000;
const SCREENSHOT_MS = 5000;
const ARRIVAL_MS = 2000;
const ERROR_PAGE_MS = 5000;

export interface TabSurroundings {
  timeoutMs: number;
  hosts?: HostPolicy;
  trustCert: readonly string[];
  isOpeningPopup(): boolean;
  fileToUpload?(name: string): string;
  /** Puts a finished download where the user will find it, and gives the path. */
  keepDownload(download: Download, name: DownloadName): Promise<string>;
}

const browserGone = (): Failure => new Failure("browser-gone", say("The browser closed or crashed.", "浏览器已关闭或崩溃。"));

const frameOf = (request: Request): BrowserFrame | undefined => {
  try {
    return request.frame();
  } catch {
    // A popup's first request is older than its frame.
    return undefined;
  }
};

/** Real input through Playwright, for one tab and the popups that it opens. */
export class TabDriver implements Driver {
  readonly traffic = new TabTraffic((url) => {
    const { hosts } = this.surroundings;
    if (hosts) this.#fault ??= offLimits(url, hosts);
  });
  /** In the order of opening. */
  readonly pages = this.traffic.pages;
  #current: Page;
  #listener: DriverListener | undefined;
  #fault: Failure | undefined;
  #hasCrashed = false;
  #answersDialogs = true;
  #onDownload: ((download: Download) => void) | undefined;
  readonly #loads = new Map<Request, number>();
  readonly #screenshotSessions = new WeakMap<Page, Promise<CDPSession>>();
  readonly #frames = new WeakMap<BrowserFrame, PageFrame>();

  constructor(
    page: Page,
    private readonly surroundings: TabSurroundings,
  ) {
    this.#current = page;
    this.adopt(page);
  }

  /** A popup becomes the current page, as it does for a person, until it closes. */
  adopt(page: Page): void {
    this.traffic.watch(page);
    this.#current = page;
    page.on("close", () => {
      if (this.#current === page) this.#current = this.pages.findLast((other) => !other.isClosed()) ?? page;
    });
    page.on("crash", () => {
      this.#hasCrashed = true;
    });
    page.on("download", (download) => this.#onDownload?.(download));
    page.on("request", (request) => {
      if (["document", "script", "stylesheet"].includes(request.resourceType())) this.#loads.set(request, performance.now());
    });
    page.on("response", (response) => {
      const request = response.request();
      // A redirect's next request is not told of at once, and a download or a 204 brings no new document.
      if (request.isNavigationRequest() && response.status() < 300) this.#loads.delete(request);
    });
    page.on("requestfinished", (request) => this.#loads.delete(request));
    page.on("requestfailed", (request) => this.#loads.delete(request));
  }

  leaveDialogsToPerson(): void {
    this.#answersDialogs = false;
  }

  answer(dialog: Dialog): void {
    if (!this.#answersDialogs) return;
    const reply = this.#listener?.dialog({ kind: dialog.type(), message: dialog.message() });
    (reply?.accept ? dialog.accept(reply.value ?? dialog.defaultValue()) : dialog.dismiss()).catch(() => {});
  }

  get isGone(): boolean {
    return this.#hasCrashed || this.#current.isClosed();
  }

  listen(listener: DriverListener): void {
    this.#listener = listener;
    this.traffic.listener = listener;
  }

  now = awakeMs;
  pause = (ms: number): Promise<void> => Bun.sleep(ms);

  frames(): Frame[] {
    // A lazy frame has no document yet, and would never answer.
    const frames = this.#current.frames().filter((frame) => !frame.parentFrame() || (frame.url() !== "" && !frame.isDetached()));
    return frames.map((frame) => {
      const isBetweenDocuments = (): boolean =>
        [...this.#loads.keys()].some((request) => request.isNavigationRequest() && frameOf(request) === frame);
      const known =
        this.#frames.get(frame) ?? new PageFrame(frame, isBetweenDocuments, Math.max(this.surroundings.timeoutMs, 10_000));
      this.#frames.set(frame, known);
      return known;
    });
  }

  isLoading(): boolean {
    for (const [request, started] of this.#loads) {
      const frame = frameOf(request);
      const isStale = !request.isNavigationRequest() && performance.now() - started > SUBRESOURCE_MS;
      if (isStale || !frame || frame.isDetached() || frame.page().isClosed()) this.#loads.delete(request);
    }
    return this.#loads.size > 0 || this.surroundings.isOpeningPopup();
  }

  takeFault(): Failure | undefined {
    const fault = this.#fault;
    this.#fault = undefined;
    return this.isGone ? browserGone() : fault;
  }

  takeRemark(): Message | undefined {
    const hosts = [...this.traffic.keptFrom];
    this.traffic.keptFrom.clear();
    return hosts.length > 0 ? keptFromLocalNetwork(hosts.join(", ")) : undefined;
  }

  async navigate(url: string): Promise<void> {
    const { hosts, timeoutMs, trustCert } = this.surroundings;
    if (hosts && !mayVisit(url, hosts)) throw offLimits(url, hosts);
    // The browser can lose a navigation that starts while another is about to show its page.
    for (const deadline = this.now() + ARRIVAL_MS; this.isLoading() && this.now() < deadline; ) await this.pause(10);
    const page = this.#current;
    // An address that differs only after the # loads nothing, and would leave the old page's state in place.
    const staysInDocument = url.includes("#") && url.split("#")[0] === page.url().split("#")[0];
    const errorPage = Promise.withResolvers<void>();
    const onNavigated = (frame: BrowserFrame): void =>
      frame.url().startsWith("chrome-error:") ? errorPage.resolve() : undefined;
    // After a redirect, the host that fails is another.
    let failedUrl = url;
    const onFailed = (request: Request): void => {
      if (request.isNavigationRequest() && request.redirectedFrom() && frameOf(request) === page.mainFrame())
        failedUrl = request.url();
    };
    page.on("framenavigated", onNavigated).on("requestfailed", onFailed);
    try {
      if (staysInDocument) await page.goto("about:blank");
      await page.goto(url, { waitUntil: "commit", timeout: timeoutMs });
    } catch (error) {
      const reason = /net::\w+/.exec(reasonOf(error))?.[0] ?? reasonOf(error);
      // The browser's error page comes a moment after the error, and would cut the next navigation short.
      if (/^net::(?!ERR_ABORTED)/.test(reason)) await Promise.race([errorPage.promise, Bun.sleep(ERROR_PAGE_MS)]);
      // A refusal with an empty body is shown as the browser's error page.
      if (this.traffic.challengers.size > 0 && /AUTH|HTTP_RESPONSE_CODE/.test(reason)) throw loginNeeded(url);
      const text = cannotOpen(failedUrl, reason, isTrusted(failedUrl, trustCert));
      throw this.takeFault() ?? (reason.includes("Timeout") ? stillLoading() : new Failure("unreachable", text));
    } finally {
      page.off("framenavigated", onNavigated).off("requestfailed", onFailed);
    }
  }

  /** A click may close its own window, and the browser then never confirms it. */
  async #input(send: (page: Page) => Promise<void>): Promise<void> {
    const page = this.#current;
    await send(page).catch((error) => (page.isClosed() ? undefined : Promise.reject(error)));
  }

  async click({ frame }: Handle, point: Point, { button, double }: ClickOptions): Promise<void> {
    const { x, y } = await (frame as PageFrame).lift(point);
    await this.#input((page) => page.mouse.click(x, y, { button, clickCount: double ? 2 : 1 }));
  }

  async hover({ frame }: Handle, point: Point): Promise<void> {
    const { x, y } = await (frame as PageFrame).lift(point);
    await this.#input((page) => page.mouse.move(x, y));
  }

  insertText(_element: Handle, text: string): Promise<void> {
    return this.#input(async ({ keyboard }) => {
      // Older widgets listen for keys, not for input; Shift is a key that changes nothing.
      if (!text) return keyboard.press("Delete");
      await Promise.all([keyboard.insertText(text), keyboard.down("Shift"), keyboard.up("Shift")]);
    });
  }

  typeKeys(text: string): Promise<void> {
    return this.#input((page) => page.keyboard.type(text));
  }

  press(key: string): Promise<void> {
    return this.#input((page) => page.keyboard.press(key));
  }

  async upload({ frame, ref }: Handle, name: string, openChooser?: () => Promise<void>): Promise<void> {
    const file = this.surroundings.fileToUpload?.(name) ?? name;
    if (!existsSync(file) || !statSync(file).isFile())
      throw new Failure("no-such-file", say(`There is no file ${file} to upload.`, `要上传的文件 ${file} 不存在。`));
    if (openChooser) return chooseFile(this.#current, resolve(file), openChooser, this.surroundings.timeoutMs);
    if (!(await (frame as PageFrame).setFile(ref, resolve(file)))) throw elementGone();
  }

  async download(trigger: () => Promise<void>, name: DownloadName): Promise<string> {
    const started = Promise.withResolvers<Download | undefined>();
    this.#onDownload = started.resolve;
    await trigger();
    const timer = setTimeout(() => started.resolve(undefined), this.surroundings.timeoutMs);
    const download = await started.promise.finally(() => clearTimeout(timer));
    if (!download) throw new Failure("no-download", say("No download started.", "没有开始下载。"));
    return this.surroundings.keepDownload(download, name);
  }

  async switchTab(index: number): Promise<void> {
    const page = this.pages[index];
    if (!page || page.isClosed())
      throw new Failure("no-such-tab", say(`Tab ${index} is not open.`, `标签页 ${index} 没有打开。`));
    this.#current = page;
    await page.bringToFront();
  }

  /** The last tab stays: a task that closes it has nothing more to do there. */
  async closeTab(): Promise<void> {
    if (this.pages.filter((page) => !page.isClosed()).length > 1) await this.#current.close();
  }

  captureLogin(origin: string, visited: ReadonlySet<string>): Promise<SavedLogin> {
    const open = this.pages.filter((page) => !page.isClosed());
    return captureLogin(open, origin, visited);
  }

  async restoreLogin(login: SavedLogin): Promise<void> {
    const [first] = this.pages;
    if (first) await restoreLogin(first, login);
  }

  /** Closes the popups, so that the next task starts in the first tab alone. */
  async closePopups(): Promise<void> {
    await Promise.allSettled(this.pages.splice(1).map((page) => page.close()));
  }

  /** Straight from the browser: Playwright's own first prepares every frame, which takes longer than the picture. */
  screenshot(): Promise<Uint8Array | undefined> {
    const page = this.#current;
    const cdp = this.#screenshotSessions.get(page) ?? page.context().newCDPSession(page);
    this.#screenshotSessions.set(page, cdp);
    const picture = cdp
      .then((session) => session.send("Page.captureScreenshot", { format: "jpeg", quality: 50, optimizeForSpeed: true }))
      .then(({ data }) => Buffer.from(data, "base64"));
    return Promise.race([picture, once(AbortSignal.timeout(SCREENSHOT_MS), "abort").then(() => undefined)]).catch(
      () => undefined,
    );
  }
}
