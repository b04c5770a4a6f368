// Puts what was recorded or imported on the shelf, with what the person should be shown and asked.
import { NO_NOTES, noteKey, type StepNote } from "../../core/editing/notes.ts";
import type { AsWrite } from "../../core/editing/risk-edits.ts";
import type { Assembled } from "../../core/recording/assemble.ts";
import type { Draft } from "../../core/recording/draft.ts";
import { isPosted } from "../../core/recording/request-nature.ts";
import { flatten } from "../../core/trace/tree.ts";
import { unrecordedIn } from "../../core/trace/unrecorded.ts";
import type { Recorded } from "../record.ts";
import { keepPicture, saveTask } from "./shelf.ts";

/** The signature that the step would have had as a write, which only the recording can give. */
function asWriteOf({ serial, requests }: Draft, recorded: Recorded): AsWrite | undefined {
  if (serial === undefined || !requests) return undefined;
  if (!requests.some((request) => isPosted(request) || request.cause === "action")) return {};
  const { trace, drafts } = recorded.withWrite(serial);
  const step = flatten(trace.steps)[drafts.findIndex((draft) => draft.serial === serial)];
  return step && { signature: step.signature, expect: step.expect };
}

/** The trace's id must be free, or that of the task to replace. */
export function shelve(assembled: Assembled | Recorded): void {
  const { trace, drafts, verdicts, warnings } = assembled;
  const recorded = "pictures" in assembled ? assembled : undefined;
  const notes = flatten(trace.steps).map((step, index): [string, StepNote] => {
    const draft = drafts[index];
    const { isWrite, isDoubtful, because } = verdicts[index] ?? {};
    const picture = recorded?.pictures.get(draft?.serial ?? -1);
    const note = {
      picture: picture && keepPicture(trace.id, picture),
      spot: draft?.spot,
      because,
      // An import has no requests, so each of its writes rests on a label alone.
      isDoubtful: recorded ? isDoubtful : isWrite,
      asWrite: recorded && draft && !isWrite ? asWriteOf(draft, recorded) : undefined,
    };
    return [noteKey(step, trace), note];
  });
  // A step that could not be recorded is asked about for as long as it is there.
  const standing = unrecordedIn(trace).map(({ en }) => en);
  saveTask(trace, {
    ...NO_NOTES,
    steps: Object.fromEntries(notes),
    warnings: warnings.filter(({ en }) => !standing.includes(en)),
  });
}
