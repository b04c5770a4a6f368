import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../parts/button.tsx";
import { TextField, Tick } from "../parts/fields.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Card } from "../parts/page.tsx";
import { quoted, t } from "../words.ts";
import { edit, type ShownTask } from "./editing.ts";

const title = (): string => t("What tells rows apart", "如何区分各行");

function KeyDialog({ task, onClose }: { task: ShownTask; onClose(): void }): JSX.Element {
  const [ticked, setTicked] = useState(task.key.names);
  const [further, setFurther] = useState("");
  const offered = task.params.filter(({ isOfLines, isOfLogin, mode }) => !isOfLines && !isOfLogin && mode !== "fixed");
  const save = (): Promise<unknown> => edit(task, { kind: "key", names: further.trim() ? [...ticked, further] : ticked });
  return (
    <FormDialog title={title()} submit={t("Save", "保存")} onSubmit={save} onClose={onClose}>
      <p>
        {t(
          "Tick what no two records share, such as an order number. A row with a key that was written is not written again, even if its other cells have changed.",
          "请勾选每条记录各不相同的内容，例如单号。标识已写入过的行不会再次写入，即使其他单元格有改动。",
        )}
      </p>
      {offered.map(({ name }) => (
        <Tick
          key={name}
          label={name}
          value={ticked.includes(name)}
          onValue={(isOn) => setTicked(isOn ? [...ticked, name] : ticked.filter((other) => other !== name))}
        />
      ))}
      <TextField
        label={t("Or a further column of your sheets", "或表格中的另一列")}
        hint={t(
          "Its header. It is not entered on the site. It can only be chosen before the task's first run.",
          "填写其表头。该列不会填入网站，且只能在任务首次运行之前选定。",
        )}
        value={further}
        onValue={setFurther}
      />
    </FormDialog>
  );
}

function explanation({ key, params }: ShownTask): string {
  const names = quoted(key.names);
  const hasLines = params.some(({ isOfLines }) => isOfLines);
  const lines = hasLines ? t(" Rows that share it are the lines of one record.", "该值相同的各行是同一条记录的明细。") : "";
  if (key.isOfRow)
    return t(`Each record is found by its ${names}, and written once.`, `按${names}查找记录，每条记录只写入一次。`) + lines;
  if (names) return t(`Each ${names} is written once.`, `每个${names}只写入一次。`) + lines;
  const alone = hasLines ? t(" Each row is a record with one line.", "每一行都是只有一条明细的记录。") : "";
  return (
    t("All their values together. A row that you correct counts as a new one.", "按所有值区分。修改过的行会被当作新的一行。") +
    alone
  );
}

export function KeyCard({ task, canEdit }: { task: ShownTask; canEdit: boolean }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  if (!task.writes || task.params.every(({ isOfLogin }) => isOfLogin)) return null;
  const choose = canEdit && !task.key.isOfRow && (
    <Button look="quiet" onPress={() => setOpen(true)}>
      {t("Choose the key", "选择标识")}
    </Button>
  );
  return (
    <Card title={title()} actions={choose}>
      <p class="body">{explanation(task)}</p>
      {isOpen && <KeyDialog task={task} onClose={() => setOpen(false)} />}
    </Card>
  );
}
