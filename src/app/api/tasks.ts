import * as v from "valibot";
import { editSchema } from "../../core/editing/edits.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { hasStep, hasWrites } from "../../core/trace/steps.ts";
import { copyTask, discardTask, notesOf, restoreTask } from "../../tasks/shelf/shelf.ts";
import { givesTable } from "../jobs/run-once.ts";
import { forgetSecrets, savedSecret, saveSecret } from "../keychain.ts";
import { anyText, call } from "./call.ts";
import { pastRuns } from "./history.ts";
import { examplePage, keyView, paramViews, stepViews } from "./task-view.ts";

const originOf = ({ startUrl }: Trace): string => new URL(startUrl).origin;
const secretsOf = ({ params = {} }: Trace): string[] => Object.keys(params).filter((name) => params[name]?.secret);

const factsOf = (trace: Trace): { name: string; host: string; writes: boolean; givesTable: boolean } => ({
  name: trace.name,
  host: new URL(trace.startUrl).host,
  writes: hasWrites(trace),
  givesTable: givesTable(trace),
});

export const taskQueries = {
  tasks: call({}, (_input, app) => {
    const { tasks, warnings } = app.tasks();
    const runs = pastRuns(app).filter(({ isTrial }) => !isTrial);
    const views = tasks.map(({ id, trace, isOwn }) => ({
      id,
      isOwn,
      ...factsOf(trace),
      last: runs.find(({ traceId }) => traceId === trace.id),
    }));
    return { tasks: views.sort((a, b) => a.name.localeCompare(b.name, app.settings.language)), warnings };
  }),

  task: call({ id: anyText }, async ({ id }, app) => {
    const task = app.task(id);
    const { trace, revision, isOwn } = task;
    const notes = notesOf(task);
    const secrets = secretsOf(trace).map(async (name) => ({ name, isSaved: Boolean(await savedSecret(originOf(trace), name)) }));
    return {
      id,
      revision,
      isOwn,
      ...factsOf(trace),
      startPage: examplePage(trace),
      steps: stepViews(task, notes, app),
      params: paramViews(trace),
      key: keyView(trace),
      warnings: notes.warnings,
      uploads: hasStep(trace, "upload"),
      login: trace.login && { isManual: Boolean(trace.login.manual) },
      secrets: await Promise.all(secrets),
      canUndo: app.editor.canUndo(task),
      activeJob: app.jobs.activeOf(id)?.id,
    };
  }),
};

export const taskActions = {
  edit: call({ id: anyText, revision: v.optional(anyText), edit: editSchema }, ({ id, revision, edit }, app) =>
    app.editor.edit(id, revision, edit),
  ),

  undo: call({ id: anyText }, ({ id }, app) => app.editor.undo(id)),

  acknowledge: call({ id: anyText, path: v.optional(anyText) }, ({ id, path }, app) => app.editor.acknowledge(id, path)),

  copyTask: call({ id: anyText }, ({ id }, app) => copyTask(app.task(id), app.options.skills)),

  /** Gives what `restoreTask` takes. */
  deleteTask: call({ id: anyText }, ({ id }, app) => discardTask(app.editor.editable(id))),

  restoreTask: call({ name: anyText }, ({ name }) => restoreTask(name)),

  savePassword: call({ id: anyText, name: anyText, value: v.pipe(anyText, v.nonEmpty()) }, ({ id, name, value }, app) =>
    saveSecret(originOf(app.task(id).trace), name, value),
  ),

  forgetPassword: call({ id: anyText, name: anyText }, ({ id, name }, app) =>
    forgetSecrets(originOf(app.task(id).trace), [name]),
  ),
};
