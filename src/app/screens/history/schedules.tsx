import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ScheduleView } from "../../api/schedules.ts";
import { act } from "../api.ts";
import { useQuery } from "../live.ts";
import { Button, LinkButton } from "../parts/button.tsx";
import { Menu } from "../parts/menu.tsx";
import { Notice } from "../parts/notice.tsx";
import { Card, Empty, PageHead, Show } from "../parts/page.tsx";
import { Badge, RunBadge, summaryOf } from "../parts/status.tsx";
import { ValueList } from "../parts/table.tsx";
import { go, hrefOf } from "../route.ts";
import { valueWords } from "../run/value-field.tsx";
import { t, timeText, words } from "../words.ts";
import { ScheduleDialog } from "./schedule-dialog.tsx";

const runNow = async (id: string): Promise<void> => go("job", await act("runScheduleNow", { id }));

export function ScheduleTroubles({ schedule: { id, task, missed, lacksConsent } }: { schedule: ScheduleView }): JSX.Element {
  const when = missed && timeText(missed.lastAt);
  const missedActions = (
    <>
      {task && <Button onPress={() => runNow(id)}>{t("Run it now", "现在运行")}</Button>}
      <Button onPress={() => act("forgetMissed", { id })}>{t("Leave it", "不补做")}</Button>
    </>
  );
  const consentActions = task && (
    <>
      <LinkButton href={hrefOf("task", task.id)}>{t("See the steps", "查看步骤")}</LinkButton>
      <Button look="write" onPress={() => act("consentToSchedule", { id })}>
        {t(`Let it write to ${task.host} unasked`, `允许自动写入 ${task.host}`)}
      </Button>
    </>
  );
  return (
    <>
      {missed && (
        <Notice
          tone="warning"
          title={
            missed.count > 1
              ? t(`Missed ${missed.count} times, last on ${when}`, `错过了 ${missed.count} 次，最近一次是 ${when}`)
              : t(`Missed on ${when}`, `错过了 ${when} 的运行`)
          }
          actions={missedActions}
        >
          <p>{words(missed.why)}</p>
        </Notice>
      )}
      {lacksConsent && (
        <Notice tone="warning" title={t("It needs your consent again", "需要你重新授权")} actions={consentActions}>
          <p>
            {t(
              "The task has been edited. Until you agree, this schedule does not run.",
              "任务已被修改。在你授权之前，该计划不会运行。",
            )}
          </p>
        </Notice>
      )}
    </>
  );
}

function ScheduleCard({ schedule }: { schedule: ScheduleView }): JSX.Element {
  const { id, task, when, values, sourceName, folder, isPaused, nextAt, last } = schedule;
  const name = task?.name ?? t("A task that was deleted", "已删除的任务");
  const facts = {
    ...(sourceName && { [t("Rows from", "数据来自")]: sourceName }),
    ...Object.fromEntries(Object.entries(values).map(([own, value]) => [own, [value].flat().map(valueWords)])),
    [t("Files go to", "文件保存到")]: folder,
    [t("Next run", "下次运行")]: isPaused ? "" : timeText(nextAt),
  };
  const actions = (
    <>
      {isPaused && <Badge tone="plain">{t("Paused", "已暂停")}</Badge>}
      {last?.job && (
        <a class="last" href={hrefOf("job", last.job)}>
          <span>
            <RunBadge run={last} /> {summaryOf(last)} <small>{timeText(last.startedAt)}</small>
          </span>
        </a>
      )}
      <Menu
        label={t(`More for ${name}`, `${name} 的更多操作`)}
        items={[
          task && { label: t("Run it now", "现在运行"), onPick: () => runNow(id) },
          {
            label: isPaused ? t("Resume", "恢复") : t("Pause", "暂停"),
            onPick: () => act("pauseSchedule", { id, isPaused: !isPaused }),
          },
          { label: t("Delete the schedule", "删除计划"), isDanger: true, onPick: () => act("removeSchedule", { id }) },
        ]}
      />
    </>
  );
  return (
    <Card title={`${name} · ${words(when)}`} actions={actions}>
      <div class="body">
        <ValueList values={facts} />
        <ScheduleTroubles schedule={schedule} />
      </div>
    </Card>
  );
}

export function SchedulesScreen(): JSX.Element {
  const [isAdding, setAdding] = useState(false);
  const detail = t(
    "They run while showonce is running. You can close this tab.",
    "只要 showonce 在运行，计划就会执行。本标签页可以关闭。",
  );
  return (
    <>
      <PageHead title={t("Schedules", "定时计划")} detail={detail}>
        <Button look="primary" icon="plus" onPress={() => setAdding(true)}>
          {t("New schedule", "新建计划")}
        </Button>
      </PageHead>
      <Show loaded={useQuery("schedules", {})}>
        {(schedules) =>
          schedules.length > 0 ? (
            schedules.map((schedule) => <ScheduleCard key={schedule.id} schedule={schedule} />)
          ) : (
            <Empty icon="clock" title={t("No schedules yet", "还没有定时计划")}>
              <p>
                {t(
                  "For example: every Monday at 8, last week's list into a folder.",
                  "例如：每周一 8 点，把上周的列表导出到某个文件夹。",
                )}
              </p>
            </Empty>
          )
        }
      </Show>
      {isAdding && <ScheduleDialog onClose={() => setAdding(false)} />}
    </>
  );
}
