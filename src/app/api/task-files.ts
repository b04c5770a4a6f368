// Tasks on their way in and out as files.
import { parse } from "node:path";
import * as v from "valibot";
import { dataTemplate } from "../../core/batch/sheet-columns.ts";
import { NO_NOTES } from "../../core/editing/notes.ts";
import { badInput } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import { importRecording, looksLikeTrace, parseRecording } from "../../core/recording/import/import.ts";
import { MAX_RECORDING_BYTES } from "../../core/recording/import/reading.ts";
import { formatTrace, parseTrace } from "../../core/trace/parse.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { decodeText } from "../../files/decode.ts";
import { homePath } from "../../files/home.ts";
import { writeText } from "../../files/write-file.ts";
import { shelve } from "../../tasks/shelf/new-task.ts";
import { asNewTask, notesOf, saveTask } from "../../tasks/shelf/shelf.ts";
import { saveTable } from "../../workbook/save-table.ts";
import type { App } from "../app.ts";
import { fileStemFor } from "../jobs/made-files.ts";
import { neededColumns } from "../sheet-match.ts";
import { urlTyped } from "./activities.ts";
import { anyText, call } from "./call.ts";

const FROM_ELSEWHERE = say(
  "This task was made elsewhere. Read its steps before you run it, and sign in with your own name.",
  "该任务由他人制作。运行前请先核对各步骤，并使用你自己的账号登录。",
);

type Imported = { task: string } | { sameAs: string };

/** A colleague's newer copy has to keep its id, by which a team's journal knows the task. So the person is asked. */
function takeTask(trace: Trace, ifKnown: "replace" | "keep" | undefined, app: App): Imported {
  const known = app.tasks().tasks.find(({ id, isOwn }) => isOwn && id === trace.id);
  if (known && formatTrace(known.trace) === formatTrace(trace)) return { task: known.id };
  if (known && !ifKnown) return { sameAs: known.trace.name };
  if (known && ifKnown === "replace") {
    app.editor.replace(app.editor.editable(known.id), trace, { ...notesOf(known), warnings: [FROM_ELSEWHERE] });
    return { task: known.id };
  }
  const own = asNewTask(trace, app.options.skills);
  saveTask(own, { ...NO_NOTES, warnings: [FROM_ELSEWHERE] });
  return { task: own.id };
}

export const taskFileUploads = {
  importFile: call(
    {
      name: anyText,
      startUrl: v.optional(anyText),
      test: v.optional(anyText),
      ifKnown: v.optional(v.picklist(["replace", "keep"])),
    },
    ({ name: file, startUrl, test, ifKnown }, app, bytes): Imported => {
      if (bytes.length > MAX_RECORDING_BYTES) throw badInput("too-large", say(`${file} is too large.`, `${file} 太大了。`));
      const content = decodeText(bytes, file);
      const value = parseRecording(content, file);
      if (looksLikeTrace(value)) return takeTask(parseTrace(value, file), ifKnown, app);
      const choices = {
        file,
        stem: parse(file).name,
        test: test || undefined,
        startUrl: startUrl ? urlTyped(startUrl) : undefined,
      };
      const imported = importRecording(value, content.length, choices);
      const trace = asNewTask(imported.trace, app.options.skills);
      shelve({ ...imported, trace });
      return { task: trace.id };
    },
  ),
};

const outbox = (trace: Trace, ending: string): string => homePath("app", "outbox", `${fileStemFor(trace.name)}${ending}`);

/** Each gives the file's address. */
export const taskFileActions = {
  taskFile: call({ id: anyText }, async ({ id }, app) => {
    const { trace } = app.task(id);
    return app.linkTo("download", await writeText(outbox(trace, ".showonce.json"), formatTrace(trace)));
  }),

  emptySheet: call({ id: anyText }, async ({ id }, app) => {
    const { trace } = app.task(id);
    const columns = neededColumns(trace);
    const table = { ...dataTemplate(trace), columns, types: columns.map(() => "text" as const) };
    return app.linkTo("download", (await saveTable(table, outbox(trace, ".xlsx"))).output_path);
  }),
};
