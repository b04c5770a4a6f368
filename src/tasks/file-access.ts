// The files that a run's steps take and give.
import { copyFileSync, existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { SessionOptions } from "../browser/session.ts";
import { Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { saveFailure } from "../core/save-failure.ts";
import { STRUCK } from "../core/secrets/striker.ts";
import { cut } from "../core/words.ts";
import type { DownloadName } from "../engine/driver.ts";
import { windowsName } from "../files/file-names.ts";
import { striker } from "../files/secrets.ts";
import { freeName, writeWhole } from "../files/write-file.ts";
import { isBelow } from "../files/write-tree.ts";
import type { RunFolders } from "./context.ts";

/** Windows allows no asterisk in a name. */
const nameFor = (suggestedName: string): string => basename(striker.prose(suggestedName).replaceAll(STRUCK, "___"));

/** Leaves room for the file's own name within a file system's 255 bytes. */
const MAX_ROW_NAME = 40;

const withRowName = (file: string, rowName: string | undefined): string =>
  rowName ? join(dirname(file), `${windowsName(cut(rowName, MAX_ROW_NAME))}_${basename(file)}`) : file;

/** A download never replaces a file: it gets a numbered name. */
function keepDownload(
  temporary: string,
  suggestedName: string,
  { file, rowName }: DownloadName,
  folder?: string,
): Promise<string> {
  const name = withRowName(file ?? nameFor(suggestedName), rowName);
  const path = folder ? join(folder, windowsName(basename(name))) : name;
  return writeWhole(freeName(path), (draft) => copyFileSync(temporary, draft)).catch((thrown) => {
    // As the failure of a step, it could always be taken for a write's.
    throw saveFailure(thrown, { mayWrite: true, hasWritten: false });
  });
}

/** A link may lead out of the folder, so the real paths are compared. */
function fileWithin(folder: string | undefined, name: string): string {
  const path = resolve(folder ?? "", name);
  if (folder && isBelow(folder, path) && (!existsSync(path) || isBelow(realpathSync(folder), realpathSync(path)))) return path;
  throw new Failure(
    "outside-folder",
    say(`${name} is not in the folder that was chosen for uploads.`, `${name} 不在所选的上传文件夹中。`),
  );
}

export const fileAccess = (folders?: RunFolders): Required<Pick<SessionOptions, "keepDownload" | "fileToUpload">> => ({
  keepDownload: (temporary, suggestedName, name = {}) => keepDownload(temporary, suggestedName, name, folders?.downloads),
  fileToUpload: (name) => (folders ? fileWithin(folders.uploads, name) : name),
});
