import { badInput, type Failure } from "../../core/failure.ts";
import { type Message, say } from "../../core/message.ts";
import { saveFailure, type WritesSoFar } from "../../core/save-failure.ts";
import type { Table } from "../../core/table/table.ts";
import { lineNames } from "../../core/trace/lines.ts";
import { factsForJson, hasWriteThatIs, type StepReport } from "../../core/trace/outcome.ts";
import { outputTexts } from "../../core/trace/outputs.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { hasWrites } from "../../core/trace/steps.ts";
import { findTrace } from "../../tasks/load-trace.ts";
import { runOnce } from "../../tasks/run-task.ts";
import { checkTableOutput, saveTable } from "../../workbook/save-table.ts";
import { BATCH_FLAGS, mappedHeaders } from "../batch-flags.ts";
import { type CommandOutcome, command, FORCE_FLAG, SKILLS_FLAG, type ValuesOf } from "../command.ts";
import { JOURNAL_FLAG } from "../journal-flag.ts";
import { contextOf, RUN_FLAGS } from "../run-flags.ts";
import { givenValues, givenWithLines } from "../set-flag.ts";
import type { Terminal } from "../terminal.ts";
import { textTable } from "../text-table.ts";

const FLAGS = {
  ...RUN_FLAGS,
  out: { type: "string", hint: "FILE", description: "Save the table as .xlsx, .csv or .json" },
  data: { type: "string", hint: "SHEET", description: "Run once for each row of this .xlsx, .xls or .csv" },
  "data-from": { type: "string", hint: "TASK", description: "Run once for each row of the table that this task reads" },
  ...BATCH_FLAGS,
  ...JOURNAL_FLAG,
  "data-template": { type: "string", hint: "FILE", description: "Write an empty sheet with the right headers, and run nothing" },
  ...FORCE_FLAG,
  ...SKILLS_FLAG,
} as const;
type Given = ValuesOf<typeof FLAGS>;

const DRY_RUN = say(
  "Dry run: nothing was written. Add --execute to make the writes.",
  "试运行：没有写入任何内容。加上 --execute 才会写入。",
);

const ANSWERS = { steps: " → yes", else: " → no" };

const stepTable = (steps: readonly StepReport[]): string =>
  textTable(
    ["#", "status", "match", "step"],
    steps.map(({ status, match, label, path = "", branch }, index) => {
      const indent = "· ".repeat(path.split(".").length - 1);
      return [index + 1, status, match?.how, `${indent}${label}${branch ? ANSWERS[branch] : ""}`];
    }),
  );

async function save(
  table: Table | undefined,
  out: string | undefined,
  writes: WritesSoFar,
  terminal: Terminal,
): Promise<{ path?: string; text?: Message; failure?: Failure }> {
  if (!table || !out) return {};
  try {
    const { output_path: path, row_count: count, warnings } = await saveTable(table, out);
    for (const warning of warnings) terminal.warn(warning);
    return { path, text: say(`Saved ${count} rows to ${path}`, `已将 ${count} 行保存到 ${path}`) };
  } catch (thrown) {
    // What the run did must still be told.
    return { failure: saveFailure(thrown, writes) };
  }
}

async function single(trace: Trace, flags: Given, terminal: Terminal): Promise<CommandOutcome> {
  const context = contextOf(flags, terminal);
  const request = {
    trace,
    given: givenWithLines(flags.set, lineNames(trace)),
    trustsRecorded: true,
    wantsTable: Boolean(flags.out),
  };
  const result = await runOnce(request, context);
  const { steps, outputs, skipped, failure, table, run_id, report_path } = result;
  const writes = { mayWrite: hasWrites(trace), hasWritten: hasWriteThatIs(trace, steps, "done") };
  const saved = await save(table, flags.out, writes, terminal);
  const isRehearsal = !failure && steps.some(({ status }) => status === "would-write");
  if (!failure && flags.out && !table)
    terminal.warn(
      isRehearsal
        ? say(
            `The table comes after a write, so ${flags.out} was not saved.`,
            `表格在写入之后才读取，因此没有保存 ${flags.out}。`,
          )
        : say(`The run read no table, so ${flags.out} was not saved.`, `本次运行没有读取表格，因此没有保存 ${flags.out}。`),
    );
  const facts = factsForJson(trace, result, context.language);
  const read = outputs && textTable(["read", "value"], Object.entries(outputTexts(outputs)));
  const stopped = skipped && say(`Skipped: ${skipped.en}`, `已跳过：${skipped.zh}`);
  return {
    json: { ok: true, mode: context.mode, steps, ...facts, output_path: saved.path, run_id, report_path },
    text: terminal.paragraphs(steps.length > 0 && stepTable(steps), read, stopped, isRehearsal && DRY_RUN, saved.text),
    failure: failure ?? saved.failure,
  };
}

async function batch(trace: Trace, data: string | Trace, flags: Given, terminal: Terminal): Promise<CommandOutcome> {
  const { out, sheet, key, job, again, force, workers = 1, delay = 0 } = flags;
  if (out && hasWrites(trace))
    throw badInput(
      "usage",
      say(
        "With --data, --out is for a task that only reads. To save what became of each row, use --results.",
        "与 --data 一起使用时，--out 仅适用于只读任务。要保存各行的结果，请用 --results。",
      ),
    );
  const { rowsTable } = await import("../batch.ts");
  const { runSheet } = await import("../../tasks/batch/run-batch.ts");
  const request = {
    trace,
    data,
    sheet,
    key,
    map: mappedHeaders(flags.map),
    job,
    again,
    force,
    workers,
    out,
    results: flags.results,
    given: givenValues(flags.set),
    delayMs: 1000 * delay,
  };
  const {
    rows,
    results,
    mode,
    steps,
    failure,
    table,
    job: jobName,
    results_path,
    run_id,
    report_path,
  } = await runSheet(request, contextOf(flags, terminal));
  const saved = await save(table, out, { mayWrite: false, hasWritten: false }, terminal);
  const isRehearsal = !flags.execute && results.some(({ status }) => status === "would-run");
  const lines = results.map(({ row, status, message, outputs }, index) => {
    const further = rows[index]?.further?.map((line) => line.row);
    return { row, status, message: terminal.words(message ?? ""), outputs, lines: further && [row, ...further] };
  });
  return {
    json: { ok: true, mode, steps, rows: lines, job: jobName, output_path: saved.path, results_path, run_id, report_path },
    // Whoever declined has just read the same table.
    text: terminal.paragraphs(
      failure?.code !== "declined" && rowsTable(rows, results, terminal),
      isRehearsal && DRY_RUN,
      saved.text,
      results_path && say(`Results: ${results_path}`, `结果：${results_path}`),
    ),
    failure: failure ?? saved.failure,
  };
}

async function writeTemplate(trace: Trace, path: string, force: boolean, terminal: Terminal): Promise<CommandOutcome> {
  const table = (await import("../../core/batch/sheet-columns.ts")).dataTemplate(trace);
  checkTableOutput(path, force);
  const { output_path } = await saveTable(table, path);
  const columns = table.columns.join(", ");
  const text = say(
    `Saved ${output_path} with the columns ${columns}. Fill it in, then give it to --data.`,
    `已保存 ${output_path}，列为 ${columns}。填写后通过 --data 使用。`,
  );
  return { json: { ok: true, output_path, columns: table.columns }, text: terminal.words(text) };
}

export default command({
  args: { task: { required: true, description: "A trace file, a skill's folder or a skill's name" } },
  flags: FLAGS,
  examples: [
    "showonce run approve.json --set 单号=BX0008",
    "showonce run approve.json --set 单号=BX0008 --execute",
    "showonce run list.json --set 日期=last-week --out 上周.xlsx",
    "showonce run approve.json --data 本周.xlsx --execute --results 结果.xlsx",
    "showonce run order.json --data 订单.xlsx --key 申请号 --map 货品=品名",
    "showonce run enter.json --data-from list.json --execute",
  ],
  async run(flags, terminal) {
    const { data, "data-from": source, "data-template": template } = flags;
    const isGiven = (name: string): boolean => [flags[name as keyof Given] ?? false].flat().some((value) => value !== false);
    const stray = Object.keys(BATCH_FLAGS).find(isGiven);
    const [one, another] = ["data", "data-from", "data-template"].filter(isGiven);
    if (stray && data === undefined && (source === undefined || stray === "sheet"))
      throw badInput("usage", say(`--${stray} needs --data.`, `--${stray} 需要与 --data 一起使用。`));
    if (another)
      throw badInput("usage", say(`Give --${one} or --${another}, not both.`, `--${one} 和 --${another} 不能同时使用。`));
    const trace = findTrace(flags.task, flags.skills);
    if (template !== undefined) return writeTemplate(trace, template, flags.force, terminal);
    if (flags.out) checkTableOutput(flags.out, flags.force);
    const rows = source === undefined ? data : findTrace(source, flags.skills);
    return rows === undefined ? single(trace, flags, terminal) : batch(trace, rows, flags, terminal);
  },
});
