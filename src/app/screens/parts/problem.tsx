// A failure with its cause, and a button for each remedy that one press can bring about.
import type { ComponentChildren, JSX } from "preact";
import type { Message } from "../../../core/message.ts";
import type { Remedy } from "../../../core/remedy.ts";
import type { Problem } from "../../protocol.ts";
import { act, type InputOf, query } from "../api.ts";
import { t, words } from "../words.ts";
import { Button } from "./button.tsx";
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

function offerFor({ kind, subject = "" }: Remedy, { allow }: Mending): { label: string; take(): unknown } | undefined {
  if (kind === "trust-cert") return { label: t(`Trust ${subject}`, `信任 ${subject}`), take: () => trust(subject) };
  if (!allow) return undefined;
  if (kind === "allow-host" || kind === "allow-host-or-sign-in")
    return {
      label: t(`Let it go to ${subject}`, `允许访问 ${subject}`),
      take: () => allow({ kind: "allow-host", host: subject }),
    };
  if (kind === "allow-query")
    return { label: t("That request only reads: allow it", "该请求只是查询：放行"), take: () => allow({ kind, path: subject }) };
  if (kind !== "ignore-request") return undefined;
  return {
    label: t("That request never ends: do not wait", "该请求不会结束：不再等待"),
    take: () => allow({ kind, path: subject }),
  };
}

export function RemedyButtons({ message, mending = {} }: { message: Message; mending?: Mending }): JSX.Element {
  const offers = (message.remedies ?? []).flatMap((remedy) => offerFor(remedy, mending) ?? []);
  const distinct = offers.filter(({ label }, index) => offers.findIndex((other) => other.label === label) === index);
  const site = message.remedies?.find(({ kind }) => kind === "sign-in")?.subject;
  async function mend(take: () => unknown): Promise<void> {
    await take();
    await mending.onMended?.();
  }
  return (
    <>
      {distinct.map(({ label, take }) => (
        <Button key={label} onPress={() => mend(take)}>
          {label}
        </Button>
      ))}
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
