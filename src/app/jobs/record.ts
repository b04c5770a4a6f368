// A job is one press of Run, or one turn of a schedule. This is what is kept of it.
import { join } from "node:path";
import * as v from "valibot";
import type { Counts, RowResult } from "../../core/batch/results.ts";
import type { StepStatus } from "../../core/events.ts";
import type { Message } from "../../core/message.ts";
import { homePath } from "../../files/home.ts";
import { idSchema } from "../ids.ts";
import type { Problem } from "../protocol.ts";
import { givenSchema, sheetChoicesSchema } from "../sheets.ts";
import type { TablePeek } from "./table-peek.ts";

export const valuesInput = v.object({ kind: v.literal("values"), values: givenSchema });

/** The list is read afresh, just before the rows run. */
export const listInput = v.object({
  kind: v.literal("list"),
  source: v.string(),
  values: givenSchema,
  choices: sheetChoicesSchema,
});

export const inputSchema = v.variant("kind", [
  /** A dry run with what was recorded. */
  v.object({ kind: v.literal("trial") }),
  valuesInput,
  /** The table is to be the sheet of the task `target`. */
  v.object({ kind: v.literal("source"), values: givenSchema, target: v.string() }),
  v.object({ kind: v.literal("sheet"), sheet: idSchema, choices: sheetChoicesSchema }),
  listInput,
]);
export type JobInput = v.InferOutput<typeof inputSchema>;

export interface JobRequest {
  task: string;
  input: JobInput;
  /** Rows that are done are written again. */
  again?: boolean;
  /** Only those with these numbers. */
  againRows?: number[];
  /** The day that words such as `today` count from. A job that goes on after midnight keeps it. */
  today?: string;
  /** The folder that files are uploaded from. */
  uploads?: string;
  /** The folder that gets a copy of each file that the job makes. */
  deliverTo?: string;
  schedule?: string;
  /** Its schedule has a consent to write, and nobody is asked anything. */
  isUnattended?: boolean;
}

export type Phase = "starting" | "preview" | "confirm" | "running" | "ended";

/** `previewed` wrote nothing: a trial, or a preview with no row to write. `interrupted` ended with the app. */
export type JobOutcome = "ok" | "previewed" | "failed" | "in-doubt" | "stopped" | "declined" | "interrupted";

export interface JobRow extends Pick<RowResult, "row" | "status" | "message"> {
  /** One for each of the job's `columns`. */
  cells: string[];
  outputs?: Record<string, string>;
}

export interface JobRecord {
  version: 1;
  id: string;
  request: JobRequest;
  taskName: string;
  traceId: string;
  origin: string;
  writes: boolean;
  /** The sheet's name, or the values. */
  subject: string;
  pid: number;
  startedAt: string;
  endedAt?: string;
  phase: Phase;
  outcome?: JobOutcome;
  problem?: Problem;
  warnings: Message[];
  /** Of a job with rows. */
  columns?: string[];
  counts?: Counts;
  /** Of one without. */
  steps?: { sentence: Message; status: StepStatus }[];
  outputs?: Record<string, string>;
  skipped?: Message;
  table?: TablePeek & { count: number };
  /** The sheet that a `source` job has made. */
  sheet?: string;
  /** The copies in `deliverTo`. */
  delivered?: string[];
  run?: string;
  /** The person has seen to its failures. */
  isDismissed?: boolean;
}

export const jobRecordSchema = v.custom<JobRecord>(
  (value) => v.is(v.object({ version: v.literal(1), id: idSchema, request: v.object({ input: inputSchema }) }), value),
  "a job of version 1",
);

export function jobFiles(id: string): Record<"folder" | "record" | "rows" | "made" | "picture", string> {
  const folder = homePath("app", "jobs", id);
  const inside = (name: string): string => join(folder, name);
  return { folder, record: inside("job.json"), rows: inside("rows.json"), made: inside("files"), picture: inside("page.jpg") };
}
