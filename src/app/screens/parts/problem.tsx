// A failure with its cause, and a button for each remedy that one press can bring about.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Message } from "../../../core/message.ts";
import type { Remedy } from "../../../core/remedy.ts";
import type { Problem } from "../../protocol.ts";
import { act, type InputOf, query } from "../api.ts";
import { t, words } from "../words.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Notice } from "./notice.tsx";
import { toast } from "./toast.tsx";

/** What lets a task past a guard that has stopped it. */
export type Allowance = Extract<InputOf<"edit">["edit"], { kind: "allow-host" | "allow-query" | "ignore-request" }>;

export interface Mending {
  allow?(allowance: Allowance): unknown;
  /** After a remedy, such as to try again. */
  onMended?(): unknown;
}

export const mendingOfTask = (id: string): Mending => ({
  allow: (edit) => act("edit", { id, edit }),
  onMended: () => toast({ text: t("Noted. Now run it again.", "已记下。请重新运行。") }),
});

async function trust(host: string): Promise<void> {
  const { settings } = await query("system", {});
  await act("changeSettings", { trustedHosts: [...new Set([...settings.trustedHosts, host])] });
}

interface Offer {
  label: string;
  take(): unknown;
  /** Asked first, where a wrong press would let a write pass unseen. */
  question?: { title: string; text: string };
}

const questionOfQuery = (path: string): Offer["question"] => ({
  title: t(`Does ${path} really only read?`, `${path} 确实只是查询吗？`),
  text: t(
    "It is then sent in dry runs and previews too, without asking you, and nothing keeps it from being sent twice. Allow it only if the step searches or opens something.",
    "放行后，试运行和预览时也会发送该请求，不会先询问你，也不会防止重复发送。仅当该步骤只是查询或打开内容时才放行。",
  ),
});

function offerFor({ kind, subject = "" }: Remedy, { allow }: Mending): Offer | undefined {
  if (kind === "trust-cert") return { label: t(`Trust ${subject}`, `信任 ${subject}`), take: () => trust(subject) };
  if (!allow) return undefined;
  if (kind === "allow-host" || kind === "allow-host-or-sign-in")
    return {
      label: t(`Let it go to ${subject}`, `允许访问 ${subject}`),
      take: () => allow({ kind: "allow-host", host: subject }),
    };
  if (kind === "allow-query")
    return {
      label: t("That request only reads: allow it", "该请求只是查询：放行"),
      take: () => allow({ kind, path: subject }),
      question: questionOfQuery(subject),
    };
  if (kind !== "ignore-request") return undefined;
  return {
    label: t("That request never ends: do not wait", "该请求不会结束：不再等待"),
    take: () => allow({ kind, path: subject }),
  };
}

export function RemedyButtons({ message, mending = {} }: { message: Message; mending?: Mending }): JSX.Element {
  const [asked, setAsked] = useState<Offer>();
  const close = (): void => setAsked(undefined);
  const offers = (message.remedies ?? []).flatMap((remedy) => offerFor(remedy, mending) ?? []);
  const distinct = offers.filter(({ label }, index) => offers.findIndex((other) => other.label === label) === index);
  const site = message.remedies?.find(({ kind }) => kind === "sign-in")?.subject;
  async function mend(take: () => unknown): Promise<void> {
    await take();
    close();
    await mending.onMended?.();
  }
  return (
    <>
      {distinct.map((offer) => (
        <Button key={offer.label} onPress={() => (offer.question ? setAsked(offer) : mend(offer.take))}>
          {offer.label}
        </Button>
      ))}
      {asked?.question && (
        <Dialog title={asked.question.title} onClose={close}>
          <p>{asked.question.text}</p>
          <div class="dialog-actions">
            <Button onPress={close}>{t("Cancel", "取消")}</Button>
            <Button look="primary" onPress={() => mend(asked.take)}>
              {t("It only reads", "只是查询")}
            </Button>
          </div>
        </Dialog>
      )}
      {site && <Button onPress={() => act("signIn", { url: site })}>{t("Sign in", "登录")}</Button>}
    </>
  );
}

interface ProblemProps {
  problem: Problem | undefined;
  title?: string;
  mending?: Mending;
  actions?: ComponentChildren;
}

export const ProblemNotice = ({ problem, title, mending, actions }: ProblemProps): JSX.Element | null =>
  problem ? (
    <Notice
      tone="failed"
      title={title}
      actions={
        <>
          <RemedyButtons message={problem.text} mending={mending} />
          {actions}
        </>
      }
    >
      <p>{words(problem.text)}</p>
    </Notice>
  ) : null;
