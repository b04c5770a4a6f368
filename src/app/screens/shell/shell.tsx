import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { act } from "../api.ts";
import { HistoryScreen } from "../history/history.tsx";
import { SchedulesScreen } from "../history/schedules.tsx";
import { JobScreen } from "../job/job.tsx";
import { isCutOff, status, useQuery, wasToldToQuit } from "../live.ts";
import { NeedsScreen } from "../needs/needs.tsx";
import { Button } from "../parts/button.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Notice, Warnings } from "../parts/notice.tsx";
import { Waiting } from "../parts/page.tsx";
import { Toasts } from "../parts/toast.tsx";
import { hrefOf, route } from "../route.ts";
import { RunScreen } from "../run/run.tsx";
import { TaskScreen } from "../task/task.tsx";
import { TasksScreen } from "../tasks/tasks.tsx";
import { language, t } from "../words.ts";
import { ActivityDialog } from "./activity.tsx";
import { QuestionDialog } from "./question.tsx";
import { SettingsDialog } from "./settings.tsx";

function Screen(): JSX.Element {
  const [name, id = "", way, sheet] = route.value;
  if (name === "task") return <TaskScreen key={id} id={id} />;
  if (name === "run") return <RunScreen key={id} id={id} way={way} sheet={sheet} />;
  if (name === "job") return <JobScreen key={id} id={id} />;
  if (name === "needs") return <NeedsScreen />;
  if (name === "schedules") return <SchedulesScreen />;
  return name === "history" ? <HistoryScreen /> : <TasksScreen />;
}

function Navigation(): JSX.Element {
  const { data: count } = useQuery("needsCount", {});
  const [name = ""] = route.value;
  const current = ["needs", "schedules", "history"].includes(name) ? name : "";
  const link = (target: string, text: string, number?: number): JSX.Element => (
    <a href={hrefOf(target)} aria-current={target === current ? "page" : undefined}>
      {text}
      {number ? <span class="count">{number}</span> : null}
    </a>
  );
  return (
    <nav aria-label={t("Screens", "页面")}>
      {link("", t("Tasks", "任务"))}
      {link("needs", t("Needs you", "待处理"), count)}
      {link("schedules", t("Schedules", "定时计划"))}
      {link("history", t("History", "历史记录"))}
    </nav>
  );
}

async function quit(): Promise<void> {
  await act("quit", {});
  wasToldToQuit.value = true;
}

function QuitDialog({ onClose }: { onClose(): void }): JSX.Element {
  const isBusy = Boolean(status.value?.running.length);
  return (
    <FormDialog title={t("Quit showonce?", "退出 showonce？")} submit={t("Quit", "退出")} onSubmit={quit} onClose={onClose}>
      {isBusy && (
        <p>
          {t(
            "A task is running. It finishes the row that it is writing, and can go on next time.",
            "有任务正在运行。它会先写完当前这一行，下次可以继续。",
          )}
        </p>
      )}
      <p>{t("Schedules do not run until you start showonce again.", "再次启动 showonce 之前，定时计划不会运行。")}</p>
    </FormDialog>
  );
}

function TopBar(): JSX.Element {
  const [open, setOpen] = useState<"settings" | "quit">();
  const [running] = status.value?.running ?? [];
  const close = (): void => setOpen(undefined);
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src="/icon.svg" alt="" />
          showonce
        </span>
        <Navigation />
        {running && route.value[1] !== running.id && (
          <a class={`now ${running.phase}`} href={hrefOf("job", running.id)}>
            {running.phase === "confirm" ? t("Waits for your yes: ", "等待确认：") : t("Running: ", "正在运行：")}
            {running.taskName}
          </a>
        )}
        <div class="actions">
          <Button onPress={() => act("changeSettings", { language: language.value === "zh" ? "en" : "zh" })}>
            <span lang={t("zh-CN", "en")}>{t("中文", "English")}</span>
          </Button>
          <Button onPress={() => setOpen("settings")}>{t("Settings", "设置")}</Button>
          <Button onPress={() => setOpen("quit")}>{t("Quit", "退出")}</Button>
        </div>
      </header>
      {open === "settings" && <SettingsDialog onClose={close} />}
      {open === "quit" && <QuitDialog onClose={close} />}
    </>
  );
}

function MachineNotices(): JSX.Element {
  const { data } = useQuery("system", {});
  return (
    <>
      {data?.hasBrowser === false && (
        <Notice tone="failed" title={t("No browser was found", "没有找到浏览器")}>
          <p>
            {t(
              "showonce works in Chrome, Edge or Chromium, and this computer seems to have none of them. Install one, or ask your IT team to. This message then goes away by itself.",
              "showonce 需要 Chrome、Edge 或 Chromium，但这台电脑上似乎都没有。请安装其中之一，或联系 IT 人员。安装后本提示会自动消失。",
            )}
          </p>
        </Notice>
      )}
      <Warnings messages={data?.troubles ?? []} />
    </>
  );
}

function Gone(): JSX.Element {
  const hasQuit = wasToldToQuit.value || status.value?.isQuitting;
  return (
    <main class="farewell">
      <img src="/icon.svg" alt="" />
      <h1>
        {hasQuit ? t("showonce has quit", "showonce 已退出") : t("This page has lost showonce", "本页面已与 showonce 断开")}
      </h1>
      <p>
        {t(
          "You can close this tab. Double-click showonce to open it again; nothing is lost.",
          "可以关闭此标签页。双击 showonce 即可重新打开，数据不会丢失。",
        )}
      </p>
    </main>
  );
}

export function Shell(): JSX.Element | null {
  const now = status.value;
  if (isCutOff.value) return <Gone />;
  if (!now) return null;
  if (now.isQuitting)
    return (
      <main class="farewell">
        <h1>{t("Quitting", "正在退出")}</h1>
        <Waiting>{t("Any write that is on its way is seen through first.", "正在进行的写入会先完成。")}</Waiting>
      </main>
    );
  return (
    <>
      <TopBar />
      <main>
        <MachineNotices />
        <Screen />
      </main>
      {now.activity && <ActivityDialog key={now.activity.id} activity={now.activity} />}
      {now.question && <QuestionDialog key={now.question.id} question={now.question} />}
      <Toasts />
    </>
  );
}
