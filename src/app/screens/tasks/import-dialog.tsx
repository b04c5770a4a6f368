import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { upload } from "../api.ts";
import { useAction } from "../live.ts";
import { Button } from "../parts/button.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { DropZone } from "../parts/drop-zone.tsx";
import { TextField } from "../parts/fields.tsx";
import { Notice } from "../parts/notice.tsx";
import { Waiting } from "../parts/page.tsx";
import { ProblemNotice } from "../parts/problem.tsx";
import { go } from "../route.ts";
import { t } from "../words.ts";

export function ImportDialog({ onClose }: { onClose(): void }): JSX.Element {
  const { run, isBusy, problem } = useAction();
  const [file, setFile] = useState<File>();
  const [sameAs, setSameAs] = useState<string>();
  const [startUrl, setStartUrl] = useState("");
  const [test, setTest] = useState("");

  function send(chosen: File | undefined, ifKnown?: "replace" | "keep"): Promise<boolean> {
    setFile(chosen);
    setSameAs(undefined);
    return run(async () => {
      const result = chosen && (await upload("importFile", { name: chosen.name, startUrl, test, ifKnown }, chosen));
      if (result && "task" in result) go("task", result.task);
      else setSameAs(result?.sameAs);
    });
  }
  const choices = (
    <>
      <Button onPress={() => send(file, "keep")}>{t("Keep both", "两个都保留")}</Button>
      <Button onPress={() => send(file, "replace")}>{t("Replace mine", "替换我的")}</Button>
    </>
  );
  return (
    <Dialog title={t("Import a task or a recording", "导入任务或录制文件")} onClose={onClose}>
      <DropZone
        title={t("Drop the file here, or click to choose it", "将文件拖到这里，或点击选择")}
        hint={t(
          "A colleague's task, or a recording of Chrome's Recorder, Selenium IDE or rrweb",
          "同事发来的任务，或 Chrome Recorder、Selenium IDE、rrweb 的录制文件",
        )}
        accept=".json,.jsonl,.side"
        onFile={(chosen) => void send(chosen)}
      />
      <details open={problem?.code === "no-start-page" || problem?.code === "no-such-test"}>
        <summary>{t("For some recordings", "部分录制文件需要")}</summary>
        <TextField
          label={t("Start page, if it has none", "起始页（如果文件中没有）")}
          value={startUrl}
          onValue={setStartUrl}
          placeholder="https://"
        />
        <TextField
          label={t("Name or number of the test, if it has several", "测试的名称或序号（如果有多个）")}
          value={test}
          onValue={setTest}
        />
      </details>
      {isBusy && <Waiting>{t("Reading the file…", "正在读取文件…")}</Waiting>}
      <ProblemNotice problem={problem} actions={<Button onPress={() => send(file)}>{t("Try again", "重试")}</Button>} />
      {sameAs && (
        <Notice tone="warning" actions={choices}>
          <p>{t(`You have another version of this task: ${sameAs}.`, `你已有该任务的另一个版本：${sameAs}。`)}</p>
        </Notice>
      )}
      <div class="dialog-actions">
        <Button onPress={onClose}>{t("Cancel", "取消")}</Button>
      </div>
    </Dialog>
  );
}
