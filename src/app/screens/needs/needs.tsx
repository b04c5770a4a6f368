import type { JSX } from "preact";
import type { DoubtView } from "../../api/needs.ts";
import { act, type ResultOf } from "../api.ts";
import { ScheduleTroubles } from "../history/schedules.tsx";
import { repeatJob } from "../job/outcome.tsx";
import { useQuery } from "../live.ts";
import { Button, LinkButton } from "../parts/button.tsx";
import { Card, Empty, PageHead, Show } from "../parts/page.tsx";
import { Picture } from "../parts/picture.tsx";
import { mendingOfTask, ProblemNotice, RemedyButtons } from "../parts/problem.tsx";
import { Badge, RunBadge, summaryOf } from "../parts/status.tsx";
import { ValueList } from "../parts/table.tsx";
import { toast } from "../parts/toast.tsx";
import { hrefOf } from "../route.ts";
import { figure, t, timeText, words } from "../words.ts";

type Needs = ResultOf<"needs">;

async function settle({ ticket, at, key }: DoubtView, as: "done" | "not-done"): Promise<void> {
  const job = await act("settle", { ticket, at, as });
  if (as === "done")
    return toast({ text: t(`${key} is done, and will not be written again.`, `${key} 已记为完成，不会再次写入。`) });
  const offer = job ? { label: t("Run it now", "现在运行"), take: () => repeatJob(job) } : undefined;
  toast({ text: t(`${key} will be written by the next run.`, `${key} 将在下次运行时写入。`), offer });
}

function Doubt({ doubt }: { doubt: DoubtView }): JSX.Element {
  const { taskName, key, values, at, by, reason, link, isStartPage, pictures, isHalfDone, isBusy } = doubt;
  const captions = { "before-write": t("Just before the write", "写入前一刻"), failure: t("After the write", "写入之后") };
  return (
    <Card
      title={[taskName, key].filter(Boolean).join(" · ")}
      actions={
        <>
          <small>{[by, timeText(at)].filter(Boolean).join(" · ")}</small>
          <Badge tone="warning">{t("In doubt", "结果不明")}</Badge>
        </>
      }
    >
      <div class="body doubt">
        <div class="grow">
          <ValueList values={values} />
          <p>{words(reason)}</p>
          <p>
            <strong>
              {isHalfDone
                ? t(
                    "Finish it on the site and press Done, or undo it there and press Not done.",
                    "请在网站上手动完成后点“已完成”，或撤销后点“未完成”。",
                  )
                : t(
                    "Look at the record on the site. Did the change go through, and only once?",
                    "请到网站上查看这条记录。修改是否已生效，且只生效了一次？",
                  )}
            </strong>
          </p>
          <div class="actions">
            <LinkButton look="primary" icon="open" href={link} isAway>
              {isStartPage ? t("Open the site", "打开网站") : t("Open the record", "打开记录")}
            </LinkButton>
            <Button disabled={isBusy} onPress={() => settle(doubt, "done")}>
              {t("Done", "已完成")}
            </Button>
            <Button disabled={isBusy} onPress={() => settle(doubt, "not-done")}>
              {t("Not done", "未完成")}
            </Button>
          </div>
          {isBusy && <small>{t("You can answer once this task's run has ended.", "该任务运行结束后即可确认。")}</small>}
        </div>
        {pictures.map(({ moment, url }) => (
          <figure key={moment}>
            <Picture size="large" url={url} caption={captions[moment]} />
            <figcaption>{captions[moment]}</figcaption>
          </figure>
        ))}
      </div>
    </Card>
  );
}

function UnfinishedJob({ job }: { job: Needs["jobs"][number] }): JSX.Element {
  const { id, task, taskName, subject, startedAt, outcome = "interrupted", counts, problem, failed, signInAt } = job;
  const cause = problem?.text ?? failed[0]?.message;
  const more = (counts?.failed ?? 0) - failed.length;
  const isFailed = outcome === "failed" || outcome === "in-doubt";
  const badge = signInAt ? (
    <Badge tone="warning">{t("The login has ended", "登录已失效")}</Badge>
  ) : (
    <RunBadge run={{ state: isFailed ? "failed" : outcome, isTrial: false, counts }} />
  );
  return (
    <Card
      title={[taskName, subject].filter(Boolean).join(" · ")}
      actions={
        <>
          <small>{timeText(startedAt)}</small>
          {badge}
        </>
      }
    >
      <div class="body">
        {counts && <p class="soft">{summaryOf({ counts })}</p>}
        {problem && <p>{words(problem.text)}</p>}
        {outcome === "interrupted" && (
          <p>
            {t(
              "showonce ended during this run. Going on repeats no write.",
              "运行期间 showonce 意外退出。继续运行不会重复写入。",
            )}
          </p>
        )}
        {failed.map(
          ({ row, cells, message }) =>
            message?.en !== problem?.text.en && (
              <p key={row}>
                <strong>{t(`Row ${row} (${cells[0] ?? ""}): `, `第 ${row} 行（${cells[0] ?? ""}）：`)}</strong>
                {message && words(message)}
              </p>
            ),
        )}
        {more > 0 && <p class="soft">{t(`And ${figure(more)} more.`, `另有 ${figure(more)} 行。`)}</p>}
        {failed.length > 0 && !signInAt && (
          <p class="soft">
            {t(
              "Nothing was written for these. If a cell is wrong, mend it and drop the sheet in again: rows that are done stay done.",
              "这些行没有写入任何内容。如果是单元格有误，请修正后重新拖入表格：已完成的行不会重复写入。",
            )}
          </p>
        )}
        <div class="actions">
          {signInAt && (
            <Button look="primary" onPress={() => act("signIn", { url: signInAt })}>
              {t("Sign in", "登录")}
            </Button>
          )}
          {cause && task && !signInAt && <RemedyButtons message={cause} mending={mendingOfTask(task)} />}
          {task && (
            <Button look={signInAt ? undefined : "primary"} onPress={() => repeatJob(id)}>
              {isFailed ? t("Try again", "重试") : t("Go on", "继续运行")}
            </Button>
          )}
          <LinkButton href={hrefOf("job", id)}>{t("See the run", "查看运行")}</LinkButton>
          <Button look="quiet" onPress={() => act("dismissJob", { id })}>
            {t("I have seen to it", "已处理，不再提醒")}
          </Button>
        </div>
      </div>
    </Card>
  );
}

function NeedsList({ needs: { doubts, doubtCount, problem, jobs, schedules } }: { needs: Needs }): JSX.Element {
  const more = doubtCount - doubts.length;
  if (doubtCount + jobs.length + schedules.length === 0 && !problem)
    return (
      <Empty icon="check" title={t("Nothing needs you", "没有需要处理的事项")}>
        <p>
          {t(
            "Rows in doubt, failed rows, ended logins and missed schedules show up here.",
            "结果不明的行、失败的行、失效的登录和错过的定时计划会显示在这里。",
          )}
        </p>
      </Empty>
    );
  return (
    <>
      <ProblemNotice problem={problem} title={t("Rows in doubt cannot be listed", "无法列出结果不明的行")} />
      {doubts.map((doubt) => (
        <Doubt key={doubt.ticket} doubt={doubt} />
      ))}
      {more > 0 && (
        <p class="soft">
          {t(`${figure(more)} more rows in doubt follow these.`, `处理完以上各行后，还有 ${figure(more)} 行结果不明。`)}
        </p>
      )}
      {jobs.map((job) => (
        <UnfinishedJob key={job.id} job={job} />
      ))}
      {schedules.map((schedule) => (
        <Card key={schedule.id} title={[schedule.task?.name, words(schedule.when)].filter(Boolean).join(" · ")}>
          <div class="body">
            <ScheduleTroubles schedule={schedule} />
          </div>
        </Card>
      ))}
    </>
  );
}

export const NeedsScreen = (): JSX.Element => (
  <>
    <PageHead title={t("Needs you", "待处理")} />
    <Show loaded={useQuery("needs", {})}>{(needs) => <NeedsList needs={needs} />}</Show>
  </>
);
