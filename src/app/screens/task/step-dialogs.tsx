import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Rule, TEST_WORDS, TESTS, takesOperand } from "../../../core/editing/rules.ts";
import type { StepView } from "../../api/task-view.ts";
import { Button } from "../parts/button.tsx";
import { asOptions, SelectField, TextField } from "../parts/fields.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { t, words } from "../words.ts";
import { edit, pick, type ShownTask } from "./editing.ts";

interface StepDialogProps {
  task: ShownTask;
  step: StepView;
  onClose(): void;
}

export function RuleDialog({ kind, task, step, onClose }: StepDialogProps & { kind: "condition" | "skip" }): JSX.Element {
  const { path, number, known } = step;
  const [rule, setRule] = useState<Rule>(
    (kind === "condition" && step.rule) || { value: known[0] ?? "", test: "above", operand: "" },
  );
  const title =
    kind === "skip" || step.type === "stop"
      ? t("Skip the row if…", "满足以下条件则跳过该行")
      : t(`Do step ${number} only if…`, `仅在满足以下条件时执行第 ${number} 步`);
  async function readValue(): Promise<void> {
    onClose();
    await pick(task, "add-read", path);
  }
  const read = (
    <Button look="quiet" icon="plus" onPress={readValue}>
      {t("Read a value from the page", "读取页面上的值")}
    </Button>
  );
  return (
    <FormDialog
      title={title}
      submit={t("Save", "保存")}
      onSubmit={() => edit(task, { kind, path, rule })}
      onClose={onClose}
      aside={read}
    >
      <div class="side-by-side">
        <SelectField
          label={t("Value", "值")}
          value={rule.value}
          options={asOptions(known)}
          onValue={(value) => setRule({ ...rule, value })}
        />
        <SelectField
          label={t("Test", "判断")}
          value={rule.test}
          options={TESTS.map((test) => [test, words(TEST_WORDS[test])])}
          onValue={(test) => setRule({ ...rule, test })}
        />
        {takesOperand(rule.test) && (
          <TextField
            label={t("Compared with", "比较对象")}
            value={rule.operand}
            onValue={(operand) => setRule({ ...rule, operand })}
            required
          />
        )}
      </div>
      <p class="soft">
        {kind === "skip" &&
          t(
            `It is judged before step ${number}. A skipped row is looked at again next time. `,
            `在第 ${number} 步之前判断。被跳过的行下次运行时会重新判断。`,
          )}
        {t(
          "To go by something on the page, such as an amount, read that value first.",
          "如需按页面上的内容（例如金额）判断，请先读取该值。",
        )}
      </p>
    </FormDialog>
  );
}

export function ClickedDialog({ task, step: { path, clicked }, onClose }: StepDialogProps): JSX.Element {
  const [name, setName] = useState("");
  return (
    <FormDialog
      title={t("Let what is clicked vary", "让点击的内容可变")}
      submit={t("Save", "保存")}
      onSubmit={() => edit(task, { kind: "clicked-to-param", path, name })}
      onClose={onClose}
    >
      <p>
        {t(
          `You clicked “${clicked}”. From now on, each run says which words to click in its place.`,
          `演示时点击的是“${clicked}”。今后每次运行都可以指定改为点击哪些文字。`,
        )}
      </p>
      <TextField
        label={t("Name of the new parameter", "新参数的名称")}
        hint={t("It is also the header of its column in a sheet.", "这也是表格中对应列的表头。")}
        value={name}
        onValue={setName}
        required
      />
    </FormDialog>
  );
}

export const MarkAsReadDialog = ({ task, step: { path, number }, onClose }: StepDialogProps): JSX.Element => (
  <FormDialog
    title={t(`Does step ${number} really only look?`, `第 ${number} 步确实只是查看吗？`)}
    submit={t("It only looks", "只是查看")}
    onSubmit={() => edit(task, { kind: "risk", path, isWrite: false })}
    onClose={onClose}
  >
    <p>
      {t(
        "A step that only looks is done in dry runs and previews too, without asking you, and nothing keeps it from being done twice.",
        "只查看的步骤在试运行和预览时也会执行，不会先询问你，也不会防止重复执行。",
      )}
    </p>
  </FormDialog>
);
