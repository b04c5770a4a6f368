import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { act } from "../api.ts";
import { TextField } from "../parts/fields.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Notice } from "../parts/notice.tsx";
import { t } from "../words.ts";

export interface AddressRequest {
  kind: "record" | "peek" | "signIn";
  url?: string;
  name?: string;
  isPractice?: boolean;
}

const wordsFor = (kind: AddressRequest["kind"]): { title: string; submit: string; hint: string } =>
  ({
    record: {
      title: t("Record a task", "录制任务"),
      submit: t("Start recording", "开始录制"),
      hint: t(
        "The page where the task begins. Copy it from your browser's address bar.",
        "任务开始的页面。可从浏览器的地址栏复制。",
      ),
    },
    peek: {
      title: t("Export a list", "导出列表"),
      submit: t("Show its first rows", "查看前几行"),
      hint: t(
        "The page that shows the list. Copy it from your browser's address bar.",
        "列表所在的页面。可从浏览器的地址栏复制。",
      ),
    },
    signIn: {
      title: t("Sign in to a site", "登录网站"),
      submit: t("Open the site", "打开网站"),
      hint: t(
        "You sign in by hand, once. Later runs use that login until the site ends it.",
        "手动登录一次即可。在网站使其失效之前，任务都会沿用这次登录。",
      ),
    },
  })[kind];

export function AddressDialog({ request, onClose }: { request: AddressRequest; onClose(): void }): JSX.Element {
  const { kind, isPractice } = request;
  const [url, setUrl] = useState(request.url ?? "");
  const [name, setName] = useState(request.name ?? "");
  const { title, submit, hint } = wordsFor(kind);
  const input = { url, name, hosts: [], queries: [] };
  return (
    <FormDialog title={title} submit={submit} onSubmit={() => act(kind, input)} onClose={onClose}>
      {isPractice && kind === "record" && (
        <Notice tone="info">
          <p>
            {t(
              "In the window that opens: press Review on a pending claim, type a comment, press Approve, then Stop on the dark toolbar.",
              "在打开的窗口中：点击一张待审批单据的“审批”，填写意见，点击“同意”，最后点击深色工具条上的“停止”。",
            )}
          </p>
        </Notice>
      )}
      <TextField label={t("Web address", "网址")} hint={hint} value={url} onValue={setUrl} placeholder="https://" required />
      {kind !== "signIn" && <TextField label={t("Name of the task", "任务名称")} value={name} onValue={setName} required />}
      {kind === "record" && !isPractice && (
        <p>{t("What you do while recording really happens on the site.", "录制时的操作会在网站上真实生效。")}</p>
      )}
    </FormDialog>
  );
}
