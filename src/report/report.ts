import { countStatuses, countsText, ROW_STATUSES, STATUS_WORDS } from "../core/batch/results.ts";
import { type Language, type Message, say } from "../core/message.ts";
import { outputTexts } from "../core/trace/outputs.ts";
import { SCRIPT, STYLE } from "./assets.ts";
import { html, type Markup } from "./markup.ts";
import { durationText, localTime, type Moment, type ReportRow, type RunRecord, type RunState, zoneOf } from "./record.ts";
import { badge, type Printer, timeline, valueList } from "./timeline.ts";

export interface ReportSource extends Printer {
  record: RunRecord;
  state: RunState;
  /** Empty for a single run. */
  rows: readonly ReportRow[];
  /** A row's moments; without a row, those of the run as a whole. */
  momentsOf(row?: number): Moment[];
}

const VERDICTS: Record<RunState, Message> = {
  ok: say("Completed", "已完成"),
  failed: say("Not completed", "未完成"),
  "in-doubt": say("A write is in doubt", "有写入结果不明"),
  running: say("Still running", "仍在运行"),
  killed: say("The process ended without warning; this is what it had recorded", "进程意外结束；以下是结束前的记录"),
};
const DRY_RUN = say("Dry run: nothing was written", "试运行：没有写入任何内容");
const POLICY = "default-src 'none'; img-src data: file: 'self'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

function consentText({ consent, writes, user }: RunRecord): Message {
  if (!writes) return say("None needed", "无需批准");
  if (!consent) return say("Asked before each write: see the steps", "每次写入前询问，见各步骤");
  const at = localTime(consent.at);
  return consent.by === "flag"
    ? say("Given beforehand, without a whole preview", "已预先批准，未经完整预览")
    : say(`By ${user} at ${at}, after the preview ${consent.preview}`, `${user} 于 ${at} 查看预览 ${consent.preview} 后批准`);
}

function facts(record: RunRecord, language: Language): Markup {
  const { task, sheet, startedAt, endedAt } = record;
  const fact = (en: string, zh: string, value: Markup | string): Markup =>
    html`<dt>${say(en, zh)[language]}</dt><dd>${value}</dd>`;
  const mode = record.mode === "execute" ? say("Execute", "执行") : say("Dry run", "试运行");
  const took = endedAt && durationText(Date.parse(endedAt) - Date.parse(startedAt));
  return html`<dl>${[
    fact("Site", "网站", record.origin),
    fact("Mode", "模式", mode[language]),
    fact("Started", "开始", `${localTime(startedAt)} (${zoneOf(startedAt)})`),
    fact("Ended", "结束", endedAt ? `${localTime(endedAt)} (${took})` : "–"),
    fact("Run by", "运行者", `${record.user} @ ${record.host}`),
    fact("Approval", "批准", consentText(record)[language]),
    fact("Task", "任务", html`${task.id}<small>SHA-256 ${task.sha256}</small>`),
    sheet && [fact("Sheet", "表格", html`${sheet.path}<small>SHA-256 ${sheet.sha256}</small>`), fact("Job", "作业", sheet.job)],
  ]}</dl>`;
}

function* batchPart(source: ReportSource): Generator<Markup> {
  const { rows, language, wording, momentsOf } = source;
  const t = (en: string, zh: string): string => say(en, zh)[language];
  for (const { event } of momentsOf())
    if (event.type === "warning") yield html`<p class="remark warning">${wording(event.text, language)}</p>`;
  const counts = countStatuses(rows);
  const filters = ROW_STATUSES.filter((status) => counts[status]).map(
    (status) =>
      html`<button class="${status}" data-show="${status}">${STATUS_WORDS[status][language]} ${counts[status]}</button>`,
  );
  yield html`<h2>${t("Rows", "各行")}</h2>
<nav><button data-show="" aria-pressed="true">${t("all", "全部")} ${rows.length}</button>${filters}
<input type="search" placeholder="${t("Find a value", "查找")}" aria-label="${t("Find a value", "查找")}"><button data-open>${t("Open or close all", "全部展开或收起")}</button></nav>
<div class="line head"><span>${t("Row", "行")}</span><span>${t("Status", "状态")}</span><span>${t("Values", "值")}</span><span>${t("Time", "时间")}</span></div>\n`;
  for (const { row, status, message, values, outputs, at } of rows) {
    const cells = html`<span>${row}</span><span>${badge(status, STATUS_WORDS[status][language])}</span><span>${valueList({ ...values, ...outputTexts(outputs) })}${
      message && html`<span class="message ${status}">${wording(message, language)}</span>`
    }</span><time>${at && localTime(at)}</time>`;
    const moments = momentsOf(row);
    if (moments.length === 0) yield html`<div class="row" data-status="${status}"><div class="line">${cells}</div></div>\n`;
    else {
      yield html`<details class="row" data-status="${status}"><summary class="line">${cells}</summary>`;
      yield* timeline(moments, source);
      yield html`</details>\n`;
    }
  }
}

function* singlePart(source: ReportSource): Generator<Markup> {
  const moments = source.momentsOf();
  const [values = {}] = moments.flatMap(({ event }) => (event.type === "run-start" ? [event.values] : []));
  if (Object.keys(values).length > 0) yield html`<h2>${say("Values", "值")[source.language]}</h2><p>${valueList(values)}</p>`;
  yield html`<h2>${say("Steps", "步骤")[source.language]}</h2>`;
  yield* timeline(moments, source);
}

/** One page that needs no other file and no network. It comes in pieces, so that only one screenshot is in memory at a time. */
export function* reportOf(source: ReportSource): Generator<Markup> {
  const { record, state, rows, language, wording } = source;
  const title = say("Run report", "运行报告")[language];
  const isRehearsal = record.mode === "dry-run" && state === "ok";
  const details = [rows.length > 0 && countsText(countStatuses(rows)), record.failure?.text].flatMap((text) =>
    text ? wording(text, language) : [],
  );
  const footer = say(
    "A screenshot is taken before each write and at each failure. Fields that held a secret are masked. Times are the local times of the machine that ran the task.",
    "每次写入前和每次失败时都会截图。填入密钥的字段已遮盖。时间均为运行任务的计算机的本地时间。",
  );
  yield html`<!doctype html>
<html lang="${language === "zh" ? "zh-CN" : "en"}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${record.task.name} · ${title} ${record.id}</title><style>${STYLE}</style>
<header><span class="kind">${title} ${record.id}</span><h1>${record.task.name}</h1></header>
<p class="verdict ${isRehearsal ? "would-run" : state}"><b>${(isRehearsal ? DRY_RUN : VERDICTS[state])[language]}</b>${details.join("\n")}</p>
${facts(record, language)}\n`;
  yield* record.sheet ? batchPart(source) : singlePart(source);
  yield html`<footer>showonce ${record.showonce}. ${footer[language]}</footer><script>${SCRIPT}</script></html>\n`;
}
