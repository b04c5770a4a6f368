// Whether a start with no arguments is a person's at a desktop, who wants the app, and not a program's, which gets the help.
import { readFileSync } from "node:fs";
import { isatty } from "node:tty";

/** Linux starts a program from these with no terminal. The kernel cuts a name to 15 characters. */
const FILE_MANAGERS = /^(nautilus|nemo|caja|thunar|dolphin|pcmanfm|peony|dde-file-manag|dde-desktop|plasmashell)/i;

export interface Start {
  platform: NodeJS.Platform;
  variables: Record<string, string | undefined>;
  pid: number;
  hasTerminal: boolean;
  parentName: string;
}

/** Windows and macOS give a double click a terminal of its own. */
export function isAtDesktop({ platform, variables, pid, hasTerminal, parentName }: Start): boolean {
  if (variables.SSH_CONNECTION || variables.CI) return false;
  if (platform !== "linux") return hasTerminal;
  const isLaunched = variables.GIO_LAUNCHED_DESKTOP_FILE_PID === String(pid) || FILE_MANAGERS.test(parentName);
  return Boolean(variables.DISPLAY || variables.WAYLAND_DISPLAY) && (hasTerminal || isLaunched);
}

function parentName(): string {
  try {
    return readFileSync(`/proc/${process.ppid}/comm`, "utf8");
  } catch {
    return "";
  }
}

export const wasDoubleClicked = (): boolean =>
  isAtDesktop({
    platform: process.platform,
    variables: process.env,
    pid: process.pid,
    hasTerminal: isatty(0) && isatty(1),
    parentName: parentName(),
  });
