import type { BrowserContext, CDPSession, Download, Page } from "playwright-core";
import type { HostPolicy } from "../core/trace/hosts.ts";
import type { DownloadName } from "../engine/driver.ts";
import { trustCertificates } from "./certificates.ts";
import { type BrowserChoice, type Connection, connectBrowser } from "./connect.ts";
import { NetworkGate } from "./gate.ts";
import { pageBundle } from "./page-bundles.ts";
import { RequestOwners } from "./request-owners.ts";
import { TabDriver } from "./tab-driver.ts";

export interface SessionOptions extends BrowserChoice {
  timeoutMs: number;
  trustCert: readonly string[];
  /** Absent where a person steers, and may go anywhere. */
  hosts?: HostPolicy;
  /** Moves a finished download from `temporary` to where the user will find it, and gives the path. */
  keepDownload?(temporary: string, suggestedName: string, name?: DownloadName): Promise<string>;
  /** The path of the file that an upload step names. Throws if the run may not have it. */
  fileToUpload?(name: string): string;
}

/** A popup that has not come up by then is not waited for any more. */
const POPUP_MS = 15_000;

/** One browser, with its guards up, and the tabs that work in it. */
export class BrowserSession {
  readonly #drivers: TabDriver[] = [];
  /** Popups that the browser has made and Playwright has yet to hand over, with when. */
  readonly #opening = new Map<string, number>();

  readonly owners: RequestOwners;
  readonly gate: NetworkGate;

  private constructor(
    private readonly connection: Connection,
    private readonly root: CDPSession,
    private readonly options: SessionOptions,
  ) {
    this.owners = new RequestOwners(root, connection.isShared);
    this.gate = new NetworkGate(this.owners, options.hosts);
  }

  static async open(options: SessionOptions): Promise<BrowserSession> {
    const connection = await connectBrowser(options);
    try {
      const session = new BrowserSession(connection, await connection.browser.newBrowserCDPSession(), options);
      await session.#watch();
      return session;
    } catch (error) {
      await connection.close();
      throw error;
    }
  }

  /** For this folder alone. */
  get context(): BrowserContext {
    return this.connection.context;
  }

  get isShared(): boolean {
    return this.connection.isShared;
  }

  get isConnected(): boolean {
    return this.connection.browser.isConnected();
  }

  async #watch(): Promise<void> {
    const { context, root, connection } = this;
    const { trustCert } = this.options;
    root.on("Target.targetCreated", ({ targetInfo: { targetId, openerId, type } }) => {
      if (type === "page" && openerId && connection.owns(openerId)) this.#opening.set(targetId, performance.now());
    });
    root.on("Target.targetDestroyed", ({ targetId }) => this.#opening.delete(targetId));
    context.on("page", (page) => void this.#adoptPopup(page).catch(() => {}));
    context.on("dialog", async (dialog) => {
      const page = dialog.page();
      (this.#driverOf(page) ?? this.#driverOf((await page?.opener()) ?? null) ?? this.#drivers[0])?.answer(dialog);
    });
    await Promise.all([
      root.send("Target.setDiscoverTargets", { discover: true }),
      this.gate.guard(root),
      trustCert.length > 0 && !connection.isShared && trustCertificates(root, trustCert),
      context.addInitScript(pageBundle("probe")),
    ]);
  }

  #driverOf(page: Page | null): TabDriver | undefined {
    return this.#drivers.find((driver) => page && driver.pages.includes(page));
  }

  async #adoptPopup(page: Page): Promise<void> {
    const opener = await page.opener();
    if (!opener) return;
    this.#driverOf(opener)?.adopt(page);
    const [oldest] = this.#opening.keys();
    this.#opening.delete(oldest ?? "");
    await this.#trustIn(page);
  }

  /** In someone's own browser the trust is given tab by tab, so that theirs get none. */
  async #trustIn(page: Page): Promise<void> {
    const { trustCert } = this.options;
    if (trustCert.length > 0 && this.isShared) await trustCertificates(await this.context.newCDPSession(page), trustCert);
  }

  /** A service worker that was running before we came is outside the gate, so in someone's own browser our tab goes around it. */
  async #bypassServiceWorkers(page: Page): Promise<void> {
    if (!this.isShared) return;
    const cdp = await this.context.newCDPSession(page);
    await cdp.send("Network.enable", { maxTotalBufferSize: 0, maxResourceBufferSize: 0 });
    await cdp.send("Network.setBypassServiceWorker", { bypass: true });
  }

  /** Calls back with the host of each page or frame that is loaded from now on. */
  onVisit(listener: (host: string) => void): void {
    this.context.on("request", (request) => {
      if (request.isNavigationRequest() && /^http/.test(request.url())) listener(new URL(request.url()).host);
    });
  }

  async newPage(): Promise<Page> {
    const page = await this.context.newPage();
    await this.#trustIn(page);
    return page;
  }

  async keepDownload(download: Download, name?: DownloadName): Promise<string> {
    const temporary = await download.path();
    return this.options.keepDownload?.(temporary, download.suggestedFilename(), name) ?? temporary;
  }

  async openTab(): Promise<TabDriver> {
    const { timeoutMs, hosts, trustCert, fileToUpload } = this.options;
    const driver = new TabDriver(await this.newPage(), {
      timeoutMs,
      hosts,
      trustCert,
      fileToUpload,
      isOpeningPopup: () => [...this.#opening.values()].some((since) => performance.now() - since < POPUP_MS),
      keepDownload: (download, name) => this.keepDownload(download, name),
    });
    this.#drivers.push(driver);
    this.owners.tabs.add(driver.traffic);
    await this.#bypassServiceWorkers(driver.pages[0] as Page);
    return driver;
  }

  async closeTab(driver: TabDriver): Promise<void> {
    this.#drivers.splice(this.#drivers.indexOf(driver), 1);
    await Promise.allSettled(driver.pages.map((page) => page.close()));
    this.owners.tabs.delete(driver.traffic);
  }

  async close(): Promise<void> {
    await this.connection.close().catch(() => {});
  }
}
