import { say } from "../core/message.ts";
import type { Person } from "../tasks/person.ts";
import { promptText, promptYes } from "./prompts.ts";
import type { Terminal } from "./terminal.ts";

/** Whoever sits at the terminal, if anyone does. */
export function personAt(terminal: Terminal): Person | undefined {
  if (!terminal.isInteractive) return undefined;
  return {
    approveWrite({ number, label }, values) {
      const listed = Object.entries(values)
        .map(([name, value]) => `\n  ${name} = ${value}`)
        .join("");
      return promptYes(
        terminal,
        say(`Step ${number} writes: ${label}${listed}\nGo on?`, `第 ${number} 步将写入：${label}${listed}\n是否继续？`),
      );
    },
    async approveBatch({ name, host, rows, results }) {
      const { rowsTable } = await import("./batch.ts");
      terminal.info(`\n${rowsTable(rows, results, terminal)}`);
      const count = results.filter(({ status }) => status === "would-run").length;
      return promptYes(
        terminal,
        say(`Write ${count} rows to ${host} (${name})?`, `是否向 ${host} 写入这 ${count} 行（${name}）？`),
      );
    },
    giveSecret: (name) => promptText(terminal, say(`${name} (hidden):`, `${name}（不显示）：`), { hidden: true }),
    answer: (question) => promptText(terminal, question),
  };
}
