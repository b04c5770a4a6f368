// What the recorder saw being done and could not make a step of.

import { Failure } from "../failure.ts";
import { type Message, say } from "../message.ts";
import { remedy } from "../remedy.ts";
import type { Trace } from "./schema.ts";
import { hasWrites, labelOf } from "./steps.ts";
import { flatten } from "./tree.ts";

/** One message for each `unrecorded` step. */
export function unrecordedIn({ steps }: Trace): Message[] {
  return flatten(steps).flatMap((step, index) =>
    step.type === "unrecorded"
      ? say(
          `Step ${index + 1} (${labelOf(step)}) cannot be replayed, and the task will not write while it is there. Record the task again and do that part another way.`,
          `第 ${index + 1} 步（${labelOf(step)}）无法回放，只要它还在，该任务就不会写入。请换一种操作方式重新录制。`,
          remedy("delete-step"),
        )
      : [],
  );
}

/** Why the trace may not be executed, if it may not. */
export function refusalToWrite(trace: Trace): Failure | undefined {
  const [reason] = hasWrites(trace) ? unrecordedIn(trace) : [];
  return reason && new Failure("unrecorded-step", reason);
}
