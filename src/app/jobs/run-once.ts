// A job that writes nothing and has no rows: a trial, or one run of a task that reads.
import { sentenceOf } from "../../core/editing/sentences.ts";
import { outputSteps, outputTexts } from "../../core/trace/outputs.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { hasExtract, hasStep, hasWrites } from "../../core/trace/steps.ts";
import { flatten } from "../../core/trace/tree.ts";
import type { RunContext } from "../../tasks/context.ts";
import { runOnce, type TaskResult } from "../../tasks/run-task.ts";
import { keepList } from "../sheets.ts";
import type { LiveJob } from "./live-job.ts";
import { keepTable } from "./made-files.ts";

/** A task that only reads, and neither reads values, downloads nor ends in a check, is there for the list that it ends on. */
export function givesTable(trace: Trace): boolean {
  const hasOtherUse = outputSteps(trace).length > 0 || hasStep(trace, "download") || trace.steps.at(-1)?.type === "assertText";
  return !hasWrites(trace) && (hasExtract(trace) || !hasOtherUse);
}

export async function runReading(job: LiveJob, trace: Trace, context: RunContext): Promise<TaskResult> {
  const { record } = job;
  const { input } = record.request;
  job.enter("running");
  const given = "values" in input ? input.values : {};
  const result = await runOnce({ trace, given, trustsRecorded: input.kind === "trial", wantsTable: givesTable(trace) }, context);
  const { steps, outputs, skipped, table } = result;
  record.steps = flatten(trace.steps).map((step, index) => ({
    sentence: sentenceOf(step),
    status: steps[index]?.status ?? "not-run",
  }));
  record.outputs = outputs && outputTexts(outputs);
  record.skipped = skipped;
  if (table) await keepTable(record, table);
  if (table && input.kind === "source")
    record.sheet = await keepList(table, trace.name, { task: record.request.task, values: given });
  return result;
}
