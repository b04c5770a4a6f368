// Each way in which an app shows the record that a row opened: shown on one row, replayed on another, then on a wrong one.
import { expect, test } from "bun:test";
import { inSharedBrowser } from "../../support/chromium.ts";
import { demonstrate } from "../../support/person.ts";
import { EXECUTE, site } from "../../support/tasks.ts";

const SAVE = '<button onclick="parent.save()">保存</button>';
const dialog = (title, body) => `<dialog open><h3>${title}</h3>${body}</dialog>`;
const frame = (body) => `<iframe srcdoc='${body}'></iframe>`;

const PLACES = {
  "a frame in the dialog": dialog("审批", frame("单号：NO") + SAVE),
  "the title around a frame": dialog("审批 NO", frame(SAVE)),
  "a question that quotes other cells": dialog("通过NAME的报销单NO吗", SAVE),
  "a panel beside the list": `<h3>NO</h3>${SAVE}`,
};

test.each(Object.keys(PLACES))("the key is checked in %s", async (place) => {
  const { world, origin, writes } = site(`<div id="panel"></div><table id="list"><tr><th>单号<th>申请人<th>操作</table><script>
    const rows = [["BX0001", "张伟"], ["BX0002", "王芳"], ["BX0003", "李娜"]];
    rows.forEach(([no, name], index) => list.insertRow().innerHTML = "<td>" + no + "<td>" + name + '<td><button onclick="show(' + index + ')">审批</button>');
    function show(index) {
      // The last row opens the first.
      const [no, name] = rows[index % 2];
      panel.innerHTML = ${JSON.stringify(PLACES[place])}.replace("NO", no).replace("NAME", name);
      window.save = () => fetch("/api/save", { method: "POST", body: no });
    }</script>`);
  await demonstrate(world, origin, async (person, page) => {
    await person.click(page.getByText("审批").first());
    await person.click((place.includes("around") ? page.frameLocator("iframe") : page).getByText("保存"));
  });
  const replay = (no, seconds) =>
    inSharedBrowser(world, ["run", "trace.json", "--json", "--timeout", seconds, ...EXECUTE, "--set", `单号=${no}`]);
  const [right, wrong] = await Promise.all([replay("BX0002", "15"), replay("BX0003", "3")]);
  expect([right.json.error, wrong.code]).toEqual([undefined, 1]);
  expect(writes).toEqual(["POST /api/save BX0001", "POST /api/save BX0002"]);
});
