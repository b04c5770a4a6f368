import type { JSX } from "preact";
import { countsText } from "../../../core/batch/results.ts";
import type { Confirmation } from "../../jobs/live-job.ts";
import { act } from "../api.ts";
import { Button } from "../parts/button.tsx";
import { Notice } from "../parts/notice.tsx";
import { figure, rowsText, t, timeLeftText, words } from "../words.ts";
import type { ShownJob } from "./rows.tsx";

/** A shorter preview is over before anyone would want to cut it. */
const ROWS_TO_OFFER_SKIP = 20;

function titleOf({ phase, writes, input, isStopping }: ShownJob): string {
  if (isStopping) return t("Stopping. A write that is on its way is seen through first.", "正在停止。正在进行的写入会先完成。");
  if (phase === "preview")
    return t("Checking each row on the site. Nothing is written yet.", "正在网站上逐行核对。目前不会写入。");
  if (input === "trial") return t("Trying the steps. Nothing is written.", "正在试运行。不会写入任何内容。");
  return writes && phase === "running" ? t("Writing", "正在写入") : t("Running", "正在运行");
}

function detailOf({ progress, rowsRead, notice, step }: ShownJob): string {
  if (notice) return words(notice);
  if (progress) {
    const { done, total, msLeft } = progress;
    const count = t(`${figure(done)} of ${rowsText(total)}`, `已处理 ${figure(done)} 行，共 ${rowsText(total)}`);
    return msLeft ? `${count} · ${timeLeftText(msLeft)}` : count;
  }
  if (rowsRead) return t(`${rowsText(rowsRead)} read`, `已读取 ${rowsText(rowsRead)}`);
  return step ?? t("Opening the site…", "正在打开网站…");
}

export function AtWork({ job }: { job: ShownJob }): JSX.Element {
  const { id, phase, progress, isStopping } = job;
  const actions = (
    <>
      {phase === "preview" && (progress?.total ?? 0) >= ROWS_TO_OFFER_SKIP && (
        <Button disabled={isStopping} onPress={() => act("skipPreview", { id })}>
          {t("Skip the rest of the preview", "跳过其余预览")}
        </Button>
      )}
      <Button look="danger" icon="stop" disabled={isStopping} onPress={() => act("stopJob", { id })}>
        {t("Stop", "停止")}
      </Button>
    </>
  );
  return (
    <Notice tone="info" title={titleOf(job)} actions={actions}>
      {progress?.done ? (
        <progress aria-label={t("Progress", "进度")} value={progress.done} max={progress.total} />
      ) : (
        <progress aria-label={t("Progress", "进度")} />
      )}
      <p>{detailOf(job)}</p>
    </Notice>
  );
}

export function Confirm({ job, confirmation }: { job: ShownJob; confirmation: Confirmation }): JSX.Element {
  const { id, origin, counts = {}, isAgain } = job;
  const { rows, writes, unchecked } = confirmation;
  const { host } = new URL(origin);
  const isExact = writes === rows && unchecked === 0;
  const left = words(countsText({ ...counts, "would-run": 0, ...(unchecked > 0 && { "not-run": 0, failed: 0, skipped: 0 }) }));
  const title = isExact
    ? t(`${figure(writes)} ${writes === 1 ? "write goes" : "writes go"} to ${host}`, `将向 ${host} 写入 ${figure(writes)} 次`)
    : t(
        `Up to ${figure(writes)} writes, for ${rowsText(rows)}, go to ${host}`,
        `将向 ${host} 写入 ${rowsText(rows)}，最多 ${figure(writes)} 次`,
      );
  const actions = (
    <>
      <Button onPress={() => act("answerJob", { id, isApproved: false })}>{t("Cancel", "取消")}</Button>
      <Button look="write" onPress={() => act("answerJob", { id, isApproved: true })}>
        {t(`Write ${rowsText(rows)}`, `写入 ${rowsText(rows)}`)}
      </Button>
    </>
  );
  return (
    <Notice tone="warning" title={title} actions={actions}>
      <p>{t("They are made in your name, and showonce cannot take them back.", "这些写入以你的名义进行，showonce 无法撤回。")}</p>
      {isAgain && <p>{t("Rows that were written before are written once more.", "此前已写入的行会再写入一次。")}</p>}
      {unchecked > 0 && (
        <p>
          {t(
            `The preview has not passed ${rowsText(unchecked)}. Each is still checked before its write.`,
            `其中 ${rowsText(unchecked)}未通过预览，写入前仍会逐行核对。`,
          )}
        </p>
      )}
      {left && <p>{t(`Left out: ${left}.`, `不写入：${left}。`)}</p>}
    </Notice>
  );
}
