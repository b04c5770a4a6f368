import { once } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { hasDisplay, openOnDesktop } from "../../browser/desktop.ts";
import { findBrowser } from "../../browser/find-browser.ts";
import { badInput } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import { serveDemoSite } from "../../demo/site.ts";
import { DEMO_WORDS } from "../../demo/words.ts";
import { freeName } from "../../files/write-file.ts";
import { type CommandOutcome, command } from "../command.ts";
import { wholeNumber } from "../model-flags.ts";
import { promptText, promptYes } from "../prompts.ts";
import { SITE_FLAGS } from "../run-flags.ts";
import { commandLineOf, runTour, type TourRequest } from "../run-tour.ts";
import type { Terminal } from "../terminal.ts";

const DEFAULT_FOLDER = "showonce-demo";
/** Always the same, so that a trace recorded today runs tomorrow. */
const DEFAULT_PORT = 8377;

async function serve(port: number, terminal: Terminal): Promise<CommandOutcome> {
  const stopped = once(terminal.interruption(), "abort");
  await using site = serveDemoSite(DEMO_WORDS[terminal.language], port);
  const commands = [`extract ${site.url} --out claims.xlsx`, `record ${site.url} --out approve.json`, "run approve.json"]
    .map((words) => `  showonce ${words}`)
    .join("\n");
  terminal.info(
    say(
      `Serving the practice site at ${site.url}\nIn another terminal, try:\n${commands}\nCtrl-C stops it, and its data starts afresh.`,
      `练习站点已启动：${site.url}\n请在另一个终端中尝试：\n${commands}\n按 Ctrl-C 停止，数据随之复原。`,
    ),
  );
  await stopped;
  return { json: { ok: true, url: site.url, received: site.received } };
}

function newFolder(out: string | undefined): string {
  if (out && existsSync(out) && !(statSync(out).isDirectory() && readdirSync(out).length === 0))
    throw badInput(
      "output-exists",
      say(`${out} is in use. Name a new or empty folder.`, `${out} 已被占用。请指定新的或空的文件夹。`),
    );
  return resolve(out ?? freeName(DEFAULT_FOLDER));
}

async function tour(
  setup: Pick<TourRequest, "folder" | "browser" | "headed">,
  pauses: boolean,
  terminal: Terminal,
): Promise<CommandOutcome> {
  const { folder } = setup;
  terminal.info(
    say(`A tour of a built-in expense site. Its commands run in ${folder}`, `在内置的报销站点上演示。命令在 ${folder} 中运行`),
  );
  const { commands, approved, reportPath } = await runTour({
    ...setup,
    language: terminal.language,
    output: terminal.wantsJson ? process.stderr.fd : process.stdout.fd,
    signal: terminal.interruption(),
    async announce(step, number, count) {
      terminal.info(`\n[${number}/${count}] ${terminal.words(step.title)}\n$ ${commandLineOf(step)}`);
      if (pauses) await promptText(terminal, say("Press Enter to run it.", "按回车键运行。"));
    },
  });
  if (reportPath && pauses && hasDisplay() && (await promptYes(terminal, say("\nOpen the report?", "\n是否打开报告？"))))
    openOnDesktop(reportPath);
  const claims = approved.join(", ");
  const summary = say(
    `\nThe site was sent ${claims}, once each.\nFiles:  ${folder}\nReport: ${reportPath}\nTo record a task yourself: showonce demo --serve`,
    `\n站点收到了 ${claims} 的审批，各一次。\n文件：${folder}\n报告：${reportPath}\n自己录制一个任务：showonce demo --serve`,
  );
  return { json: { ok: true, folder, commands, approved, report_path: reportPath }, text: terminal.words(summary) };
}

export default command({
  args: {},
  flags: {
    out: { type: "string", hint: "DIR", description: `A new folder for the tour's files (default ${DEFAULT_FOLDER})` },
    yes: { type: "boolean", description: "Do not wait for Enter between the steps" },
    serve: { type: "boolean", description: "Only serve the site, to practise on" },
    port: { type: "number", hint: "N", description: `With --serve (default ${DEFAULT_PORT})`, check: wholeNumber(0, 65_535) },
    browser: SITE_FLAGS.browser,
    headed: SITE_FLAGS.headed,
  },
  examples: ["showonce demo", "showonce demo --headed --lang zh", "showonce demo --serve"],
  async run({ out, yes, port, browser, headed, ...flags }, terminal) {
    if (flags.serve ? out !== undefined : port !== undefined)
      throw badInput("usage", say("--port is for --serve, and --out is for the tour.", "--port 用于 --serve，--out 用于演示。"));
    if (flags.serve) return serve(port ?? DEFAULT_PORT, terminal);
    return tour(
      { folder: newFolder(out), browser: resolve(findBrowser(browser)), headed },
      terminal.isInteractive && !yes,
      terminal,
    );
  },
});
