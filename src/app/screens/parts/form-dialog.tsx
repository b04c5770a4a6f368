import type { ComponentChildren, JSX } from "preact";
import { useAction } from "../live.ts";
import { t } from "../words.ts";
import { Dialog, type DialogProps } from "./dialog.tsx";
import { ProblemNotice } from "./problem.tsx";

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
