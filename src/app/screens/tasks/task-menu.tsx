import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { act, download } from "../api.ts";
import { TextField } from "../parts/fields.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Menu } from "../parts/menu.tsx";
import { toast } from "../parts/toast.tsx";
import { go } from "../route.ts";
import { t } from "../words.ts";

interface Task {
  id: string;
  name: string;
  isOwn: boolean;
}

export const RiskMark = ({ writes }: { writes: boolean }): JSX.Element => (
  <span class={writes ? "risk write" : "risk"}>{writes ? t("writes", "写入") : t("reads", "只读")}</span>
);

function RenameDialog({ task, onClose }: { task: Task; onClose(): void }): JSX.Element {
  const [name, setName] = useState(task.name);
  const save = (): Promise<unknown> => act("edit", { id: task.id, edit: { kind: "rename", name } });
  return (
    <FormDialog title={t("Rename the task", "重命名任务")} submit={t("Rename", "重命名")} onSubmit={save} onClose={onClose}>
      <TextField label={t("Name of the task", "任务名称")} value={name} onValue={setName} required />
    </FormDialog>
  );
}

async function remove({ id, name }: Task): Promise<void> {
  const deleted = await act("deleteTask", { id });
  go();
  toast({
    text: t(`Deleted ${name}.`, `已删除“${name}”。`),
    offer: { label: t("Undo", "撤销"), take: () => act("restoreTask", { name: deleted }) },
  });
}

async function share({ id }: Task): Promise<void> {
  download(await act("taskFile", { id }));
  toast({
    text: t(
      "The file is in your downloads. It holds the steps and the values that you showed, and no password or login.",
      "文件已下载。其中包含各步骤和演示时填写的值，不含密码和登录状态。",
    ),
  });
}

export function TaskMenu({ task }: { task: Task }): JSX.Element {
  const [isRenaming, setRenaming] = useState(false);
  const { id, name, isOwn } = task;
  return (
    <>
      <Menu
        label={t(`More for ${name}`, `${name} 的更多操作`)}
        items={[
          isOwn && { label: t("Rename", "重命名"), onPick: () => setRenaming(true) },
          { label: t("Make a copy", "复制一份"), onPick: async () => go("task", await act("copyTask", { id })) },
          { label: t("Save as a file for a colleague", "另存为文件，发给同事"), onPick: () => share(task) },
          isOwn && { label: t("Delete", "删除"), isDanger: true, onPick: () => remove(task) },
        ]}
      />
      {isRenaming && <RenameDialog task={task} onClose={() => setRenaming(false)} />}
    </>
  );
}
