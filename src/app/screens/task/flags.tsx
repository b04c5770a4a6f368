// What the recorder or the importer was not sure of, as questions.
import type { JSX } from "preact";
import type { StepView } from "../../api/task-view.ts";
import { act } from "../api.ts";
import { Button } from "../parts/button.tsx";
import { Notice, Warnings } from "../parts/notice.tsx";
import { t, words } from "../words.ts";
import { edit, type ShownTask } from "./editing.ts";

interface FlagProps {
  task: ShownTask;
  step: StepView;
}

const DoubtfulWrite = ({ task, step: { path, number, sentence, because } }: FlagProps): JSX.Element => (
  <Notice
    tone="warning"
    title={t(
      `Does step ${number} (${words(sentence)}) change anything on the site?`,
      `第 ${number} 步（${words(sentence)}）会修改网站上的数据吗？`,
    )}
    actions={
      <>
        <Button onPress={() => act("acknowledge", { id: task.id, path })}>{t("Yes, it writes", "会，它是写入")}</Button>
        <Button onPress={() => edit(task, { kind: "risk", path, isWrite: false })}>
          {t("No, it only looks", "不会，只是查看")}
        </Button>
      </>
    }
  >
    <p>
      {because && t(`It counts as a write for now, because ${words(because)}. `, `目前按写入处理，原因：${words(because)}。`)}
      {t("A step that only looks is also done in dry runs and previews.", "只查看的步骤在试运行和预览时也会执行。")}
    </p>
  </Notice>
);

const Unrecorded = ({ task, step: { path, number, sentence } }: FlagProps): JSX.Element => (
  <Notice
    tone="warning"
    title={t(
      `Step ${number} cannot be repeated. Is the task right without it?`,
      `第 ${number} 步无法重放。没有这一步，任务是否仍然正确？`,
    )}
    actions={
      <>
        <Button onPress={() => edit(task, { kind: "remove", path })}>{t("Yes, delete the step", "是，删除这一步")}</Button>
        <Button onPress={() => act("record", { url: task.startPage, name: task.name })}>
          {t("No, record again", "否，重新录制")}
        </Button>
      </>
    }
  >
    <p>
      {words(sentence)}
      {t(
        ". Until you answer, the task writes nothing. When you record again, do that part another way, such as by typing.",
        "。在你回答之前，该任务不会写入。重新录制时，请换一种方式操作，例如直接输入。",
      )}
    </p>
  </Notice>
);

export const FlaggedSteps = ({ task }: { task: ShownTask }): JSX.Element => (
  <>
    {task.steps.map((step) => step.type === "unrecorded" && <Unrecorded key={step.path} task={task} step={step} />)}
    {task.steps.map((step) => step.isDoubtful && <DoubtfulWrite key={step.path} task={task} step={step} />)}
    <Warnings
      messages={task.warnings}
      actions={<Button onPress={() => act("acknowledge", { id: task.id })}>{t("Got it", "知道了")}</Button>}
    />
  </>
);
