// The screens with a team's journal.
import { expect, test } from "bun:test";
import { openApp, shelve } from "../support/app.ts";
import { addIn, entry, sharedPostgres } from "../support/journal.ts";
import { hasPostgres } from "../support/postgres.ts";
import { orderSite } from "./support.ts";

const postgres = sharedPostgres();

test.skipIf(!hasPostgres)("a colleague's rows show with their name, and their row in doubt is settled here", async () => {
  const { trace, origin } = orderSite();
  const job = { traceId: trace.id, origin, name: "app" };
  const byAnn = (key, state) => ({ ...entry(key, state), values: { 单号: key }, by: "ann@desk-2" });
  await addIn(postgres.journals(), job, byAnn("A1", "done"), byAnn("A2", "in-doubt"));
  const flags = ["--journal", postgres.address()];
  const { page, press, follow, see, check } = await openApp({ flags, prepare: (world) => shelve(world, trace) });

  await follow("History");
  await see("ann@desk-2");
  await check("team");
  await press("Who did what");
  await page.getByRole("row", { name: /A2 in doubt ann@desk-2/ }).waitFor();
  await check("team-rows");
  await press("Close");
  await follow("Needs you");
  await see("ann@desk-2");
  await press("Done");
  await see("Nothing needs you");
  expect((await postgres.journals().rowsOf(job)).map(({ entry: { state } }) => state)).toEqual(["done", "done"]);
});
