import { createHash } from "node:crypto";
import type { Entry, Job, RowState } from "../core/batch/entry.ts";

/** The right to write one row. Each method resolves once its entry is stored, and rejects if it is not. */
export interface RowClaim {
  /** Stores that a write is about to be triggered. Refused once the claim has ended. */
  intend(entry: Entry): Promise<void>;
  /** Stores what came of a write, or why the row failed. */
  record(entry: Entry): Promise<void>;
  release(): Promise<void>;
}

/** One job's part of the journal. */
export interface Journal {
  readonly job: Job;
  /** Each row's last entry, by its identity. */
  lastEntries(): Promise<Map<string, Entry>>;
  /** Of these identities, those that another job of this task and site has sent, with that job's name. */
  sentElsewhere(identities: readonly string[]): Promise<Map<string, string>>;
  /** Gives nothing for a row that is claimed already, is done, or waits for a person. */
  claim(identity: string): Promise<RowClaim | undefined>;
  /** Stores what a person decided, such as settling a row or starting over. All of the entries or none. */
  amend(entries: readonly Entry[]): Promise<void>;
  /** Remembers a results file by its digest, so that the job may replace it later. */
  noteResults(sha256: string): Promise<void>;
  wroteResults(sha256: string): Promise<boolean>;
  close(): Promise<void>;
}

/** A row that waits for a person. */
export interface OpenDoubt {
  ticket: string;
  job: Job;
  entry: Entry;
}

/** A row's last entry. `isRunning`: a run that is alive is still at work on it. */
export interface LastEntry {
  entry: Entry;
  isRunning: boolean;
}

export interface JobSummary {
  job: Job;
  /** By `shownState`. A row that nobody has begun has no entry, and is not counted. */
  counts: Partial<Record<RowState, number>>;
  /** Those who made its rows' last entries, as `user@machine`. */
  people: string[];
  /** The time of its last entry. */
  at: string;
}

/** Where journals are kept. Only an open `Journal` holds a file or a connection. */
export interface JournalStore {
  open(job: Job): Promise<Journal>;
  /** The rows of every job that wait for a person, oldest first. A write that a running job has in flight is not among them. */
  openDoubts(): Promise<OpenDoubt[]>;
  /** Those that have an entry, newest first. */
  jobs(): Promise<JobSummary[]>;
  /** Oldest first. */
  rowsOf(job: Job): Promise<LastEntry[]>;
}

export const digestOf = (job: Job, identity = ""): string =>
  createHash("sha256")
    .update(JSON.stringify([job.traceId, job.origin, job.name, identity]))
    .digest("hex");

/** What a person settles a row by. It stays the same when the sheet is sorted. */
export const ticketOf = (job: Job, identity: string): string => digestOf(job, identity).slice(0, 8);
