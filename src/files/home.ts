import { mkdirSync } from "node:fs";
import { homedir, hostname, userInfo } from "node:os";
import { join, resolve } from "node:path";

export const PRIVATE_FILE = 0o600;

function userDataFolder(): string {
  if (process.platform === "win32") return process.env.LOCALAPPDATA ?? join(homedir(), "AppData", "Local");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  return process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
}

/** A path under the folder that holds all state. Nothing is created. */
export const homePath = (...parts: string[]): string =>
  resolve(process.env.SHOWONCE_HOME || join(userDataFolder(), "showonce"), ...parts);

/** As `homePath`, created if need be, for the user alone. */
export function homeFolder(...parts: string[]): string {
  const folder = homePath(...parts);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** A container's user may have no name. */
export function userName(): string {
  try {
    return userInfo().username;
  } catch {
    return "unknown";
  }
}

/** Who makes an entry in the journal. */
export const userAtMachine = (): string => `${userName()}@${hostname()}`;
