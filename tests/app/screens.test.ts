// The jobs of the other screens, in Chinese.

import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { readSheets } from "../../src/workbook/read-sheet.ts";
import { openApp, shelve } from "../support/app.ts";
import { button, click, site as onePage } from "../support/tasks.ts";
import { html, serve, until } from "../support/world.ts";
import { csv, orderSite } from "./support.ts";

test("a list is exported and scheduled, and gives another task its rows; a row in doubt is settled", async () => {
  const site = orderSite();
  const prepare = (world) => {
    shelve(world, site.trace);
    mkdirSync(world.path("报表"));
  };
  const { world, page, press, follow, see, field, check, fileBehind } = await openApp({ language: "zh", prepare });
  await press("导出列表");
  await field("网址").fill(`${site.origin.replace("http://", "")}/list`);
  await field("任务名称").fill("待录订单");
  await press("查看前几行");
  await page.getByRole("cell", { name: "L2" }).waitFor();
  await check("zh-peek");
  await press("导出全部行");
  await see("运行完成：3 行");
  await check("zh-list");
  const [list] = readSheets(await fileBehind(page.getByRole("link", { name: /待录订单.*xlsx/ })), "list.xlsx");
  expect(list.rows.map(({ cells }) => cells[0])).toEqual(["单号", "L1", "L2", "L3"]);

  await follow("定时计划");
  await see("还没有定时计划");
  await press("新建计划");
  await press("选择文件夹");
  await press("报表");
  await see(world.path("报表"));
  await check("zh-folder");
  await press("使用此文件夹");
  await check("zh-schedule-dialog");
  await press("保存计划");
  await see("待录订单 · 每周一 08:00");
  await check("zh-schedules");
  await press("待录订单 的更多操作");
  await press("现在运行");
  await see(`已保存为 ${world.path("报表")}`);
  expect(readdirSync(world.path("报表"))).toEqual([expect.stringMatching(/^待录订单 \d{4}-\d\d-\d\d \d{4}\.xlsx$/)]);

  site.answer = async ({ no }) => (no === "L2" ? new Response("", { status: 504 }) : undefined);
  await follow(/^任务$/);
  await follow("运行 录入订单");
  await follow("另一个任务的列表");
  await press("读取列表");
  await page.getByRole("button", { name: "预览 3 行" }).waitFor();
  await check("zh-matched");
  await press("预览 3 行");
  await see("写入 3 次");
  await check("zh-confirm");
  await press("写入 3 行");
  await see("结果不明：已完成 2 行，结果不明 1 行");
  await check("zh-results");
  await follow("核实结果不明的行");
  await page.waitForFunction(() => document.querySelector("figure img")?.naturalWidth > 0);
  expect(await page.getByRole("link", { name: "打开网站" }).getAttribute("href")).toBe(`${site.origin}/`);
  await check("zh-needs");
  site.answer = async () => undefined;
  await press("未完成");
  await press("现在运行");
  await press("写入 1 行");
  await see("已完成 1 行，此前已完成 2 行");
  expect(site.sent).toEqual(["L1", "L2", "L3", "L2"]);
  await follow("历史记录");
  await see("待录订单");
  await check("zh-history");
});

test("a task is imported, edited, passed on, copied and deleted, and each change can be taken back", async () => {
  const site = orderSite();
  const { world, app, page, press, follow, see, field, check } = await openApp({ language: "zh" });
  await see("演示一遍");
  await check("zh-welcome");
  const steps = [
    { type: "navigate", url: site.origin },
    { type: "change", selectors: [["aria/单号"], ["#no"]], value: "A1" },
    { type: "change", selectors: [["aria/数量"], ["#count"]], value: "5" },
    { type: "click", selectors: [["aria/保存"], ["#save"]] },
  ];
  await press("导入同事的任务");
  const drop = page.getByLabel("将文件拖到这里");
  await drop.setInputFiles(csv("坏.json", "{"));
  await page.getByRole("alert").getByText("坏.json").waitFor();
  await check("zh-import");
  await drop.setInputFiles(csv("order.json", JSON.stringify({ title: "order", steps })));
  await see("第 3 步（点击 保存）会修改网站上的数据吗？");
  await check("zh-flags");
  expect(await page.locator("main").innerText()).not.toMatch(/--[a-z]|"risk"|"selector"/);
  await press("会，它是写入");
  await press("知道了");
  await page.getByRole("button", { name: "知道了" }).waitFor({ state: "detached" });

  const stored = () => JSON.parse(readFileSync(world.path("home/skills/order/trace.semantic.json"), "utf8"));
  await press("修改 数量");
  await field("名称").fill("件数");
  await page.getByRole("radio", { name: "总是同一个值" }).check();
  await field("固定为").fill("7");
  await check("zh-param");
  await press("保存");
  await see("固定为 7");
  await press("选择标识");
  await page.getByRole("checkbox", { name: "单号" }).check();
  await press("保存");
  await see("每个“单号”只写入一次");
  expect([stored().key, stored().params.件数.default, stored().steps[1].value]).toEqual([["单号"], "7", "{{件数}}"]);
  await press("下移第 1 步");
  await until(() => stored().steps[0].value === "{{件数}}", "the move");
  await press("第 3 步是写入：改为只读");
  await press("只是查看");
  await page.getByRole("button", { name: "第 3 步是只读" }).waitFor();
  await press("撤销");
  await page.getByRole("button", { name: "第 3 步是写入" }).waitFor();
  await press("试运行");
  await see("试运行通过");
  await check("zh-trial");
  expect(site.sent).toEqual([]);

  await follow(/^运行$/);
  await follow("单条填写");
  await field("单号").fill("B7");
  await page.reload();
  await until(async () => (await field("单号").inputValue()) === "B7", "the typed value");
  await check("zh-values");

  await follow(/^任务$/);
  await press("order 的更多操作");
  await press("重命名");
  await field("任务名称").fill("<i>订单</i>");
  await page.keyboard.press("Enter");
  await press("<i>订单</i> 的更多操作");
  const [download] = await Promise.all([page.waitForEvent("download"), press("另存为文件，发给同事")]);
  expect(await (await fetch(download.url())).json()).toEqual(stored());
  await press("<i>订单</i> 的更多操作");
  await press("复制一份");
  await press("<i>订单</i> (2) 的更多操作");
  await press("删除");
  await see("已删除");
  await check("zh-tasks");
  await press("撤销");
  await page.getByRole("link", { name: "<i>订单</i> (2)", exact: true }).waitFor();
  const { json } = await world.showonce(["skills", "list", "--json"]);
  expect(json.skills.map(({ name }) => name)).toEqual(expect.arrayContaining(["order", "order-2"]));

  await press("English");
  await press("Settings");
  await page.getByRole("checkbox", { name: "Show the browser" }).waitFor();
  await check("settings");
  await page.keyboard.press("Escape");
  await press("Quit");
  await see("Schedules do not run");
  await press("Quit");
  expect((await app.done).code).toBe(0);
  await see("showonce has quit");
  await check("gone");
});

test("a search by POST is let through only after a question that names it", async () => {
  const { origin, writes } = onePage(button("fetch('/api/lookup', { method: 'POST' })", "Go"));
  const trace = { id: "look", name: "look", startUrl: origin, steps: [click("#go"), { type: "assertText", text: "Go" }] };
  const { press, follow, see, check } = await openApp({ prepare: (world) => shelve(world, trace) });
  await follow(/^look$/);
  await press("Try a dry run");
  await press("That request only reads: allow it");
  await see("Does /api/lookup really only read?");
  await check("allow-query");
  await press("It only reads");
  expect(writes).toEqual([]);
  await press("Try again");
  await see("Finished");
  expect(writes).toEqual(["POST /api/lookup"]);
});

test("a password is asked for on the screen and kept in no file; a stopped job goes on", async () => {
  const site = orderSite();
  const password = "correct-horse-9";
  const origin = serve(async (request) => {
    if (request.method === "POST" && new URL(request.url).pathname === "/")
      return new Response(null, {
        status: 303,
        headers: { location: "/", "set-cookie": `in=${(await request.formData()).get("p") === password}` },
      });
    if (request.headers.get("cookie")?.includes("in=true"))
      return fetch(new Request(site.origin + new URL(request.url).pathname, request));
    return html(`<form method="post"><input name="p" type="password"><button>登录</button></form>`);
  });
  const login = {
    steps: [
      { type: "fill", selector: "[name=p]", value: "{{password}}" },
      { type: "click", selector: "button" },
    ],
  };
  const trace = { ...site.trace, startUrl: `${origin}/`, params: { ...site.trace.params, password: { secret: true } }, login };
  const { world, page, press, follow, see, field, check } = await openApp({
    language: "zh",
    prepare: (own) => shelve(own, trace),
  });
  await follow("运行 录入订单");
  const drop = page.getByLabel("将表格拖到这里");
  await drop.setInputFiles(csv("单.csv", `单号,数量,密码\nA1,1,${password}\n`));
  await see("似乎包含密码");
  await drop.setInputFiles(csv("单.csv", "单号,数量\nA1,1\nA2,2\nA3,3\n"));
  await press("预览 3 行");
  await field("密码").fill(password);
  await check("zh-password");
  await press("继续");

  const held = Promise.withResolvers();
  site.answer = async ({ no }) => void (no === "A2" && (await held.promise));
  await press("写入 3 行");
  await until(() => site.sent.length === 2, "the second write");
  await see("已处理 1 行，共 3 行");
  await check("zh-writing");
  await press("停止");
  await see("正在停止");
  held.resolve();
  await see("已停止：已完成 2 行，未执行 1 行");
  await check("zh-stopped");
  await press("继续运行");
  await press("写入 1 行");
  await see("已完成 1 行，此前已完成 2 行");
  expect(site.sent).toEqual(["A1", "A2", "A3"]);
  const files = [...new Bun.Glob("**/*").scanSync({ cwd: world.path("home"), absolute: true })];
  expect(files.filter((file) => readFileSync(file).includes(password))).toEqual([]);
});
