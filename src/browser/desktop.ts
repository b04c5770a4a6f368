const OPENERS: Partial<Record<NodeJS.Platform, string>> = { win32: "explorer.exe", darwin: "open" };

export const hasDisplay = (): boolean =>
  process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Shows a file in the person's own program for it, where the desktop has a way to. */
export function openOnDesktop(path: string): void {
  const opener = Bun.which(OPENERS[process.platform] ?? "xdg-open");
  if (opener) Bun.spawn([opener, path], { stdio: ["ignore", "ignore", "ignore"], detached: true }).unref();
}
