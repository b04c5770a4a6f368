import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { act, type ResultOf } from "../api.ts";
import { useQuery } from "../live.ts";
import { Button, LinkButton } from "../parts/button.tsx";
import { TextField } from "../parts/fields.tsx";
import { Menu } from "../parts/menu.tsx";
import { Warnings } from "../parts/notice.tsx";
import { PageHead, Show } from "../parts/page.tsx";
import { RunBadge, summaryOf } from "../parts/status.tsx";
import { hrefOf } from "../route.ts";
import { t, timeText } from "../words.ts";
import { AddressDialog, type AddressRequest } from "./address-dialog.tsx";
import { ImportDialog } from "./import-dialog.tsx";
import { RiskMark, TaskMenu } from "./task-menu.tsx";
import { Welcome } from "./welcome.tsx";

/** Fewer are taken in at a glance. */
const TASKS_TO_SEARCH = 8;

type Task = ResultOf<"tasks">["tasks"][number];

function LastResult({ last }: Pick<Task, "last">): JSX.Element {
  if (!last) return <span class="last soft">{t("Not run yet", "尚未运行")}</span>;
  return (
    <a class="last" href={last.job ? hrefOf("job", last.job) : hrefOf("history")}>
      <span>
        <RunBadge run={last} /> {summaryOf(last)}
      </span>
      <small>{timeText(last.startedAt)}</small>
    </a>
  );
}

const TaskLine = ({ task }: { task: Task }): JSX.Element => (
  <li>
    <div class="grow">
      <a class="name" href={hrefOf("task", task.id)}>
        {task.name}
      </a>
      <small>
        <RiskMark writes={task.writes} /> {task.host}
      </small>
    </div>
    <LastResult last={task.last} />
    <LinkButton icon="play" href={hrefOf("run", task.id)} label={t(`Run ${task.name}`, `运行 ${task.name}`)}>
      {t("Run", "运行")}
    </LinkButton>
    <TaskMenu task={task} />
  </li>
);

function TaskList({ tasks }: { tasks: Task[] }): JSX.Element {
  const [sought, setSought] = useState("");
  const found = tasks.filter(({ name, host }) => `${name} ${host}`.toLowerCase().includes(sought.trim().toLowerCase()));
  const search = t("Search tasks", "搜索任务");
  return (
    <>
      {tasks.length >= TASKS_TO_SEARCH && (
        <TextField label={search} isBare placeholder={search} value={sought} onValue={setSought} />
      )}
      <ul class="card lines">
        {found.map((task) => (
          <TaskLine key={task.id} task={task} />
        ))}
        {found.length === 0 && <li class="soft">{t("No task has that in its name.", "没有符合的任务。")}</li>}
      </ul>
    </>
  );
}

export function TasksScreen(): JSX.Element {
  const loaded = useQuery("tasks", {});
  const [open, setOpen] = useState<AddressRequest | "import">();
  const close = (): void => setOpen(undefined);
  async function practise(kind: "record" | "peek"): Promise<void> {
    const name = kind === "record" ? t("Approve a claim", "审批报销单") : t("All claims", "全部报销单");
    setOpen({ kind, url: await act("startPractice", {}), name, isPractice: true });
  }
  return (
    <>
      <PageHead title={t("Tasks", "任务")}>
        <Button icon="table" onPress={() => setOpen({ kind: "peek" })}>
          {t("Export a list", "导出列表")}
        </Button>
        <Button look="primary" icon="record" onPress={() => setOpen({ kind: "record" })}>
          {t("Record a task", "录制任务")}
        </Button>
        <Menu
          label={t("More", "更多")}
          items={[
            { label: t("Import a task or a recording", "导入任务或录制文件"), onPick: () => setOpen("import") },
            { label: t("Sign in to a site", "登录网站"), onPick: () => setOpen({ kind: "signIn" }) },
            { label: t("Record on the practice site", "在练习站点上录制"), onPick: () => practise("record") },
          ]}
        />
      </PageHead>
      <Show loaded={loaded}>
        {({ tasks, warnings }) => (
          <>
            <Warnings messages={warnings} />
            {tasks.length > 0 ? <TaskList tasks={tasks} /> : <Welcome onPractise={practise} onImport={() => setOpen("import")} />}
          </>
        )}
      </Show>
      {open === "import" ? <ImportDialog onClose={close} /> : open && <AddressDialog request={open} onClose={close} />}
    </>
  );
}
