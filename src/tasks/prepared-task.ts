import type { Emit, RunEvent } from "../core/events.ts";
import type { Failure } from "../core/failure.ts";
import type { Table } from "../core/table/table.ts";
import { valuesWithLines } from "../core/trace/lines.ts";
import { type Outcome, outcomeOf } from "../core/trace/outcome.ts";
import { hostsOf, rebaseTrace } from "../core/trace/rebase.ts";
import type { Trace } from "../core/trace/schema.ts";
import { hasStep } from "../core/trace/steps.ts";
import { taskParameters } from "../core/trace/template.ts";
import { playTrace, playVerify } from "../engine/play.ts";
import type { Tab } from "../engine/tab.ts";
import type { Task } from "../engine/task.ts";
import type { Finding } from "../engine/verify.ts";
import type { RunContext } from "./context.ts";
import { Secrets } from "./secrets.ts";
import { SharedLogin } from "./shared-login.ts";
import type { Site, SiteBrowser } from "./site-browser.ts";

export interface Attempt extends Outcome {
  failure?: Failure;
  /** Only from a run that did not fail. */
  table?: Table;
}

interface OwnTask extends Pick<Task, "values" | "tables">, Partial<Omit<Task, "values" | "tables">> {
  aroundSignIn?(signIn: () => Promise<void>): Promise<void>;
}

/** A trace made ready for one site. It can be attempted any number of times, and the attempts share their secrets and their login. */
export class PreparedTask {
  readonly site: Site;
  /** With the origin in use and the user's allowed queries in it. */
  readonly trace: Trace;
  readonly #secrets: Secrets;
  readonly #logins: SharedLogin;

  constructor(
    written: Trace,
    private readonly context: RunContext,
  ) {
    const { baseUrl, allowQueries } = context.settings;
    this.trace = {
      ...rebaseTrace(written, baseUrl),
      queries: [...(written.queries ?? []), ...allowQueries.map((path) => ({ path }))],
    };
    this.site = {
      startUrl: written.startUrl,
      hosts: hostsOf(this.trace),
      savesDownloads: hasStep(written, "download"),
    };
    this.#secrets = new Secrets(context);
    this.#logins = new SharedLogin(context);
  }

  /** `own` is what differs from run to run. Its `emit` takes the place of the context's. */
  async attempt(browser: SiteBrowser, tab: Tab, own: OwnTask): Promise<Attempt> {
    const events: RunEvent[] = [];
    const emit: Emit = (event) => {
      if (event.type !== "screenshot") events.push(event);
      (own.emit ?? this.context.emit)(event);
    };
    const task = this.#taskFor(browser, tab, { ...own, emit });
    const { id, name, startUrl } = this.trace;
    const values = { ...valuesWithLines(own.values, own.lines) };
    emit({ type: "run-start", traceId: id, name, mode: task.mode, origin: new URL(startUrl).origin, values });
    const failure = await playTrace(tab, task);
    return { ...outcomeOf(events), failure };
  }

  /** Runs the `verify` steps alone. Throws what would stop any run. */
  verify(browser: SiteBrowser, tab: Tab, own: OwnTask): Promise<Finding> {
    return playVerify(tab, this.#taskFor(browser, tab, { ...own, mode: "dry-run" }));
  }

  #taskFor(browser: SiteBrowser, tab: Tab, own: OwnTask): Task {
    const { settings, mode, hasConsent, person, emit } = this.context;
    const { aroundSignIn = (signIn): Promise<void> => signIn() } = own;
    const ofTask = taskParameters(this.trace);
    const shown = Object.entries(valuesWithLines(own.values, own.lines)).filter(([name]) => ofTask.has(name));
    const approve: Task["approve"] = async (step, read) =>
      (await person?.approveWrite(step, { ...Object.fromEntries(shown), ...read })) ?? false;
    const task: Task = {
      trace: this.trace,
      mode,
      today: settings.today,
      start: "navigate",
      approve: hasConsent ? undefined : approve,
      secret: (name) => this.#secrets.get(name),
      signIn: () => aroundSignIn(() => this.#logins.signIn(browser, tab, task)),
      emit,
      ...own,
    };
    return task;
  }
}
