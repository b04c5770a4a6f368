import type { Mode } from "../core/events.ts";
import { Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { skillParams } from "../core/skill/params.ts";
import type { RunnableSkill } from "../core/skill/skill.ts";
import { isWrite } from "../core/trace/steps.ts";
import type { Values } from "../core/trace/template.ts";
import { type RunContext, runTask } from "../run/task.ts";
import type { Readings } from "./readings.ts";

const DRY_RUN_NOTE = "This was a dry run: nothing was written.";

export interface SkillRun {
  skill: RunnableSkill;
  given: Values;
  mode: Mode;
  /** Without an extract step, read the main table of the page that the trace ends on. */
  wantsTable?: boolean;
}

/** Runs skills for a caller that may ask for the same thing again, as models do after an error. */
export class SkillRuns {
  readonly #sent = new Set<string>();

  /** `mayRepeat`: whether a write that succeeded may be asked for again. One whose run failed after it was sent never may. */
  constructor(
    private readonly readings: Readings,
    private readonly mayRepeat: boolean,
  ) {}

  async run({ skill, given, mode, wantsTable }: SkillRun, context: RunContext): Promise<Record<string, unknown>> {
    const { trace, name } = skill;
    const key = JSON.stringify([trace.id, skillParams(trace).map((param) => given[param.name] ?? param.fallback)]);
    if (mode === "execute" && this.#sent.has(key))
      throw new Failure(
        "already-sent",
        say(
          `${name} has already sent its write with these values, and will not again.`,
          `${name} 已用这些值发送过写入，不会再次发送。`,
        ),
      );
    const { steps, failure, table } = await runTask({ trace, given, wantsTable }, { ...context, mode });
    const hasSent = trace.steps.some((step, index) => isWrite(step) && ["done", "in-doubt"].includes(steps[index]?.status ?? ""));
    if (hasSent && (failure || !this.mayRepeat)) this.#sent.add(key);
    if (failure) throw failure;
    const dry_run = steps.some(({ status }) => status === "would-write") ? DRY_RUN_NOTE : undefined;
    return { ok: true, mode, dry_run, ...(table && this.readings.addTable(table)), steps };
  }
}
