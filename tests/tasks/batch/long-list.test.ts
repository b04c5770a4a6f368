// How a batch gets from one row of a list to the next.
import { expect, test } from "bun:test";
import { runSheet } from "../../../src/tasks/batch/run-batch.ts";
import { scratchHome } from "../../support/home.ts";
import { link, serverPaged } from "../../support/list-pages.ts";
import { claims, table } from "../../support/lists.ts";
import { html, serve } from "../../support/world.ts";

const rows = claims(60);
const keys = [55, 2, 41, 13].map((index) => rows[index][0]);

function runFor(origin, sheet, more, mode) {
  const step = { type: "click", row: { column: "单号", key: "{{no}}" }, target: { name: "通过" }, risk: "write", ...more };
  const trace = { id: "long", name: "long", startUrl: `${origin}/`, params: { no: {} }, steps: [step] };
  const data = scratchHome().write("sheet.csv", ["no", ...sheet].join("\n"));
  const settings = { headed: false, timeoutMs: 30_000, allowHosts: [], allowQueries: [], trustCert: [], today: "2026-12-25" };
  return runSheet(
    { trace, data, given: {}, again: false, workers: 1, delayMs: 0 },
    { settings, mode, hasConsent: true, emit() {} },
  );
}

async function run(mode) {
  const loads = [];
  const writes = [];
  const list = serverPaged(
    rows.map((row) => row.with(2, `<form method="post" action="/approve?no=${row[0]}"><button>通过</button></form>`)),
    (page, last) =>
      `<p>共 60 条 第 ${page} 页 ${page > 1 ? link(page - 1, "上一页") : ""} ${page < last ? link(page + 1, "下一页") : ""}</p>`,
  );
  const origin = serve((request) => {
    const { pathname, searchParams } = new URL(request.url);
    if (request.method === "POST")
      return writes.push(searchParams.get("no")) && html('<p role="alert" class="success">审批成功</p>');
    if (pathname !== "/") return new Response(null, { status: 204 });
    loads.push(searchParams.get("page") ?? "1");
    return html(list(searchParams));
  });
  const { results } = await runFor(origin, keys, { expect: { text: "审批成功" } }, mode);
  return { loads: loads.join(" "), writes, statuses: [...new Set(results.map(({ status }) => status))] };
}

test("a preview goes through the list in its order, from where it stands", async () => {
  expect(await run("dry-run")).toEqual({ loads: "1 2 3 4 5 6 5 4 3 2 1 2 5", writes: [], statuses: ["would-run"] });
});

test("writes keep the sheet's order, and a far page is loaded by its address", async () => {
  expect(await run("execute")).toEqual({ loads: "1 2 3 4 5 6 1 1 5 1 2", writes: keys, statuses: ["done"] });
});

test("a page that reloads itself some time after a save does so before the next row", async () => {
  const events = [];
  const page = `${table(rows.slice(0, 3).map((row) => row.with(2, `<button onclick="approve('${row[0]}')">通过</button>`)))}
    <script>async function approve(no) { await fetch("/approve?no=" + no, { method: "POST" }); setTimeout(() => location.reload(), 4500) }</script>`;
  const origin = serve(({ method, url }) => {
    if (method === "POST") return Response.json({ code: 0, count: events.push("write") });
    return url.endsWith("/") && events.push("load") ? html(page) : new Response(null, { status: 204 });
  });
  await runFor(origin, [rows[0][0], rows[1][0]], {}, "execute");
  expect(events.slice(0, 4)).toEqual(["load", "write", "load", "write"]);
});
