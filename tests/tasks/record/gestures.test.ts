import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { inSharedBrowser } from "../../support/chromium.ts";
import { demonstrate } from "../../support/person.ts";
import { button, EXECUTE, POST, site } from "../../support/tasks.ts";
import { until } from "../../support/world.ts";

const labels = (trace) => trace.steps.map(({ label, risk }) => (risk ? `${label}!` : label));
const replay = (world, ...flags) =>
  inSharedBrowser(world, ["run", "trace.json", "--json", "--timeout", "15", ...EXECUTE, ...flags]);

test("a hover menu, a new tab, a shadow root, rich text and native dialogs are recorded and replayed", async () => {
  const { world, origin, writes } = site(
    `<style>li ul { display: none; position: absolute } li:hover ul { display: block }</style>
    <ul><li style="width: 90px"><span>更多</span><ul><li><a href="/edit" target="_blank">写公告</a></li></ul></li></ul>`,
    {
      "/edit": `<div id="host"></div><p>正文</p><div id="body" contenteditable style="min-height: 40px"></div>
        ${button("confirm('确定发布吗？') && fetch('/api/publish', { method: 'POST', body: host.shadowRoot.querySelector('input').value + '/' + document.getElementById('body').innerText }).then(() => alert('第 7 号已发布'))", "发布")}
        <script>host.attachShadow({ mode: "open" }).innerHTML = "<label>标题 * <input></label>"</script>`,
    },
  );
  const trace = await demonstrate(world, origin, async (person, page) => {
    await page.getByText("更多").hover();
    const opened = page.context().waitForEvent("page");
    await person.click(page.getByText("写公告"));
    const tab = await opened;
    tab.on("dialog", (dialog) => dialog.accept());
    await tab.getByText("Recording").waitFor();
    await tab.locator("input").pressSequentially("Q4");
    await tab.locator("#body").pressSequentially("放假");
    const told = tab.waitForEvent("dialog", (dialog) => dialog.type() === "alert");
    await tab.click("#go");
    await told;
  });
  expect(labels(trace)).toEqual([
    "悬停 更多",
    "点击 写公告",
    "填写 标题",
    "填写 正文",
    "点击 发布",
    "确认对话框 确定发布吗？!",
    "确认对话框",
  ]);
  expect((await replay(world, "--set", "正文=加班")).json.error).toBeUndefined();
  expect(writes).toEqual(["POST /api/publish Q4/放假", "POST /api/publish Q4/加班"]);
});

test("an upload, a download and Enter are steps", async () => {
  const { world, origin, writes } = site(
    `<label>发票 <input type="file" onchange="fetch('/api/upload', { method: 'POST', body: this.files[0] })"></label>
    <form action="/find"><input name="q" placeholder="请输入关键字"><button>搜索</button></form>`,
    {
      "/find": '<a href="/file">导出</a>',
      "/file": () => new Response("表", { headers: { "content-disposition": "attachment; filename=list.csv" } }),
    },
  );
  const trace = await demonstrate(world, origin, async (person, page) => {
    await page.setInputFiles("[type=file]", world.write("a.txt", "甲"));
    await until(() => writes.length > 0, "the upload");
    await person.type(page.locator("[name=q]"), "bus");
    await page.keyboard.press("Enter");
    await person.click(page.getByText("导出"));
  });
  expect(labels(trace)).toEqual(["上传 发票!", "填写 关键字", "按下 Enter", "下载 导出"]);
  expect((await replay(world, "--set", `发票=${world.write("b.txt", "乙")}`)).json.error).toBeUndefined();
  expect([writes.at(-1), readFileSync(world.path("list.csv"), "utf8")]).toEqual(["POST /api/upload 乙", "表"]);
});

test("a button in a card is bound to its card, and is not pressed in another when that card is gone", async () => {
  const cards = (numbers) =>
    numbers
      .map(
        (no) =>
          `<div class="card"><h3>${no}</h3><p>差旅费</p><button onclick="fetch('/api/approve/${no}', { method: 'POST' })">同意</button></div>`,
      )
      .join("");
  const pages = { "/": cards(["BX0001", "BX0002", "BX0003"]) };
  const { world, origin, writes } = site(
    () => new Response(`<meta charset="utf-8">${pages["/"]}`, { headers: { "content-type": "text/html" } }),
  );
  await demonstrate(world, origin, (person, page) => person.click(page.locator("button").nth(1)));
  expect((await replay(world, "--set", "记录=BX0003")).code).toBe(0);
  pages["/"] = cards(["BX0001"]);
  expect((await world.showonce(["run", "trace.json", "--timeout", "3", ...EXECUTE])).code).toBe(1);
  expect(writes).toEqual(["POST /api/approve/BX0002", "POST /api/approve/BX0003"]);
});

test("the toolbar checks text, undoes and stops, and its own clicks are no steps", async () => {
  const { world, origin, writes } = site(`<h1>费用审批</h1><a href="#x">点错了</a> ${button(POST)}`);
  const trace = await demonstrate(world, origin, async ({ click }, page, child) => {
    await click(page.getByRole("button", { name: "Check text" }));
    await click(page.locator("#go"));
    await click(page.getByText("点错了"));
    await click(page.getByRole("button", { name: "Undo" }));
    await click(page.locator("#go"));
    await page.getByRole("button", { name: "write" }).waitFor();
    await page.getByRole("button", { name: "Stop" }).click();
    await child.exited;
    expect(await page.locator("showonce-toolbar").count()).toBe(0);
  });
  expect([labels(trace), writes]).toEqual([["检查 保存", "点击 保存!"], ["POST /api/save"]]);
});

test("a captcha makes the login a person's, nothing of it is kept, and a crash keeps the steps so far", async () => {
  const { world, origin } = site(button("", "查询"), {
    "/login": `<p>账号 <input id="user"><p>密码 <input id="pass" type="password"><p>验证码 <input id="code"><p>${button("location = '/'", "登录")}`,
  });
  const trace = await demonstrate(world, `${origin}/login`, async ({ click, type }, page, child) => {
    for (const [id, text] of Object.entries({ user: "amy", pass: "Quince-4471", code: "7kq2" }))
      await type(page.locator(`#${id}`), text);
    await click(page.getByText("登录", { exact: true }));
    await click(page.getByText("查询", { exact: true }));
    await until(
      () => existsSync(world.path("trace.json")) && readFileSync(world.path("trace.json"), "utf8").includes("查询"),
      "the step to be saved",
    );
    child.kill("SIGKILL");
  });
  expect([trace.login, labels(trace), trace.params]).toEqual([
    { url: `${origin}/login`, manual: true, buttons: ["登录"], steps: [] },
    ["点击 查询"],
    undefined,
  ]);
});

test("the toolbar can be used while a modal dialog is open", async () => {
  const { world, origin } = site(`${button("box.showModal()", "打开")}<dialog id="box"><button>误点</button></dialog>`);
  const trace = await demonstrate(world, origin, async (person, page) => {
    await person.click(page.getByText("打开"));
    await person.click(page.getByText("误点"));
    await person.click(page.getByText("Undo"));
  });
  expect(labels(trace)).toEqual(["点击 打开"]);
});
