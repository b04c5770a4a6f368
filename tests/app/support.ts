import { html, serve } from "../support/world.ts";

/** A form that takes each order as often as it is sent, and a list of those that it has. `answer` may hold back or replace the reply. */
export function orderSite() {
  const site = {
    sent: [],
    listQueries: [],
    answer: async (_order): Promise<Response | undefined> => undefined,
    origin: "",
    trace: undefined,
  };
  site.origin = serve(async (request) => {
    const { pathname, search } = new URL(request.url);
    if (pathname === "/api/save") {
      const order = await request.json();
      site.sent.push(order.no);
      return (await site.answer(order)) ?? Response.json({ code: 0 });
    }
    if (pathname === "/list") site.listQueries.push(search);
    if (pathname === "/list")
      return html(`<table><tr><th>单号<th>品名<th>数量${[1, 2, 3].map((n) => `<tr><td>L${n}<td>螺栓<td>${n}`).join("")}</table>`);
    return html(`<h1>订单</h1><label>单号 <input id="no"></label> <label>数量 <input id="count"></label>
      <button id="save" onclick="fetch('/api/save', { method: 'POST', body: JSON.stringify({ no: no.value, count: count.value }) })">保存</button>`);
  });
  site.trace = {
    id: "order",
    name: "录入订单",
    startUrl: `${site.origin}/`,
    params: { 单号: { recorded: "A1" }, 数量: { recorded: "5" } },
    steps: [
      { type: "fill", target: { role: "textbox", label: "单号", id: "no" }, value: "{{单号}}" },
      { type: "fill", target: { role: "textbox", label: "数量", id: "count" }, value: "{{数量}}" },
      { type: "click", target: { role: "button", name: "保存", id: "save" }, risk: "write" },
    ],
  };
  return site;
}

export const csv = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

/** Drops the sheet, and starts its job with the headers as they were matched. */
export async function startSheet(app, task, name, text) {
  const sheet = await app.act("addSheet", { task, name }, text);
  const { choices } = await app.ask("sheet", { id: sheet, task });
  return app.act("startJob", { task, input: { kind: "sheet", sheet, choices } });
}
