import { existsSync } from "node:fs";
import { basename } from "node:path";
import { localDay } from "../core/dates.ts";
import { badInput, toFailure } from "../core/failure.ts";
import { type Language, type Message, say } from "../core/message.ts";
import { homePath } from "../files/home.ts";
import type { RunContext, RunSettings } from "../tasks/context.ts";
import { listTasks, type ShelvedTask, taskById } from "../tasks/shelf/shelf.ts";
import { Activities } from "./activities.ts";
import { Editor } from "./editor.ts";
import { Handles, type Link } from "./handles.ts";
import { Jobs } from "./jobs/jobs.ts";
import { Practice } from "./practice.ts";
import { Questions } from "./questions.ts";
import { keepInterruptedRecording } from "./recording.ts";
import { appWording } from "./remedies.ts";
import { Schedules } from "./schedules.ts";
import { Settings } from "./settings.ts";
import { tidyUp } from "./tidy-up.ts";

export interface AppOptions extends Pick<RunSettings, "browser" | "cdp" | "journal"> {
  /** Further folders of skills. */
  skills: readonly string[];
  /** Asked for at the start. It wins over the one that was last chosen on the screen. */
  language?: Language;
  languageOfLocale: Language;
}

/** All that the screens show and can set going. Nothing is kept in a page, so a reload or a closed tab loses nothing. */
export class App {
  /** Grows with every change. The screens ask again when it has. */
  version = 0;
  isQuitting = false;
  /** What could not be loaded or done in the background. */
  readonly troubles: Message[] = [];
  readonly links = new Handles<Link>();
  readonly folders = new Handles<string>();
  readonly settings: Settings;
  readonly practice: Practice;
  readonly jobs: Jobs;
  readonly schedules: Schedules;
  readonly questions = new Questions(this);
  readonly activities = new Activities(this);
  readonly editor = new Editor(this);
  readonly #ended = Promise.withResolvers<void>();

  constructor(readonly options: AppOptions) {
    this.settings = new Settings(this);
    this.practice = new Practice(this.settings);
    this.jobs = new Jobs(this);
    this.schedules = new Schedules(this);
  }

  get ended(): Promise<void> {
    return this.#ended.promise;
  }

  begin(): void {
    this.attempt(() => keepInterruptedRecording(this));
    this.attempt(() => this.practice.resume());
    this.attempt(() => tidyUp(this));
    this.schedules.begin();
  }

  changed(): void {
    this.version++;
  }

  /** For work that nobody waits for. Its failure is shown, and the app goes on. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (thrown) {
      const { text } = toFailure(thrown);
      if (!this.troubles.some(({ en }) => en === text.en)) this.troubles.push(text);
      return undefined;
    }
  }

  tasks(): ReturnType<typeof listTasks> {
    return listTasks(this.options.skills);
  }

  task(id: string): ShelvedTask {
    return taskById(id, this.options.skills);
  }

  /** An address for the file, if it is there. */
  linkTo(kind: Link["kind"], path: string | undefined): string | undefined {
    if (!path || !existsSync(path)) return undefined;
    return `/files/${this.links.tokenOf({ kind, path })}/${encodeURIComponent(basename(path))}`;
  }

  /** The path of a folder that the person has chosen. */
  folder(token: string): string {
    const path = this.folders.find(token);
    if (path) return path;
    throw badInput("outside-folder", say("Choose the folder again.", "请重新选择文件夹。"));
  }

  /** For a run that only reads, with nobody to ask. */
  context(signal: AbortSignal): RunContext {
    const { browser, cdp, journal } = this.options;
    const { language, stored } = this.settings;
    const settings: RunSettings = {
      browser,
      cdp,
      journal,
      headed: stored.showsBrowser,
      timeoutMs: 1000 * stored.timeoutSeconds,
      allowHosts: [],
      allowQueries: [],
      trustCert: stored.trustedHosts,
      folders: { downloads: homePath("app", "outbox") },
      today: localDay(new Date()),
    };
    return { settings, mode: "dry-run", hasConsent: false, emit: () => {}, signal, language, wording: appWording };
  }

  /** Begins nothing new, and ends once each write in flight has its outcome. */
  async quit(): Promise<void> {
    this.isQuitting = true;
    this.changed();
    this.schedules.end();
    await Promise.all([this.jobs.stopAll(), this.activities.stop()]);
    await this.practice.stop();
    this.#ended.resolve();
  }

  checkNotQuitting(): void {
    if (this.isQuitting) throw badInput("interrupted", say("showonce is quitting.", "showonce 正在退出。"));
  }
}
