import type { HttpCredentials } from "../browser/http-auth.ts";
import { BrowserSession } from "../browser/session.ts";
import type { TabDriver } from "../browser/tab-driver.ts";
import type { Emit } from "../core/events.ts";
import type { SavedLogin } from "../core/login.ts";
import { hostPolicy } from "../core/trace/rebase.ts";
import { Shortcuts } from "../engine/list/shortcuts.ts";
import { Tab } from "../engine/tab.ts";
import { readLogin } from "../files/logins.ts";
import type { RunSettings } from "./context.ts";
import { fileAccess } from "./file-access.ts";
import { signInByHand } from "./sign-in-by-hand.ts";

export interface Site {
  /** As it was written, before another origin took its place. */
  startUrl: string;
  /** Further hosts that the task names. */
  hosts?: readonly string[];
  savesDownloads?: boolean;
}

/** A guarded browser for one site, with the user's saved login in it. */
export class SiteBrowser {
  /** The login whose cookies and local storage the browser has been given. */
  #given: SavedLogin | undefined;

  private constructor(
    private readonly session: BrowserSession,
    private readonly settings: RunSettings,
    /** The guard reads this very list, so a host that is added is allowed at once. */
    private readonly allowed: string[],
    private login: SavedLogin | undefined,
    private readonly signal?: AbortSignal,
  ) {}

  static async open(site: Site, settings: RunSettings, signal?: AbortSignal): Promise<SiteBrowser> {
    const login = readLogin(new URL(settings.baseUrl ?? site.startUrl).origin);
    const policy = hostPolicy(site.startUrl, settings.baseUrl, [
      ...(site.hosts ?? []),
      ...settings.allowHosts,
      ...(login?.hosts ?? []),
    ]);
    const allowed = [...policy.allowed];
    const session = await BrowserSession.open({
      ...settings,
      hosts: { ...policy, allowed },
      ...fileAccess(settings.folders),
      savesDownloads: site.savesDownloads,
    });
    return new SiteBrowser(session, settings, allowed, login, signal);
  }

  /** Opens a browser and a tab in it for the length of `work`. */
  static async withTab<Result>(
    site: Site,
    settings: RunSettings,
    signal: AbortSignal | undefined,
    work: (tab: Tab, browser: SiteBrowser) => Promise<Result>,
  ): Promise<Result> {
    const browser = await SiteBrowser.open(site, settings, signal);
    try {
      return await work(await browser.openTab(), browser);
    } finally {
      await browser.close();
    }
  }

  get isConnected(): boolean {
    return this.session.isConnected;
  }

  /** Whether it is someone's own browser, and not one that we started. */
  get isShared(): boolean {
    return this.session.isShared;
  }

  /** What the saved login put into the storage of each origin. */
  get savedStorage(): SavedLogin["storage"] | undefined {
    return this.#given?.storage;
  }

  async openTab(signal: { aborted: boolean } | undefined = this.signal): Promise<Tab> {
    const tab = new Tab(await this.session.openTab(), this.settings.timeoutMs, signal);
    tab.shortcutsFor = (view): Shortcuts => new Shortcuts(view);
    tab.isGentle = this.settings.isGentle ?? false;
    await this.#restoreLogin(tab);
    return tab;
  }

  closeTab(tab: Tab): Promise<void> {
    return this.session.closeTab(tab.driver as TabDriver);
  }

  /** Leaves the tab with its first page alone. */
  closePopups(tab: Tab): Promise<void> {
    return (tab.driver as TabDriver).closePopups();
  }

  /** The origins that have asked `tab` for a password by HTTP authentication since this was last called. */
  takeChallengers(tab: Tab): string[] {
    const { challengers } = (tab.driver as TabDriver).traffic;
    const origins = [...challengers];
    challengers.clear();
    return origins;
  }

  giveHttpCredentials(origin: string, credentials: HttpCredentials): void {
    this.session.gate.httpAuth.give(origin, credentials);
  }

  /** Has the person sign in, in a window of their own, and gives `tab` that login. */
  async signInByHand(tab: Tab, url: string, emit: Emit): Promise<void> {
    this.login = await signInByHand(url, this.settings, emit, this.signal);
    this.allowed.push(...this.login.hosts);
    await this.#restoreLogin(tab);
  }

  /** Someone's own browser has its own logins, which ours must not replace. */
  async #restoreLogin(tab: Tab): Promise<void> {
    const { login } = this;
    if (!login || this.isShared) return;
    // Tabs share cookies and local storage, where the site may have rotated a token since the first tab got them.
    const ofOneTab = { ...login, cookies: [], storage: login.storage.map((stored) => ({ ...stored, local: {}, databases: [] })) };
    await (tab.driver as TabDriver).restoreLogin(this.#given === login ? ofOneTab : login);
    this.#given = login;
  }

  close(): Promise<void> {
    return this.session.close();
  }
}
