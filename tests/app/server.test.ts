// What the app does behind its screens: who may use it, starts and quits, crashes and schedules.
import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { shelve, startApp } from "../support/app.ts";
import { runningBrowser } from "../support/person.ts";
import { html, scratch, serve, until } from "../support/world.ts";
import { orderSite, startSheet } from "./support.ts";

const statusOf = (url, options) =>
  new Promise((resolve, reject) =>
    request(url, options, (response) => resolve(response.destroy().statusCode))
      .on("error", reject)
      .end(),
  );

const stored = (world, folder) =>
  readdirSync(world.path(folder)).map((name) => JSON.parse(readFileSync(world.path(`${folder}/${name}`), "utf8")));

test("only its own window is answered, no request names a file, and a second start gives the first one's address", async () => {
  const world = scratch();
  shelve(world, orderSite().trace);
  const { url, headers, ask, act, child, done } = await startApp(world, ["--browser", world.path("none")]);
  const data = new URL("/api/tasks?input={}", url);
  expect([
    await statusOf(data, { headers }),
    await statusOf(data, {}),
    await statusOf(data, { headers: { "x-showonce-key": "0" } }),
    await statusOf(data, { headers: { ...headers, host: `rebound.example.test:${url.port}` } }),
    await statusOf(data, { headers: { ...headers, origin: "http://127.0.0.1:1" } }),
    await statusOf(new URL("/", url), { headers: { host: "rebound.example.test" } }),
    await statusOf(new URL("/api/quit?input={}", url), { headers }),
    await statusOf(new URL("/files/0/address.json", url), { headers }),
  ]).toEqual([200, 401, 401, 403, 403, 403, 404, 404]);
  expect((await fetch(url)).headers.get("content-security-policy")).toContain("default-src 'none'");

  const codes = [
    ask("folder", { token: world.dir }),
    ask("sheet", { id: "../..", task: "order" }),
    ask("task", { id: world.path("home/skills/order") }),
    act("restoreTask", { name: "../app" }),
    act("record", { url: "file:///etc/hostname", name: "" }),
  ].map((call) => call.catch(({ code }) => code));
  expect(await Promise.all(codes)).toEqual(["outside-folder", "usage", "no-such-skill", "no-such-skill", "usage"]);
  expect((await ask("system")).hasBrowser).toBe(false);

  const second = await world.showonce(["app", "--no-open", "--json"]);
  expect([second.code, second.json]).toEqual([0, { ok: true, url: url.href }]);
  const forTeam = await world.showonce(["app", "--no-open", "--json", "--journal", "postgres://127.0.0.1:1/team"]);
  expect(forTeam.json.error.code).toBe("other-journal");
  child.kill("SIGTERM");
  expect((await done).code).toBe(0);
});

test("a sheet of 10,000 rows is checked whole, and the screen is given a page of it", async () => {
  const world = scratch();
  shelve(world, orderSite().trace);
  const app = await startApp(world, ["--browser", world.path("none")]);
  const rows = Array.from({ length: 10_000 }, (_, index) => `N${index},${index % 100 === 99 ? "" : 1}`);
  const id = await app.act("addSheet", { task: "order", name: "a.csv" }, `单号,数量\n${rows.join("\n")}`);
  const { badCells, excerpt, count } = await app.ask("sheet", { id, task: "order" });
  expect([badCells, excerpt.rows.length, excerpt.rows[0].row, count]).toEqual([100, 50, 101, undefined]);
  const job = await app.pauseOf(await startSheet(app, "order", "a.csv", `单号,数量\n${rows.map((row) => `${row}2`).join("\n")}`));
  expect([job.problem.code, job.rows.total, job.rows.rows.length]).toEqual(["no-browser", 10_000, 50]);
});

test("quitting waits for a write in flight; after a crash the row is in doubt; no edit makes a row be written twice", async () => {
  const site = orderSite();
  const world = scratch();
  shelve(world, site.trace);
  const { cdp } = await runningBrowser(world);
  const start = () => startApp(world, ["--cdp", cdp]);
  const sheet = "单号,数量\nA1,1\nA2,2\nA3,3\n";
  async function writeUntil(app, id, count) {
    const held = Promise.withResolvers();
    site.answer = () => held.promise;
    await app.pauseOf(id);
    await app.act("answerJob", { id, isApproved: true });
    await until(() => site.sent.length === count, "the write");
    return held.resolve;
  }

  let app = await start();
  const first = await startSheet(app, "order", "a.csv", sheet);
  const release = await writeUntil(app, first, 1);
  await app.act("quit");
  await until(async () => (await app.ask("status")).isQuitting, "the app to begin quitting");
  release();
  expect((await app.done).code).toBe(0);

  app = await start();
  expect(await app.ask("job", { id: first })).toMatchObject({ outcome: "stopped", counts: { done: 1, "not-run": 2 } });
  const second = await app.act("repeatJob", { id: first, again: false });
  await writeUntil(app, second, 2);
  app.child.kill("SIGKILL");
  await app.done;

  app = await start();
  site.answer = async () => undefined;
  const { doubts, jobs } = await app.ask("needs");
  expect([doubts.map(({ values }) => values), jobs.map(({ outcome }) => outcome)]).toEqual([
    [{ 单号: "A2", 数量: "2" }],
    ["interrupted"],
  ]);
  await app.act("settle", { ticket: doubts[0].ticket, at: doubts[0].at, as: "done" });
  // The name sorts after the other now, which changes the order of a row's identity.
  await app.act("edit", { id: "order", edit: { kind: "param", from: "单号", name: "订单", mode: "required", value: "" } });
  const renamed = await app.finish(await startSheet(app, "order", "b.csv", sheet.replace("单号", "订单")));
  expect(renamed.counts).toEqual({ "already-done": 2, done: 1 });
  await app.act("edit", { id: "order", edit: { kind: "key", names: ["订单"] } });
  const keyed = await app.finish(
    await app.act("startJob", { task: "order", input: { kind: "values", values: { 订单: "A3", 数量: "9" } } }),
  );
  expect([keyed.counts, site.sent]).toEqual([{ "already-done": 1 }, ["A1", "A2", "A3"]]);

  const byCommand = (...flags) =>
    world.showonce(["run", "order", "--data", world.write("c.csv", "订单,数量\nA3,3"), "--execute", "--yes", "--json", ...flags]);
  expect((await byCommand("--job", "app")).json.rows).toMatchObject([{ status: "already-done" }]);
  await app.act("undo", { id: "order" });
  await app.act("undo", { id: "order" });
  world.write("d.csv", sheet);
  expect((await world.showonce(["run", "order", "--data", "d.csv", "--execute", "--yes", "--json"])).json.error.code).toBe(
    "other-job",
  );
});

test("of a mixed sheet only the rows that were passed over are written again, and a copy of the task warns of them", async () => {
  const site = orderSite();
  const world = scratch();
  shelve(world, { ...site.trace, key: ["单号"] });
  const app = await startApp(world, ["--cdp", (await runningBrowser(world)).cdp]);
  await app.finish(await startSheet(app, "order", "may.csv", "单号,数量\nA1,1\n"));
  const june = await app.finish(await startSheet(app, "order", "june.csv", "单号,数量\nA1,2\nA2,2\n"));
  await app.finish(await app.act("repeatJob", { id: june.id, again: true }));
  expect(site.sent).toEqual(["A1", "A2", "A1"]);

  const copy = await app.act("copyTask", { id: "order" });
  const { warnings } = await app.pauseOf(await startSheet(app, copy, "june.csv", "单号,数量\nA2,2\n"));
  expect(warnings.map(({ en }) => en)).toEqual([expect.stringContaining("a copy of this one, has already sent row 2")]);
});

test("after a key is chosen, the command line and a copy still know what the app has sent", async () => {
  const site = orderSite();
  const world = scratch();
  shelve(world, site.trace);
  const app = await startApp(world, ["--cdp", (await runningBrowser(world)).cdp]);
  const sheet = "单号,数量\nB1,1\n";
  await app.finish(await startSheet(app, "order", "a.csv", sheet));
  await app.act("edit", { id: "order", edit: { kind: "key", names: ["单号"] } });
  const { json } = await world.showonce(["run", "order", "--data", world.write("a.csv", sheet), "--execute", "--yes", "--json"]);
  const { warnings } = await app.pauseOf(await startSheet(app, await app.act("copyTask", { id: "order" }), "a.csv", sheet));
  expect([json.error.code, warnings[0].en, site.sent]).toEqual([
    "other-job",
    expect.stringContaining("a copy of this one"),
    ["B1"],
  ]);
});

test("a date word in the form is its date, which a job keeps when it goes on, and a list's filter is not the task's value", async () => {
  const site = orderSite();
  const world = scratch();
  const params = { 日期: { optional: true } };
  const date = { type: "date", selector: "#count", value: "{{日期}}" };
  shelve(world, { ...site.trace, params: { 单号: {}, ...params }, steps: site.trace.steps.with(1, date) });
  shelve(world, { id: "list", name: "list", startUrl: `${site.origin}/list?day={{日期}}`, params, steps: [{ type: "extract" }] });
  const { cdp } = await runningBrowser(world);
  let app = await startApp(world, ["--cdp", cdp], { TZ: "Pacific/Kiritimati" });
  const start = (input) => app.act("startJob", { task: "order", input });
  const form = { kind: "values", values: { 单号: "D1", 日期: "today" } };
  const first = await app.finish(await start(form));
  await app.act("quit");
  await app.done;

  // It is always an earlier day there.
  app = await startApp(world, ["--cdp", cdp], { TZ: "Pacific/Pago_Pago" });
  const again = await app.finish(await app.act("repeatJob", { id: first.id, again: false }));
  const nextDay = await app.finish(await start(form));
  expect([first, again, nextDay].map(({ counts }) => counts)).toEqual([{ done: 1 }, { "already-done": 1 }, { done: 1 }]);

  const choices = { headers: { 单号: "单号", 日期: "" }, set: { 日期: "" } };
  const listed = await app.pauseOf(await start({ kind: "list", source: "list", values: { 日期: "today" }, choices }));
  expect([listed.rows.rows[0].cells, site.listQueries]).toEqual([["L1", ""], ["?day=today"]]);

  await app.act("answerJob", { id: listed.id, isApproved: false });
  await app.pauseOf(listed.id);
  await app.act("edit", { id: "order", edit: { kind: "param", from: "日期", name: "日期", mode: "fixed", value: "tomorrow" } });
  const fixed = await app.finish(await start({ kind: "values", values: { 单号: "D2" } }));
  await app.act("quit");
  await app.done;
  app = await startApp(world, ["--cdp", cdp], { TZ: "Pacific/Kiritimati" });
  const later = await app.finish(await start({ kind: "values", values: { 单号: "D2" } }));
  expect([fixed.counts, later.counts]).toEqual([{ done: 1 }, { done: 1 }]);
});

test("a schedule writes only with its consent, which an edit ends, and a turn that was missed is shown and not made up", async () => {
  const site = orderSite();
  const world = scratch();
  shelve(world, site.trace);
  mkdirSync(world.path("out"));
  let app = await startApp(world);
  const { token } = (await app.ask("folder")).folders.find(({ name }) => name === "out");
  // Half a day from now, so that it never comes due by itself.
  const time = `${String((new Date().getHours() + 12) % 24).padStart(2, "0")}:00`;
  const plan = {
    task: "order",
    input: { kind: "values", values: { 单号: "S1", 数量: "1" } },
    repeat: { every: "day", time },
    folder: token,
  };
  await expect(app.act("addSchedule", { ...plan, hasConsent: false })).rejects.toMatchObject({ code: "approval-needed" });
  await app.act("addSchedule", { ...plan, hasConsent: true });
  async function restartDue(agoMs) {
    await app.act("quit");
    await app.done;
    const [schedule] = stored(world, "home/app/schedules");
    world.write(`home/app/schedules/${schedule.id}.json`, { ...schedule, nextAt: Date.now() - agoMs });
    app = await startApp(world);
    return (await app.ask("schedules"))[0];
  }

  const late = await restartDue(3_600_000);
  expect([late.missed.count, late.last, await app.ask("needsCount")]).toEqual([1, undefined, 1]);
  await app.act("forgetMissed", { id: late.id });
  const due = await restartDue(0);
  expect((await app.pauseOf(due.last.job)).outcome).toBe("ok");
  expect([site.sent, readdirSync(world.path("out"))]).toEqual([["S1"], [expect.stringMatching(/results\.xlsx$/)]]);

  await app.act("edit", { id: "order", edit: { kind: "move", path: "steps[0]", way: "down" } });
  await app.act("undo", { id: "order" });
  const edited = await restartDue(0);
  expect([edited.lacksConsent, edited.missed.why.en, edited.last.job]).toEqual([
    true,
    expect.stringContaining("consent"),
    due.last.job,
  ]);
});

test("a task uploads only from the folder that was chosen, and a login that has ended needs the person", async () => {
  const world = scratch();
  const origin = serve((request) =>
    html(
      new URL(request.url).pathname === "/in"
        ? `<form><input name="u"><input type="password"><button>登录</button></form>`
        : `<input type="file">`,
    ),
  );
  const steps = [{ type: "upload", selector: "input", file: "{{file}}" }];
  shelve(world, { id: "attach", name: "attach", startUrl: origin, params: { file: {} }, steps });
  shelve(world, { id: "locked", name: "locked", startUrl: `${origin}/in`, steps: [{ type: "assertText", text: "Orders" }] });
  world.write("files/a.txt", "a");
  world.write("private.txt", "b");
  const { cdp } = await runningBrowser(world);
  const app = await startApp(world, ["--cdp", cdp]);
  const { token } = (await app.ask("folder")).folders.find(({ name }) => name === "files");
  const input = { kind: "values", values: { file: "../private.txt" } };
  await expect(app.act("startJob", { task: "attach", input })).rejects.toMatchObject({ code: "outside-folder" });
  const job = await app.pauseOf(await app.act("startJob", { task: "attach", input, uploads: token }));
  expect(job.problem.code).toBe("outside-folder");

  const plan = {
    task: "locked",
    input: { kind: "values", values: {} },
    repeat: { every: "month-end", time: "00:00" },
    folder: token,
    hasConsent: false,
  };
  await app.act("addSchedule", plan);
  await app.act("quit");
  await app.done;
  const [schedule] = stored(world, "home/app/schedules");
  world.write(`home/app/schedules/${schedule.id}.json`, { ...schedule, nextAt: Date.now() });
  const again = await startApp(world, ["--cdp", cdp]);
  await again.pauseOf((await again.ask("schedules"))[0].last.job);
  expect((await again.ask("needs")).jobs[0]).toMatchObject({ taskName: "locked", signInAt: `${origin}/in` });
});
