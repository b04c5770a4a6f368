import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useQuery } from "../live.ts";
import { LinkButton } from "../parts/button.tsx";
import { Warnings } from "../parts/notice.tsx";
import { Card, PageHead, Show, toTasks } from "../parts/page.tsx";
import { Picture } from "../parts/picture.tsx";
import { Badge, type Tone } from "../parts/status.tsx";
import { PeekTable, ValueList } from "../parts/table.tsx";
import { hrefOf } from "../route.ts";
import { rowsText, t, timeText, words } from "../words.ts";
import { AtWork, Confirm } from "./at-work.tsx";
import { OutcomePanel } from "./outcome.tsx";
import { type RowFilter, Rows, type ShownJob } from "./rows.tsx";

type StepResult = NonNullable<ShownJob["steps"]>[number];

const lookOfStep = (status: StepResult["status"]): [Tone, string] =>
  (
    ({
      done: ["ok", t("done", "已完成")],
      skipped: ["plain", t("skipped", "已跳过")],
      "would-write": ["info", t("would write", "将会写入")],
      failed: ["failed", t("failed", "失败")],
      "in-doubt": ["warning", t("in doubt", "结果不明")],
      "not-run": ["plain", t("not run", "未执行")],
    }) satisfies Record<StepResult["status"], [Tone, string]>
  )[status];

function StepResults({ job: { steps = [], picture } }: { job: ShownJob }): JSX.Element {
  const caption = t("The page where it stopped", "停止时的页面");
  return (
    <div class={picture ? "columns even" : undefined}>
      <Card title={t("Steps", "步骤")}>
        <ol class="lines tight">
          {steps.map(({ sentence, status }, index) => (
            <li key={index}>
              <span class="number">{index + 1}</span>
              <span class="grow">{words(sentence)}</span>
              <Badge tone={lookOfStep(status)[0]}>{lookOfStep(status)[1]}</Badge>
            </li>
          ))}
        </ol>
      </Card>
      {picture && (
        <Card title={caption}>
          <Picture size="large" url={picture} caption={caption} />
        </Card>
      )}
    </div>
  );
}

function JobPage({ job, view, onView }: { job: ShownJob; view: RowFilter; onView(view: RowFilter): void }): JSX.Element {
  const { taskName, subject, startedAt, phase, input, table, outputs, target, sheet, report } = job;
  useEffect(() => {
    if (phase === "ended" && target && sheet) location.replace(hrefOf("run", target, "list", sheet));
  }, [phase]);
  const facts = [
    input === "trial" && t("Dry run", "试运行"),
    job.isScheduled && t("Scheduled", "定时运行"),
    subject,
    timeText(startedAt),
  ];
  return (
    <>
      <PageHead title={taskName} back={toTasks()} detail={<span class="clipped">{facts.filter(Boolean).join(" · ")}</span>}>
        <LinkButton look="quiet" href={hrefOf("task", job.task)}>
          {t("Open the task", "打开任务")}
        </LinkButton>
        {report && (
          <LinkButton icon="open" href={report} isAway>
            {t("Report", "报告")}
          </LinkButton>
        )}
      </PageHead>
      {phase === "ended" && <OutcomePanel job={job} />}
      {phase !== "ended" && (job.confirmation ? <Confirm job={job} confirmation={job.confirmation} /> : <AtWork job={job} />)}
      <Warnings messages={job.warnings} />
      {outputs && (
        <Card title={t("Values that were read", "读取到的值")}>
          <div class="body">
            <ValueList values={outputs} />
          </div>
        </Card>
      )}
      {table && (
        <Card
          title={
            table.count > table.rows.length
              ? t(`The first of ${rowsText(table.count)}`, `共 ${rowsText(table.count)}，以下为前几行`)
              : rowsText(table.count)
          }
        >
          <PeekTable label={t("First rows", "前几行")} table={table} />
        </Card>
      )}
      {job.steps && (input === "trial" || job.problem) && <StepResults job={job} />}
      {job.columns && <Rows job={job} view={view} onView={onView} />}
    </>
  );
}

export function JobScreen({ id }: { id: string }): JSX.Element {
  const [view, setView] = useState<RowFilter>({});
  return (
    <Show loaded={useQuery("job", { id, ...view }, "every")}>{(job) => <JobPage job={job} view={view} onView={setView} />}</Show>
  );
}
