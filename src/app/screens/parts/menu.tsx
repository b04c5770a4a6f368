import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { useAction } from "../live.ts";
import { Icon } from "./icon.tsx";
import { toastProblem } from "./toast.tsx";

const GAP = 4;

export interface MenuItem {
  label: string;
  isDanger?: boolean;
  onPick(): unknown;
}

/** A native popover, which Escape and a click elsewhere close, and whose buttons follow its own in the order of Tab. */
export function Menu({ label, items }: { label: string; items: readonly (MenuItem | false | undefined)[] }): JSX.Element {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const { run } = useAction(toastProblem);

  function place(): void {
    const { top = 0, bottom = 0, right = 0 } = opener.current?.getBoundingClientRect() ?? {};
    const { clientWidth, clientHeight } = document.documentElement;
    const opensUp = bottom > 0.6 * clientHeight;
    const inset = opensUp
      ? `auto ${clientWidth - right}px ${clientHeight - top + GAP}px auto`
      : `${bottom + GAP}px ${clientWidth - right}px auto auto`;
    panel.current?.style.setProperty("inset", inset);
  }
  function pick({ onPick }: MenuItem): void {
    panel.current?.hidePopover();
    void run(onPick);
  }
  return (
    <>
      <button
        ref={opener}
        type="button"
        class="button quiet square"
        popovertarget={id}
        aria-label={label}
        title={label}
        onClick={place}
      >
        <Icon name="more" />
      </button>
      <div ref={panel} id={id} class="menu" popover="auto">
        {items.map(
          (item) =>
            item && (
              <button key={item.label} type="button" class={item.isDanger ? "danger" : undefined} onClick={() => pick(item)}>
                {item.label}
              </button>
            ),
        )}
      </div>
    </>
  );
}
