import type { Mode } from "../core/events.ts";
import { Failure } from "../core/failure.ts";
import { say, verbatim } from "../core/message.ts";
import { skillParams } from "../core/skill/params.ts";
import { isDeliberateRepeat, type LastAnswer } from "../core/skill/repeat.ts";
import type { RunnableSkill } from "../core/skill/skill.ts";
import { type FactsJson, factsForJson, hasWriteThatIs } from "../core/trace/outcome.ts";
import type { Values } from "../core/trace/template.ts";
import type { GivenValues } from "../core/trace/values.ts";
import { collapse } from "../core/words.ts";
import type { RunContext } from "../tasks/context.ts";
import { runOnce, type TaskResult } from "../tasks/run-task.ts";
import { checkFileValues } from "./paths.ts";
import type { Readings } from "./readings.ts";
import { errorReply, ToolFailure } from "./tool.ts";

const DRY_RUN_NOTE = "This was a dry run: nothing was written.";

export interface SkillRun {
  skill: RunnableSkill;
  /** From a model or an MCP client. */
  asked: GivenValues;
  /** From the user. These win, and may name any file. */
  fixed?: Values;
  mode: Mode;
  /** Without an extract step, read the main table of the page that the trace ends on. */
  wantsTable?: boolean;
  /** From a client that may mean to make the same write a second time. Without it, none is. */
  call?: Call;
}

/** One request of a client. */
interface Call {
  /** By `performance.now()`. */
  askedAt: number;
  cancel?: AbortSignal;
}

interface SentWrite extends Omit<LastAnswer, "wasCancelled"> {
  outcome: Record<string, unknown>;
  /** The call that was last answered about it. */
  call?: Call;
}

export type SkillRunFacts = Pick<TaskResult, "steps" | "run_id" | "report_path"> & FactsJson;

/** Runs skills for a caller that may ask for the same thing again, as models do after an error. */
export class SkillRuns {
  hasWritten = false;
  /** Of the last run that wrote, else of the last run. */
  facts: SkillRunFacts | undefined;
  readonly #sent = new Map<string, SentWrite>();

  constructor(private readonly readings: Readings) {}

  async run(
    { skill, asked, fixed = {}, mode, wantsTable, call }: SkillRun,
    context: RunContext,
  ): Promise<Record<string, unknown>> {
    const { trace, name } = skill;
    const own = Object.entries(fixed).filter(([param]) => Object.hasOwn(trace.params ?? {}, param));
    const given = { ...asked, ...Object.fromEntries(own) };
    const values = skillParams(trace).flatMap((param) => {
      const value = given[param.name] ?? param.fallback;
      return value === undefined ? [] : [[param.name, value] as const];
    });
    const callers = Object.keys(asked).filter((param) => !Object.hasOwn(fixed, param));
    checkFileValues(trace, callers, Object.fromEntries(values), process.cwd());
    // A value that is blank and one that is left out make the same write, and so do one line and a list of it.
    const texts = values.map(([param, value]) => [param, [value].flat().map(collapse)] as const);
    const key = JSON.stringify([trace.id, texts.filter(([, lines]) => lines.some(Boolean))]);
    if (mode === "execute") this.#refuseRepeat(key, name, call);
    // Whoever approves a write has to see the values, which someone else chose.
    const shown = values.map(([param, value]) => `${param}=${JSON.stringify(value)}`).join(" ");
    if (shown) context.emit({ type: "note", text: verbatim(`${name} ${shown}`) });
    const result = await runOnce({ trace, given, wantsTable }, { ...context, mode });
    const { steps, failure, table, run_id, report_path } = result;
    const facts = { steps, ...factsForJson(trace, result, context.language), run_id, report_path };
    const dry_run = steps.some(({ status }) => status === "would-write") ? DRY_RUN_NOTE : undefined;
    const outcome = failure
      ? { ...errorReply(failure, context.wording), ...facts }
      : { ok: true, mode, dry_run, ...(table && this.readings.addTable(table)), ...facts };
    const hasSent = hasWriteThatIs(trace, steps, "done", "in-doubt");
    if (hasSent)
      this.#sent.set(key, { outcome, call, answeredAt: performance.now(), hasFailed: Boolean(failure), isRefusal: false });
    if (hasSent || !this.hasWritten) this.facts = facts;
    this.hasWritten ||= hasWriteThatIs(trace, steps, "done");
    if (failure) throw new ToolFailure(failure, facts);
    return outcome;
  }

  #refuseRepeat(key: string, name: string, call: Call | undefined): void {
    const sent = this.#sent.get(key);
    if (!sent) return;
    if (call && isDeliberateRepeat({ ...sent, wasCancelled: Boolean(sent.call?.cancel?.aborted) }, call.askedAt)) return;
    this.#sent.set(key, { ...sent, call, answeredAt: performance.now(), isRefusal: true });
    const text = say(
      `${name} has already sent its write with these values, and will not again. What came of it is in first_outcome.`,
      `${name} 已用这些值发送过写入，不会再次发送。当时的结果见 first_outcome。`,
    );
    throw new ToolFailure(new Failure("already-sent", text), { first_outcome: sent.outcome });
  }
}
