import { describe, expect, test } from "bun:test";
import { button, click, EXECUTE, pageOnly, WRITE } from "../support/tasks.ts";

const fill = (selector, value) => ({ type: "fill", selector, value });
const select = (selector, value) => ({ type: "select", selector, value });
const check = (selector, more = {}) => ({ type: "check", selector, ...more });
const ENTER = { type: "press", key: "Enter" };
const send = (what) => `fetch('/api/save', { method: 'POST', body: ${what} })`;
const save = (what) => button(send(what));

const CLAMPED = '<label>金额 <input id="sum" onblur="this.value = Math.min(this.value, 1000)"></label>';
const REDRAWN = `<div id="form"></div><script>
  const draw = () => (form.innerHTML = '<p>事由 <input id="memo"><p>类别 <select id="kind" onchange="draw()"><option>办公<option>差旅</select>' +
    '<p>收款人 <input id="who"><button id="find" onclick="draw()">查询</button><button id="chip" onclick="draw()">加急</button>'); draw()</script>`;
const rows = `<table border="1"><thead><tr><th><th>单号<th>事由<tbody id="list"></table><script>
  const draw = (on) => (list.innerHTML = ["BX01", "BX02"].map((no) => "<tr><td><input type=checkbox " + (on.includes(no) ? "checked" : "") +
    " onchange=tick('" + no + "')><td>" + no + "<td>差旅费").join("")); draw([]); const ticked = [];</script>`;
const tickRow = (key) => check("input", { row: { column: "单号", key } });

describe("a write is not made when a field", () => {
  test.each([
    ["clamps on leaving", CLAMPED + save("sum.value"), [fill("#sum", "1500"), WRITE], '"金额" shows "1000" and not "1500"'],
    [
      "clamps a moment after a change, and the button takes no focus",
      `<input id="sum" onchange="setTimeout(() => (this.value = 1000), 200)"><div id="go" onclick="${send("sum.value")}">保存</div>`,
      [fill("#sum", "1500"), WRITE],
      'shows "1000"',
    ],
    [
      "clamps behind a dialog that asks",
      `${CLAMPED}<button id="ask" onclick="box.showModal()">提交</button><dialog id="box">${save("sum.value")}</dialog>`,
      [fill("#sum", "1500"), click("#ask"), WRITE],
      'shows "1000"',
    ],
    [
      "clamps before a native dialog",
      CLAMPED + button(`confirm('确定？') && ${send("sum.value")}`),
      [fill("#sum", "1500"), click("#go"), { type: "dialog", risk: "write" }],
      'shows "1000"',
    ],
    [
      "clamps as its page of a wizard goes",
      `<div id="one">${CLAMPED}<button id="next" onclick="window.kept = sum.value; one.remove()">下一步</button></div>${save("kept")}`,
      [fill("#sum", "1500"), click("#next"), WRITE],
      'shows "1000"',
    ],
    [
      "clamps in a frame",
      `<iframe srcdoc='${CLAMPED}'></iframe>${save("frames[0].sum.value")}`,
      [fill("#sum", "1500"), WRITE],
      'shows "1000"',
    ],
    [
      "is a list that goes back to its old choice, beside a table of the choices",
      `<select onchange="this.value = '经济舱'"><option>经济舱<option>头等舱</select><ul><li>头等舱</ul>${save("1")}`,
      [select("select", "头等舱"), WRITE],
      'shows "经济舱" and not "头等舱"',
    ],
    [
      "is a date that is moved on leaving",
      `<input type="date" onblur="this.value = '2026-12-31'">${save("1")}`,
      [{ type: "date", selector: "input", value: "2027-01-05" }, WRITE],
      'shows "2026-12-31"',
    ],
    [
      "is a tick that another takes back",
      `<input type="checkbox" id="a"><input type="checkbox" id="b" onchange="a.checked = false">${save("1")}`,
      [check("#a"), check("#b"), WRITE],
      "is not ticked",
    ],
    [
      "is a radio button that a choice resets",
      `<input type="radio" name="r" id="a" checked><input type="radio" name="r" id="b">
      <select onchange="a.checked = true"><option>甲<option>乙</select>${save("1")}`,
      [check("#b"), select("select", "乙"), WRITE],
      "is not ticked",
    ],
    ["is redrawn by a chip", REDRAWN + save("1"), [fill("#memo", "出差"), click("#chip"), WRITE], '"事由" shows ""'],
    [
      "is redrawn by a search for something else",
      REDRAWN + save("1"),
      [fill("#memo", "出差"), fill("#who", "张三"), click("#find"), WRITE],
      '"事由" shows ""',
    ],
    [
      "was lost before its page of a wizard went",
      `${REDRAWN}<button id="next" onclick="document.getElementById('form').remove()">下一步</button>${save("1")}`,
      [fill("#memo", "出差"), select("#kind", "差旅"), click("#next"), WRITE],
      '"事由" shows ""',
    ],
    [
      "is a row's tick that a redraw drops",
      `${rows}<script>const tick = (no) => draw([no])</script>${save("1")}`,
      [tickRow("BX01"), tickRow("BX02"), WRITE],
      "is not ticked",
    ],
  ])("%s", async (_, body, steps, message) => {
    const { run, writes } = pageOnly(body);
    const { json } = await run(steps, EXECUTE);
    expect([json.error?.code, writes]).toEqual(["value-lost", []]);
    expect(json.error.message).toContain(message);
  });
});

test("a dry run reports the same loss, and never a secret", async () => {
  const { run } = pageOnly(`<input onblur="this.value = this.value.slice(0, 6)">${save("1")}`);
  const trace = { params: { pin: { secret: true } }, steps: [fill("input", "{{pin}}"), WRITE] };
  const { json, stdout, stderr } = await run(trace, [], { env: { SHOWONCE_SECRET_PIN: "Quince-4471" } });
  expect(json.error.code).toBe("value-lost");
  expect(stdout + stderr).not.toContain("Quince");
});

describe("a write is made after", () => {
  const chip = "out.insertAdjacentHTML('beforeend', '<span>' + this.value + ' ×</span>'); this.value = ''";
  const OUT = `<div id="out"></div>${save("out.innerText")}`;
  test.each([
    [
      "an amount was formatted",
      `<input id="sum" onblur="this.value = '¥1,500.00'">${save("sum.value")}`,
      [fill("#sum", "1500"), WRITE],
      "¥1,500.00",
    ],
    [
      "a search emptied its box",
      `<input id="q"><button id="find" onclick="setTimeout(() => { out.innerText = '1 条'; q.value = '' }, 200)">查询</button>${OUT}`,
      [fill("#q", "BX02"), click("#find"), WRITE],
      "1 条",
    ],
    [
      "two lines were added",
      `<input id="item"><input id="qty" value="1">
      <button id="add" onclick="out.append(item.value + ' ' + qty.value + ';'); item.value = ''; qty.value = 1">记一笔</button>${OUT}`,
      [fill("#item", "纸"), fill("#qty", "2"), click("#add"), fill("#item", "笔"), fill("#qty", "5"), click("#add"), WRITE],
      "纸 2;笔 5;",
    ],
    [
      "Enter made a tag",
      `<input onkeydown="if (event.key === 'Enter') { ${chip} }">${OUT}`,
      [fill("input", "急"), ENTER, WRITE],
      "急 ×",
    ],
    ["leaving made a tag", `<input onblur="${chip}">${OUT}`, [fill("input", "急"), WRITE], "急 ×"],
    [
      "a list added two members",
      `<select onchange="${chip}"><option value="">添加成员<option>张三<option>李四</select>${OUT}`,
      [select("select", "张三"), select("select", "李四"), WRITE],
      "张三 ×李四 ×",
    ],
    [
      "a suggestion completed the text",
      `<input id="who" oninput="tip.hidden = false" onblur="tip.hidden = true">
      <p id="tip" hidden onmousedown="event.preventDefault()" onclick="who.value = '张三'">张三 研发部</p>${save("who.value")}`,
      [fill("#who", "zs"), click("#tip"), WRITE],
      "张三",
    ],
    [
      "a wizard went on to a page with another field",
      `<div id="page">姓名 <input></div><button id="next" onclick="page.innerHTML = '备注 <input>'">继续</button>${save("1")}`,
      [fill("input", "张三"), click("#next"), WRITE],
      "1",
    ],
    [
      "a dialog closed and emptied its form",
      `<dialog id="box" open><input id="q"><button id="ok" onclick="window.kept = q.value; box.close(); q.value = ''">确定</button></dialog>${save("kept")}`,
      [fill("#q", "甲"), click("#ok"), WRITE],
      "甲",
    ],
    [
      "a field was set twice, and another radio button chosen",
      `<input id="q"><input type="radio" name="r" id="a"><input type="radio" name="r" id="b">${save("q.value + b.checked")}`,
      [fill("#q", "甲"), check("#a"), fill("input:first-child", "乙"), check("#b"), WRITE],
      "乙true",
    ],
    [
      "a redraw kept the ticks of two rows",
      `${rows}<script>const tick = (no) => ticked.push(no) && draw(ticked)</script>${save("ticked")}`,
      [tickRow("BX01"), tickRow("BX02"), WRITE],
      "BX01,BX02",
    ],
    [
      "typing, by Enter in the field",
      `<input onkeydown="event.key === 'Enter' && ${send("this.value")}">`,
      [fill("input", "甲"), { ...ENTER, risk: "write" }],
      "甲",
    ],
  ])("%s", async (_, body, steps, sent) => {
    const { run, writes } = pageOnly(body);
    expect([(await run(steps, EXECUTE)).json.error, writes]).toEqual([undefined, [`POST /api/save ${sent}`]]);
  });
});
