import type { JSX } from "preact";
import { countsText, type RowStatus, STATUS_WORDS } from "../../../core/batch/results.ts";
import type { PastRun } from "../../api/history.ts";
import { rowsText, t, words } from "../words.ts";

export type Tone = "ok" | "info" | "warning" | "failed" | "plain";

export const Badge = ({ tone, children }: { tone: Tone; children: string }): JSX.Element => (
  <span class={`badge ${tone}`}>{children}</span>
);

export const ROW_TONES: Record<RowStatus, Tone> = {
  done: "ok",
  "already-done": "plain",
  "would-run": "info",
  skipped: "plain",
  failed: "failed",
  "in-doubt": "warning",
  "not-run": "plain",
};

export const RowBadge = ({ status }: { status: RowStatus }): JSX.Element => (
  <Badge tone={ROW_TONES[status]}>{words(STATUS_WORDS[status])}</Badge>
);

export function lookOfRun({ state, isTrial, counts }: Pick<PastRun, "state" | "isTrial" | "counts">): [Tone, string] {
  const looks: Record<PastRun["state"], [Tone, string]> = {
    starting: ["info", t("Starting", "正在启动")],
    preview: ["info", t("Previewing", "正在预览")],
    confirm: ["warning", t("Waits for your yes", "等待确认")],
    running: ["info", t("Running", "正在运行")],
    ok: ["ok", t("Finished", "运行完成")],
    previewed: isTrial ? ["ok", t("Dry run passed", "试运行通过")] : ["plain", t("Nothing to write", "无需写入")],
    failed: ["failed", counts?.done ? t("Some rows failed", "部分失败") : t("Failed", "失败")],
    "in-doubt": ["warning", t("In doubt", "结果不明")],
    stopped: ["plain", t("Stopped", "已停止")],
    declined: ["plain", t("Cancelled", "已取消")],
    interrupted: ["warning", t("Cut short", "意外中断")],
  };
  return looks[state];
}

export function RunBadge({ run }: { run: Pick<PastRun, "state" | "isTrial" | "counts"> }): JSX.Element {
  const [tone, text] = lookOfRun(run);
  return <Badge tone={tone}>{text}</Badge>;
}

/** Such as "11 done, 1 failed", or "47 rows". */
export function summaryOf({ counts, rowCount }: Pick<PastRun, "counts" | "rowCount">): string {
  if (counts) return words(countsText(counts));
  return rowCount === undefined ? "" : rowsText(rowCount);
}
