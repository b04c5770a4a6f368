import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ParamView } from "../../api/task-view.ts";
import { Button } from "../parts/button.tsx";
import { RadioField, TextField } from "../parts/fields.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Card } from "../parts/page.tsx";
import { ValueField } from "../run/value-field.tsx";
import { t } from "../words.ts";
import { edit, type ShownTask } from "./editing.ts";

interface ParamProps {
  task: ShownTask;
  param: ParamView;
}

function ParamDialog({ task, param, onClose }: ParamProps & { onClose(): void }): JSX.Element {
  const [name, setName] = useState(param.name);
  const [mode, setMode] = useState<ParamView["mode"]>(param.isOfLogin ? "fixed" : param.mode);
  const [value, setValue] = useState(param.example);
  const save = (): Promise<unknown> => edit(task, { kind: "param", from: param.name, name, mode, value });
  const modes = [
    ["required", t("Each run gives it", "每次运行都要提供")],
    ["optional", t("It may be blank, and its field is then left alone", "可以留空，留空时不改动该字段")],
    ["fixed", t("It is always the same", "总是同一个值")],
  ] as const;
  return (
    <FormDialog
      title={t(`Change ${param.name}`, `修改“${param.name}”`)}
      submit={t("Save", "保存")}
      onSubmit={save}
      onClose={onClose}
    >
      {!param.isOfLogin && (
        <TextField
          label={t("Name", "名称")}
          hint={t("It is also the header of its column in a sheet.", "这也是表格中对应列的表头。")}
          value={name}
          onValue={setName}
          required
        />
      )}
      {!param.isOfLogin && !task.key.names.includes(param.name) && (
        <RadioField label={t("Its value", "取值")} value={mode} options={modes} onValue={(own) => setMode(own)} />
      )}
      {mode === "fixed" && (
        <ValueField param={param} label={param.isOfLogin ? param.name : t("Always", "固定为")} value={value} onValue={setValue} />
      )}
    </FormDialog>
  );
}

function factsOf({ mode, example, isOfLines, isOfLogin }: ParamView): string {
  if (isOfLogin) return example;
  if (mode === "fixed") return t(`always ${example}`, `固定为 ${example}`);
  const facts = [
    isOfLines && t("for each line", "每个明细行一个"),
    mode === "optional" && t("may be blank", "可留空"),
    example && t(`such as ${example}`, `例如 ${example}`),
  ];
  return facts.filter(Boolean).join(" · ");
}

export function ParamLine({ task, param, canEdit }: ParamProps & { canEdit: boolean }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <div class="grow">
        <strong>{param.name}</strong>
        <small class="clipped">{factsOf(param)}</small>
      </div>
      {canEdit && (
        <Button look="quiet" label={t(`Change ${param.name}`, `修改 ${param.name}`)} onPress={() => setOpen(true)}>
          {t("Change", "修改")}
        </Button>
      )}
      {isOpen && <ParamDialog task={task} param={param} onClose={() => setOpen(false)} />}
    </li>
  );
}

export function ParamsCard({ task, canEdit }: { task: ShownTask; canEdit: boolean }): JSX.Element {
  const params = task.params.filter(({ isOfLogin, isKeyOnly }) => !isOfLogin && !isKeyOnly);
  return (
    <Card title={t("What changes from run to run", "每次运行可变的内容")}>
      <ul class="lines tight">
        {params.map((param, index) => (
          <ParamLine key={index} task={task} param={param} canEdit={canEdit} />
        ))}
        {params.length === 0 && <li class="soft">{t("Nothing. Every run is the same.", "没有。每次运行都相同。")}</li>}
      </ul>
    </Card>
  );
}
