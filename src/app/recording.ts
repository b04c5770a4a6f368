// Recording a new task. The recorder rewrites its file after every step, so even a crash leaves a task.
import { existsSync, rmSync } from "node:fs";
import { NO_NOTES } from "../core/editing/notes.ts";
import { say } from "../core/message.ts";
import { idFrom } from "../core/recording/assemble.ts";
import { homePath } from "../files/home.ts";
import { findTrace } from "../tasks/load-trace.ts";
import { record } from "../tasks/record.ts";
import { shelve } from "../tasks/shelf/new-task.ts";
import { asNewTask, saveTask } from "../tasks/shelf/shelf.ts";
import type { App } from "./app.ts";

const INTERRUPTED = say(
  "showonce ended while this was being recorded. Check that no step is missing at the end.",
  "录制过程中 showonce 意外退出。请检查末尾是否缺少步骤。",
);

const draftFile = (): string => homePath("app", "recording.json");

/** Gives the new task's id. */
export async function recordTask(app: App, url: string, name: string, signal: AbortSignal): Promise<string> {
  const request = { url, out: draftFile(), id: idFrom(name), name, language: app.settings.language, takesPictures: true };
  const recorded = await record(request, app.context(signal));
  const trace = asNewTask(recorded.trace, app.options.skills);
  shelve({ ...recorded, trace });
  rmSync(recorded.path);
  return trace.id;
}

export function keepInterruptedRecording(app: App): void {
  if (!existsSync(draftFile())) return;
  saveTask(asNewTask(findTrace(draftFile(), []), app.options.skills), { ...NO_NOTES, warnings: [INTERRUPTED] });
  rmSync(draftFile());
}
