import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { act } from "../api.ts";
import { useQuery } from "../live.ts";
import { Button, LinkButton } from "../parts/button.tsx";
import { type ChosenFolder, FolderField } from "../parts/folder-field.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Notice } from "../parts/notice.tsx";
import { PageHead, Show, toTasks } from "../parts/page.tsx";
import { go, hrefOf } from "../route.ts";
import { RiskMark, TaskMenu } from "../tasks/task-menu.tsx";
import { t } from "../words.ts";
import type { ShownTask } from "./editing.ts";
import { FlaggedSteps } from "./flags.tsx";
import { KeyCard } from "./key.tsx";
import { LoginCard } from "./login.tsx";
import { ParamsCard } from "./params.tsx";
import { Steps } from "./steps.tsx";

export const uploadsLabel = (): string => t("Folder with the files to upload", "待上传文件所在的文件夹");

function TryButton({ task }: { task: ShownTask }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const [folder, setFolder] = useState<ChosenFolder>();
  const start = async (): Promise<void> =>
    go("job", await act("startJob", { task: task.id, input: { kind: "trial" }, uploads: folder?.token }));
  const label = t("Try a dry run", "试运行");
  return (
    <>
      <Button onPress={() => (task.uploads ? setAsking(true) : start())}>{label}</Button>
      {isAsking && (
        <FormDialog title={label} submit={label} onSubmit={start} onClose={() => setAsking(false)}>
          <FolderField label={uploadsLabel()} value={folder} onValue={setFolder} />
        </FormDialog>
      )}
    </>
  );
}

function Locked({ task }: { task: ShownTask }): JSX.Element | null {
  if (task.activeJob)
    return (
      <Notice tone="info" actions={<LinkButton href={hrefOf("job", task.activeJob)}>{t("See the run", "查看运行")}</LinkButton>}>
        <p>{t("This task is running, and can be changed once it has ended.", "该任务正在运行，结束后才能修改。")}</p>
      </Notice>
    );
  return task.isOwn ? null : (
    <Notice tone="info">
      <p>{t("This task comes from a shared folder. Make a copy to change it.", "该任务来自共享文件夹。请先复制一份再修改。")}</p>
    </Notice>
  );
}

function TaskPage({ task }: { task: ShownTask }): JSX.Element {
  const canEdit = task.isOwn && !task.activeJob;
  const detail = (
    <>
      <RiskMark writes={task.writes} />
      <span class="clipped">
        {t("Starts at ", "起始页：")}
        {task.startPage}
      </span>
    </>
  );
  return (
    <>
      <PageHead title={task.name} back={toTasks()} detail={detail}>
        {canEdit && (
          <Button look="quiet" icon="undo" disabled={!task.canUndo} onPress={() => act("undo", { id: task.id })}>
            {t("Undo", "撤销")}
          </Button>
        )}
        <TryButton task={task} />
        <LinkButton look="primary" icon="play" href={hrefOf("run", task.id)}>
          {t("Run", "运行")}
        </LinkButton>
        <TaskMenu task={task} />
      </PageHead>
      <Locked task={task} />
      {canEdit && <FlaggedSteps task={task} />}
      <div class="columns">
        <Steps task={task} canEdit={canEdit} />
        <div>
          <ParamsCard task={task} canEdit={canEdit} />
          <KeyCard task={task} canEdit={canEdit} />
          <LoginCard task={task} canEdit={canEdit} />
        </div>
      </div>
    </>
  );
}

export const TaskScreen = ({ id }: { id: string }): JSX.Element => (
  <Show loaded={useQuery("task", { id })}>{(task) => <TaskPage task={task} />}</Show>
);
