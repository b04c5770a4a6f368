import type { RowResult } from "./batch/results.ts";
import type { Message } from "./message.ts";
import type { Output } from "./trace/outputs.ts";
import type { Step } from "./trace/schema.ts";

export type Mode = "dry-run" | "execute";

/** `would-write` is the write at which a dry run stops, and each later one. `skipped` is a step whose `when` did not hold, that is in the other branch, or whose optional value is blank. */
export type StepStatus = "done" | "skipped" | "would-write" | "failed" | "in-doubt" | "not-run";

/** The field of an `if` that has the steps to take. */
export type Branch = "steps" | "else";

/** How an element was found: by its selector, by a description that fits in full, or by one that fits well enough. */
export interface MatchReport {
  how: "selector" | "exact" | "healed";
  score?: number;
}

export interface StepInfo {
  /** Which step it is: its place in the trace's JSON, such as `steps[2]` or `login.steps[0]`. */
  path: string;
  /** What a person is shown: from 1, in the order of the file, within the trace's steps or its login steps. */
  number: number;
  type: Step["type"];
  label: string;
  write: boolean;
  login: boolean;
}

/** What `ask` and `mcp` add to the events of the runs that they start. */
type AgentEvent =
  | { type: "skills"; names: string[] }
  | { type: "read_skill"; name: string; file?: string }
  /** `args` is JSON text, cut short. A `refused` call named a tool that was not on offer. */
  | { type: "call"; tool: string; args: string; refused: boolean }
  | { type: "export"; path: string; rows: number }
  /** The planner's own last words. */
  | { type: "answer"; text: string };

/** What a batch adds to the events of its rows. */
type BatchEvent =
  /** Before the first row of the preview, and again before that of the run itself. */
  | { type: "batch-start"; mode: Mode; total: number }
  /** `key` names the row for a person: its row key, or else its values. */
  | { type: "row-end"; key: string; result: RowResult }
  /** What happened within one row. A warning that holds for every row is also given once by itself. */
  | { type: "in-row"; row: number; event: RunEvent };

/** Everything that a run says about itself. The log, `--json`, the report and the score are folds over these. */
export type RunEvent =
  | AgentEvent
  | BatchEvent
  | {
      type: "run-start";
      traceId: string;
      name: string;
      mode: Mode;
      origin: string;
      values: Record<string, string>;
    }
  /** `verb` is the English word for the log: a step's type, but `getText` or `getTable` for reading. */
  | { type: "action"; verb: string; detail: string }
  | {
      type: "step";
      step: StepInfo;
      status: StepStatus;
      ms: number;
      match?: MatchReport;
      reason?: Message;
      branch?: Branch;
      /** Inside `each`, the index of the line. */
      line?: number;
    }
  | { type: "output"; name: string; value: Output; line?: number }
  /** A `stop` step has ended the run with no failure. */
  | { type: "stopped"; reason: Message }
  /** The app's own message about a write that is done. */
  | { type: "said"; words: string }
  /** Whether `verify` held before anything was written. */
  | { type: "verify-before"; holds: boolean }
  | { type: "approval"; step: StepInfo; granted: boolean }
  | {
      type: "screenshot";
      step?: StepInfo;
      moment: "before-write" | "failure";
      jpeg: Uint8Array;
      /** The page's address. */
      url?: string;
    }
  | { type: "rows"; count: number; total?: number }
  | { type: "download"; path: string }
  | { type: "note"; text: Message }
  | { type: "warning"; text: Message };

export type Emit = (event: RunEvent) => void;
