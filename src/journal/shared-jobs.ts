// Which jobs this user has run with a team's journal. The user's own knows nothing of their rows, and would write them again.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Job } from "../core/batch/entry.ts";
import { homeFolder, homePath, PRIVATE_FILE } from "../files/home.ts";
import { digestOf, type Team } from "./journal.ts";

const nameOf = (job: Job): string => `${digestOf(job).slice(0, 32)}.txt`;

/** `place` names the database, and holds no password. */
export function noteShared(job: Job, { place, mark }: Pick<Team, "place" | "mark">): void {
  writeFileSync(join(homeFolder("journal", "shared"), nameOf(job)), `${place}\n${mark}`, { mode: PRIVATE_FILE });
}

/** The database in which the job was last run, and the file that says so. */
export function sharedAt(job: Job): { place: string; mark: string; note: string } | undefined {
  const note = homePath("journal", "shared", nameOf(job));
  if (!existsSync(note)) return undefined;
  const [place = "", mark = ""] = readFileSync(note, "utf8").split("\n");
  return { place, mark, note };
}
