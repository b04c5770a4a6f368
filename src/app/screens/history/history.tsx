import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PastRun } from "../../api/history.ts";
import { query } from "../api.ts";
import { useQuery } from "../live.ts";
import { Button } from "../parts/button.tsx";
import { Card, Empty, PageButtons, PageHead, Show } from "../parts/page.tsx";
import { RunBadge, summaryOf } from "../parts/status.tsx";
import { DataTable } from "../parts/table.tsx";
import { toast } from "../parts/toast.tsx";
import { hrefOf } from "../route.ts";
import { t, timeText } from "../words.ts";
import { TeamJobs } from "./team.tsx";

async function openReport(run: string): Promise<void> {
  const url = await query("report", { run });
  if (url) window.open(url, "_blank", "noreferrer");
  else toast({ text: t("This run left no report.", "该次运行没有留下报告。"), isProblem: true });
}

function RunLine({ past }: { past: PastRun }): JSX.Element {
  const { job, run, taskName, subject, startedAt, isTrial, isScheduled } = past;
  const facts = [
    isTrial && t("dry run", "试运行"),
    isScheduled && t("scheduled", "定时"),
    !job && t("started outside the app", "在应用之外启动"),
    subject,
  ];
  return (
    <tr>
      <td class="narrow">{timeText(startedAt)}</td>
      <td>
        {job ? <a href={hrefOf("job", job)}>{taskName}</a> : taskName}
        <small class="clipped">{facts.filter(Boolean).join(" · ")}</small>
      </td>
      <td>
        <RunBadge run={past} /> {summaryOf(past)}
      </td>
      <td class="narrow">
        {run && (
          <Button look="quiet" icon="open" onPress={() => openReport(run)}>
            {t("Report", "报告")}
          </Button>
        )}
      </td>
    </tr>
  );
}

export function HistoryScreen(): JSX.Element {
  const [page, setPage] = useState(0);
  const loaded = useQuery("history", { page });
  const isTeam = useQuery("system", {}).data?.isTeam;
  const label = t("Runs on this computer", "本机的运行记录");
  return (
    <>
      <PageHead title={t("History", "历史记录")} />
      <Show loaded={loaded}>
        {({ items, total }) =>
          total === 0 ? (
            <Empty icon="list" title={t("No runs yet", "还没有运行记录")}>
              <p>
                {t(
                  "Each run is kept here, with its results and a report with screenshots.",
                  "每次运行都会保存在这里，附带结果和带截图的报告。",
                )}
              </p>
            </Empty>
          ) : (
            <Card title={isTeam ? label : undefined}>
              <DataTable
                label={t("Past runs", "运行记录")}
                headers={[t("Started", "开始时间"), t("Task", "任务"), t("Result", "结果"), ""]}
              >
                {items.map((past) => (
                  <RunLine key={past.job ?? past.run} past={past} />
                ))}
              </DataTable>
              <PageButtons page={page} total={total} onPage={setPage} />
            </Card>
          )
        }
      </Show>
      {isTeam && <TeamJobs />}
    </>
  );
}
