import { say } from "../core/message.ts";
import type { StepReport } from "../core/trace/outcome.ts";
import { findTrace } from "../run/load-trace.ts";
import { checkTableOutput, saveTable } from "../run/save-table.ts";
import { runTask } from "../run/task.ts";
import { command, FORCE_FLAG, SKILLS_FLAG } from "./cli/command.ts";
import { contextOf, givenValues, RUN_FLAGS } from "./cli/run-flags.ts";
import { textTable } from "./cli/text-table.ts";

const stepTable = (steps: readonly StepReport[]): string =>
  textTable(
    ["#", "status", "match", "step"],
    steps.map(({ status, match, label }, index) => [index + 1, status, match?.how, label]),
  );

export default command({
  args: { task: { required: true, description: "A trace file, a skill's folder or a skill's name" } },
  flags: {
    ...RUN_FLAGS,
    out: { type: "string", hint: "FILE", description: "Save the table as .xlsx, .csv or .json" },
    ...FORCE_FLAG,
    ...SKILLS_FLAG,
  },
  examples: [
    "showonce run approve.json --set 单号=BX0008",
    "showonce run approve.json --set 单号=BX0008 --execute",
    "showonce run list.json --set 日期=last-week --out 上周.xlsx",
  ],
  async run(flags, terminal) {
    const trace = findTrace(flags.task, flags.skills);
    if (flags.out) checkTableOutput(flags.out, flags.force);
    const context = contextOf(flags, terminal);
    const request = { trace, given: givenValues(flags.set), trustsRecorded: true, wantsTable: Boolean(flags.out) };
    const { steps, failure, table } = await runTask(request, context);
    const saved = flags.out && table ? await saveTable(table, flags.out) : undefined;
    for (const warning of saved?.warnings ?? []) terminal.warn(warning);

    const lines = steps.length > 0 ? [stepTable(steps)] : [];
    if (!failure && steps.some(({ status }) => status === "would-write")) {
      lines.push(
        terminal.words(
          say(
            "Dry run: nothing was written. Add --execute to make the writes.",
            "试运行：没有写入任何内容。加上 --execute 才会写入。",
          ),
        ),
      );
      if (flags.out && !saved)
        terminal.warn(
          say(
            `The table comes after a write, so ${flags.out} was not saved.`,
            `表格在写入之后才读取，因此没有保存 ${flags.out}。`,
          ),
        );
    }
    if (saved)
      lines.push(
        terminal.words(
          say(`Saved ${saved.row_count} rows to ${saved.output_path}`, `已将 ${saved.row_count} 行保存到 ${saved.output_path}`),
        ),
      );
    return { json: { ok: true, mode: context.mode, steps, output_path: saved?.output_path }, text: lines.join("\n\n"), failure };
  },
});
