import { badInput, toFailure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { striker } from "../files/secrets.ts";
import type { App } from "./app.ts";
import type { TablePeek } from "./jobs/table-peek.ts";
import type { Problem } from "./protocol.ts";

/** What the person asked for. It is kept so that a failure can be mended and tried again. */
export type ActivityRequest =
  | { kind: "record"; url: string; name: string }
  | { kind: "peek"; url: string; name: string; hosts: string[]; queries: string[] }
  | { kind: "sign-in"; url: string }
  | { kind: "pick"; task: string };

export interface ActivityResult {
  /** The task that was made or changed. */
  task?: string;
  table?: TablePeek;
}

export interface Activity {
  id: string;
  request: ActivityRequest;
  result?: ActivityResult;
  problem?: Problem;
}

/** Work in a browser that the person waits for or takes part in. There is one at a time, and it stays until it is dismissed. */
export class Activities {
  current: Activity | undefined;
  #running: { stopper: AbortController; ended: Promise<void> } | undefined;

  constructor(private readonly app: App) {}

  start(request: ActivityRequest, work: (stopper: AbortController) => Promise<ActivityResult>): void {
    this.app.checkNotQuitting();
    if (this.#running)
      throw badInput(
        "job-busy",
        say("Another window is still open. Finish there first.", "另一个窗口尚未关闭。请先在那里完成操作。"),
      );
    const activity: Activity = { id: crypto.randomUUID(), request };
    const stopper = new AbortController();
    const run = async (): Promise<void> => {
      try {
        activity.result = await work(stopper);
      } catch (thrown) {
        const { code, text } = toFailure(thrown);
        activity.problem = { code, text: striker.message(text) };
      }
    };
    const ended = run().then(() => {
      this.#running = undefined;
      this.app.changed();
    });
    this.current = activity;
    this.#running = { stopper, ended };
  }

  /** A recording is saved, and a login is kept. */
  async stop(): Promise<void> {
    this.#running?.stopper.abort();
    await this.#running?.ended;
  }

  async dismiss(id: string): Promise<void> {
    if (this.current?.id !== id) return;
    this.current = undefined;
    await this.stop();
  }
}
