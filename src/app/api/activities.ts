import * as v from "valibot";
import { NO_NOTES } from "../../core/editing/notes.ts";
import { pickModeOf } from "../../core/editing/repick.ts";
import { cannotEdit, stepAt } from "../../core/editing/step-tree.ts";
import { badInput } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import { idFrom, withoutTokens } from "../../core/recording/assemble.ts";
import { isHostPattern } from "../../core/trace/hosts.ts";
import { parseTrace } from "../../core/trace/parse.ts";
import { TRACE_VERSION } from "../../core/trace/schema.ts";
import { literalUrl } from "../../core/trace/template.ts";
import { isHttpUrl } from "../../core/url.ts";
import { collapse } from "../../core/words.ts";
import { extractList } from "../../tasks/extract.ts";
import { pickOnSite } from "../../tasks/pick.ts";
import { asNewTask, saveTask } from "../../tasks/shelf/shelf.ts";
import { signInByHand } from "../../tasks/sign-in-by-hand.ts";
import { PEEKED_ROWS, peekAt } from "../jobs/table-peek.ts";
import { recordTask } from "../recording.ts";
import { anyText, call } from "./call.ts";
import { examplePage } from "./task-view.ts";

const name = v.pipe(anyText, v.maxLength(200));
const list = {
  url: anyText,
  name,
  hosts: v.array(v.pipe(anyText, v.check(isHostPattern))),
  queries: v.array(v.pipe(anyText, v.startsWith("/"))),
};

/** A browser's address bar hides the scheme, and intranet sites are mostly plain HTTP. */
export function urlTyped(typed: string): string {
  const url = /^[a-z][a-z0-9+.-]*:(?!\d)/i.test(typed.trim()) ? typed.trim() : `http://${typed.trim()}`;
  if (isHttpUrl(url)) return url;
  throw badInput(
    "usage",
    say("That is no web address. Copy it from your browser's address bar.", "这不是网址。请从浏览器的地址栏复制。"),
  );
}

const nameOf = (typed: string, url: string): string => collapse(typed) || new URL(url).hostname;

export const activityActions = {
  record: call({ url: anyText, name }, (input, app) => {
    const url = urlTyped(input.url);
    const request = { kind: "record", url, name: nameOf(input.name, url) } as const;
    app.activities.start(request, async ({ signal }) => ({ task: await recordTask(app, url, request.name, signal) }));
  }),

  peek: call(list, (input, app) => {
    const url = urlTyped(input.url);
    app.activities.start({ ...input, kind: "peek", url }, async (stopper) => {
      const context = app.context(stopper.signal);
      const settings = { ...context.settings, allowHosts: input.hosts, allowQueries: input.queries };
      const person = app.questions.personFor(new URL(url).origin, stopper);
      return { table: peekAt(await extractList({ url, maxRows: PEEKED_ROWS }, { ...context, settings, person })) };
    });
  }),

  /** Makes a task of the list that was peeked at, and runs it. Gives the job's id. */
  saveList: call(list, ({ url, name: typed, hosts, queries }, app) => {
    const startUrl = literalUrl(withoutTokens(urlTyped(url)));
    const title = nameOf(typed, startUrl);
    const fields = {
      version: TRACE_VERSION,
      id: idFrom(title),
      name: title,
      startUrl,
      ...(hosts.length > 0 && { hosts }),
      ...(queries.length > 0 && { queries: queries.map((path) => ({ path })) }),
      steps: [{ type: "extract" }],
    };
    const trace = asNewTask(parseTrace(fields, title), app.options.skills);
    saveTask(trace, NO_NOTES);
    return app.jobs.start({ task: trace.id, input: { kind: "values", values: {} } });
  }),

  signIn: call({ url: anyText }, (input, app) => {
    const url = urlTyped(input.url);
    app.activities.start({ kind: "sign-in", url }, async ({ signal }) => {
      await signInByHand(url, app.context(signal).settings, () => {}, signal);
      app.jobs.noteSignIn(new URL(url).origin);
      return {};
    });
  }),

  pick: call(
    { task: anyText, revision: anyText, path: anyText, kind: v.picklist(["repick", "add-read"]) },
    ({ task, revision, path, kind }, app) => {
      const { trace } = app.editor.editable(task, revision);
      const mode = kind === "add-read" ? "value" : pickModeOf(stepAt(trace.steps, path));
      if (!mode) throw cannotEdit("This step has no element.", "该步骤没有元素。");
      app.activities.start({ kind: "pick", task }, async ({ signal }) => {
        const picked = await pickOnSite(examplePage(trace), mode, app.context(signal));
        if (picked) app.editor.edit(task, revision, { kind, path, picked }, picked.picture);
        return { task: picked && task };
      });
    },
  ),

  finishActivity: call({}, (_input, app) => app.activities.stop()),

  dismissActivity: call({ id: anyText }, ({ id }, app) => app.activities.dismiss(id)),
};
