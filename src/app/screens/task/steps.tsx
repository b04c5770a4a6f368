import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { StepView } from "../../api/task-view.ts";
import { Button } from "../parts/button.tsx";
import { Menu, type MenuItem } from "../parts/menu.tsx";
import { Card } from "../parts/page.tsx";
import { Picture } from "../parts/picture.tsx";
import { RiskMark } from "../tasks/task-menu.tsx";
import { t, words } from "../words.ts";
import { edit, pick, type ShownTask } from "./editing.ts";
import { ClickedDialog, MarkAsReadDialog, RuleDialog } from "./step-dialogs.tsx";

type Open = "condition" | "skip" | "clicked" | "read";

interface StepProps {
  task: ShownTask;
  step: StepView;
  canEdit: boolean;
}

function menuOf({ task, step }: StepProps, open: (dialog: Open) => void): (MenuItem | false)[] {
  const { path, type, clicked, canPick, condition } = step;
  const isRule = type === "if" || type === "stop";
  return [
    {
      label: isRule || condition ? t("Change its condition", "修改条件") : t("Do it only if…", "仅在满足条件时执行…"),
      onPick: () => open("condition"),
    },
    Boolean(condition) && { label: t("Always do it", "总是执行"), onPick: () => edit(task, { kind: "condition", path }) },
    { label: t("Before it, skip the row if…", "在此之前，满足条件则跳过该行…"), onPick: () => open("skip") },
    {
      label: t("Before it, read a value from the page", "在此之前，读取页面上的一个值"),
      onPick: () => pick(task, "add-read", path),
    },
    Boolean(clicked) && { label: t("Let what is clicked vary", "让点击的内容可变"), onPick: () => open("clicked") },
    canPick && { label: t("Pick its element again", "重新选取元素"), onPick: () => pick(task, "repick", path) },
    { label: t("Delete the step", "删除步骤"), isDanger: true, onPick: () => edit(task, { kind: "remove", path }) },
  ];
}

function Controls(props: StepProps): JSX.Element {
  const { task, step } = props;
  const { path, number, isWrite, because } = step;
  const [open, setOpen] = useState<Open>();
  const close = (): void => setOpen(undefined);
  return (
    <div class="controls">
      {isWrite !== undefined && (
        <span class="switch" title={because && words(because)}>
          <Button
            look="quiet"
            label={
              isWrite
                ? t(`Step ${number} writes: switch to reads`, `第 ${number} 步是写入：改为只读`)
                : t(`Step ${number} reads: switch to writes`, `第 ${number} 步是只读：改为写入`)
            }
            onPress={() => (isWrite ? setOpen("read") : edit(task, { kind: "risk", path, isWrite: true }))}
          >
            <RiskMark writes={isWrite} />
          </Button>
        </span>
      )}
      <Button
        look="quiet"
        icon="up"
        label={t(`Move step ${number} up`, `上移第 ${number} 步`)}
        disabled={path.endsWith("[0]")}
        onPress={() => edit(task, { kind: "move", path, way: "up" })}
      />
      <Button
        look="quiet"
        icon="down"
        label={t(`Move step ${number} down`, `下移第 ${number} 步`)}
        disabled={step.isLast}
        onPress={() => edit(task, { kind: "move", path, way: "down" })}
      />
      <Menu label={t(`More for step ${number}`, `第 ${number} 步的更多操作`)} items={menuOf(props, setOpen)} />
      {(open === "condition" || open === "skip") && <RuleDialog kind={open} task={task} step={step} onClose={close} />}
      {open === "clicked" && <ClickedDialog task={task} step={step} onClose={close} />}
      {open === "read" && <MarkAsReadDialog task={task} step={step} onClose={close} />}
    </div>
  );
}

function StepLine(props: StepProps & { hasPictures: boolean }): JSX.Element {
  const { number, depth, beginsElse, sentence, condition, values, picture, spot, isWrite } = props.step;
  const caption = t(`The page at step ${number}`, `第 ${number} 步时的页面`);
  return (
    <li class={isWrite ? "writes" : undefined} style={{ "--depth": depth }}>
      <span class="number">{number}</span>
      {picture ? (
        <Picture size="small" url={picture} spot={spot} caption={caption} />
      ) : (
        props.hasPictures && <span class="picture small none" />
      )}
      <div class="grow">
        <span class="sentence">
          {beginsElse && <em>{t("Otherwise: ", "否则：")}</em>}
          {words(sentence)}
        </span>
        <div class="chips">
          {values.map(({ name, example }) => (
            <span key={name} class="chip">
              {name && <b>{name}</b>}
              {example}
            </span>
          ))}
          {condition && <span class="chip condition">{t(`only if ${words(condition)}`, `仅当 ${words(condition)}`)}</span>}
        </div>
      </div>
      {props.canEdit ? <Controls {...props} /> : isWrite && <RiskMark writes />}
    </li>
  );
}

export function Steps({ task, canEdit }: { task: ShownTask; canEdit: boolean }): JSX.Element {
  const hasPictures = task.steps.some(({ picture }) => picture);
  return (
    <Card title={t("Steps", "步骤")}>
      <ol class="lines steps">
        {task.steps.map((step) => (
          <StepLine key={step.path} task={task} step={step} canEdit={canEdit} hasPictures={hasPictures} />
        ))}
      </ol>
    </Card>
  );
}
