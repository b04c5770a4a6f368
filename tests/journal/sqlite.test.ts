import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { localJournals } from "../../src/journal/sqlite.ts";
import { scratchHome } from "../support/home.ts";
import { addTo, entry, JOB } from "../support/journal.ts";

test.skipIf(process.platform === "win32")("the journal is for its user alone", async () => {
  const world = scratchHome();
  await addTo(JOB, entry("A", "done"));
  expect(statSync(world.path("home/journal/journal.sqlite")).mode & 0o077).toBe(0);
});

test("a journal that is damaged or newer is refused, and left as it is", async () => {
  const world = scratchHome();
  const path = world.write("home/journal/journal.sqlite", "not a database, but long enough to have a header ".repeat(10));
  await expect(localJournals.open(JOB)).rejects.toThrow("Restore it from a backup");
  rmSync(path);
  const database = new Database(path);
  database.run("PRAGMA user_version = 2");
  database.close();
  await expect(localJournals.open(JOB)).rejects.toThrow("newer showonce");
});

// The file is as the first release left it after a batch of three rows, whose write was the trace's second step.
test("a journal of version 1 opens whole, and knows its writes by their path", async () => {
  const world = scratchHome();
  const path = world.write("home/journal/journal.sqlite", readFileSync(join(import.meta.dir, "version-1.sqlite")));
  expect((await localJournals.openDoubts()).map(({ ticket }) => ticket)).toEqual(["ef56ca03"]);
  const journal = await localJournals.open({ traceId: "approve", origin: "http://127.0.0.1:8399", name: "rows.csv" });
  const [done, doubted, failed] = (await journal.lastEntries()).values();
  const run = "20261229-231314-224a";
  const common = { of: 1, path: "steps[1]", run };
  expect(done).toEqual({
    ...common,
    identity: '["A"]',
    state: "done",
    made: 1,
    values: { no: "A" },
    at: "2026-12-29T23:13:18.868Z",
  });
  expect(doubted).toMatchObject({ ...common, state: "in-doubt", reason: { zh: "POST /api/approve 的响应为 HTTP 504" } });
  expect(failed).toMatchObject({ ...common, state: "failed" });
  const claims = await Promise.all(["A", "B", "C"].map((key) => journal.claim(`["${key}"]`)));
  expect(claims.map(Boolean)).toEqual([false, false, true]);
  await journal.close();
  // The release that wrote it can still open it.
  using database = new Database(path);
  expect(database.query("SELECT count(*) AS entries, user_version FROM entries, pragma_user_version").get()).toEqual({
    entries: 6,
    user_version: 1,
  });
});
