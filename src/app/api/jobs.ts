import { basename } from "node:path";
import * as v from "valibot";
import { ROW_STATUSES } from "../../core/batch/results.ts";
import { rowParams } from "../../core/batch/sheet-columns.ts";
import { striker } from "../../files/secrets.ts";
import { runFiles } from "../../report/runs.ts";
import { idSchema } from "../ids.ts";
import { madeFiles } from "../jobs/made-files.ts";
import { inputSchema, type JobRow, jobFiles } from "../jobs/record.ts";
import { ROWS_PER_PAGE } from "../protocol.ts";
import { anyText, call, page } from "./call.ts";

/** With no page asked for, the one that has the row `current`. */
function pageOf(
  rows: readonly JobRow[],
  asked: number | undefined,
  current: number | undefined,
): { page: number; total: number; rows: JobRow[] } {
  const following = Math.floor(
    Math.max(
      0,
      rows.findIndex(({ row }) => row === current),
    ) / ROWS_PER_PAGE,
  );
  const shown = Math.min(asked ?? following, Math.max(0, Math.ceil(rows.length / ROWS_PER_PAGE) - 1));
  return { page: shown, total: rows.length, rows: rows.slice(shown * ROWS_PER_PAGE, (shown + 1) * ROWS_PER_PAGE) };
}

export const jobQueries = {
  job: call(
    { id: idSchema, status: v.optional(v.picklist(ROW_STATUSES)), page: v.optional(page) },
    ({ id, status, page: asked }, app) => {
      const { request, pid: _pid, ...record } = app.jobs.get(id);
      const live = app.jobs.live(id);
      const all = app.jobs.rowsOf(id);
      const rows = all.filter((row) => !status || row.status === status);
      const files = live ? [] : madeFiles(id);
      return {
        ...record,
        ...striker.json({ problem: record.problem, warnings: record.warnings, outputs: record.outputs, notice: live?.notice }),
        firstFailure: striker.json(all.find((row) => row.status === "failed")?.message),
        task: request.task,
        input: request.input.kind,
        target: request.input.kind === "source" ? request.input.target : undefined,
        isAgain: Boolean(request.again),
        isScheduled: Boolean(request.schedule),
        counts: live?.counts ?? record.counts,
        isStopping: Boolean(live?.stopper.signal.aborted),
        progress: live?.progress,
        step: live?.step,
        rowsRead: live?.rowsRead,
        confirmation: live?.confirmation,
        rows: striker.json(pageOf(rows, asked, live?.progress?.row)),
        files: files.map((path) => ({ name: basename(path), url: app.linkTo("download", path) })),
        picture: live ? undefined : app.linkTo("picture", jobFiles(id).picture),
        report: app.linkTo("report", record.run && runFiles(record.run).report),
      };
    },
  ),
};

export const jobActions = {
  /** Gives the job's id. `uploads` is a folder's token. */
  startJob: call({ task: anyText, input: inputSchema, uploads: v.optional(anyText) }, ({ task, input, uploads }, app) => {
    // With no value to tell one run from the next, each is meant to write.
    const again = input.kind === "values" && rowParams(app.task(task).trace).every((param) => param.default !== undefined);
    return app.jobs.start({ task, input, again, uploads: uploads && app.folder(uploads) });
  }),

  repeatJob: call({ id: idSchema, again: v.boolean() }, ({ id, again }, { jobs }) =>
    again ? jobs.writeAgain(id) : jobs.goOn(id),
  ),

  answerJob: call({ id: idSchema, isApproved: v.boolean() }, ({ id, isApproved }, app) => app.jobs.live(id)?.answer(isApproved)),

  skipPreview: call({ id: idSchema }, ({ id }, app) => {
    const job = app.jobs.live(id);
    if (job?.record.phase === "preview") job.skipper.abort();
  }),

  stopJob: call({ id: idSchema }, ({ id }, app) => app.jobs.live(id)?.stopper.abort()),

  dismissJob: call({ id: idSchema }, ({ id }, app) => app.jobs.dismiss(id)),
};
