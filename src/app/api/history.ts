import * as v from "valibot";
import { APP_JOB } from "../../core/batch/entry.ts";
import type { Counts } from "../../core/batch/results.ts";
import type { RunRecord, RunState } from "../../report/record.ts";
import { allRuns, runState } from "../../report/runs.ts";
import { listJobs, rowsOfJob } from "../../tasks/jobs.ts";
import { findRun } from "../../tasks/runs.ts";
import type { App } from "../app.ts";
import type { JobOutcome, JobRecord, Phase } from "../jobs/record.ts";
import { ROWS_PER_PAGE } from "../protocol.ts";
import { appWording } from "../remedies.ts";
import { anyText, call, page } from "./call.ts";

export interface PastRun {
  /** Absent for a run that was started elsewhere, such as on the command line. */
  job?: string;
  run?: string;
  traceId: string;
  taskName: string;
  subject: string;
  startedAt: string;
  state: JobOutcome | Exclude<Phase, "ended">;
  counts?: Counts;
  rowCount?: number;
  isTrial: boolean;
  isScheduled: boolean;
}

const OUTCOMES: Record<RunState, PastRun["state"]> = {
  ok: "ok",
  failed: "failed",
  "in-doubt": "in-doubt",
  running: "running",
  killed: "interrupted",
};

export function pastRunOf(job: JobRecord, runs: readonly RunRecord[] = []): PastRun {
  const { id, traceId, taskName, subject, startedAt, phase, outcome = "interrupted", counts, table, request } = job;
  return {
    job: id,
    // A job that ended with the app was never told its run's id.
    run: job.run ?? runs.find((run) => run.pid === job.pid && run.task.id === traceId && run.startedAt >= startedAt)?.id,
    traceId,
    taskName,
    subject,
    startedAt,
    state: phase === "ended" ? outcome : phase,
    counts,
    rowCount: table?.count,
    isTrial: request.input.kind === "trial",
    isScheduled: Boolean(request.schedule),
  };
}

function fromElsewhere(run: RunRecord): PastRun {
  const { id, task, sheet, startedAt, counts, writes, mode } = run;
  const state = OUTCOMES[runState(run)];
  const isTrial = mode === "dry-run" && Boolean(counts?.["would-run"]);
  return {
    run: id,
    traceId: task.id,
    taskName: task.name,
    subject: sheet?.job ?? "",
    startedAt,
    state: state === "ok" && isTrial && !writes ? "previewed" : state,
    counts,
    isTrial,
    isScheduled: false,
  };
}

/** Newest first. */
export function pastRuns({ jobs }: App): PastRun[] {
  const runs = allRuns();
  const own = jobs.all();
  const ofApp = Map.groupBy(own, ({ pid }) => pid);
  const isOfJob = ({ pid, startedAt }: RunRecord): boolean =>
    (ofApp.get(pid) ?? []).some((job) => job.startedAt <= startedAt && startedAt <= (job.endedAt ?? startedAt));
  const all = [...own.map((job) => pastRunOf(job, runs)), ...runs.filter((run) => !isOfJob(run)).map(fromElsewhere)];
  return all.sort((a, b) => b.startedAt.localeCompare(a.startedAt));
}

const onePage = <Item>(items: readonly Item[], number: number): { total: number; items: Item[] } => ({
  total: items.length,
  items: items.slice(number * ROWS_PER_PAGE, (number + 1) * ROWS_PER_PAGE),
});

const jobSchema = v.object({ traceId: anyText, origin: anyText, name: anyText });

export const historyQueries = {
  history: call({ page }, ({ page: number }, app) => onePage(pastRuns(app), number)),

  /** The report's address. That of a run which was killed is made now. */
  report: call({ run: anyText }, async ({ run }, app) => app.linkTo("report", (await findRun(run, appWording)).report_path)),

  teamJobs: call({ page }, async ({ page: number }, app) => {
    const { tasks } = app.tasks();
    const nameOf = (traceId: string): string => tasks.find(({ trace }) => trace.id === traceId)?.trace.name ?? traceId;
    const jobs = (await listJobs(app.options.journal)).map((summary) => ({
      ...summary,
      taskName: nameOf(summary.job.traceId),
      subject: summary.job.name === APP_JOB ? "" : summary.job.name,
    }));
    return onePage(jobs, number);
  }),

  teamRows: call({ job: jobSchema, page }, async ({ job, page: number }, app) =>
    onePage((await rowsOfJob(job, app.options.journal)).reverse(), number),
  ),
};
