import type { Table } from "../core/table/table.ts";
import { movesOf } from "../core/trace/moves.ts";
import type { Step } from "../core/trace/schema.ts";
import { rebaseUrl } from "../core/url.ts";
import { StepExecutor } from "../engine/executor.ts";
import { hasCode } from "../engine/failures.ts";
import { locate } from "../engine/locate.ts";
import { openPage } from "../engine/play.ts";
import type { Tab } from "../engine/tab.ts";
import type { RunContext } from "./context.ts";
import { Secrets } from "./secrets.ts";
import { type Site, SiteBrowser } from "./site-browser.ts";
import { TaskTables } from "./tables.ts";

/** A guarded tab for someone who decides step by step. Whatever the mode of the run, nothing done here may change data. */
export class Browsing {
  readonly #tables: TaskTables;
  readonly #steps: StepExecutor;

  private constructor(
    private readonly browser: SiteBrowser,
    private readonly tab: Tab,
    private readonly site: Site,
    private readonly context: RunContext,
  ) {
    const { settings, emit } = context;
    const trace = {
      id: "browsing",
      name: "browsing",
      startUrl: site.startUrl,
      steps: [],
      queries: settings.allowQueries.map((path) => ({ path })),
    };
    const secrets = new Secrets({});
    this.#tables = new TaskTables(tab, emit);
    this.#steps = new StepExecutor(tab, {
      trace,
      values: {},
      mode: "dry-run",
      today: settings.today,
      emit,
      tables: this.#tables,
      start: "here",
      secret: (name) => secrets.get(name),
    });
  }

  static async open(site: Site, context: RunContext): Promise<Browsing> {
    const browser = await SiteBrowser.open(site, context.settings, context.signal);
    return new Browsing(browser, await browser.openTab(), site, context);
  }

  get url(): string {
    return this.tab.url;
  }

  /** At a terminal, a login wall opens a window for the person. */
  async navigate(address: string): Promise<void> {
    const { tab, context } = this;
    const url = rebaseUrl(
      URL.parse(address, tab.url)?.href ?? address,
      new URL(this.site.startUrl).origin,
      context.settings.baseUrl,
    );
    context.emit({ type: "action", verb: "navigate", detail: url });
    tab.reset();
    await openPage(tab, url).catch(async (thrown) => {
      if (!context.person || !hasCode(thrown, "login-needed")) throw thrown;
      await this.browser.signInByHand(tab, url, context.emit);
      await openPage(tab, url);
    });
  }

  /** Waits for the one element, and gives its visible text with its line breaks. */
  async getText(selector: string): Promise<string> {
    this.context.emit({ type: "action", verb: "getText", detail: selector });
    await this.tab.settle("data");
    const { frame, ref } = await locate(this.tab, { selector, kind: "any", strictness: "read" });
    return (await frame.call("readText", ref)) ?? "";
  }

  /** Does one step, as a dry run would. */
  async act(step: Step): Promise<void> {
    for (const move of movesOf([{ ...step, risk: "read" }])) await this.#steps.execute(move);
  }

  async getTable(selector?: string): Promise<Table> {
    await this.#steps.readTable({ type: "extract", selector });
    return this.#tables.table as Table;
  }

  close(): Promise<void> {
    return this.browser.close();
  }
}
