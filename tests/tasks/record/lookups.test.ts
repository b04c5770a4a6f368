// A record is looked up by typing. A number that no record has leaves another one open.
import { expect, test } from "bun:test";
import { inSharedBrowser } from "../../support/chromium.ts";
import { demonstrate } from "../../support/person.ts";
import { button, EXECUTE, site } from "../../support/tasks.ts";
import { html } from "../../support/world.ts";

const OWNERS = { BX001: "王五", BX205: "张三", BX206: "李四" };
const SEARCH = `<script>const OWNERS = ${JSON.stringify(OWNERS)}; var current = "BX001"; const $ = (id) => document.getElementById(id)</script>
  <label>单号 <input id="no"></label><button id="find" onclick="if (OWNERS[no.value]) current = no.value; draw()">查询</button>`;
const PASS = "fetch('/api/approve', { method: 'POST', body: top.current })";
const desk = (markup, draw, pass = button(PASS, "通过")) =>
  `${SEARCH}${markup}${pass}<script>const draw = () => { ${draw} }</script>`;

function detailPage(request) {
  const asked = new URL(request.url).searchParams.get("no");
  const no = OWNERS[asked] ? asked : "BX001";
  return html(
    `<script>var current = "${no}"</script><p>搜索：${asked}<table><tr><td>单号<td>${no}</table>${button(PASS, "通过")}`,
  );
}

test.each([
  [
    "on the next page, below an echo",
    '<form action="/detail"><label>单号 <input id="no" name="no"></label><button id="find">查询</button></form>',
    [
      { after: "搜索", before: "" },
      { after: "单号", before: "" },
    ],
  ],
  [
    "under the same caption as its echo",
    desk('<p id="echo"></p><p id="own"></p>', "echo.innerText = '单号：' + no.value; own.innerText = '单号：' + current"),
    [{ after: "单号", before: "", times: 2 }],
  ],
  [
    "in a read-only field that is named like the search box",
    desk('<p><label>单号 <input id="own" readonly></label>', "own.value = current"),
    [{ field: "单号", readOnly: true }],
  ],
  ["after its owner's name", desk('<h2 id="own"></h2>', "own.innerText = OWNERS[current] + ' ' + current"), [{ before: "" }]],
  [
    "in another frame",
    desk("<iframe></iframe>", "frames[0].document.body.innerHTML = '<dl><dt>单据<dd>' + current + '</dl>'"),
    [{ after: "单据", before: "", anywhere: true }],
  ],
  [
    "before a native dialog that quotes it",
    desk('<h2 id="own"></h2>', "own.innerText = current", button(`confirm('通过 ' + current + ' 吗？') && ${PASS}`, "通过")),
    [{ after: "", before: "" }],
  ],
])("a typed key that showed %s must show again", async (_, body, places) => {
  const { world, origin, writes } = site(body, { "/detail": detailPage });
  const trace = await demonstrate(world, origin, async (person, page) => {
    page.on("dialog", (dialog) => dialog.accept());
    await person.type(page.locator("#no"), "BX205");
    await person.click(page.locator("#find"));
    await person.click(page.locator("#go"));
  });
  expect(trace.steps[2].shows).toEqual(places.map((place) => ({ text: "{{单号}}", ...place })));
  const replay = async (no) =>
    (await inSharedBrowser(world, ["run", "trace.json", "--json", ...EXECUTE, "--set", `单号=${no}`])).json.error;
  expect([await replay("BX206"), (await replay("BX404"))?.code]).toEqual([undefined, "wrong-record"]);
  expect(writes).toEqual(["POST /api/approve BX205", "POST /api/approve BX206"]);
});

test("an amount that a dialog repeats is a key, and a total or an earlier comment that equals what was typed is not", async () => {
  const { world, origin, writes } =
    site(`<p>上一步意见：同意<p><label>金额 <input id="sum"></label><label>意见 <input id="note"></label>
    <button id="ask" onclick="said.innerText = '付款金额：' + Number(sum.value).toLocaleString('en') + '.00 元 合计：1,500.00'; box.showModal()">提交</button>
    <dialog id="box"><p id="said"></p>${button("fetch('/api/save', { method: 'POST', body: sum.value + note.value })", "确定")}</dialog>`);
  const trace = await demonstrate(world, origin, async (person, page) => {
    await person.type(page.locator("#sum"), "1500");
    await person.type(page.locator("#note"), "同意");
    await person.click(page.locator("#ask"));
    await person.click(page.locator("#go"));
  });
  expect(trace.steps.at(-1).shows).toEqual([{ text: "{{金额}}", after: "付款金额", before: "元" }]);
  const { json } = await world.showonce(["run", "trace.json", "--json", ...EXECUTE, "--set", "金额=2300", "--set", "意见=照付"]);
  expect([json.error, writes.at(-1)]).toEqual([undefined, "POST /api/save 2300照付"]);
});
