import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

export interface DialogProps {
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
