import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { act } from "../api.ts";
import { Button, LinkButton } from "../parts/button.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Notice } from "../parts/notice.tsx";
import { mendingOfTask, RemedyButtons } from "../parts/problem.tsx";
import { lookOfRun, summaryOf } from "../parts/status.tsx";
import { go, hrefOf } from "../route.ts";
import { rowsText, t, words } from "../words.ts";
import type { ShownJob } from "./rows.tsx";

export const repeatJob = async (id: string, again = false): Promise<void> => go("job", await act("repeatJob", { id, again }));

function explanation({ outcome, input, writes, counts = {}, skipped }: ShownJob): string {
  if (skipped) return t(`It was skipped: ${words(skipped)}`, `已跳过：${words(skipped)}`);
  if (outcome === "previewed" && input === "trial")
    return t("Every step was found, up to the write. Nothing was written.", "写入之前的每一步都已找到。没有写入任何内容。");
  if (outcome === "declined") return t("Nothing was written.", "没有写入任何内容。");
  if (outcome === "interrupted")
    return t("showonce ended during this run. Going on repeats no write.", "运行期间 showonce 意外退出。继续运行不会重复写入。");
  if (outcome === "stopped" && writes && input !== "trial") return t("Going on repeats no write.", "继续运行不会重复写入。");
  if (counts["in-doubt"])
    return t("A row in doubt is never sent again by itself. Please look it up.", "结果不明的行不会自动重发，请你核实。");
  if (counts.failed && writes)
    return t(
      "Nothing was written for a row that failed, so it is safe to try again.",
      "失败的行没有写入任何内容，可以放心重试。",
    );
  return counts["already-done"] ? t("Rows that were written before are not written again.", "此前已写入的行不会再次写入。") : "";
}

function repeatWords({ outcome, counts = {}, columns, problem }: ShownJob): string | undefined {
  if (problem?.code === "other-key") return undefined;
  if (outcome === "stopped" || outcome === "interrupted" || counts["not-run"])
    return columns ? t("Go on", "继续运行") : t("Run again", "重新运行");
  if (outcome === "declined") return t("Preview again", "重新预览");
  if (counts.failed) return t("Try the failed rows again", "重试失败的行");
  return outcome === "failed" ? t("Try again", "重试") : undefined;
}

function AgainButton({ id, count }: { id: string; count: number }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button look="quiet" onPress={() => setAsking(true)}>
        {t("Write those already done again…", "重写此前已完成的行…")}
      </Button>
      {isAsking && (
        <FormDialog
          title={t(`Write ${rowsText(count)} a second time?`, `将这 ${rowsText(count)}再写入一次？`)}
          submit={t("Preview", "预览")}
          onSubmit={() => repeatJob(id, true)}
          onClose={() => setAsking(false)}
        >
          <p>
            {t(
              "Do this only if the site is meant to get them again, as with this month's figures for the same people. Otherwise it would have them twice.",
              "仅当网站确实需要再次收到这些行时才这样做，例如同一批人本月的新数据。否则会产生重复记录。",
            )}
          </p>
        </FormDialog>
      )}
    </>
  );
}

export function OutcomePanel({ job }: { job: ShownJob }): JSX.Element {
  const { id, task, outcome = "interrupted", input, counts, table, problem, files, delivered } = job;
  const [tone, title] = lookOfRun({ state: outcome, isTrial: input === "trial", counts });
  const summary = outcome === "declined" ? "" : summaryOf({ counts, rowCount: table?.count });
  const repeat = repeatWords(job);
  const cause = problem?.text ?? job.firstFailure;
  // A list is read afresh, so a row that this job has written could come to stand in the place of an earlier one.
  const mayWriteAgain = outcome === "previewed" || (input === "sheet" && !counts?.["not-run"]);
  const passedOver = mayWriteAgain ? (counts?.["already-done"] ?? 0) : 0;
  const actions = (
    <>
      {cause && <RemedyButtons message={cause} mending={mendingOfTask(task)} />}
      {Boolean(counts?.["in-doubt"]) && (
        <LinkButton href={hrefOf("needs")}>{t("Look at the rows in doubt", "核实结果不明的行")}</LinkButton>
      )}
      {passedOver > 0 && <AgainButton id={id} count={passedOver} />}
      {repeat && (
        <Button look="primary" onPress={() => repeatJob(id)}>
          {repeat}
        </Button>
      )}
      {input === "trial" && !problem && (
        <LinkButton look="primary" icon="play" href={hrefOf("run", task)}>
          {t("Run", "运行")}
        </LinkButton>
      )}
    </>
  );
  return (
    <Notice tone={tone} title={summary ? `${title}${t(": ", "：")}${summary}` : title} actions={actions}>
      <p>{problem ? words(problem.text) : explanation(job)}</p>
      {delivered?.map((path) => (
        <p key={path}>{t(`Saved as ${path}`, `已保存为 ${path}`)}</p>
      ))}
      <div class="files">
        {files.map(
          ({ name, url }) =>
            url && (
              <LinkButton key={name} icon="save" href={url}>
                {name}
              </LinkButton>
            ),
        )}
      </div>
    </Notice>
  );
}
