import type { Emit, Mode, StepInfo } from "../core/events.ts";
import type { Message } from "../core/message.ts";
import type { RowBinding, StepOf, Trace } from "../core/trace/schema.ts";
import type { Values } from "../core/trace/template.ts";
import type { Verdict } from "../core/write/verdict.ts";
import type { RowOnScreen } from "./locate.ts";

/** The right to send a write, where that can end between the intent and the request. */
export interface WritePermit {
  /** Brings `refusal` up to date. Never rejects. */
  confirm(): Promise<void>;
  /** Why nothing of the write may leave any more, if that is so. */
  refusal(): Message | undefined;
}

/** Told of each write before it is triggered, and after. */
export interface WriteJournal {
  readonly permit?: WritePermit;
  /** Resolves once the intent is stored. If it rejects, nothing is triggered. */
  intend(step: StepInfo): Promise<void>;
  conclude(step: StepInfo, verdict: Verdict): Promise<void>;
}

export interface Tables {
  /** Reads all of the step's table, or of the page's main one. It may be called again after a login, and then starts over. */
  read(step?: StepOf<"extract">): Promise<void>;
  /** Brings the one row with this key on screen. */
  seek(row: RowBinding): Promise<RowOnScreen>;
}

/** One run of a trace, with all that the engine may ask of the world outside the page. */
export interface Task {
  /** With the origin in use in its addresses, and the paths that the user allowed among its queries. */
  trace: Trace;
  values: Values;
  /** What `each` goes through. */
  lines?: readonly Values[];
  /** Put before the name of a download, to tell it from those of other rows. */
  rowName?: string;
  mode: Mode;
  today: string;
  emit: Emit;
  tables: Tables;
  /** `here` trusts that the tab already shows the start page. */
  start: "navigate" | "here";
  /** Reads the main table of the last page, for a trace that has no extract step. */
  readsFinalTable?: boolean;
  /** Asked before each write. Absent when consent was given beforehand. */
  approve?(step: StepInfo, read: Values): Promise<boolean>;
  /** Throws when there is none to be had. */
  secret(name: string): Promise<string>;
  /** Gets past a login wall. Absent where that cannot be done. */
  signIn?(): Promise<void>;
  /** Told when the start page has loaded, before the first step. */
  onStartPage?(): Promise<void>;
  journal?: WriteJournal;
  takesScreenshots?: boolean;
}
