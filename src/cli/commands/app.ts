import { startApp } from "../../app/server/start.ts";
import { openOnDesktop } from "../../browser/desktop.ts";
import { languageOf, say } from "../../core/message.ts";
import { command, SKILLS_FLAG } from "../command.ts";
import { JOURNAL_FLAG } from "../journal-flag.ts";
import { wholeNumber } from "../model-flags.ts";
import { CONNECTION_FLAGS } from "../run-flags.ts";
import { writeStdout } from "../stdout.ts";

const RUNNING = say(
  "showonce is open in your browser. Keep this window open while you use it; Quit on its screen ends it.",
  "showonce 已在浏览器中打开。使用期间请不要关闭本窗口；点击页面上的“退出”即可结束。",
);

export default command({
  args: {},
  flags: {
    port: {
      type: "number",
      hint: "N",
      description: "The port on 127.0.0.1 (default: any free one)",
      check: wholeNumber(0, 65_535),
    },
    "no-open": { type: "boolean", description: "Only print the address" },
    browser: CONNECTION_FLAGS.browser,
    cdp: CONNECTION_FLAGS.cdp,
    ...SKILLS_FLAG,
    ...JOURNAL_FLAG,
  },
  examples: ["showonce app", "showonce app --lang zh --no-open"],
  async run(flags, terminal) {
    const { browser, cdp, skills, journal, port = 0 } = flags;
    const language = "lang" in flags && typeof flags.lang === "string" ? languageOf(flags.lang) : undefined;
    const interruption = terminal.interruption();
    const { url, app, ended } = await startApp(
      { browser, cdp, skills, journal, language, languageOfLocale: terminal.language },
      port,
    );
    // Printed now, since the command goes on until the person quits.
    await writeStdout(`${terminal.wantsJson ? JSON.stringify({ ok: true, url }) : url}\n`).catch(() => {});
    if (!flags["no-open"]) openOnDesktop(url);
    if (app && !flags["no-open"]) terminal.info(RUNNING);
    if (interruption.aborted) await app?.quit();
    interruption.addEventListener("abort", () => void app?.quit());
    await ended;
    return {};
  },
});
