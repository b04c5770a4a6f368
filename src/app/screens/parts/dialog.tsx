import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../live.ts";
import { t } from "../words.ts";
import { ProblemNotice } from "./problem.tsx";

interface DialogProps {
  title: string;
  isWide?: boolean;
  /** Without it, Escape does nothing. */
  onClose?(): unknown;
  children: ComponentChildren;
}

/** It is open for as long as it is drawn, and gives the focus back afterwards. */
export function Dialog({ title, isWide, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const own = dialog.current;
    own?.showModal();
    return () => own?.close();
  }, []);
  function cancel(event: Event): void {
    // A file input's own cancel bubbles up to here.
    if (event.target !== dialog.current) return;
    event.preventDefault();
    onClose?.();
  }
  return (
    <dialog
      ref={dialog}
      class={isWide ? "wide" : undefined}
      aria-labelledby={heading}
      closedby={onClose ? "closerequest" : "none"}
      onCancel={cancel}
    >
      <h2 id={heading}>{title}</h2>
      {children}
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  onClose(): unknown;
  submit: string;
  /** The dialog closes once this has gone well, unless `staysOpen`. */
  onSubmit(): unknown;
  staysOpen?: boolean;
  /** A further button, on the left. */
  aside?: ComponentChildren;
}

export function FormDialog({ submit, onSubmit, staysOpen, aside, children, ...dialog }: FormDialogProps): JSX.Element {
  const { run, isBusy, problem } = useAction();
  async function send(event: Event): Promise<void> {
    event.preventDefault();
    if ((await run(onSubmit)) && !staysOpen) dialog.onClose();
  }
  return (
    <Dialog {...dialog}>
      <form onSubmit={send}>
        {children}
        <ProblemNotice problem={problem} />
        <div class="dialog-actions">
          <span class="aside">{aside}</span>
          <button type="button" class="button" onClick={dialog.onClose}>
            {t("Cancel", "取消")}
          </button>
          <button type="submit" class="button primary" aria-busy={isBusy}>
            {submit}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
