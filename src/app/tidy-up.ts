import { existsSync, readdirSync, rmSync } from "node:fs";
import { DAY_MS } from "../core/dates.ts";
import { homePath } from "../files/home.ts";
import type { App } from "./app.ts";
import { sheetFolder } from "./sheets.ts";

const DELETED_TASK_DAYS = 30;
const JOB_DAYS = 90;

const namesIn = (...folder: string[]): string[] => (existsSync(homePath(...folder)) ? readdirSync(homePath(...folder)) : []);
const remove = (path: string): void => rmSync(path, { recursive: true, force: true });

/** Deletes what the app keeps only for a while. The names of sheets and deleted tasks begin with their time. */
export function tidyUp({ jobs }: App, now = Date.now()): void {
  const isOlder = (name: string, days: number): boolean => now - Number.parseInt(name, 10) > days * DAY_MS;
  remove(homePath("app", "outbox"));
  for (const name of namesIn("deleted")) if (isOlder(name, DELETED_TASK_DAYS)) remove(homePath("deleted", name));
  for (const { id } of jobs.all()) if (isOlder(id, JOB_DAYS)) jobs.remove(id);
  const inUse = jobs.all().flatMap(({ request: { input } }) => (input.kind === "sheet" ? input.sheet : []));
  for (const id of namesIn("app", "sheets")) if (isOlder(id, 1) && !inUse.includes(id)) remove(sheetFolder(id));
}
