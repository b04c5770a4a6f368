// What the app shows while the person is busy in another window, and what came of that.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Activity, ActivityRequest } from "../../activities.ts";
import type { TablePeek } from "../../jobs/table-peek.ts";
import { act } from "../api.ts";
import { useAction } from "../live.ts";
import { Button } from "../parts/button.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Waiting } from "../parts/page.tsx";
import { type Mending, ProblemNotice } from "../parts/problem.tsx";
import { PeekTable } from "../parts/table.tsx";
import { toast } from "../parts/toast.tsx";
import { go } from "../route.ts";
import { t } from "../words.ts";

type PeekRequest = Extract<ActivityRequest, { kind: "peek" }>;

const wordsFor = (kind: ActivityRequest["kind"]): { title: string; waiting: string; finish?: string } =>
  ({
    record: {
      title: t("Recording", "录制中"),
      waiting: t(
        "A window opens on the site. Do the task there once, as you always do: it really happens. Then press Stop on its toolbar.",
        "即将打开网站窗口。请像平时一样在其中操作一遍（操作会真实生效），然后点击工具条上的“停止”。",
      ),
      finish: t("Stop recording", "停止录制"),
    },
    peek: {
      title: t("Export a list", "导出列表"),
      waiting: t("Opening the page, and looking for its list…", "正在打开页面并查找列表…"),
    },
    "sign-in": {
      title: t("Sign in to a site", "登录网站"),
      waiting: t(
        "Sign in, in the window that opens. It closes by itself once you are in.",
        "请在打开的窗口中登录。登录成功后窗口会自动关闭。",
      ),
      finish: t("I have signed in", "我已登录"),
    },
    pick: {
      title: t("Pick on the site", "在网站上选取"),
      waiting: t(
        "A window opens on the site. Go to the place, press the button on its toolbar, and click what you mean.",
        "即将打开网站窗口。请打开所在位置，点击工具条上的按钮，再点击要选取的内容。",
      ),
    },
  })[kind];

function mendingOf(request: ActivityRequest): Mending {
  if (request.kind === "record") return { onMended: () => act("record", request) };
  if (request.kind === "sign-in") return { onMended: () => act("signIn", request) };
  if (request.kind !== "peek") return {};
  const again = { ...request };
  return {
    allow(allowance) {
      if (allowance.kind === "allow-host") again.hosts = [...again.hosts, allowance.host];
      else again.queries = [...again.queries, allowance.path];
    },
    onMended: () => act("peek", again),
  };
}

function PeekResult({ request, table, onClose }: { request: PeekRequest; table: TablePeek; onClose(): unknown }): JSX.Element {
  const save = async (): Promise<void> => go("job", await act("saveList", request));
  return (
    <FormDialog
      title={t("Is this the list?", "是这个列表吗？")}
      isWide
      submit={t("Export every row", "导出全部行")}
      onSubmit={save}
      onClose={onClose}
    >
      <p class="soft">
        {t(
          "These are its first rows. Every page of it will be read, and it is kept as a task for next time. For another list, or to search first, record a task.",
          "以下是列表的前几行。导出时会读取所有页，并保存为任务以便下次使用。如果不是这个列表，或需要先查询，请录制任务。",
        )}
      </p>
      <PeekTable label={t("First rows", "前几行")} table={table} />
    </FormDialog>
  );
}

export function ActivityDialog({ activity }: { activity: Activity }): JSX.Element | null {
  const { id, request, result, problem } = activity;
  const { title, waiting, finish } = wordsFor(request.kind);
  const { run } = useAction();
  const dismiss = (): Promise<boolean> => run(() => act("dismissActivity", { id }));
  const isOver = Boolean(result && !result.table);
  useEffect(() => {
    if (!isOver) return;
    if (result?.task) go("task", result.task);
    if (request.kind === "sign-in")
      toast({ text: t("You are signed in. Runs on that site use this login.", "已登录。该网站的任务将使用这次登录。") });
    if (request.kind === "pick" && result?.task) toast({ text: t("The task has what you picked.", "已将选取的内容加入任务。") });
    void dismiss();
  }, [isOver]);

  if (isOver) return null;
  if (result?.table && request.kind === "peek") return <PeekResult request={request} table={result.table} onClose={dismiss} />;
  return (
    <Dialog title={title} onClose={problem || !finish ? dismiss : undefined}>
      {problem ? <ProblemNotice problem={problem} mending={mendingOf(request)} /> : <Waiting>{waiting}</Waiting>}
      <div class="dialog-actions">
        {finish && !problem ? (
          <Button look="primary" onPress={() => act("finishActivity", {})}>
            {finish}
          </Button>
        ) : (
          <Button onPress={dismiss}>{problem ? t("Close", "关闭") : t("Cancel", "取消")}</Button>
        )}
      </div>
    </Dialog>
  );
}
