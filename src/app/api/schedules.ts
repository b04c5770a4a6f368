import * as v from "valibot";
import type { Message } from "../../core/message.ts";
import { repeatSchema, repeatWords } from "../../core/schedule.ts";
import { hasWrites } from "../../core/trace/steps.ts";
import type { GivenValues } from "../../core/trace/values.ts";
import type { App } from "../app.ts";
import { idSchema } from "../ids.ts";
import { type Schedule, scheduledInputSchema } from "../schedules.ts";
import { anyText, call } from "./call.ts";
import { type PastRun, pastRunOf } from "./history.ts";

export interface ScheduleView extends Pick<Schedule, "id" | "folder" | "isPaused" | "nextAt" | "missed"> {
  /** Absent where the task, or the one that gives its list, is gone. */
  task?: { id: string; name: string; host: string; writes: boolean };
  when: Message;
  values: GivenValues;
  sourceName?: string;
  lacksConsent: boolean;
  last?: PastRun;
}

export function scheduleViews(app: App): ScheduleView[] {
  const all = app.schedules.all();
  const tasks = all.length > 0 ? app.tasks().tasks : [];
  return all.map((schedule) => {
    const { id, input, folder, isPaused, nextAt, missed, repeat } = schedule;
    const source = input.kind === "list" ? tasks.find((other) => other.id === input.source) : undefined;
    const trace = input.kind === "list" && !source ? undefined : tasks.find((other) => other.id === schedule.task)?.trace;
    const last = app.jobs.all().find(({ request }) => request.schedule === id);
    return {
      id,
      folder,
      isPaused,
      nextAt,
      missed,
      task: trace && { id: schedule.task, name: trace.name, host: new URL(trace.startUrl).host, writes: hasWrites(trace) },
      when: repeatWords(repeat),
      values: input.values,
      sourceName: source?.trace.name,
      lacksConsent: Boolean(trace) && app.schedules.lacksConsent(schedule),
      last: last && pastRunOf(last),
    };
  });
}

export const scheduleQueries = {
  schedules: call({}, (_input, app) => scheduleViews(app)),
};

const one = { id: idSchema };

export const scheduleActions = {
  /** `folder` and `uploads` are tokens. */
  addSchedule: call(
    {
      task: anyText,
      input: scheduledInputSchema,
      repeat: repeatSchema,
      folder: anyText,
      uploads: v.optional(anyText),
      hasConsent: v.boolean(),
    },
    ({ folder, uploads, hasConsent, ...plan }, app) =>
      app.schedules.add({ ...plan, folder: app.folder(folder), uploads: uploads && app.folder(uploads) }, hasConsent),
  ),

  removeSchedule: call(one, ({ id }, app) => app.schedules.remove(id)),

  pauseSchedule: call({ ...one, isPaused: v.boolean() }, ({ id, isPaused }, app) => app.schedules.pause(id, isPaused)),

  consentToSchedule: call(one, ({ id }, app) => app.schedules.consent(id)),

  forgetMissed: call(one, ({ id }, app) => app.schedules.forgetMissed(id)),

  /** As if the person had pressed Run: writes are previewed and confirmed. Gives the job's id. */
  runScheduleNow: call(one, ({ id }, app) => {
    const job = app.jobs.start(app.schedules.requestOf(app.schedules.get(id)));
    app.schedules.forgetMissed(id);
    return job;
  }),
};
