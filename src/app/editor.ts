import { applyEdit, type Edit } from "../core/editing/edits.ts";
import { noteKey, type StepNote, type TaskNotes } from "../core/editing/notes.ts";
import { cannotEdit, stepAt } from "../core/editing/step-tree.ts";
import type { Trace } from "../core/trace/schema.ts";
import { placedSteps } from "../core/trace/tree.ts";
import { keepPicture, notesOf, type ShelvedTask, saveNotes, saveTask } from "../tasks/shelf/shelf.ts";
import type { App } from "./app.ts";

const MAX_UNDONE = 100;

interface Before {
  trace: Trace;
  notes: TaskNotes;
  /** Of the task after the change. If its file has been edited since, that must not be undone too. */
  revision: string;
}

/** The notes once the step at `path` has become another, or has had its question answered. */
function notesAfter(notes: TaskNotes, edit: Edit, before: Trace, after: Trace, picture: StepNote): TaskNotes {
  const kinds: Edit["kind"][] = ["risk", "clicked-to-param", "repick", "add-read"];
  if (!("path" in edit) || !kinds.includes(edit.kind)) return notes;
  const isNew = edit.kind === "add-read";
  const old = isNew ? {} : notes.steps[noteKey(stepAt(before.steps, edit.path), before)];
  const known = new Set(placedSteps(before.steps).map(({ step }) => noteKey(step, before)));
  const added = placedSteps(after.steps).find(({ step }) => !known.has(noteKey(step, after)))?.step;
  const step = (isNew && added) || stepAt(after.steps, edit.path);
  const answered = edit.kind === "risk" && { isDoubtful: false, because: undefined };
  return { ...notes, steps: { ...notes.steps, [noteKey(step, after)]: { ...old, ...answered, ...picture } } };
}

/** Changes the user's own tasks, and takes changes back for as long as the app runs. */
export class Editor {
  readonly #history = new Map<string, Before[]>();

  constructor(private readonly app: App) {}

  /** With a `revision`, the task must still be as the screen showed it. */
  editable(id: string, revision?: string): ShelvedTask {
    const task = this.app.task(id);
    if (!task.isOwn)
      throw cannotEdit(
        "This task comes from a shared folder. Make a copy to change it.",
        "该任务来自共享文件夹。请先复制一份再修改。",
      );
    if (revision !== undefined && revision !== task.revision)
      throw cannotEdit("The task has changed in the meantime. Look at it again.", "该任务已在别处被修改。请重新查看。");
    if (this.app.jobs.activeOf(id))
      throw cannotEdit("This task is running. Stop it, or wait until it has ended.", "该任务正在运行。请先停止，或等待其结束。");
    return task;
  }

  /** `picture` shows what an edit has picked: a JPEG in base64. */
  edit(id: string, revision: string | undefined, edit: Edit, picture?: string): void {
    const task = this.editable(id, revision);
    const notes = notesOf(task);
    const asWrite = (step: Parameters<typeof noteKey>[0]): StepNote["asWrite"] => notes.steps[noteKey(step, task.trace)]?.asWrite;
    const trace = applyEdit(task.trace, edit, { language: this.app.settings.language, asWrite });
    const shown = "picked" in edit ? { picture: picture && keepPicture(id, picture), spot: edit.picked.draft.spot } : {};
    this.replace(task, trace, notesAfter(notes, edit, task.trace, trace, shown));
  }

  replace(task: ShelvedTask, trace: Trace, notes: TaskNotes): void {
    const before = { trace: task.trace, notes: notesOf(task) };
    this.#save(trace, notes);
    const history = [...(this.#history.get(task.id) ?? []), { ...before, revision: this.app.task(task.id).revision }];
    this.#history.set(task.id, history.slice(-MAX_UNDONE));
  }

  /** The person has read the warnings, or has said that a step in doubt does write. The trace stays as it is. */
  acknowledge(id: string, path: string | undefined): void {
    const task = this.app.task(id);
    const notes = notesOf(task);
    if (!task.isOwn) return;
    if (path === undefined) return saveNotes(task, { ...notes, warnings: [] });
    const key = noteKey(stepAt(task.trace.steps, path), task.trace);
    saveNotes(task, { ...notes, steps: { ...notes.steps, [key]: { ...notes.steps[key], isDoubtful: false } } });
  }

  canUndo({ id, revision }: ShelvedTask): boolean {
    return this.#history.get(id)?.at(-1)?.revision === revision;
  }

  undo(id: string): void {
    const before = this.canUndo(this.editable(id)) && this.#history.get(id)?.pop();
    if (!before) throw cannotEdit("There is nothing to undo.", "没有可撤销的修改。");
    this.#save(before.trace, before.notes);
  }

  #save(trace: Trace, notes: TaskNotes): void {
    this.app.schedules.endConsents(trace.id);
    saveTask(trace, notes);
  }
}
