// A browser gives a page no path, so the person chooses a folder from lists that the app makes.
import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { unreadable } from "../files/read-file.ts";
import type { Handles } from "./handles.ts";

const MAX_ENTRIES = 2000;
const USUAL_FOLDERS = ["Desktop", "Documents", "Downloads", "桌面", "文档", "下载"];

export interface Folder {
  token: string;
  name: string;
  path: string;
}

export interface FolderListing {
  folder: Folder;
  parent?: Folder;
  /** The home folder, its usual ones, and Windows' drives. */
  places: Folder[];
  folders: Folder[];
  files: string[];
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function namesIn(path: string): string[] {
  try {
    return readdirSync(path).filter((name) => !/^[.$]/.test(name));
  } catch (error) {
    throw unreadable(path, error);
  }
}

export const folderAt = (path: string, handles: Handles<string>): Folder => ({
  token: handles.tokenOf(path),
  name: basename(path) || path,
  path,
});

export function listFolder(chosen: string | undefined, handles: Handles<string>): FolderListing {
  const path = chosen || homedir();
  const at = (other: string): Folder => folderAt(other, handles);
  const drives = process.platform === "win32" ? Array.from("CDEFGHIJKLMNOPQRSTUVWXYZ", (letter) => `${letter}:\\`) : [];
  const places = [homedir(), ...USUAL_FOLDERS.map((name) => join(homedir(), name)), ...drives].filter(existsSync);
  const names = namesIn(path)
    .sort(new Intl.Collator(undefined, { numeric: true }).compare)
    .slice(0, MAX_ENTRIES);
  const { folders = [], files = [] } = Object.groupBy(names, (name) => (isFolder(join(path, name)) ? "folders" : "files"));
  return {
    folder: at(path),
    parent: dirname(path) === path ? undefined : at(dirname(path)),
    places: places.map(at),
    folders: folders.map((name) => at(join(path, name))),
    files,
  };
}
