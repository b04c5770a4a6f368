import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Problem } from "../../protocol.ts";
import { useAction } from "../live.ts";
import { t, words } from "../words.ts";
import { Icon } from "./icon.tsx";

const SHOWN_MS = 6000;

interface Toast {
  text: string;
  isProblem?: boolean;
  offer?: { label: string; take(): unknown };
}

const current = signal<Toast | undefined>(undefined);

/** One that tells of a failure, or offers something, stays until it is closed or replaced. */
export function toast(shown: Toast): void {
  current.value = shown;
  if (!shown.isProblem && !shown.offer) setTimeout(() => current.peek() === shown && close(), SHOWN_MS);
}

export const toastProblem = ({ text }: Problem): void => toast({ text: words(text), isProblem: true });

function close(): void {
  current.value = undefined;
}

export function Toasts(): JSX.Element {
  const { run } = useAction(toastProblem);
  const { text, isProblem, offer } = current.value ?? {};
  function take(): void {
    close();
    void run(() => offer?.take());
  }
  return (
    <div role="status">
      {text && (
        <div class={isProblem ? "toast problem" : "toast"}>
          <span>{text}</span>
          {offer && (
            <button type="button" onClick={take}>
              {offer.label}
            </button>
          )}
          <button type="button" aria-label={t("Close this message", "关闭此消息")} onClick={close}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
