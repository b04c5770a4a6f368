import { expect, test } from "bun:test";
import { button, EXECUTE, IMPATIENT, POST, pageOnly, WRITE } from "../support/tasks.ts";

const PAYEE = { text: "张三", after: "收款人" };

test.each([
  ["a longer name", "<p>收款人：<b>张三丰</b>", PAYEE],
  ["a highlighted part of a name", "<p>收款人：<span><mark>张三</mark>丰</span>", PAYEE],
  ["the bold end of a name", "<h2>小<b>张三</b></h2>", { text: "张三" }],
  ["a highlighted word of a name", "<dl><dt>Payee<dd><em>Acme</em> Europe</dl>", { text: "Acme", after: "Payee" }],
  ["a longer caption", "<p>原单号：BX404<p>单号：BX001", { text: "BX404", after: "单号" }],
  ["an echo", "<p>查无此单 BX404", { text: "BX404" }],
])("%s does not pass for the key", async (_, body, shown) => {
  const { run, writes } = pageOnly(body + button(POST));
  expect([(await run([{ ...WRITE, shows: [shown] }], EXECUTE)).json.error?.code, writes]).toEqual(["wrong-record", []]);
});

test("a key is found in a sentence, among other values, in cells, highlighted and as an amount", async () => {
  const { run, writes } = pageOnly(`<h2>李四的请假单</h2><p>收款人：张三 金额（元）：¥1,500.00<p>经办人：<font>王</font>五
    <table><tr><td>报销单号<td>:<td>BX001</table><p><b>赵六</b>负责跟进${button(POST)}`);
  const shows = [
    { text: "李四" },
    PAYEE,
    { text: "1500", after: "金额" },
    { text: "王五", after: "经办人" },
    { text: "BX001", after: "单号" },
    { text: "赵六" },
  ];
  expect([(await run([{ ...WRITE, shows }], EXECUTE)).json.error, writes.length]).toEqual([undefined, 1]);
});

test("a card is known by its whole name, wherever a search has highlighted it", async () => {
  const card = (name, id) =>
    `<div class="card"><h3>${name}</h3><button onclick="fetch('/api/${id}', { method: 'POST' })">通过</button></div>`;
  const { run, writes } = pageOnly(card("<em>张三</em>丰", 1) + card("<mark>李</mark>四", 2));
  const approve = (item) => run([{ type: "click", target: { name: "通过", item }, risk: "write" }], [...EXECUTE, ...IMPATIENT]);
  expect([(await approve("张三")).code, (await approve("李四")).code, writes]).toEqual([1, 0, ["POST /api/2"]]);
});
