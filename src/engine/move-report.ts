// Tells what came of a move.
import type { Branch, MatchReport, StepInfo, StepStatus } from "../core/events.ts";
import { EXIT, type Failure, toFailure } from "../core/failure.ts";
import { type Message, say } from "../core/message.ts";
import type { Move } from "../core/trace/moves.ts";
import type { Tab } from "./tab.ts";
import type { Task } from "./task.ts";

export interface MoveResult {
  status: StepStatus;
  /** The list that an `if` takes. */
  branch?: Branch;
  hasWritten?: boolean;
}

export async function takeScreenshot(tab: Tab, task: Task, step: StepInfo, moment: "before-write" | "failure"): Promise<void> {
  const { url } = tab;
  const jpeg = task.takesScreenshots ? await tab.driver.screenshot() : undefined;
  if (jpeg) task.emit({ type: "screenshot", step, moment, jpeg, url });
}

function placeOf({ number, label, login }: StepInfo, line: number | undefined): Message {
  const step = say(`${login ? "login " : ""}step ${number} (${label})`, `${login ? "登录" : ""}第 ${number} 步（${label}）`);
  return line === undefined ? step : say(`${step.en}, line ${line + 1}`, `${step.zh}，第 ${line + 1} 个明细行`);
}

/** One move's events. The clock starts when it is made. */
export class MoveReport {
  match: MatchReport | undefined;
  /** The move without the dialogs whose `when` did not hold. */
  made: Move;
  readonly #started: number;

  constructor(
    private readonly tab: Tab,
    private readonly task: Task,
    private readonly move: Move,
    private readonly line: number | undefined,
  ) {
    this.made = move;
    this.#started = tab.driver.now();
  }

  tell({ status, branch }: MoveResult, reason?: Message): void {
    const { move, made, line, match } = this;
    const ms = Math.round(this.tab.driver.now() - this.#started);
    for (const [index, step] of move.infos.entries()) {
      const ofOthers = step.number < made.info.number ? "done" : "not-run";
      const ofMade = step === made.info || status === "done" || status === "skipped" ? status : ofOthers;
      const own = made.infos.includes(step) ? ofMade : "skipped";
      this.task.emit({
        type: "step",
        step,
        status: own,
        ms: index ? 0 : ms,
        match: index ? undefined : match,
        reason,
        branch,
        line,
      });
    }
  }

  /** Gives the failure with its step named. */
  async fail(thrown: unknown): Promise<Failure> {
    const failure = toFailure(thrown);
    if (failure.code !== "login-needed") await takeScreenshot(this.tab, this.task, this.made.info, "failure");
    this.tell({ status: failure.exit === EXIT.inDoubt ? "in-doubt" : "failed" }, failure.text);
    return failure.at(placeOf(this.made.info, this.line));
  }
}
