import { createHash } from "node:crypto";
import type { Entry, Job, RowState } from "../core/batch/entry.ts";
import type { Ending, TeamRowState } from "../core/batch/team.ts";
import type { Terms } from "../core/batch/terms.ts";
import type { Message } from "../core/message.ts";

/** A claim in a team's journal lasts only while its machine is heard from. */
export interface Hold {
  /** Asks the database, and waits a moment at the most. Without an answer, this machine's clocks decide. */
  confirm(): Promise<void>;
  /** Whether the claim has run out or been given back, with the row not done. Nothing of its write may be sent then. */
  isLost(): boolean;
}

/** The right to write one row. Each method resolves once its entry is stored, and rejects if it is not. */
export interface RowClaim {
  /** The row's last entry when it was claimed. */
  readonly earlier: Entry | undefined;
  /** Absent where the claim lasts as long as its process. */
  readonly hold?: Hold;
  /** Stores that a write is about to be triggered. Refused once the claim has ended. */
  intend(entry: Entry): Promise<void>;
  /** Stores what came of a write, or why the row failed. */
  record(entry: Entry): Promise<void>;
  /** Never rejects. `ending` is for the other machines. */
  release(ending?: Ending): Promise<void>;
}

/** The machines that work on one job. */
export interface Team {
  /** Where its journal is, with no password. */
  readonly place: string;
  /** Tells this record of the job from any other: one database may go by two names, and a new one may have an old name. */
  readonly mark: string;
  /** How long to wait between two looks at what the others do. */
  readonly pollMs: number;
  /** Rejects if a machine that is at work has other terms, and if there is any while this one `startsOver`. May give a warning. */
  join(terms: Terms, startsOver: boolean): Promise<Message | undefined>;
  /** Has these rows handed out, to this machine or any other with the same sheet. */
  offer(identities: readonly string[]): Promise<void>;
  /** The next row on offer, if any. It still has to be claimed. */
  next(): Promise<string | undefined>;
  /** Leaves out the rows that nobody has ever claimed. */
  rowStates(identities: readonly string[]): Promise<Map<string, TeamRowState>>;
}

/** For a run that would rather wait for a journal that has gone than stop. */
export interface Attention {
  signal?: AbortSignal;
  warn(text: Message): void;
}

/** One job's part of the journal. */
export interface Journal {
  readonly job: Job;
  /** Absent where one process has the job to itself. */
  readonly team?: Team;
  /** Each row's last entry, by its identity. A row that another machine holds is left out, since it has none that will last. */
  lastEntries(): Promise<Map<string, Entry>>;
  /** Of these identities, those that another job of this task and site has sent, with that job's name. */
  sentElsewhere(identities: readonly string[]): Promise<Map<string, string>>;
  /** Of these identities, those that another task has sent to this site with these `writes`: see `writesMark`. */
  sentByOtherTasks(identities: readonly string[], writes: string): Promise<Set<string>>;
  /**
   * By task, the rows that the app has sent to this site outside this job: all of this task's, and those of others with these
   * `writes`. They come whole, since an edit of the task may have changed what they are known by.
   */
  sentInApp(writes: string): Promise<Map<string, Entry[]>>;
  /** Gives nothing for a row that is claimed already, is done, or waits for a person. */
  claim(identity: string): Promise<RowClaim | undefined>;
  /**
   * Stores what a person decided, such as settling a row or starting over: one entry a row, all of them or none. Refused with
   * `job-busy` if another machine holds one of the rows, or has changed it since `lastEntries`. A team's journal takes their
   * time from its own clock, unless it `keepsTimes`.
   */
  amend(entries: readonly Entry[], options?: { keepsTimes?: boolean }): Promise<void>;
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
  open(job: Job, attention?: Attention): Promise<Journal>;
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
