// Batches on plain pages, which load far faster than the expense app.
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { runSheet } from "../../../src/tasks/batch/run-batch.ts";
import { scratchHome } from "../../support/home.ts";
import { html, serve } from "../../support/world.ts";

function stage(steps, sheet) {
  const [world, writes, gone] = [scratchHome(), [], new Set(["gone"])];
  const origin = serve((request) => {
    const no = new URL(request.url).searchParams.get("no");
    if (request.method === "POST") return Response.json({ code: 0, count: writes.push(no) });
    if (gone.has(no)) return new Response(null, { status: 404 });
    return html(`<table><tr><th>项目<th>金额<tr><td>${no}-甲<td>1<tr><td>${no}-乙<td>2</table>
      <button onclick="fetch(location.href, { method: 'POST' })">同意</button>`);
  });
  const trace = { id: "plain", name: "plain", startUrl: `${origin}/?no={{no}}`, params: { no: {} }, steps };
  const settings = { headed: false, timeoutMs: 30_000, allowHosts: [], allowQueries: [], trustCert: [], today: "2026-12-25" };
  const request = { trace, data: world.write("sheet.csv", sheet), given: {}, again: false, workers: 1, delayMs: 0 };
  const run = (own, context) =>
    runSheet({ ...request, ...own }, { settings, mode: "execute", person: {}, emit() {}, ...context });
  return { world, writes, gone, run };
}

const statuses = ({ results }) => results.map(({ status }) => status);

test("--execute asks once, after a preview, and writes only the rows that were approved", async () => {
  const { writes, run } = stage([{ type: "click", selector: "button", risk: "write" }], "no\n1\ngone\n2");
  const previews = [];
  const answering = (answer) => ({
    person: {
      async approveBatch(preview) {
        previews.push([...statuses(preview), writes.length]);
        return answer;
      },
    },
  });
  expect((await run({}, answering(false))).failure).toMatchObject({ code: "declined", exit: 3 });
  const approved = await run({}, answering(true));
  expect(previews).toEqual([0, 1].map(() => ["would-run", "failed", "would-run", 0]));
  expect([statuses(approved), writes]).toEqual([
    ["done", "failed", "done"],
    ["1", "2"],
  ]);
  expect(readFileSync(approved.report_path, "utf8")).toContain("after the preview");

  expect(statuses(await run({ again: true }, { hasConsent: true }))).toEqual(["done", "failed", "done"]);
  expect(writes).toEqual(["1", "2", "1", "2"]);
});

test("a task that only reads gives one table, in the sheet's order", async () => {
  const { run } = stage([{ type: "extract" }], "no\n7\n8\n9");
  const { table, ...result } = await run({ out: "all.xlsx", workers: 2 }, { mode: "dry-run" });
  expect(statuses(result)).toEqual(["done", "done", "done"]);
  expect(table.columns).toEqual(["no", "项目", "金额"]);
  expect([...table.rows].map((row) => row.join())).toEqual(
    ["7", "8", "9"].flatMap((no) => [`${no},${no}-甲,1`, `${no},${no}-乙,2`]),
  );
});

test("starting over clears only the sheet's own rows that are then run", async () => {
  const { world, writes, gone, run } = stage([{ type: "click", selector: "button", risk: "write" }], "no\n1\n2\n3");
  await run({}, { hasConsent: true });
  world.write("sheet.csv", "no\n2\n3");
  gone.add("3");
  expect(statuses(await run({ again: true }, { person: { approveBatch: async () => true } }))).toEqual(["done", "failed"]);
  gone.clear();
  world.write("sheet.csv", "no\n1\n2\n3");
  expect((await run({ again: true }, { hasConsent: true, signal: AbortSignal.abort() })).failure.code).toBe("interrupted");
  expect(statuses(await run({}, { hasConsent: true }))).toEqual(["already-done", "already-done", "already-done"]);
  expect(writes).toEqual(["1", "2", "3", "2"]);
});
