import { Database } from "bun:sqlite";
import { errorCodeOf } from "./read-file.ts";

/**
 * Takes the lock at `path`, and gives the function that releases it; nothing if another process has it.
 * The lock is an open transaction on an empty database. That is a file lock on every system, which ends with its process.
 */
export function takeLock(path: string, waitMs: number): (() => void) | undefined {
  const lock = new Database(path);
  try {
    lock.run(`PRAGMA busy_timeout = ${waitMs}`);
    lock.run("PRAGMA journal_mode = MEMORY");
    lock.run("BEGIN IMMEDIATE");
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (errorCodeOf(error)?.startsWith("SQLITE_BUSY")) return undefined;
    throw error;
  }
}
