import { expect, test } from "bun:test";
import { gzipSync, strFromU8, strToU8, zlibSync } from "fflate";
import { h, imported, SITE, session } from "./support.ts";

const button = (ref, words = ref) => h("button", { ref }, words);
const field = (ref, attributes = {}) => h("label", {}, ref, h("input", { ref, ...attributes }));
const tr = (tag, ...cells) =>
  h(
    "tr",
    {},
    cells.map((cell) => h(tag, {}, cell)),
  );
const pack = (value, compress = zlibSync) => strFromU8(compress(strToU8(JSON.stringify(value))), true);

const { events } = session(field("姓名"), button("保存")).type("姓名", "张伟").click("保存");

test.each([
  ["{events}", { events }],
  ["{session}", { session: events }],
  ["a list in a string", { result: { events: JSON.stringify(events) } }],
  ["batches", [{ events: events.slice(0, 4) }, { events: events.slice(4) }]],
  ["JSON Lines", events.map((event) => JSON.stringify(event)).join("\r\n")],
  ["packed events", events.map((event) => pack(event))],
  ["a packed snapshot", events.map((event) => (event.type === 2 ? { ...event, data: pack(event.data, gzipSync) } : event))],
])("%s reads as the bare list does", (_, content) => {
  expect(imported(content).trace).toEqual(imported(events).trace);
  expect(imported(content).trace.params).toEqual({ 姓名: { recorded: "张伟", optional: true } });
});

test("a row's heading names its one text box, past a dropdown", () => {
  const row = h("tr", {}, h("th", {}, "note"), h("td", {}, h("select", {})), h("td", {}, h("input", { ref: "a", name: "f[3]" })));
  expect(imported(session(h("table", {}, row)).type("a", "ok").events).trace.params).toEqual({
    note: { recorded: "ok", optional: true },
  });
});

test("a Chinese name in a row does not make an English app's notes Chinese", () => {
  const rows = [
    tr("th", "code", "name", "actions"),
    tr("td", "A001", "张三", button("Open")),
    tr("td", "A002", "李四", button("b", "Open")),
  ];
  const { trace } = imported(session(h("table", {}, rows)).click("Open").events);
  expect(trace.steps[0].label).toBe("Click Open in the row of code");
});

test("--test picks one of several recordings", () => {
  const other = session(button("查询")).click("查询").events;
  expect(imported([events, other], { test: "2" }).steps).toMatchObject([{ target: { name: "查询" } }]);
});

test("a value that a script sets is no step, nor is a radio button that goes off", () => {
  const page = session(
    field("单价"),
    field("合计"),
    field("男", { type: "radio", name: "sex" }),
    field("女", { type: "radio", name: "sex" }),
  );
  page.type("单价", "12").set("合计", "24").click("女").set("女", "on", { isChecked: true }).set("男", "on");
  expect(Object.values(imported(page.events).trace.params)).toEqual([
    { recorded: "12", optional: true },
    { recorded: "女", optional: true },
  ]);
});

test("a masked value must be given, and an unmasked password is kept nowhere", () => {
  const page = session(field("备注"), field("x", { type: "password" }))
    .type("备注", "***")
    .type("x", "hunter2!");
  expect(imported(page.events).trace.params).toEqual({ 备注: {}, password: { secret: true } });
});

test("typing that ends in a page load ended with Enter, and a page that nothing led to is a navigation", () => {
  const page = session(field("关键字")).type("关键字", "a").load("/found", []).load("/other", [], 60_000);
  expect(imported(page.events).steps).toMatchObject([{ type: "fill" }, { key: "Enter" }, { url: `${SITE}/other` }]);
});

test("a click on an icon means its button, also in a shadow root, and a toast becomes the write's expect", () => {
  const page = session(h("my-bar", { ref: "bar" }));
  page.add("bar", { ...h("button", { title: "归档" }, h("svg", {}, h("path", { ref: "icon" }))), isShadow: true }).click("icon");
  page.add("body", h("div", { class: "toast" }, "操作成功")).mouse(2, -1);
  const { steps, warned } = imported(page.events);
  expect(steps).toMatchObject([{ target: { role: "button", name: "归档" }, risk: "write", expect: { text: "操作成功" } }]);
  expect(warned).toContain("does not hold were left out: 1");
});

test("nodes may be added before their parent and their next sibling", () => {
  const page = session();
  const text = (id, textContent, nextId) => ({ parentId: 90, nextId, node: { id, type: 3, textContent } });
  const adds = [text(91, "a", 92), text(92, "b", null), { parentId: page.id("body"), node: { ...h("button", {}), id: 90 } }];
  page
    .emit(3, { source: 0, adds })
    .emit(3, { source: 0, texts: [{ id: 92, value: "c" }] })
    .click(90);
  expect(imported(page.events).steps[0].target.name).toBe("ac");
});

const header = tr("th", "序号", "单号", "操作");
const rows = [tr("td", "1", "BX0001", button("a", "审批")), tr("td", "2", "BX0002", button("go", "审批"))];
const aria = (index, role, ...cells) =>
  h(
    "div",
    { role: "row", "aria-rowindex": index },
    cells.map(([column, content]) => h("div", { role, "aria-colindex": column }, content)),
  );
const split = (head, body) =>
  h("div", {}, h("div", {}, h("table", { class: "ui-table" }, head)), h("div", {}, h("table", { class: "ui-table" }, body)));

test.each([
  ["one table", h("table", {}, h("thead", {}, header), h("tbody", {}, rows))],
  ["a table with a title above its header", h("table", {}, h("tr", {}, h("td", { colspan: 3 }, "报销单")), header, rows)],
  ["a header with a title in it", h("table", {}, h("tr", {}, h("th", { colspan: 3 }, "报销单")), header, rows)],
  ["a header in a table of its own", h("div", {}, h("table", {}, header), h("table", {}, rows))],
  [
    "a fixed column beside the others",
    h(
      "div",
      { class: "ui-table-view" },
      split(tr("th", "单号"), [tr("td", "BX0001"), tr("td", "BX0002")]),
      split(tr("th", "操作"), [tr("td", button("a", "审批")), tr("td", button("go", "审批"))]),
    ),
  ],
  [
    "an ARIA grid with a pinned column",
    h(
      "div",
      { role: "grid" },
      h("div", {}, aria(1, "columnheader", [1, "单号"], [2, "操作"])),
      h("div", {}, aria(3, "gridcell", [1, "BX0002"]), aria(2, "gridcell", [1, "BX0001"])),
      h("div", {}, aria(2, "gridcell", [2, button("a", "审批")]), aria(3, "gridcell", [2, button("go", "审批")])),
    ),
  ],
])("a click in a row is bound to its key, in %s", (_, grid) => {
  const { trace } = imported(session(grid).click("go").events);
  expect([trace.params, trace.steps[0].row]).toEqual([{ 单号: { recorded: "BX0002" } }, { column: "单号", key: "{{单号}}" }]);
});

test("a recording without a snapshot, or with too deep a page, is refused", () => {
  expect(() => imported(events.filter(({ type }) => type !== 2))).toThrow("no full snapshot");
  const page = session(h("div", { ref: 0 }));
  for (let depth = 1; depth < 1100; depth++) page.add(depth - 1, h("div", { ref: depth }));
  expect(() => imported(page.events)).toThrow("deeper than the limit of 1000");
});

test("a box that empties as the page adds an entry was sent with Enter, and keeps its text", () => {
  const page = session(field("待办"))
    .type("待办", "买菜")
    .add("body", h("li", {}, "买菜"))
    .set("待办", "");
  const { trace, steps } = imported(page.events);
  expect([trace.params, steps.at(-1).key]).toEqual([{ 待办: { recorded: "买菜", optional: true } }, "Enter"]);
});

test("a widget has the label of the native select that it stands in for", () => {
  const widget = h(
    "div",
    { class: "layui-form-select" },
    h("input", { ref: "box", readonly: "" }),
    h("dl", { class: "layui-anim-upbit" }, h("dd", { ref: "option" }, "市场部")),
  );
  const page = session(h("label", {}, "部门"), h("div", {}, h("select", {}), widget))
    .click("box")
    .click("option");
  expect(imported(page.events).trace.params).toEqual({ 部门: { recorded: "市场部", optional: true } });
});
