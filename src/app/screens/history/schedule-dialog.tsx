import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LAST_COMMON_DAY, type Repeat, WEEKDAYS } from "../../../core/schedule.ts";
import { act, CallFailed, type InputOf } from "../api.ts";
import { useQuery } from "../live.ts";
import { Button } from "../parts/button.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { asOptions, SelectField, TextField, Tick } from "../parts/fields.tsx";
import { type ChosenFolder, FolderField } from "../parts/folder-field.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Notice } from "../parts/notice.tsx";
import { go } from "../route.ts";
import { useValues, ValueFields } from "../run/values-form.tsx";
import type { ShownTask } from "../task/editing.ts";
import { uploadsLabel } from "../task/task.tsx";
import { t, words } from "../words.ts";

type ListInput = Extract<InputOf<"addSchedule">["input"], { kind: "list" }>;
/** Has the fields of every kind, so that none is lost while the person tries the kinds. */
type Timing = Pick<Repeat, "every" | "time"> & { weekday: number; day: number };

interface ScheduleProps {
  /** Without it, the person chooses one. */
  task?: string;
  list?: ListInput;
  onClose(): void;
}

const title = (): string => t("New schedule", "新建计划");

function TimingFields({ timing, onTiming }: { timing: Timing; onTiming(timing: Timing): void }): JSX.Element {
  const { every, time, weekday, day } = timing;
  const kinds = [
    ["day", t("Every day", "每天")],
    ["workday", t("Monday to Friday", "周一至周五")],
    ["week", t("Every week", "每周")],
    ["month", t("Every month", "每月")],
    ["month-end", t("Each month's last day", "每月最后一天")],
  ] as const;
  const days = Array.from({ length: LAST_COMMON_DAY }, (_, index) => String(index + 1));
  return (
    <div class="side-by-side">
      <SelectField
        label={t("How often", "频率")}
        value={every}
        options={kinds}
        onValue={(own) => onTiming({ ...timing, every: own })}
      />
      {every === "week" && (
        <SelectField
          label={t("On", "星期")}
          value={String(weekday)}
          options={WEEKDAYS.map((name, index) => [String(index + 1), words(name)])}
          onValue={(own) => onTiming({ ...timing, weekday: Number(own) })}
        />
      )}
      {every === "month" && (
        <SelectField
          label={t("On day", "日期")}
          value={String(day)}
          options={asOptions(days)}
          onValue={(own) => onTiming({ ...timing, day: Number(own) })}
        />
      )}
      <TextField
        label={t("At", "时间")}
        type="time"
        value={time}
        onValue={(own) => onTiming({ ...timing, time: own })}
        required
      />
    </div>
  );
}

function ScheduleForm({
  task,
  list,
  chooser,
  onClose,
}: Omit<ScheduleProps, "task"> & { task: ShownTask; chooser: JSX.Element | false }): JSX.Element {
  const [values, setValues] = useValues(task);
  const [timing, setTiming] = useState<Timing>({ every: "week", time: "08:00", weekday: 1, day: 1 });
  const [folder, setFolder] = useState<ChosenFolder>();
  const [uploads, setUploads] = useState<ChosenFolder>();
  const [hasConsent, setConsent] = useState(false);
  async function save(): Promise<void> {
    if (!folder)
      throw new CallFailed({ code: "usage", text: { en: "Choose a folder for the files.", zh: "请选择保存文件的文件夹。" } });
    const input = list ?? { kind: "values" as const, values };
    await act("addSchedule", { task: task.id, input, repeat: timing, folder: folder.token, uploads: uploads?.token, hasConsent });
    go("schedules");
  }
  const consent = list
    ? t(`Write each new row of the list to ${task.host} without asking me`, `无需询问，将列表中每个新的行写入 ${task.host}`)
    : t(`Write these values to ${task.host} every time, without asking me`, `无需询问，每次都将这些值写入 ${task.host}`);
  return (
    <FormDialog title={title()} submit={t("Save the schedule", "保存计划")} onSubmit={save} onClose={onClose}>
      {chooser}
      <TimingFields timing={timing} onTiming={setTiming} />
      {task.uploads && <FolderField label={uploadsLabel()} value={uploads} onValue={setUploads} />}
      {!list && <ValueFields task={task} files={uploads?.files} values={values} onValues={setValues} />}
      <FolderField label={t("Where its files go", "文件保存位置")} value={folder} onValue={setFolder} />
      {task.secrets.some(({ isSaved }) => !isSaved) && (
        <p class="soft">
          {t(
            "Nobody is there to type a password. On the task's page, keep it in the keychain, or sign in by hand.",
            "定时运行时无人输入密码。请在任务页面保存密码，或先手动登录。",
          )}
        </p>
      )}
      {task.writes && (
        <Notice tone="warning">
          <Tick label={consent} value={hasConsent} onValue={setConsent} required />
          <p>{t("This consent ends when the task is edited.", "任务一经修改，此授权即失效。")}</p>
        </Notice>
      )}
    </FormDialog>
  );
}

function ForTask({
  id,
  ...rest
}: Omit<ScheduleProps, "task"> & { id: string; chooser: JSX.Element | false }): JSX.Element | null {
  const { data } = useQuery("task", { id });
  return data ? <ScheduleForm key={data.id} task={data} {...rest} /> : null;
}

export function ScheduleDialog({ task, ...rest }: ScheduleProps): JSX.Element | null {
  const tasks = useQuery("tasks", {}).data?.tasks;
  const [chosen, setChosen] = useState(task);
  const id = chosen ?? (tasks?.find(({ writes }) => !writes) ?? tasks?.[0])?.id;
  if (!tasks) return null;
  if (!id)
    return (
      <Dialog title={title()} onClose={rest.onClose}>
        <p>
          {t(
            "A schedule runs a task, and you have none yet. Record one, or export a list.",
            "定时计划用于运行任务，而你还没有任务。请先录制任务或导出列表。",
          )}
        </p>
        <div class="dialog-actions">
          <Button onPress={rest.onClose}>{t("Close", "关闭")}</Button>
        </div>
      </Dialog>
    );
  const chooser = !task && (
    <SelectField label={t("Task", "任务")} value={id} options={tasks.map((one) => [one.id, one.name])} onValue={setChosen} />
  );
  return <ForTask id={id} chooser={chooser} {...rest} />;
}
