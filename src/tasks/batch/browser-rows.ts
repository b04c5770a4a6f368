import { leavesListAlone, listScope } from "../../core/batch/list-reuse.ts";
import { identityText, type PlannedRow } from "../../core/batch/plan.ts";
import type { Emit, Mode } from "../../core/events.ts";
import { Failure } from "../../core/failure.ts";
import { type Message, say } from "../../core/message.ts";
import { blankNames } from "../../core/trace/blanks.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { fillTemplate, namesIn, type Values } from "../../core/trace/template.ts";
import { flatten } from "../../core/trace/tree.ts";
import { startUrlOf } from "../../engine/play.ts";
import type { Tab } from "../../engine/tab.ts";
import type { Task, WriteJournal } from "../../engine/task.ts";
import type { Finding } from "../../engine/verify.ts";
import type { RunContext } from "../context.ts";
import { type Attempt, PreparedTask } from "../prepared-task.ts";
import { SiteBrowser } from "../site-browser.ts";
import { RowMemory, TaskTables } from "../tables.ts";
import { addressesOf, type KeptList, ListKeeper } from "./bare-list.ts";
import { RowStorage } from "./row-storage.ts";

/** Where each row filters the list in its own way, what was learnt of the older lists is dropped. */
const MAX_LISTS = 20;

/** One worker's tab. */
interface WorkerTab {
  browser: SiteBrowser;
  tab: Tab;
  storage: RowStorage;
  progress: {
    /** Once a row has begun to write, a request to stop lets it finish. */
    isWriting: boolean;
    /** No other row is at work. */
    isAlone: boolean;
    /** It shared local storage with other rows, and has to begin again by itself. */
    isSpoilt: boolean;
  };
  /** Set while the last row left the list as it found it. */
  list?: KeptList;
}

export interface RowRequest {
  mode: Mode;
  emit: Emit;
  journal?: WriteJournal;
  readsFinalTable: boolean;
}

const takingTurns = (name: string): Message =>
  say(
    `The site keeps a row's state in local storage (${name}), which all tabs share. The rows now run one at a time.`,
    `该网站把每行的状态存放在所有标签页共用的本地存储中（${name}）。现改为逐行执行。`,
  );

const notRestored = (name: string): Message =>
  say(
    `A row left something in local storage (${name}). In your own browser that is not put back, so the next row may find it.`,
    `某一行在本地存储中留下了内容（${name}）。在您自己的浏览器中不会将其还原，下一行可能受其影响。`,
  );

const BEGINS_AGAIN = say("Nothing was sent. The row begins again by itself.", "没有发送任何内容。该行将单独重新执行。");

/** Runs a batch's rows in one browser, a tab for each worker. The browser starts when it is first needed, and again after a crash. */
export class BrowserRows {
  readonly #task: PreparedTask;
  readonly #mayStay: boolean;
  readonly #tabs = new Map<number, WorkerTab>();
  readonly #lists = new ListKeeper();
  readonly #memory = new RowMemory();
  readonly #storages = new WeakMap<SiteBrowser, RowStorage>();
  readonly #running = new Set<Promise<unknown>>();
  #turn: Promise<unknown> = Promise.resolve();
  #sharesLocalStorage = false;
  #hasBegun = false;
  #browser: Promise<SiteBrowser> | undefined;

  constructor(
    trace: Trace,
    private readonly context: RunContext,
    private readonly workers: number,
  ) {
    // The batch asks once, for all of its rows.
    this.#task = new PreparedTask(trace, { ...context, hasConsent: true });
    this.#mayStay = leavesListAlone(trace);
  }

  async run(row: PlannedRow, worker: number, request: RowRequest): Promise<Attempt> {
    if (this.workers === 1) return this.#runIn(await this.#tabOf(worker), row, request, true);
    const result = this.#sharesLocalStorage ? undefined : await this.#runBesideOthers(row, worker, request);
    return result ?? this.#runInTurn(row, request);
  }

  /** Looks whether the row's writes have taken effect. Call it before any row has run. */
  async verify({ values, lines }: PlannedRow): Promise<Finding> {
    const workerTab = await this.#tabOf(0);
    const { browser, tab, storage } = workerTab;
    const emit: Emit = () => {};
    const tables = new TaskTables(tab, emit);
    const onStartPage = (): Promise<void> => this.#noteStart(workerTab, values);
    const aroundSignIn = (signIn: () => Promise<void>): Promise<void> => storage.keepSignIn(tab, signIn);
    workerTab.progress.isAlone = true;
    await this.#restoreStorage(workerTab, startUrlOf({ trace: this.#task.trace, values }));
    return this.#task.verify(browser, tab, { values, lines, tables, emit, onStartPage, aroundSignIn });
  }

  #noteStart({ storage, tab }: WorkerTab, values: Values): Promise<void> {
    const inAddress = namesIn(this.#task.trace.startUrl).map((name) => values[name] ?? "");
    return storage.noteStart(tab, inAddress);
  }

  /** Where the row's record stands in the list that an earlier row has walked. */
  positionOf({ values }: PlannedRow): number | undefined {
    const { trace } = this.#task;
    const [row] = flatten(trace.steps).flatMap((step) => ("row" in step && step.row) || []);
    const binding = row && { ...row, key: fillTemplate(row.key, values) };
    return binding && this.#memory.positionOf(binding, listScope(trace, values, binding));
  }

  /** Gives nothing for a row that stopped before its first write because another row's state may have reached it. */
  async #runBesideOthers(row: PlannedRow, worker: number, request: RowRequest): Promise<Attempt | undefined> {
    // A batch's first row goes alone.
    const isAlone = !this.#hasBegun;
    this.#hasBegun = true;
    const work = async (): Promise<Attempt | undefined> => {
      const workerTab = await this.#tabOf(worker);
      const result = await this.#runIn(workerTab, row, request, isAlone);
      return workerTab.progress.isSpoilt ? undefined : result;
    };
    const running = work();
    this.#running.add(running);
    return running.finally(() => this.#running.delete(running));
  }

  /** One row at a time, in one tab: even an idle page may write to local storage. */
  #runInTurn(row: PlannedRow, request: RowRequest): Promise<Attempt> {
    const turn = this.#turn.then(async () => {
      await Promise.allSettled(this.#running);
      for (const [worker, workerTab] of this.#tabs) {
        if (worker === 0) continue;
        await workerTab.storage.restore(workerTab.tab, true).catch(() => {});
        await this.#closeTab(workerTab);
      }
      return this.#runIn(await this.#tabOf(0), row, request, true);
    });
    this.#turn = turn.catch(() => {});
    return turn;
  }

  async #runIn(workerTab: WorkerTab, row: PlannedRow, request: RowRequest, isAlone: boolean): Promise<Attempt> {
    const { tab, progress } = workerTab;
    Object.assign(progress, { isAlone, isSpoilt: false });
    // What a preview has typed must not stay for a row that is written.
    if (workerTab.list?.isRehearsed && request.mode === "execute") workerTab.list = undefined;
    // A field that is left alone must not have the last row's value in it.
    if (blankNames(row.values, this.#task.trace.params).length > 0) workerTab.list = undefined;
    const start = (await this.#lists.isAsLoaded(tab, workerTab.storage, workerTab.list)) ? "here" : "navigate";
    let result = await this.#attempt(workerTab, row, request, start);
    // The old page may lack a record that has come since, so only a fresh one may fail or skip a row.
    const isFinal =
      progress.isWriting || progress.isSpoilt || ["interrupted", "browser-gone"].includes(result.failure?.code ?? "");
    if ((result.failure || result.skipped) && start === "here" && !isFinal)
      result = await this.#attempt(workerTab, row, request, "navigate");
    // A page that hangs would hold up the next load too.
    const isLost = tab.driver.isGone || ["browser-gone", "timeout"].includes(result.failure?.code ?? "");
    if (isLost) await this.#closeTab(workerTab);
    else await this.#checkLocalStorage(workerTab, request.emit);
    progress.isWriting = false;
    return result;
  }

  /** Local storage is common to all tabs. Once rows are seen to keep something there, they can no longer run side by side. */
  async #checkLocalStorage({ browser, storage, tab, progress }: WorkerTab, emit: Emit): Promise<void> {
    const isAllTakenCareOf = progress.isAlone && (this.#sharesLocalStorage || (this.workers === 1 && !browser.isShared));
    if (isAllTakenCareOf) return;
    const [name] = (await storage.leftovers(tab).catch(() => undefined))?.local ?? [];
    if (name === undefined) return;
    progress.isSpoilt ||= !progress.isAlone && !progress.isWriting;
    if (this.#sharesLocalStorage) return;
    this.#sharesLocalStorage = true;
    if (this.workers > 1) emit({ type: "warning", text: takingTurns(name) });
    if (browser.isShared) emit({ type: "warning", text: notRestored(name) });
  }

  /** Storage can be reached only from its own origin, so a tab that has left the start page's goes back there for it. */
  async #restoreStorage({ storage, tab, progress }: WorkerTab, startUrl: string): Promise<void> {
    if (await storage.restore(tab, progress.isAlone)) return;
    tab.reset();
    tab.watchesForLogin = false;
    // Whatever is wrong with the page will stop the row when it loads it for itself.
    await tab.navigate(startUrl).catch(() => {});
    await storage.restore(tab, progress.isAlone);
  }

  async #closeTab({ browser, tab }: WorkerTab): Promise<void> {
    for (const [worker, known] of this.#tabs) if (known.tab === tab) this.#tabs.delete(worker);
    await browser.closeTab(tab);
  }

  async close(): Promise<void> {
    await this.#browser?.then((browser) => browser.close()).catch(() => {});
  }

  async #attempt(workerTab: WorkerTab, row: PlannedRow, request: RowRequest, start: Task["start"]): Promise<Attempt> {
    const { browser, tab, storage, progress } = workerTab;
    const { trace } = this.#task;
    const { mode, emit, journal, readsFinalTable } = request;
    const { values, lines } = row;
    let list = start === "here" ? workerTab.list : undefined;
    let hasSought = false;
    workerTab.list = undefined;
    if (start === "navigate") await this.#restoreStorage(workerTab, startUrlOf({ trace, values }));
    const tables = new TaskTables(tab, emit);
    const result = await this.#task.attempt(browser, tab, {
      values,
      lines,
      rowName: identityText(row.identity),
      mode,
      start,
      emit,
      readsFinalTable,
      takesScreenshots: true,
      onStartPage: () => this.#noteStart(workerTab, values),
      aroundSignIn: async (signIn) => {
        // Unless it has written, the row starts over after the login, and must not find its own first try.
        if (!progress.isWriting) await storage.restore(tab, progress.isAlone);
        await storage.keepSignIn(tab, signIn);
      },
      tables: {
        read: (step) => tables.read(step),
        seek: (binding) =>
          new TaskTables(tab, emit, { memory: this.#memory, scope: listScope(trace, values, binding) })
            .seek(binding)
            .finally(() => {
              // The address of a list that the server draws changes with its page.
              if (!hasSought) list = { uses: list?.uses ?? 0, addresses: addressesOf(tab) };
              hasSought = true;
            }),
      },
      journal: journal && {
        permit: journal.permit,
        intend: async (step) => {
          await this.#checkLocalStorage(workerTab, emit);
          if (progress.isSpoilt) throw new Failure("value-lost", BEGINS_AGAIN);
          await journal.intend(step);
          progress.isWriting = true;
        },
        conclude: (step, verdict) => journal.conclude(step, verdict),
      },
    });
    await browser.closePopups(tab);
    for (const name of [...this.#memory.indexes.keys()].slice(0, -MAX_LISTS)) this.#memory.indexes.delete(name);
    if (!result.failure && this.#mayStay && list)
      workerTab.list = { ...list, uses: list.uses + 1, isRehearsed: mode === "dry-run" };
    return { ...result, table: result.failure ? undefined : tables.table };
  }

  async #tabOf(worker: number): Promise<WorkerTab> {
    const browser = await this.#liveBrowser();
    const known = this.#tabs.get(worker);
    if (known?.browser === browser) return known;
    const { signal } = this.context;
    const progress = { isWriting: false, isAlone: false, isSpoilt: false };
    const tab = await browser.openTab({
      get aborted(): boolean {
        return Boolean(signal?.aborted) && !progress.isWriting;
      },
    });
    const storage = this.#storages.get(browser) ?? new RowStorage(browser);
    this.#storages.set(browser, storage);
    const workerTab = { browser, tab, storage, progress };
    this.#tabs.set(worker, workerTab);
    return workerTab;
  }

  /** Workers that find the browser gone at the same moment get one new browser between them. */
  #liveBrowser(): Promise<SiteBrowser> {
    const { settings, signal } = this.context;
    const open = (): Promise<SiteBrowser> => SiteBrowser.open(this.#task.site, settings, signal);
    this.#browser = this.#browser?.then((old) => (old.isConnected ? old : old.close().then(open))) ?? open();
    return this.#browser;
  }
}
