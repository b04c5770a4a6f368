import { Database } from "bun:sqlite";
import { closeSync, existsSync, openSync } from "node:fs";
import {
  APP_JOB,
  type Entry,
  type Job,
  mayRun,
  migrated,
  WAITING_STATES,
  waitsForPerson,
  writeRepeated,
} from "../core/batch/entry.ts";
import { badInput, Failure, reasonOf } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { homeFolder, homePath, PRIVATE_FILE, userAtMachine } from "../files/home.ts";
import { errorCodeOf } from "../files/read-file.ts";
import { striker } from "../files/secrets.ts";
import { lockJob } from "./job-lock.ts";
import {
  type JobSummary,
  type Journal,
  type JournalStore,
  type LastEntry,
  type OpenDoubt,
  type RowClaim,
  ticketOf,
} from "./journal.ts";
import { summariesOf, type Tally } from "./summaries.ts";

/** Of the tables. The first release refuses a later one, and people keep both releases on one machine. */
const JOURNAL_VERSION = 1;
const BUSY_MS = 10_000;
/** Long enough to outlast a `runs` command that only looks whether the job is running. */
const LOCK_WAIT_MS = 500;

// Entries are only ever added, so the journal is also the history of every row.
const SCHEMA = `
CREATE TABLE IF NOT EXISTS jobs (id INTEGER PRIMARY KEY, trace TEXT NOT NULL, origin TEXT NOT NULL, name TEXT NOT NULL,
  UNIQUE (trace, origin, name));
CREATE TABLE IF NOT EXISTS entries (id INTEGER PRIMARY KEY, job INTEGER NOT NULL REFERENCES jobs, identity TEXT NOT NULL,
  state TEXT NOT NULL, detail TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS entries_by_row ON entries (job, identity);
CREATE TABLE IF NOT EXISTS results (job INTEGER NOT NULL REFERENCES jobs, sha256 TEXT NOT NULL, PRIMARY KEY (job, sha256));
PRAGMA user_version = ${JOURNAL_VERSION};`;

const LAST_ENTRIES = `SELECT trace AS traceId, origin, name, identity, state, detail, max(entries.id) AS last
  FROM entries JOIN jobs ON jobs.id = job`;
const EACH_ROW = "GROUP BY job, identity";

type Stored = Job & Pick<Entry, "identity" | "state"> & { detail: string };

const entryOf = ({ identity, state, detail }: Stored): Entry => migrated({ ...JSON.parse(detail), identity, state });
const journalPath = (): string => homePath("journal", "journal.sqlite");

function guarded<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) throw error;
    const path = journalPath();
    const reason = reasonOf(error);
    const isDamaged = /^SQLITE_(CORRUPT|NOTADB)/.test(errorCodeOf(error) ?? "");
    const advice = isDamaged
      ? say(
          "Restore it from a backup: without it, finished rows would be written again.",
          "请从备份恢复：没有它，已完成的行会被再次写入。",
        )
      : say("Free some space or fix its permissions, then run it again.", "请释放磁盘空间或修正权限，然后重新运行。");
    throw new Failure(
      "journal-unwritable",
      say(
        `Cannot use the journal ${path} (${reason}), and nothing is sent without it. ${advice.en}`,
        `无法使用日志 ${path}（${reason}），没有日志就不会发送任何写入。${advice.zh}`,
      ),
    );
  }
}

/** Two processes that make the file at once can deadlock over its mode, which SQLite ends by refusing one without a wait. */
function turnOnWriteAheadLog(database: Database, tries = 20): void {
  try {
    database.run("PRAGMA journal_mode = WAL");
  } catch (error) {
    if (tries === 0 || !errorCodeOf(error)?.startsWith("SQLITE_BUSY")) throw error;
    Bun.sleepSync(50);
    turnOnWriteAheadLog(database, tries - 1);
  }
}

function openDatabase(): Database {
  const path = journalPath();
  homeFolder("journal");
  // Closing any descriptor of a file drops the process's locks on it, so one that exists is left to SQLite.
  if (!existsSync(path)) closeSync(openSync(path, "a", PRIVATE_FILE));
  const database = new Database(path);
  try {
    database.run(`PRAGMA busy_timeout = ${BUSY_MS}`);
    const version = database.query<{ user_version: number }, []>("PRAGMA user_version").get()?.user_version ?? 0;
    if (version > JOURNAL_VERSION)
      throw badInput(
        "journal-too-new",
        say(`${path} was written by a newer showonce. Use that one.`, `${path} 由更新版本的 showonce 写入。请使用新版本。`),
      );
    turnOnWriteAheadLog(database);
    // `fullfsync` is for macOS, whose plain fsync stops at the drive's cache.
    database.run("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    if (version === 0) database.transaction(() => database.run(SCHEMA)).immediate();
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Held by this process alone, through the job's lock. */
class SqliteJournal implements Journal {
  readonly #claimed = new Set<string>();

  private constructor(
    readonly job: Job,
    private readonly id: number,
    private readonly database: Database,
    private readonly unlock: () => void,
  ) {}

  static open(job: Job): Journal {
    const unlock = guarded(() => lockJob(job, LOCK_WAIT_MS));
    if (!unlock)
      throw new Failure(
        "job-busy",
        say(
          `Another showonce is running the job "${job.name}". Nothing was done. Wait for it to end.`,
          `另一个 showonce 正在运行作业“${job.name}”。本次没有执行任何操作，请等待其结束。`,
        ),
      );
    try {
      return guarded(() => {
        const database = openDatabase();
        const names = [job.traceId, job.origin, job.name];
        database.run("INSERT OR IGNORE INTO jobs (trace, origin, name) VALUES (?, ?, ?)", names);
        const found = database.query("SELECT id FROM jobs WHERE trace = ? AND origin = ? AND name = ?").get(...names);
        return new SqliteJournal(job, (found as { id: number }).id, database, unlock);
      });
    } catch (error) {
      unlock();
      throw error;
    }
  }

  async lastEntries(): Promise<Map<string, Entry>> {
    const stored = guarded(() => this.database.query<Stored, [number]>(`${LAST_ENTRIES} WHERE job = ? ${EACH_ROW}`).all(this.id));
    return new Map(stored.map((row) => [row.identity, entryOf(row)]));
  }

  async sentElsewhere(identities: readonly string[]): Promise<Map<string, string>> {
    const sql = `${LAST_ENTRIES} WHERE trace = ? AND origin = ? AND job != ? AND identity IN (SELECT value FROM json_each(?))
      ${EACH_ROW} HAVING state NOT IN ('failed', 'cleared') ORDER BY last`;
    const { traceId, origin } = this.job;
    const stored = guarded(() => this.database.query(sql).all(traceId, origin, this.id, JSON.stringify(identities))) as Stored[];
    return new Map(stored.map(({ identity, name }) => [identity, name]));
  }

  async sentByOtherTasks(identities: readonly string[], writes: string): Promise<Set<string>> {
    const sql = `${LAST_ENTRIES} WHERE trace != ? AND origin = ? AND identity IN (SELECT value FROM json_each(?))
      ${EACH_ROW} HAVING state NOT IN ('failed', 'cleared')`;
    const { traceId, origin } = this.job;
    const stored = guarded(() => this.database.query(sql).all(traceId, origin, JSON.stringify(identities))) as Stored[];
    return new Set(stored.flatMap((row) => (entryOf(row).writes === writes ? row.identity : [])));
  }

  async sentInApp(writes: string): Promise<Map<string, Entry[]>> {
    const sql = `${LAST_ENTRIES} WHERE origin = ?1 AND name = ?2 AND job != ?3
      ${EACH_ROW} HAVING state NOT IN ('failed', 'cleared') AND (trace = ?4 OR json_extract(detail, '$.writes') = nullif(?5, ''))`;
    const { traceId, origin } = this.job;
    const stored = guarded(() => this.database.query(sql).all(origin, APP_JOB, this.id, traceId, writes)) as Stored[];
    return new Map([...Map.groupBy(stored, (row) => row.traceId)].map(([trace, rows]) => [trace, rows.map(entryOf)]));
  }

  async claim(identity: string): Promise<RowClaim | undefined> {
    const sql = `${LAST_ENTRIES} WHERE job = ? AND identity = ? ${EACH_ROW}`;
    const last = guarded(() => this.database.query<Stored, [number, string]>(sql).get(this.id, identity));
    const earlier = last ? entryOf(last) : undefined;
    if (this.#claimed.has(identity) || !mayRun(earlier)) return undefined;
    this.#claimed.add(identity);
    let isHeld = true;
    return {
      earlier,
      intend: async (entry) => {
        if (!isHeld) throw writeRepeated();
        this.#add([entry]);
      },
      record: async (entry) => this.#add([entry]),
      release: async () => {
        if (isHeld) this.#claimed.delete(identity);
        isHeld = false;
      },
    };
  }

  async amend(entries: readonly Entry[]): Promise<void> {
    this.#add(entries);
  }

  #add(entries: readonly Entry[]): void {
    guarded(() => {
      const insert = this.database.query("INSERT INTO entries (job, identity, state, detail) VALUES (?, ?, ?, ?)");
      const insertAll = (): void => {
        for (const { identity, state, by = userAtMachine(), ...detail } of entries)
          insert.run(this.id, identity, state, JSON.stringify({ ...striker.json(detail), by }));
      };
      this.database.transaction(insertAll).immediate();
    });
  }

  async noteResults(sha256: string): Promise<void> {
    guarded(() => this.database.run("INSERT OR IGNORE INTO results VALUES (?, ?)", [this.id, sha256]));
  }

  async wroteResults(sha256: string): Promise<boolean> {
    return Boolean(guarded(() => this.database.query("SELECT 1 FROM results WHERE job = ? AND sha256 = ?").get(this.id, sha256)));
  }

  async close(): Promise<void> {
    this.database.close();
    this.unlock();
  }
}

function isRunning(job: Job): boolean {
  const unlock = lockJob(job, 0);
  unlock?.();
  return !unlock;
}

/** Reading makes no journal where there is none. */
function select<Row>(sql: string, ...values: string[]): Row[] {
  if (!existsSync(journalPath())) return [];
  return guarded(() => {
    using database = openDatabase();
    return database.query<Row, string[]>(sql).all(...values);
  });
}

const jobOf = ({ traceId, origin, name }: Job): Job => ({ traceId, origin, name });

/** An entry with a reason is the row's last word. One without may be that of a write in flight. */
const isInFlight = (job: Job, entry: Entry): boolean => waitsForPerson(entry) && !entry.reason && guarded(() => isRunning(job));

function openDoubts(): OpenDoubt[] {
  const sql = `${LAST_ENTRIES} ${EACH_ROW} HAVING state IN (SELECT value FROM json_each(?)) ORDER BY last`;
  return select<Stored>(sql, JSON.stringify(WAITING_STATES))
    .map((row) => ({ ticket: ticketOf(row, row.identity), job: jobOf(row), entry: entryOf(row) }))
    .filter(({ job, entry }) => !isInFlight(job, entry));
}

function jobs(): JobSummary[] {
  const sql = `SELECT traceId, origin, name, state, detail ->> 'by' AS "by", max(detail ->> 'at') AS at, count(*) AS count,
      state IN (SELECT value FROM json_each(?)) AND detail ->> 'reason' IS NULL AS isRunning
    FROM (${LAST_ENTRIES} ${EACH_ROW}) GROUP BY traceId, origin, name, state, "by", isRunning`;
  const tallies = select<Tally>(sql, JSON.stringify(WAITING_STATES));
  return summariesOf(tallies.map((tally) => ({ ...tally, isRunning: tally.isRunning && guarded(() => isRunning(tally)) })));
}

function rowsOf(job: Job): LastEntry[] {
  const sql = `${LAST_ENTRIES} WHERE trace = ? AND origin = ? AND name = ? ${EACH_ROW} ORDER BY last`;
  const entries = select<Stored>(sql, job.traceId, job.origin, job.name).map(entryOf);
  return entries.map((entry) => ({ entry, isRunning: isInFlight(job, entry) }));
}

/** The journals of this user on this machine. */
export const localJournals: JournalStore = {
  open: async (job) => SqliteJournal.open(job),
  openDoubts: async () => openDoubts(),
  jobs: async () => jobs(),
  rowsOf: async (job) => rowsOf(job),
};
