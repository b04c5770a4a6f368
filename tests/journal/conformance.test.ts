// What every journal does, and then what only a team's has to.
import { describe, expect, test } from "bun:test";
import { userAtMachine } from "../../src/files/home.ts";
import { Lease, thisInstant } from "../../src/journal/postgres/lease.ts";
import { localJournals } from "../../src/journal/sqlite.ts";
import { listJobs } from "../../src/tasks/jobs.ts";
import { openDoubts, settleDoubt } from "../../src/tasks/settle.ts";
import { scratchHome } from "../support/home.ts";
import { addIn, entry, JOB, sharedPostgres } from "../support/journal.ts";
import { ask, DATABASE_PASSWORD, hasPostgres, letLeasesEnd, networkTo } from "../support/postgres.ts";
import { defer, until } from "../support/world.ts";

const postgres = sharedPostgres();
const id = (key) => `["${key}"]`;
const newJob = () => ({ ...JOB, traceId: crypto.randomUUID() });
const stateOf = async (journals, job) => (await journals.rowsOf(job)).map(({ entry }) => entry.state).join();

async function open(journals, job, attention?) {
  const journal = await journals.open(job, attention);
  defer(() => journal.close());
  return journal;
}

for (const kind of ["SQLite", "PostgreSQL"])
  describe.skipIf(kind === "PostgreSQL" && !hasPostgres)(kind, () => {
    function stage() {
      scratchHome();
      const journals = kind === "SQLite" ? localJournals : postgres.journals();
      const job = newJob();
      const doubts = async () => (await journals.openDoubts()).filter((doubt) => doubt.job.traceId === job.traceId);
      return { journals, job, doubted: async () => (await doubts()).map(({ entry }) => entry.identity) };
    }

    test("a row stands where its last entry says, in its own job and on its own site", async () => {
      const { journals, job, doubted } = stage();
      const story = [
        entry("A", "sending"),
        entry("B", "sending"),
        entry("A", "done"),
        entry("C", "sending"),
        entry("C", "failed"),
      ];
      await addIn(journals, job, ...story);
      await addIn(journals, { ...job, origin: "https://test.example.test" }, entry("D", "done"));
      expect(await doubted()).toEqual([id("B")]);
      const copy = await open(journals, { ...job, name: "本周 (1).xlsx" });
      expect((await copy.lastEntries()).size).toBe(0);
      expect([...(await copy.sentElsewhere(["A", "B", "C", "D"].map(id))).keys()]).toEqual([id("B"), id("A")]);
    });

    test("another task's rows count only where it made the same write", async () => {
      const { journals, job } = stage();
      const sent = (key, state, writes) => ({ ...entry(key, state), writes });
      await addIn(journals, job, sent("A", "done", job.traceId), sent("B", "done", "other"), sent("C", "failed", job.traceId));
      const copy = await open(journals, { ...job, traceId: `${job.traceId}-2` });
      expect([...(await copy.sentByOtherTasks(["A", "B", "C"].map(id), job.traceId))]).toEqual([id("A")]);
    });

    test("what the app has sent is given to the task's other jobs, and to tasks with the same write", async () => {
      const { journals, job } = stage();
      const sent = (key, state, writes) => ({ ...entry(key, state), writes });
      const mark = `"${job.traceId}"`;
      await addIn(journals, { ...job, name: "app" }, sent("A", "done", mark), sent("B", "done", ""), sent("C", "failed", mark));
      const seenBy = async (other, writes) => {
        const byTask = await (await open(journals, { ...job, ...other })).sentInApp(writes);
        return byTask
          .get(job.traceId)
          ?.map(({ identity }) => identity)
          .sort();
      };
      expect(await seenBy({}, "")).toEqual([id("A"), id("B")]);
      expect(await seenBy({ traceId: `${job.traceId}-2` }, mark)).toEqual([id("A")]);
      expect(await seenBy({ traceId: `${job.traceId}-3` }, "")).toBeUndefined();
      expect(await seenBy({ name: "app" }, mark)).toBeUndefined();
    });

    test("a row is claimed once at a time, never when it is done or in doubt, and takes no intent after its release", async () => {
      const { journals, job } = stage();
      await addIn(journals, job, entry("A", "done"), entry("B", "sending"), { ...entry("C", "failed"), begun: [2] });
      const journal = await open(journals, job);
      const claim = (key) => journal.claim(id(key));
      const held = await claim("C");
      expect(held.earlier.begun).toEqual([2]);
      expect([await claim("A"), await claim("B"), await claim("C")]).toEqual([undefined, undefined, undefined]);
      await held.release();
      await expect(held.intend(entry("C", "sending"))).rejects.toThrow("begun before");
      await (await claim("C")).intend(entry("C", "sending"));
      expect(await stateOf(journals, job)).toBe("done,sending,sending");
    });

    test("an entry comes back as it went in, whatever a cell held, and says who made it", async () => {
      const { journals, job } = stage();
      const odd = `'"\\\u0000\ud800𠮷{},${crypto.getRandomValues(new Uint32Array(2000)).join()}`;
      const stored = { ...entry("", "done", "run-1"), identity: JSON.stringify([odd]), values: { odd }, outputs: { n: 1.5 } };
      await addIn(journals, job, stored);
      const [read] = (await (await open(journals, job)).lastEntries()).values();
      expect(read).toEqual({ ...stored, at: expect.any(String), by: userAtMachine() });
    });

    test("a write in flight is no doubt, and a job is summed up by its rows' last entries", async () => {
      const { journals, job, doubted } = stage();
      const reason = { en: "504", zh: "504" };
      await addIn(journals, job, entry("A", "sending"), entry("A", "done"), { ...entry("B", "in-doubt"), reason, by: "ann@pc" });
      await (await (await open(journals, job)).claim(id("C"))).intend(entry("C", "sending"));
      expect(await doubted()).toEqual([id("B")]);
      const { counts, people } = (await journals.jobs()).find((summary) => summary.job.traceId === job.traceId);
      expect(counts).toEqual({ done: 1, "in-doubt": 1, sending: 1 });
      expect(people.toSorted()).toEqual(["ann@pc", userAtMachine()].sort());
      expect((await journals.rowsOf(job)).map(({ isRunning }) => isRunning)).toEqual([false, false, true]);
    });

    test("a results file is known to its own job alone", async () => {
      const { journals, job } = stage();
      const journal = await open(journals, job);
      await journal.noteResults("abc");
      await journal.noteResults("abc");
      const other = await open(journals, newJob());
      expect([await journal.wroteResults("abc"), await other.wroteResults("abc")]).toEqual([true, false]);
    });
  });

describe.skipIf(!hasPostgres)("PostgreSQL, among machines", () => {
  const TERMS = { task: "t", key: ["no"], rows: [{ identity: id("A"), values: { no: "A" } }] };

  /** A machine has stored its intent for row A, and has then been silent. */
  async function stageSleeper() {
    scratchHome();
    const journals = postgres.journals();
    const job = newJob();
    const claim = await (await open(journals, job)).claim(id("A"));
    await claim.intend(entry("A", "sending"));
    await letLeasesEnd(postgres.address());
    const doubt = async () => (await openDoubts(postgres.address())).find((found) => found.job.traceId === job.traceId);
    const settle = async (as) => settleDoubt(await doubt(), as, undefined, postgres.address());
    return { journals, job, claim, doubt, settle, other: await open(journals, job) };
  }

  test("machines that start at once on an empty database make its tables once, and one gets the row", async () => {
    const address = await postgres.newDatabase();
    expect(await listJobs(address)).toEqual([]);
    expect(await ask(address, "SELECT 1 FROM pg_tables WHERE schemaname LIKE 'showonce%'")).toEqual([]);
    const start = async () => {
      const journal = await open(postgres.journals(address), JOB);
      await journal.team.join(TERMS, false);
      await journal.team.offer([id("A")]);
      return journal.claim(id("A"));
    };
    expect((await Promise.all(Array.from({ length: 6 }, start))).filter(Boolean)).toHaveLength(1);
    await ask(address, "INSERT INTO showonce.versions VALUES (1000)");
    await expect(postgres.journals(address).open(JOB)).rejects.toThrow("newer showonce");
  });

  test("the time of an entry is the database's", async () => {
    const job = newJob();
    await addIn(postgres.journals(), job, { ...entry("A", "done"), at: "1999-01-01T00:00:00.000Z" });
    expect((await postgres.journals().rowsOf(job))[0].entry.at > "2000").toBe(true);
  });

  test("a claim that has run out takes no intent, whether or not another machine has the row", async () => {
    const job = newJob();
    const sleeper = await open(postgres.journals(), job);
    const left = await sleeper.claim(id("A"));
    const taken = await sleeper.claim(id("B"));
    await letLeasesEnd(postgres.address());
    const heir = await (await open(postgres.journals(), job)).claim(id("B"));
    await expect(left.intend(entry("A", "sending"))).rejects.toThrow("lost the row");
    await expect(taken.intend(entry("B", "sending"))).rejects.toThrow("lost the row");
    await taken.record(entry("B", "failed"));
    await taken.release();
    await heir.intend(entry("B", "sending"));
    expect(await stateOf(postgres.journals(), job)).toBe("sending");
  });

  test("a silent machine's intent is a doubt; its claim does not come back, but its outcome is taken", async () => {
    const { claim, other, doubt } = await stageSleeper();
    expect(await other.claim(id("A"))).toBeUndefined();
    const listed = await doubt();
    await claim.hold.confirm();
    expect(claim.hold.isLost()).toBe(true);
    await claim.record(entry("A", "done"));
    expect(await doubt()).toBeUndefined();
    await expect(settleDoubt(listed, "not-done", undefined, postgres.address())).rejects.toThrow("just been settled");
  });

  test.each([
    ["not-done", "done", "done"],
    ["not-done", "in-doubt", "in-doubt"],
    ["not-done", "failed", "cleared"],
    ["done", "failed", "done"],
    ["done", "in-doubt", "done"],
  ])("a row settled as %s, whose machine then wakes and says %s, is %s", async (as, outcome, state) => {
    const { journals, job, claim, settle } = await stageSleeper();
    await settle(as);
    await claim.record(entry("A", outcome));
    expect(await stateOf(journals, job)).toBe(state);
  });

  test("a late success keeps the next machine from writing, or else puts the row in doubt as written twice", async () => {
    const early = await stageSleeper();
    await early.settle("not-done");
    const unused = await early.other.claim(id("A"));
    await early.claim.record(entry("A", "done"));
    await expect(unused.intend(entry("A", "sending"))).rejects.toThrow("lost the row");

    const late = await stageSleeper();
    await late.settle("not-done");
    const second = await late.other.claim(id("A"));
    await second.intend(entry("A", "sending"));
    for (const claim of [late.claim, second, late.claim]) await claim.record(entry("A", "done"));
    await late.claim.release();
    expect((await late.doubt()).entry.reason.en).toContain("written twice");
  });

  test("a person's decision is refused whole if one of its rows is held, or has changed since it was read", async () => {
    const job = newJob();
    const person = await open(postgres.journals(), job);
    await person.lastEntries();
    const claim = await (await open(postgres.journals(), job)).claim(id("A"));
    const clear = () => person.amend([entry("B", "cleared"), entry("A", "cleared")]);
    await expect(clear()).rejects.toThrow("Another machine");
    await claim.record(entry("A", "done"));
    await claim.release();
    await expect(clear()).rejects.toThrow("Another machine");
    expect(await stateOf(postgres.journals(), job)).toBe("done");
  });

  test("a claim, an intent and an outcome whose answers are lost are each stored once", async () => {
    const job = newJob();
    const network = await networkTo(postgres.address());
    const journal = await open(postgres.journals(network.address), job, { warn() {} });
    const losing = async (text, work) => {
      network.loseAnswerTo(text);
      const result = await work();
      expect(network.hasLostAnswer()).toBe(true);
      return result;
    };
    const claim = await losing("lost-answer", () => journal.claim(id("lost-answer")));
    await losing("sending", () => claim.intend(entry("lost-answer", "sending")));
    await losing("done", () => claim.record(entry("lost-answer", "done")));
    const sql = `SELECT state FROM showonce.entries JOIN showonce.jobs ON id = job WHERE trace = '${job.traceId}' ORDER BY serial`;
    expect(await ask(postgres.address(), sql)).toEqual([{ state: "sending" }, { state: "done" }]);
  });

  test("a wrong password, a wrong name and a server that is down are each named, without the password", async () => {
    await ask(postgres.address(), `CREATE USER guarded PASSWORD 'other-${DATABASE_PASSWORD}'`);
    const down = await networkTo(postgres.address());
    down.cut();
    const guarded = (address, password = DATABASE_PASSWORD) => address.replace("team@", `guarded:${password}@`);
    const cases = [
      [guarded(postgres.address()), "Check the user and the password"],
      [`${guarded(postgres.address(), `other-${DATABASE_PASSWORD}`)}x`, "Check the database's name"],
      [postgres.address().replace("team@", "guarded@"), "Check the user and the password"],
      [guarded(down.address), "Cannot reach"],
      [guarded(down.address, `12/${DATABASE_PASSWORD}`), "should look like"],
      [guarded(down.address, `12?${DATABASE_PASSWORD}`), "should look like"],
      [guarded(down.address).replace("postgres:", "mysql:"), "should look like"],
    ];
    for (const [address, words] of cases) {
      const { text, stack } = await listJobs(address).catch((thrown) => thrown);
      expect(text.en).toContain(words);
      expect(text.zh + stack).not.toContain(DATABASE_PASSWORD);
    }
  });

  test("reading and settling leave no connection behind", async () => {
    const address = await postgres.newDatabase();
    scratchHome();
    await addIn(postgres.journals(address), JOB, entry("A", "sending"));
    await settleDoubt((await openDoubts(address))[0], "done", undefined, address);
    expect(await listJobs(address)).toHaveLength(1);
    const sql = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'showonce'";
    await until(async () => (await ask(address, sql)).length === 0, "the connections to close");
  });
});

test.each(["steady", "wall"])("a lease ends by the %s clock alone, before the database ends it, and for good", async (clock) => {
  const askedAt = thisInstant();
  askedAt[clock] -= 590_000;
  const lease = new Lease(askedAt, 600_000, async () => true);
  expect(lease.isOver).toBe(true);
  await lease.renew();
  expect(lease.isOver).toBe(true);
});

test("a lease is renewed by itself, outlasts a renewal that fails, and ends at one that is refused", async () => {
  const answers = [() => Promise.reject(new Error("down")), async () => true, async () => false];
  const lease = new Lease(thisInstant(), 60, () => answers.shift()?.() ?? Promise.resolve(false));
  await until(() => answers.length === 0, "three renewals");
  await until(() => lease.isOver, "its end");
});
