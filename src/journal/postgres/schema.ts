import { badInput } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import type { Database, SqlQuery } from "./database.ts";

/** Each takes the tables one version further. One that has been released is never edited. */
const MIGRATIONS = [
  `CREATE SCHEMA IF NOT EXISTS showonce;
  -- pg-boss makes its own tables. Making their schema too would fail on all but one of the machines that start at once.
  CREATE SCHEMA IF NOT EXISTS showonce_queue;
  CREATE TABLE showonce.versions (version integer PRIMARY KEY);
  CREATE TABLE showonce.jobs (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    trace text NOT NULL, origin text NOT NULL, name text NOT NULL, last_task text, last_joined_by text,
    mark uuid NOT NULL DEFAULT gen_random_uuid(),
    UNIQUE (trace, origin, name));

  -- Where each row stands: a copy of its last entry, who holds it, and how its last turn ended if that left it unwritten.
  -- JSON is kept as text, because jsonb refuses some characters that a cell may hold.
  CREATE TABLE showonce.rows (
    job integer NOT NULL REFERENCES showonce.jobs, key uuid NOT NULL, identity text NOT NULL,
    serial integer NOT NULL DEFAULT 0, state text, detail text, made_at timestamptz, made_by text,
    claim uuid, held_until timestamptz NOT NULL DEFAULT '-infinity',
    ending text, ended_at timestamptz NOT NULL DEFAULT '-infinity',
    PRIMARY KEY (job, key)) WITH (fillfactor = 70);

  -- Only ever added to. Of two machines that would make a row's next entry, the primary key lets one.
  CREATE TABLE showonce.entries (
    job integer NOT NULL, key uuid NOT NULL, serial integer NOT NULL,
    state text NOT NULL, detail text NOT NULL, made_at timestamptz NOT NULL, made_by text NOT NULL, claim uuid,
    PRIMARY KEY (job, key, serial));

  -- The runs that are at work on a job, and what each has brought.
  CREATE TABLE showonce.members (
    id uuid PRIMARY KEY, job integer NOT NULL REFERENCES showonce.jobs, who text NOT NULL,
    digest text NOT NULL, terms text NOT NULL, present_until timestamptz NOT NULL);
  CREATE TABLE showonce.results (job integer NOT NULL REFERENCES showonce.jobs, sha256 text NOT NULL, PRIMARY KEY (job, sha256));`,
];

/** "showonce" in ASCII. The lock ends with its transaction, and no write rests on it. */
const MIGRATION_LOCK = BigInt(`0x${Buffer.from("showonce").toString("hex")}`);

/** 0 where the tables have not been made. Throws if a newer release has changed them. */
export async function schemaVersion(query: SqlQuery, place: string): Promise<number> {
  // A plain read of the catalogue, since what a session has cached may be older than a lock that it has waited for.
  const tables = await query("SELECT 1 FROM pg_tables WHERE schemaname = 'showonce' AND tablename = 'versions'");
  if (tables.length === 0) return 0;
  const [found] = await query<{ version: number }>("SELECT max(version) AS version FROM showonce.versions");
  const version = found?.version ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw badInput(
    "journal-too-new",
    say(
      `The team's journal at ${place} was written by a newer showonce. Use that one.`,
      `位于 ${place} 的团队日志由更新版本的 showonce 写入。请使用新版本。`,
    ),
  );
}

/** Of several machines that start at once, one makes the tables while the others wait. */
export async function migrate(database: Database): Promise<void> {
  if ((await schemaVersion(database.query, database.place)) === MIGRATIONS.length) return;
  await database.transaction(async (query) => {
    await query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const version = await schemaVersion(query, database.place);
    for (const [index, sql] of MIGRATIONS.entries())
      if (index >= version) await query(`${sql}; INSERT INTO showonce.versions VALUES (${index + 1})`);
  });
}
