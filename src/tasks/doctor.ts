import { existsSync, mkdtempSync, rmdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { BrowserChoice } from "../browser/connect.ts";
import { hasDisplay } from "../browser/desktop.ts";
import { findBrowser } from "../browser/find-browser.ts";
import { probeBrowser } from "../browser/probe.ts";
import { reasonOf, toFailure } from "../core/failure.ts";
import { joinMessages, type Message, remedyAlone, say, verbatim } from "../core/message.ts";
import { remedy } from "../core/remedy.ts";
import { homePath } from "../files/home.ts";
import { readSettingsFile } from "../files/settings-file.ts";
import { loadSkills } from "../files/skills.ts";
import { nearestExisting } from "../files/write-file.ts";

export interface DoctorFinding {
  name: "browser" | "fonts" | "display" | "home" | "settings" | "skills" | "journal";
  /** With a `warning`, most things work; with `missing`, no run does. */
  status: "ok" | "warning" | "missing";
  detail: Message;
  remedy?: Message;
}

const NO_FONTS: DoctorFinding = {
  name: "fonts",
  status: "warning",
  detail: say(
    "The browser has no Chinese font. Text is read correctly, but windows and screenshots show boxes.",
    "浏览器没有中文字体。文字仍能正确读取，但窗口和截图中会显示为方框。",
  ),
  remedy: say("Install one (on Debian: apt install fonts-noto-cjk).", "请安装中文字体（Debian：apt install fonts-noto-cjk）。"),
};

const MAY_NOT_WRITE = say(
  "This user may not write there. It should own the database, and the server must be no standby.",
  "该用户无法写入。它应是数据库的所有者，且服务器不能是只读的备库。",
);

const NOT_DURABLE = say(
  "The server has fsync off, so after a power cut finished rows could be written again. Turn it on.",
  "服务器关闭了 fsync，断电后已完成的行可能被再次写入。请将其开启。",
);

async function browserAndFonts(choice: BrowserChoice): Promise<DoctorFinding[]> {
  try {
    const place = choice.cdp ?? findBrowser(choice.browser);
    const { version, drawsChinese } = await probeBrowser(choice);
    return [
      { name: "browser", status: "ok", detail: say(`${place} runs (${version})`, `${place} 可以运行（${version}）`) },
      drawsChinese ? { name: "fonts", status: "ok", detail: say("Chinese text can be drawn", "可以显示中文") } : NO_FONTS,
    ];
  } catch (error) {
    return [{ name: "browser", status: "missing", detail: toFailure(error).text }];
  }
}

function display(): DoctorFinding {
  if (hasDisplay()) return { name: "display", status: "ok", detail: say("There is a desktop for windows", "有可显示窗口的桌面") };
  return {
    name: "display",
    status: "warning",
    detail: say(
      "There is no desktop. Runs need none; recording, signing in and showing the browser do.",
      "没有桌面。运行任务不需要桌面，但录制、登录和显示浏览器需要。",
    ),
    remedy: say("Use those on a desktop.", "请在桌面环境中使用。", remedy("attach-browser")),
  };
}

/** Permissions do not tell of a read-only disk or of Windows's access lists, so it tries. */
function home(): DoctorFinding {
  const folder = homePath();
  try {
    rmdirSync(mkdtempSync(join(nearestExisting(folder), ".showonce-doctor-")));
    return { name: "home", status: "ok", detail: say(`${folder} can be written`, `${folder} 可以写入`) };
  } catch (error) {
    const reason = reasonOf(error).split(",")[0];
    return {
      name: "home",
      status: "missing",
      detail: say(`${folder} cannot be written (${reason}).`, `${folder} 无法写入（${reason}）。`),
      remedy: remedyAlone(remedy("other-home")),
    };
  }
}

/** Names only: a variable may hold a secret, and this text gets pasted into bug reports. */
function settings(file: string): DoctorFinding {
  const variables = Object.keys(process.env).filter((name) => name.startsWith("SHOWONCE_") && process.env[name]);
  const fromFile = existsSync(file) ? [`${resolve(file)} (${Object.keys(readSettingsFile(file)).join(", ")})`] : [];
  const sources = [...fromFile, ...variables.sort()].join(", ");
  return { name: "settings", status: "ok", detail: sources ? verbatim(sources) : say("The defaults", "均为默认值") };
}

function skills(folders: readonly string[]): DoctorFinding {
  const { skills, warnings } = loadSkills(folders);
  const count = say(`${skills.length} can be used`, `${skills.length} 个可用`);
  if (warnings.length === 0) return { name: "skills", status: "ok", detail: count };
  return {
    name: "skills",
    status: "warning",
    detail: joinMessages([count, ...warnings], "\n"),
    remedy: say("Fix or remove those.", "请修正或删除它们。", remedy("check-skills")),
  };
}

async function teamJournal(address: string): Promise<DoctorFinding> {
  try {
    const { place, version, mayWrite, isDurable } = await (await import("../journal/postgres/health.ts")).healthOf(address);
    const detail = say(`${place} answers (PostgreSQL ${version})`, `${place} 可以连接（PostgreSQL ${version}）`);
    if (!mayWrite) return { name: "journal", status: "missing", detail, remedy: MAY_NOT_WRITE };
    return isDurable
      ? { name: "journal", status: "ok", detail }
      : { name: "journal", status: "warning", detail, remedy: NOT_DURABLE };
  } catch (error) {
    return { name: "journal", status: "missing", detail: toFailure(error).text };
  }
}

/** What this machine has and lacks. It downloads nothing, and leaves nothing behind. `journal` is the address of the team's. */
export async function examine(
  choice: BrowserChoice,
  settingsFile: string,
  skillFolders: readonly string[],
  journal?: string,
): Promise<DoctorFinding[]> {
  const findings = [...(await browserAndFonts(choice)), display(), home(), settings(settingsFile), skills(skillFolders)];
  return journal === undefined ? findings : [...findings, await teamJournal(journal)];
}
