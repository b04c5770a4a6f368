import { afterAll, beforeAll } from "bun:test";
import { teamJournals } from "../../src/journal/postgres/store.ts";
import { localJournals } from "../../src/journal/sqlite.ts";
import { hasPostgres, startPostgres } from "./postgres.ts";

export const JOB = { traceId: "t", origin: "https://oa.example.test", name: "本周.xlsx" };

/** No lease ends by itself within a test, however busy the machine is. `letLeasesEnd` ends them. */
export const TEST_TIMING = { leaseMs: 600_000, pollMs: 20, outageMs: 600_000 };

export const entry = (key, state, run?) => ({
  identity: `["${key}"]`,
  state,
  made: 0,
  of: 1,
  values: {},
  at: "2026-12-14T00:00:00Z",
  run,
});

export async function addIn(journals, job, ...entries) {
  const journal = await journals.open(job);
  await journal.lastEntries();
  for (const one of entries) await journal.amend([one]);
  await journal.close();
}

export const addTo = (job, ...entries) => addIn(localJournals, job, ...entries);

/** Starts one server for the file's tests, where PostgreSQL is installed. */
export function sharedPostgres() {
  let server: ReturnType<typeof startPostgres>;
  beforeAll(() => {
    if (hasPostgres) server = startPostgres();
  });
  afterAll(() => server?.stop());
  return {
    address: () => server.address,
    newDatabase: () => server.newDatabase(),
    journals: (address = server.address) => teamJournals(address, TEST_TIMING),
  };
}
