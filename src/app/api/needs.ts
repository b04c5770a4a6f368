// What waits for the person.
import * as v from "valibot";
import { doubtOf } from "../../core/batch/entry.ts";
import { identityText } from "../../core/batch/plan.ts";
import type { ErrorCode } from "../../core/error-codes.ts";
import { badInput, toFailure } from "../../core/failure.ts";
import { type Message, say } from "../../core/message.ts";
import { withoutTokens } from "../../core/recording/assemble.ts";
import type { Values } from "../../core/trace/template.ts";
import { isHttpUrl } from "../../core/url.ts";
import { striker } from "../../files/secrets.ts";
import type { OpenDoubt } from "../../journal/journal.ts";
import { type OpenRow, openRowsOf } from "../../report/open-rows.ts";
import { allRuns, runState } from "../../report/runs.ts";
import { findRun } from "../../tasks/runs.ts";
import { openDoubts, settleDoubt } from "../../tasks/settle.ts";
import type { App } from "../app.ts";
import type { JobRecord } from "../jobs/record.ts";
import type { Problem } from "../protocol.ts";
import { appWording } from "../remedies.ts";
import { anyText, call } from "./call.ts";
import { scheduleViews } from "./schedules.ts";
import { examplePage } from "./task-view.ts";

const MAX_DOUBTS = 50;
const MAX_FAILED_ROWS = 5;
const LOGIN_CODES: ErrorCode[] = [
  "login-needed",
  "login-needed-still",
  "login-rejected",
  "login-value-missing",
  "secret-missing",
];

export interface DoubtView {
  ticket: string;
  taskName: string;
  key: string;
  values: Values;
  at: string;
  by?: string;
  reason: Message;
  /** Some of its writes were made, and others not. */
  isHalfDone: boolean;
  link: string;
  /** The link is only the page where every row begins, such as an empty form. */
  isStartPage: boolean;
  pictures: { moment: "before-write" | "failure"; url: string }[];
  /** Its job is at work and holds the user's own journal. */
  isBusy: boolean;
}

/** By run. A run that was killed has its pictures only once its report has been made. */
async function pagesOf(doubts: readonly OpenDoubt[]): Promise<Map<string | undefined, OpenRow[]>> {
  const ids = new Set(doubts.flatMap(({ entry }) => entry.run ?? []));
  for (const run of ids.size > 0 ? allRuns() : [])
    if (ids.has(run.id) && runState(run) === "killed") await findRun(run.id, appWording);
  return new Map(Array.from(ids, (id) => [id, openRowsOf(id)]));
}

async function doubtViews(doubts: readonly OpenDoubt[], app: App): Promise<DoubtView[]> {
  const { tasks } = app.tasks();
  const pages = await pagesOf(doubts);
  return doubts.map(({ ticket, job, entry }) => {
    const { values, at, by, made, of, identity } = entry;
    const task = tasks.find(({ trace }) => trace.id === job.traceId);
    const page = pages
      .get(entry.run)
      ?.find((row) => JSON.stringify(Object.values(row.values)) === JSON.stringify(Object.values(values)));
    const links = [page?.url && withoutTokens(page.url), task && examplePage(task.trace, values)];
    const link = links.find((url) => url && isHttpUrl(url) && new URL(url).origin === job.origin) || job.origin;
    return {
      ticket,
      taskName: task?.trace.name ?? job.traceId,
      key: identityText(identity),
      values,
      at,
      by: app.options.journal && by,
      reason: striker.message(doubtOf(entry)),
      isHalfDone: made > 0 && made < of,
      link,
      isStartPage: [job.origin, task?.trace.startUrl].includes(link),
      pictures: (page?.pictures ?? []).flatMap(({ moment, file }) => {
        const url = app.linkTo("picture", file);
        return url ? { moment, url } : [];
      }),
      isBusy: Boolean(!app.options.journal && task && app.jobs.activeOf(task.id)),
    };
  });
}

/** A later job of the same task and the same sheet or values takes an earlier one's place. */
function unfinishedJobs({ jobs }: App): JobRecord[] {
  const real = jobs.all().filter(({ request, outcome }) => request.input.kind !== "trial" && outcome !== "declined");
  const latest = Map.groupBy(real, ({ request, subject }) => JSON.stringify([request.task, subject]));
  const hasRowsLeft = ({ outcome, counts, problem }: JobRecord): boolean =>
    outcome === "failed" ||
    outcome === "interrupted" ||
    Boolean(problem || counts?.failed) ||
    (outcome === "stopped" && Boolean(counts?.done));
  return Array.from(latest.values(), ([job]) => job as JobRecord).filter(
    (job) => job.phase === "ended" && !job.isDismissed && hasRowsLeft(job),
  );
}

async function doubtsOrProblem(app: App): Promise<{ doubts: OpenDoubt[]; problem?: Problem }> {
  try {
    return { doubts: await openDoubts(app.options.journal) };
  } catch (thrown) {
    const { code, text: why } = toFailure(thrown);
    return { doubts: [], problem: { code, text: why } };
  }
}

const troubledSchedules = (app: App): ReturnType<typeof scheduleViews> =>
  scheduleViews(app).filter(({ missed, lacksConsent, isPaused }) => missed || (lacksConsent && !isPaused));

export const needsQueries = {
  needsCount: call({}, async (_input, app) => {
    const { doubts, problem } = await doubtsOrProblem(app);
    return doubts.length + Number(Boolean(problem)) + unfinishedJobs(app).length + troubledSchedules(app).length;
  }),

  needs: call({}, async (_input, app) => {
    const { doubts, problem } = await doubtsOrProblem(app);
    const { tasks } = app.tasks();
    const jobs = unfinishedJobs(app).map((job) => {
      const { id, taskName, subject, startedAt, outcome, counts, columns, origin, request } = job;
      const failed = app.jobs.rowsOf(id).filter(({ status }) => status === "failed");
      const task = tasks.find((other) => other.id === request.task);
      const needsLogin = LOGIN_CODES.includes(job.problem?.code ?? "unexpected") && !app.jobs.hasSignedInSince(job);
      const signInAt = needsLogin ? ((task && examplePage(task.trace)) ?? origin) : undefined;
      const shown = striker.json({ problem: job.problem, failed: failed.slice(0, MAX_FAILED_ROWS) });
      return { id, task: task?.id, taskName, subject, startedAt, outcome, counts, columns, signInAt, ...shown };
    });
    return {
      doubts: await doubtViews(doubts.slice(0, MAX_DOUBTS), app),
      doubtCount: doubts.length,
      problem,
      jobs,
      schedules: troubledSchedules(app),
    };
  }),
};

export const needsActions = {
  /** `at` is the time of the entry that the person has looked at. */
  settle: call({ ticket: anyText, at: anyText, as: v.picklist(["done", "not-done"]) }, async ({ ticket, at, as }, app) => {
    const { journal } = app.options;
    const doubt = (await openDoubts(journal)).find((other) => other.ticket === ticket && other.entry.at === at);
    if (!doubt) throw badInput("no-such-doubt", say("That row has just been settled.", "该行刚刚已被核实。"));
    await settleDoubt(doubt, as, undefined, journal);
    // The row is still to be written, by the job that it was part of.
    return app.jobs
      .all()
      .find(
        ({ run, traceId, outcome }) => run === doubt.entry.run || (outcome === "interrupted" && traceId === doubt.job.traceId),
      )?.id;
  }),
};
