import { join } from "node:path";

export const ROOT = join(import.meta.dir, "..");
export const BINARY = join(ROOT, "dist", process.platform === "win32" ? "showonce.exe" : "showonce");

/** Runs a command in the project's folder, with its output shown, and says whether it succeeded. */
export async function succeeds(command: string[], env: Record<string, string> = {}): Promise<boolean> {
  const child = Bun.spawn(command, { cwd: ROOT, env: { ...process.env, ...env }, stdio: ["ignore", "inherit", "inherit"] });
  return (await child.exited) === 0;
}

export const bun = (...args: string[]): string[] => [process.execPath, ...args];

/** A dev dependency's program. Under Bun, so that it needs no Node. */
export const tool = (...args: string[]): string[] => bun("run", "--bun", "--silent", ...args);
