// What is known of a task besides its trace: pictures, the recorder's reasons, and the questions that are still open.
import * as v from "valibot";
import type { Message } from "../message.ts";
import type { Spot } from "../recording/draft.ts";
import type { Step, Trace } from "../trace/schema.ts";
import { fillStep } from "../trace/template.ts";
import { hashOf } from "../words.ts";
import type { AsWrite } from "./risk-edits.ts";

export const NOTES_VERSION = 1;

export interface StepNote {
  /** A file in the task's folder of pictures. */
  picture?: string;
  spot?: Spot;
  /** Why it was taken for a write, or for none. */
  because?: Message;
  /** The person is still to say whether it writes. */
  isDoubtful?: boolean;
  asWrite?: AsWrite;
}

export interface TaskNotes {
  version: typeof NOTES_VERSION;
  /** By `noteKey`. */
  steps: Record<string, StepNote>;
  /** The recorder's or the importer's, until the person has seen them. */
  warnings: Message[];
  /** By parameter, the header of its column in the last sheet. */
  headers: Record<string, string>;
}

export const NO_NOTES: TaskNotes = { version: NOTES_VERSION, steps: {}, warnings: [], headers: {} };

export const notesSchema = v.object({
  version: v.literal(NOTES_VERSION),
  steps: v.record(
    v.string(),
    v.custom<StepNote>((note) => typeof note === "object" && note !== null),
  ),
  warnings: v.array(v.looseObject({ en: v.string(), zh: v.string() })),
  headers: v.record(v.string(), v.string()),
});

/** Names a step by what it acted on, as that was shown. So its note follows it when it is moved, or a parameter is renamed. */
export function noteKey(step: Step, { params = {} }: Trace): string {
  const shown = Object.fromEntries(Object.entries(params).map(([name, { recorded = "" }]) => [name, recorded]));
  const filled = fillStep(step, shown);
  const { role, tag, name, label, placeholder, dialog } = ("target" in filled && filled.target) || {};
  const words = "text" in filled ? filled.text : undefined;
  const value = filled.type === "read" ? filled.into : "value" in filled ? filled.value : undefined;
  const column = "row" in filled ? filled.row?.column : undefined;
  const selector = "selector" in filled && !name ? filled.selector : undefined;
  return hashOf(JSON.stringify([filled.type, role, tag, name, label, placeholder, dialog, words, value, column, selector]));
}
