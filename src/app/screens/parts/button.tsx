import type { ComponentChildren, JSX } from "preact";
import { useAction } from "../live.ts";
import { Icon, type IconName } from "./icon.tsx";
import { toastProblem } from "./toast.tsx";

interface ButtonProps {
  /** `write` is for the press that lets writes go. */
  look?: "primary" | "write" | "danger" | "quiet";
  icon?: IconName;
  /** Its name, where it has no words of its own or they would not tell it from its neighbours. */
  label?: string;
  disabled?: boolean;
  /** A second press waits for the first to end. A failure is shown. */
  onPress(): unknown;
  children?: ComponentChildren;
}

export function Button({ look, icon, label, disabled, onPress, children }: ButtonProps): JSX.Element {
  const { run, isBusy } = useAction(toastProblem);
  const classes = ["button", look, !children && "square"].filter(Boolean).join(" ");
  return (
    <button
      type="button"
      class={classes}
      aria-label={label}
      title={children ? undefined : label}
      aria-busy={isBusy}
      disabled={disabled}
      onClick={() => run(onPress)}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface LinkProps extends Pick<ButtonProps, "look" | "icon" | "label" | "children"> {
  href: string;
  /** It opens in a tab of its own. */
  isAway?: boolean;
}

export const LinkButton = ({ look = undefined, icon, label, href, isAway, children }: LinkProps): JSX.Element => (
  <a class={`button ${look ?? ""}`} href={href} aria-label={label} target={isAway ? "_blank" : undefined} rel="noreferrer">
    {icon && <Icon name={icon} />}
    {children}
  </a>
);
