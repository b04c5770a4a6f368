import { existsSync, readdirSync, rmSync } from "node:fs";
import * as v from "valibot";
import { localDay } from "../../core/dates.ts";
import { badInput, type Failure, toFailure } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import { dateWordResolver } from "../../core/trace/date-words.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { hasStep, hasWrites } from "../../core/trace/steps.ts";
import { refusalToWrite } from "../../core/trace/unrecorded.ts";
import { bindValues } from "../../core/trace/values.ts";
import { homePath } from "../../files/home.ts";
import { readStored, store } from "../../files/stored.ts";
import type { RunContext } from "../../tasks/context.ts";
import type { App } from "../app.ts";
import { newId } from "../ids.ts";
import { savedSecretsOf } from "../keychain.ts";
import { openSheet } from "../sheets.ts";
import { LiveJob } from "./live-job.ts";
import { deliver } from "./made-files.ts";
import { type JobOutcome, type JobRecord, type JobRequest, type JobRow, jobFiles, jobRecordSchema } from "./record.ts";
import { runReading } from "./run-once.ts";
import { type RowSource, rowSourceOf, runJobRows } from "./run-rows.ts";

const rowsSchema = v.custom<JobRow[]>(Array.isArray, "a list of rows");

function outcomeOf(job: LiveJob, failure: Failure | undefined): JobOutcome {
  const isCutShort = job.stopper.signal.aborted && Boolean(failure);
  if (isCutShort) return "stopped";
  if (job.wasDeclined) return "declined";
  if (failure) return failure.code === "write-in-doubt" ? "in-doubt" : "failed";
  return job.record.writes && !job.counts.done ? "previewed" : "ok";
}

/** The jobs of this and earlier starts. A task has one at work at a time. */
export class Jobs {
  readonly #records = new Map<string, JobRecord>();
  readonly #live = new Map<string, { job: LiveJob; ended: Promise<void> }>();
  /** By origin, when the person last signed in. */
  readonly #signIns = new Map<string, string>();
  #lastRows: { id: string; rows: JobRow[] } | undefined;

  constructor(private readonly app: App) {
    const folder = homePath("app", "jobs");
    for (const id of existsSync(folder) ? readdirSync(folder).sort() : []) {
      const record = app.attempt(() => readStored(jobFiles(id).record, jobRecordSchema));
      if (record)
        this.#records.set(id, record.phase === "ended" ? record : { ...record, phase: "ended", outcome: "interrupted" });
    }
  }

  /** Newest first. */
  all(): JobRecord[] {
    return [...this.#records.values()].reverse();
  }

  get(id: string): JobRecord {
    const record = this.#records.get(id);
    if (record) return record;
    throw badInput("no-such-run", say("That run is no longer here.", "该运行记录已不存在。"));
  }

  live(id: string): LiveJob | undefined {
    return this.#live.get(id)?.job;
  }

  active(): JobRecord[] {
    return Array.from(this.#live.values(), ({ job }) => job.record);
  }

  activeOf(task: string): JobRecord | undefined {
    return this.active().find(({ request }) => request.task === task);
  }

  rowsOf(id: string): JobRow[] {
    const live = this.live(id);
    if (live) return [...live.rows.values()];
    if (this.#lastRows?.id !== id) this.#lastRows = { id, rows: readStored(jobFiles(id).rows, rowsSchema) ?? [] };
    return this.#lastRows.rows;
  }

  /** Throws what is wrong with the request, and gives the job's id. */
  start(asked: JobRequest): string {
    const { app } = this;
    const request = { ...asked, today: asked.today ?? localDay(new Date()) };
    const { trace } = app.task(request.task);
    app.checkNotQuitting();
    if (this.activeOf(request.task)) throw badInput("job-busy", say("This task is running already.", "该任务已在运行。"));
    const source = this.check(request, trace);
    const job = new LiveJob(this.#recordOf(request, trace), () => app.changed());
    const { id } = job.record;
    job.enter("starting");
    this.#records.set(id, job.record);
    const ended = this.#work(job, trace, source).finally(() => {
      this.#live.delete(id);
      app.changed();
    });
    this.#live.set(id, { job, ended });
    return id;
  }

  /** The same request, with a preview and a confirmation of its own. The journal knows what is left to do. */
  goOn(id: string): string {
    const { request, counts = {}, outcome } = this.get(id);
    const isLatest = this.all().find((job) => job.request.task === request.task)?.id === id;
    // Rows that were to be written again count as done as before, if none of them was.
    const hasWritten = outcome === "interrupted" || Boolean(counts.done || counts["in-doubt"]);
    return this.start({ ...request, again: request.again && isLatest && !hasWritten, isUnattended: false });
  }

  /** For the rows that the job passed over as done before. Those that it wrote itself stay done. */
  writeAgain(id: string): string {
    const againRows = this.rowsOf(id).flatMap(({ row, status }) => (status === "already-done" ? row : []));
    return this.start({ ...this.get(id).request, again: true, againRows, isUnattended: false });
  }

  /** Gives the rows of a job that has some. */
  check(request: Pick<JobRequest, "input" | "uploads" | "today">, trace: Trace): RowSource | undefined {
    const { input, uploads, today = localDay(new Date()) } = request;
    const refusal = input.kind !== "trial" && refusalToWrite(trace);
    if (refusal) throw refusal;
    if (hasStep(trace, "upload") && !uploads)
      throw badInput(
        "outside-folder",
        say("Choose the folder that holds the files to upload.", "请选择存放待上传文件的文件夹。"),
      );
    const isOnce = input.kind === "trial" || input.kind === "source" || (input.kind === "values" && !hasWrites(trace));
    if (!isOnce) return rowSourceOf(input, trace, this.app, today);
    bindValues(trace, "values" in input ? input.values : {}, { useRecorded: true, today });
    return undefined;
  }

  noteSignIn(origin: string): void {
    this.#signIns.set(origin, new Date().toISOString());
  }

  hasSignedInSince({ origin, startedAt }: JobRecord): boolean {
    return (this.#signIns.get(origin) ?? "") > startedAt;
  }

  dismiss(id: string): void {
    const record = Object.assign(this.get(id), { isDismissed: true });
    store(jobFiles(id).record, record);
  }

  remove(id: string): void {
    this.#records.delete(id);
    rmSync(jobFiles(id).folder, { recursive: true, force: true });
  }

  /** A row that has begun to write is finished first. */
  async stopAll(): Promise<void> {
    for (const { job } of this.#live.values()) job.stopper.abort();
    await Promise.all(Array.from(this.#live.values(), ({ ended }) => ended));
  }

  #recordOf(request: JobRequest, trace: Trace): JobRecord {
    const { input } = request;
    const subjectOf = (): string => {
      if (input.kind === "sheet") return openSheet(input.sheet).name;
      if (input.kind === "list") return this.app.task(input.source).trace.name;
      const resolved = dateWordResolver(trace, request.today ?? "");
      const given = Object.entries("values" in input ? input.values : {});
      return given.flatMap(([name, value]) => [value].flat().flatMap((one) => resolved(name, one) || [])).join(", ");
    };
    return {
      version: 1,
      id: newId(),
      request,
      taskName: trace.name,
      traceId: trace.id,
      origin: new URL(trace.startUrl).origin,
      writes: hasWrites(trace),
      subject: subjectOf(),
      pid: process.pid,
      startedAt: new Date().toISOString(),
      phase: "starting",
      warnings: [],
    };
  }

  #contextOf(job: LiveJob): RunContext {
    const { id, origin, request } = job.record;
    const context = this.app.context(job.stopper.signal);
    return {
      ...context,
      settings: {
        ...context.settings,
        today: request.today ?? context.settings.today,
        folders: { uploads: request.uploads, downloads: jobFiles(id).made },
      },
      person: request.isUnattended ? undefined : this.app.questions.personFor(origin, job.stopper),
      savedSecrets: savedSecretsOf(origin),
      emit: (event) => this.app.attempt(() => job.hear(event)),
    };
  }

  async #work(job: LiveJob, trace: Trace, source: RowSource | undefined): Promise<void> {
    const { record } = job;
    const context = this.#contextOf(job);
    let failure: Failure | undefined;
    try {
      const result = await (source ? runJobRows(job, trace, source, context) : runReading(job, trace, context));
      record.run = result.run_id;
      // Each row tells of its own failure, so the job tells only of what ended it.
      const isOfRows = ["rows-failed", "write-in-doubt"].includes(result.failure?.code ?? "");
      const own = "mode" in result && isOfRows ? result.stop : result.failure;
      failure = result.failure;
      record.problem = own && { code: own.code, text: own.text };
      await deliver(record);
    } catch (thrown) {
      failure = toFailure(thrown);
      record.problem = { code: failure.code, text: failure.text };
    }
    record.outcome = outcomeOf(job, failure);
    if (record.outcome === "stopped" || record.outcome === "declined") record.problem = undefined;
    record.endedAt = new Date().toISOString();
    this.app.attempt(() => job.enter("ended"));
  }
}
