import { version } from "../../../package.json";
import { Failure } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import { examine } from "../../tasks/doctor.ts";
import { command, SKILLS_FLAG } from "../command.ts";
import { JOURNAL_FLAG } from "../journal-flag.ts";
import { SETTINGS_FILE } from "../parse.ts";
import { CONNECTION_FLAGS } from "../run-flags.ts";

const COLUMN = 10;

export default command({
  args: {},
  flags: { browser: CONNECTION_FLAGS.browser, cdp: CONNECTION_FLAGS.cdp, ...SKILLS_FLAG, ...JOURNAL_FLAG },
  examples: ["showonce doctor", "showonce doctor --browser /opt/chromium/chrome"],
  async run({ browser, cdp, skills, journal }, terminal) {
    const checks = (await examine({ browser, cdp }, SETTINGS_FILE, skills, journal)).map(({ detail, remedy, ...finding }) => ({
      ...finding,
      detail: terminal.words(detail),
      remedy: remedy && terminal.words(remedy),
    }));
    const platform = `${process.platform}-${process.arch}`;
    const lines = checks.map(({ status, name, detail, remedy }) => {
      const words = (remedy ? `${detail}\n${remedy}` : detail).replaceAll("\n", `\n${" ".repeat(2 * COLUMN)}`);
      return status.padEnd(COLUMN) + name.padEnd(COLUMN) + words;
    });
    const missing = checks.flatMap(({ status, name }) => (status === "missing" ? name : [])).join(", ");
    return {
      json: { ok: true, version, platform, checks },
      text: [`showonce ${version} (${platform})`, "", ...lines].join("\n"),
      failure: missing
        ? new Failure("not-ready", say(`Tasks cannot run here yet. Missing: ${missing}.`, `暂时无法运行任务。缺少：${missing}。`))
        : undefined,
    };
  },
});
