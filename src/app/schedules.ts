import { existsSync, readdirSync, rmSync } from "node:fs";
import * as v from "valibot";
import { badInput, toFailure } from "../core/failure.ts";
import { type Message, say } from "../core/message.ts";
import { cronOf, type Repeat, repeatSchema, turnOf } from "../core/schedule.ts";
import { hasWrites } from "../core/trace/steps.ts";
import { homePath } from "../files/home.ts";
import { readStored, store } from "../files/stored.ts";
import type { App } from "./app.ts";
import { idSchema, newId } from "./ids.ts";
import { type JobRequest, listInput, valuesInput } from "./jobs/record.ts";

const TICK_MS = 1000;

export const scheduledInputSchema = v.variant("kind", [valuesInput, listInput]);

const scheduleSchema = v.object({
  version: v.literal(1),
  id: idSchema,
  task: v.string(),
  input: scheduledInputSchema,
  repeat: repeatSchema,
  /** Gets the files. */
  folder: v.string(),
  uploads: v.optional(v.string()),
  /** To write unasked, for as long as the task, and the one that gives its list, have these revisions. */
  consent: v.optional(v.object({ at: v.string(), revisions: v.array(v.string()) })),
  isPaused: v.boolean(),
  nextAt: v.number(),
  /** The turns that did not run since the person last looked. */
  missed: v.optional(
    v.object({ count: v.number(), lastAt: v.number(), why: v.custom<Message>((why) => typeof why === "object") }),
  ),
});
export type Schedule = v.InferOutput<typeof scheduleSchema>;

const NOT_RUNNING = say(
  "showonce was not running, the computer was asleep, or the task was busy.",
  "当时 showonce 没有运行、电脑处于休眠，或该任务正忙。",
);
const NO_CONSENT = say("The task was edited, so its consent to write has ended.", "任务已被修改，自动写入的授权随之失效。");

const fileOf = (id: string): string => homePath("app", "schedules", `${id}.json`);

export function nextTime(repeat: Repeat, after: number): number {
  const next = Bun.cron.parse(cronOf(repeat), after) as Date;
  const isLastDay = new Date(next.getFullYear(), next.getMonth(), next.getDate() + 1).getDate() === 1;
  return repeat.every === "month-end" && !isLastDay ? nextTime(repeat, next.getTime()) : next.getTime();
}

const tasksOf = ({ task, input }: Pick<Schedule, "task" | "input">): string[] =>
  input.kind === "list" ? [task, input.source] : [task];

/** Starts jobs on time, while the app runs. A turn that has passed is shown as missed, and never made up by itself. */
export class Schedules {
  readonly #all = new Map<string, Schedule>();
  #timer: Timer | undefined;

  constructor(private readonly app: App) {
    const folder = homePath("app", "schedules");
    for (const name of existsSync(folder)
      ? readdirSync(folder)
          .filter((file) => file.endsWith(".json"))
          .sort()
      : []) {
      const schedule = app.attempt(() => readStored(fileOf(name.replace(".json", "")), scheduleSchema));
      if (schedule) this.#all.set(schedule.id, schedule);
    }
  }

  begin(): void {
    this.#timer = setInterval(() => this.tick(Date.now()), TICK_MS);
    this.tick(Date.now());
  }

  end(): void {
    clearInterval(this.#timer);
  }

  all(): Schedule[] {
    return [...this.#all.values()];
  }

  get(id: string): Schedule {
    const schedule = this.#all.get(id);
    if (schedule) return schedule;
    throw badInput("no-such-run", say("That schedule is no longer here.", "该定时计划已不存在。"));
  }

  add(plan: Pick<Schedule, "task" | "input" | "repeat" | "folder" | "uploads">, hasConsent: boolean): void {
    const { trace } = this.app.task(plan.task);
    this.app.jobs.check(plan, trace);
    if (hasWrites(trace) && !hasConsent)
      throw badInput("approval-needed", say("A schedule that writes needs your consent.", "会写入数据的定时计划需要你的授权。"));
    const consent = hasWrites(trace) ? this.#consentTo(plan) : undefined;
    this.#save({ ...plan, version: 1, id: newId(), consent, isPaused: false, nextAt: nextTime(plan.repeat, Date.now()) });
  }

  remove(id: string): void {
    rmSync(fileOf(this.get(id).id), { force: true });
    this.#all.delete(id);
  }

  /** The turns of a pause are not missed. */
  pause(id: string, isPaused: boolean): void {
    const schedule = this.get(id);
    this.#save({ ...schedule, isPaused, nextAt: nextTime(schedule.repeat, Date.now()) });
  }

  consent(id: string): void {
    const schedule = this.get(id);
    this.#save({ ...schedule, consent: this.#consentTo(schedule) });
  }

  forgetMissed(id: string): void {
    this.#save({ ...this.get(id), missed: undefined });
  }

  /** An edit that is undone has still ended them. */
  endConsents(task: string): void {
    for (const schedule of this.all())
      if (schedule.consent && tasksOf(schedule).includes(task)) this.#save({ ...schedule, consent: undefined });
  }

  /** Also where the task's file was edited by hand, or where the task has come to write since. */
  lacksConsent(schedule: Schedule): boolean {
    if (!hasWrites(this.app.task(schedule.task).trace)) return false;
    return schedule.consent?.revisions.join() !== this.#consentTo(schedule).revisions.join();
  }

  /** The same values are meant to be written at each turn. A list's rows are each written once. */
  requestOf({ id, task, input, folder, uploads }: Schedule): JobRequest {
    return { task, input, uploads, deliverTo: folder, schedule: id, again: input.kind === "values" };
  }

  tick(now: number): void {
    for (const schedule of this.all())
      if (!schedule.isPaused && schedule.nextAt <= now) this.app.attempt(() => this.#takeTurn(schedule, now));
  }

  #takeTurn(before: Schedule, now: number): void {
    const isBusy = Boolean(this.app.jobs.activeOf(before.task));
    const { missed, isDue, nextAt } = turnOf(before.nextAt, now, isBusy, (time) => nextTime(before.repeat, time));
    if (nextAt === before.nextAt) return;
    // Stored first, so that no crash can make a turn run twice.
    this.#save({ ...before, nextAt });
    this.#miss(before.id, missed, NOT_RUNNING);
    try {
      if (isDue && this.lacksConsent(before)) this.#miss(before.id, [now], NO_CONSENT);
      else if (isDue) this.app.jobs.start({ ...this.requestOf(before), isUnattended: true });
    } catch (thrown) {
      this.#miss(before.id, [now], toFailure(thrown).text);
    }
  }

  #miss(id: string, times: readonly number[], why: Message): void {
    const schedule = this.get(id);
    const lastAt = times.at(-1);
    if (lastAt !== undefined)
      this.#save({ ...schedule, missed: { count: (schedule.missed?.count ?? 0) + times.length, lastAt, why } });
  }

  #consentTo(plan: Pick<Schedule, "task" | "input">): NonNullable<Schedule["consent"]> {
    return { at: new Date().toISOString(), revisions: tasksOf(plan).map((id) => this.app.task(id).revision) };
  }

  #save(schedule: Schedule): void {
    store(fileOf(schedule.id), schedule);
    this.#all.set(schedule.id, schedule);
    this.app.changed();
  }
}
