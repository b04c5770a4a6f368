import type { ComponentChildren, JSX } from "preact";
import type { Message } from "../../../core/message.ts";
import { words } from "../words.ts";

interface NoticeProps {
  tone: "ok" | "info" | "warning" | "failed" | "plain";
  title?: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export const Notice = ({ tone, title, actions, children }: NoticeProps): JSX.Element => (
  <div class={`notice ${tone}`} role={tone === "failed" ? "alert" : undefined}>
    <div class="words">
      {title && <strong>{title}</strong>}
      {children}
    </div>
    {actions && <div class="actions">{actions}</div>}
  </div>
);

export const Warnings = ({
  messages,
  actions,
}: {
  messages: readonly Message[];
  actions?: ComponentChildren;
}): JSX.Element | null =>
  messages.length === 0 ? null : (
    <Notice tone="warning" actions={actions}>
      {messages.map((message) => (
        <p key={message.en}>{words(message)}</p>
      ))}
    </Notice>
  );
