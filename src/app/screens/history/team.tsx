// What the team's journal knows: every colleague's jobs, and who did each row.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RowState } from "../../../core/batch/entry.ts";
import type { ResultOf } from "../api.ts";
import { useQuery } from "../live.ts";
import { Button } from "../parts/button.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Card, PageButtons, Show } from "../parts/page.tsx";
import { Badge, type Tone } from "../parts/status.tsx";
import { DataTable } from "../parts/table.tsx";
import { figure, t, timeText, words } from "../words.ts";

type TeamJob = ResultOf<"teamJobs">["items"][number];

function StateBadge({ state, count }: { state: RowState; count?: number }): JSX.Element {
  const looks: Record<RowState, [Tone, string]> = {
    done: ["ok", t("done", "已完成")],
    sending: ["info", t("being written", "正在写入")],
    "half-done": ["warning", t("half done", "部分完成")],
    "in-doubt": ["warning", t("in doubt", "结果不明")],
    failed: ["failed", t("failed", "失败")],
    cleared: ["plain", t("to be run", "待运行")],
  };
  const [tone, text] = looks[state];
  return <Badge tone={tone}>{count === undefined ? text : `${text} ${figure(count)}`}</Badge>;
}

function TeamRows({ summary, onClose }: { summary: TeamJob; onClose(): void }): JSX.Element {
  const [page, setPage] = useState(0);
  const headers = [t("Record", "记录"), t("Result", "结果"), t("By", "操作人"), t("Time", "时间"), t("Message", "说明")];
  return (
    <Dialog title={summary.taskName} isWide onClose={onClose}>
      <Show loaded={useQuery("teamRows", { job: summary.job, page })}>
        {({ items, total }) => (
          <>
            <DataTable label={t("Who did each row", "各行的操作人")} headers={headers}>
              {items.map(({ key, state, by, at, reason }) => (
                <tr key={key}>
                  <td class="clipped">{key}</td>
                  <td class="narrow">
                    <StateBadge state={state} />
                  </td>
                  <td class="narrow">{by}</td>
                  <td class="narrow">{timeText(at)}</td>
                  <td>{reason && words(reason)}</td>
                </tr>
              ))}
            </DataTable>
            <PageButtons page={page} total={total} onPage={setPage} />
          </>
        )}
      </Show>
      <div class="dialog-actions">
        <Button onPress={onClose}>{t("Close", "关闭")}</Button>
      </div>
    </Dialog>
  );
}

export function TeamJobs(): JSX.Element {
  const [open, setOpen] = useState<TeamJob>();
  const [page, setPage] = useState(0);
  const headers = [t("Last write", "最近写入"), t("Task", "任务"), t("Rows", "各行"), t("People", "参与人"), ""];
  return (
    <Card title={t("The team's work", "团队的工作")}>
      <Show loaded={useQuery("teamJobs", { page })}>
        {({ items: jobs, total }) =>
          jobs.length === 0 ? (
            <p class="body soft">{t("Nobody has written anything yet.", "还没有人写入过任何内容。")}</p>
          ) : (
            <>
              <DataTable label={t("The team's jobs", "团队的作业")} headers={headers}>
                {jobs.map((summary) => (
                  <tr key={JSON.stringify(summary.job)}>
                    <td class="narrow">{timeText(summary.at)}</td>
                    <td>
                      {summary.taskName}
                      <small class="clipped">{summary.subject}</small>
                    </td>
                    <td>
                      {Object.entries(summary.counts).map(([state, count]) => (
                        <StateBadge key={state} state={state as RowState} count={count} />
                      ))}
                    </td>
                    <td>{summary.people.join(", ")}</td>
                    <td class="narrow">
                      <Button look="quiet" onPress={() => setOpen(summary)}>
                        {t("Who did what", "查看各行")}
                      </Button>
                    </td>
                  </tr>
                ))}
              </DataTable>
              <PageButtons page={page} total={total} onPage={setPage} />
            </>
          )
        }
      </Show>
      {open && <TeamRows summary={open} onClose={() => setOpen(undefined)} />}
    </Card>
  );
}
