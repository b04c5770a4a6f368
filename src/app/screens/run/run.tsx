import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { act, download, type InputOf, upload } from "../api.ts";
import { ScheduleDialog } from "../history/schedule-dialog.tsx";
import { useAction, useQuery } from "../live.ts";
import { Button, LinkButton } from "../parts/button.tsx";
import { DropZone } from "../parts/drop-zone.tsx";
import { SelectField } from "../parts/fields.tsx";
import { type ChosenFolder, FolderField } from "../parts/folder-field.tsx";
import { Notice } from "../parts/notice.tsx";
import { PageHead, Show, Waiting } from "../parts/page.tsx";
import { ProblemNotice } from "../parts/problem.tsx";
import { go, hrefOf } from "../route.ts";
import type { ShownTask } from "../task/editing.ts";
import { uploadsLabel } from "../task/task.tsx";
import { RiskMark } from "../tasks/task-menu.tsx";
import { quoted, t } from "../words.ts";
import { SheetMatchPanel } from "./sheet-match.tsx";
import { askedParams, type Given, useValues, ValueFields } from "./values-form.tsx";

interface FormProps {
  task: ShownTask;
  inputOf(values: Given): InputOf<"startJob">["input"];
  submit: string;
  children?: ComponentChildren;
}

function ValuesForm({ task, inputOf, submit, children }: FormProps): JSX.Element {
  const [values, setValues] = useValues(task);
  const [folder, setFolder] = useState<ChosenFolder>();
  const { run, isBusy, problem } = useAction();
  function start(event: Event): void {
    event.preventDefault();
    void run(async () => go("job", await act("startJob", { task: task.id, input: inputOf(values), uploads: folder?.token })));
  }
  return (
    <form onSubmit={start}>
      {task.uploads && <FolderField label={uploadsLabel()} value={folder} onValue={setFolder} />}
      <ValueFields task={task} files={folder?.files} values={values} onValues={setValues} />
      <ProblemNotice problem={problem} />
      <div class="actions">
        <button type="submit" class="button primary" aria-busy={isBusy}>
          {submit}
        </button>
        {children}
      </div>
    </form>
  );
}

function OneRun({ task }: { task: ShownTask }): JSX.Element {
  const [isScheduling, setScheduling] = useState(false);
  return (
    <div class="card body form">
      {askedParams(task).length === 0 && <p class="soft">{t("This task needs no values.", "该任务无需填写任何内容。")}</p>}
      <ValuesForm
        task={task}
        inputOf={(values) => ({ kind: "values", values })}
        submit={task.writes ? t("Preview", "预览") : t("Run now", "立即运行")}
      >
        <Button icon="clock" onPress={() => setScheduling(true)}>
          {t("Schedule it", "定时运行")}
        </Button>
        {task.writes && <small>{t("Nothing is written until you say yes.", "经你确认后才会写入。")}</small>}
      </ValuesForm>
      {isScheduling && <ScheduleDialog task={task.id} onClose={() => setScheduling(false)} />}
    </div>
  );
}

function SheetDrop({ task }: { task: ShownTask }): JSX.Element {
  const { run, isBusy, problem } = useAction();
  const take = (file: File): unknown =>
    run(async () => go("run", task.id, "sheet", await upload("addSheet", { name: file.name, task: task.id }, file)));
  const columns = quoted(askedParams(task).map(({ name }) => name));
  return (
    <div class="card body">
      <DropZone
        title={t("Drop a sheet here, or click to choose one", "将表格拖到这里，或点击选择")}
        hint={t("Excel or CSV, with one row for each record", "Excel 或 CSV，每条记录一行")}
        accept=".xlsx,.xls,.csv,.tsv,.txt"
        onFile={take}
      />
      {isBusy && <Waiting>{t("Reading the sheet…", "正在读取表格…")}</Waiting>}
      <ProblemNotice problem={problem} />
      <div class="inline">
        <Button icon="save" onPress={async () => download(await act("emptySheet", { id: task.id }))}>
          {t("Get an empty sheet", "下载空白表格")}
        </Button>
        <span class="soft">
          {t(`Its columns: ${columns}. Your own headers will do too.`, `包含的列：${columns}。也可以使用你自己的表头。`)}
        </span>
      </div>
    </div>
  );
}

const SourceForm = ({ id, target }: { id: string; target: string }): JSX.Element => (
  <Show loaded={useQuery("task", { id })}>
    {(source) => (
      <ValuesForm
        task={source}
        inputOf={(values) => ({ kind: "source", values, target })}
        submit={t("Read the list", "读取列表")}
      />
    )}
  </Show>
);

function ListSource({ task }: { task: ShownTask }): JSX.Element {
  const { data } = useQuery("tasks", {});
  const sources = data?.tasks.filter(({ id, givesTable }) => givesTable && id !== task.id) ?? [];
  const [chosen, setChosen] = useState<string>();
  const id = chosen ?? sources[0]?.id;
  return (
    <div class="card body form">
      <p class="soft">
        {t("All of the list is read first. Its rows are then used like a sheet's.", "先读取整个列表，再把其中各行当作表格使用。")}
      </p>
      {id && (
        <SelectField
          label={t("Task that gives the list", "提供列表的任务")}
          value={id}
          options={sources.map((one) => [one.id, one.name])}
          onValue={setChosen}
        />
      )}
      {id && <SourceForm key={id} id={id} target={task.id} />}
      {data && !id && (
        <Notice tone="info" actions={<LinkButton href={hrefOf()}>{t("All tasks", "全部任务")}</LinkButton>}>
          <p>
            {t(
              "You have no task that reads a list yet. Make one with “Export a list”.",
              "还没有读取列表的任务。请先用“导出列表”创建一个。",
            )}
          </p>
        </Notice>
      )}
    </div>
  );
}

interface RunProps {
  id: string;
  way?: string;
  sheet?: string;
}

function RunPage({ task, way: asked, sheet }: Omit<RunProps, "id"> & { task: ShownTask }): JSX.Element {
  const takesRows = askedParams(task).length > 0;
  const way = takesRows ? (asked ?? (task.writes ? "sheet" : "values")) : "values";
  const tab = (own: string, text: string): JSX.Element => (
    <a href={hrefOf("run", task.id, own)} aria-current={own === way ? "page" : undefined}>
      {text}
    </a>
  );
  const detail = (
    <>
      <RiskMark writes={task.writes} /> {task.host}
    </>
  );
  return (
    <>
      <PageHead
        title={t(`Run: ${task.name}`, `运行：${task.name}`)}
        back={{ href: hrefOf("task", task.id), words: t("The task's steps", "任务的步骤") }}
        detail={detail}
      />
      {task.activeJob && (
        <Notice
          tone="info"
          actions={<LinkButton href={hrefOf("job", task.activeJob)}>{t("See the run", "查看运行")}</LinkButton>}
        >
          <p>{t("This task is running already.", "该任务已在运行。")}</p>
        </Notice>
      )}
      {takesRows && (
        <nav class="tabs" aria-label={t("Where the values come from", "数据来源")}>
          {tab("sheet", t("A sheet", "表格"))}
          {tab("values", t("One set of values", "单条填写"))}
          {tab("list", t("Another task's list", "另一个任务的列表"))}
        </nav>
      )}
      {way === "values" && <OneRun task={task} />}
      {way === "sheet" && !sheet && <SheetDrop task={task} />}
      {way === "list" && !sheet && <ListSource task={task} />}
      {way !== "values" && sheet && <SheetMatchPanel key={sheet} task={task} id={sheet} />}
    </>
  );
}

export const RunScreen = ({ id, ...place }: RunProps): JSX.Element => (
  <Show loaded={useQuery("task", { id })}>{(task) => <RunPage task={task} {...place} />}</Show>
);
