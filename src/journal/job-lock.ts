import { join } from "node:path";
import type { Job } from "../core/batch/entry.ts";
import { homeFolder } from "../files/home.ts";
import { takeLock } from "../files/lock.ts";
import { digestOf } from "./journal.ts";

/** Takes a job's lock, and gives the function that releases it; nothing if another process has it. */
export const lockJob = (job: Job, waitMs: number): (() => void) | undefined =>
  takeLock(join(homeFolder("journal", "locks"), `${digestOf(job).slice(0, 32)}.lock`), waitMs);
