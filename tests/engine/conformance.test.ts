// One trace with every step that a page script supports, through `run` and through the generated script.
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runningBrowser } from "../support/person.ts";
import { libraryFile, scratch, serve } from "../support/world.ts";

const COMMENT = `a="1" 'b' </script> {{comment}}\n第二行`;
const STEPS = [
  { type: "assertTitle", text: "一致性" },
  { type: "fill", target: { label: "事由" }, value: "出差" },
  { type: "press", target: { label: "事由" }, key: "Enter" },
  { type: "select", target: { label: "部门" }, value: "研发部" },
  { type: "date", target: { label: "日期" }, value: "2027-02-27..2027-03-02" },
  { type: "check", target: { name: "加急" } },
  { type: "fill", selector: "[name=comment]", value: "{{comment}}" },
  { type: "select", selector: "#kind", value: "招待" },
  { type: "fill", selector: "#rich", value: "正文" },
  { type: "hover", selector: "#menu" },
  { type: "waitFor", selector: "#item" },
  { type: "click", selector: "#item", double: true },
  { type: "click", selector: "#item", button: "right" },
  { type: "fill", selector: "#inner", value: "框架" },
  { type: "extract" },
  { type: "click", target: { name: "选择" }, row: { column: "单号", key: "BX001" } },
  { type: "read", row: { column: "单号", key: "BX001" }, column: "金额", into: "金额", as: "number" },
  { type: "stop", when: { any: [{ value: "{{金额}}", above: 20 }, { text: "已锁定" }] }, reason: "不符" },
  {
    type: "if",
    when: { value: "{{金额}}", equals: 10 },
    steps: [{ type: "click", selector: "#missing" }],
    else: [
      {
        type: "each",
        of: ["tag"],
        steps: [
          { type: "click", selector: "#more" },
          { type: "fill", selector: "#tags input", value: "{{tag}} {{金额}}" },
        ],
      },
    ],
  },
  { type: "click", selector: "#save" },
  { type: "dialog", text: "备注", value: "无" },
  { type: "dialog", text: "确定保存", risk: "write", expect: { text: "保存成功" } },
  { type: "assertText", text: "保存成功" },
];
const SAVED = {
  ...{ reason: "出差", entered: true, department: "研发部", dates: ["2027-02-27", "2027-03-02"], urgent: true, comment: COMMENT },
  ...{ kind: "2", text: "正文", double: true, right: true, inner: "框架", row: "BX001", prompt: "无", tags: ["a 20", "b 20"] },
};

test("run and the page script have the same effects, report the same steps and read the same table", async () => {
  const [world, saved] = [scratch(), []];
  const origin = serve(async (request) => {
    if (request.method === "POST") return Response.json({ code: 0, count: saved.push(await request.json()) });
    const page = new Response(Bun.file(join(import.meta.dir, "conformance.html")));
    return libraryFile(request) ?? page;
  });
  world.write("trace.json", {
    id: "conformance",
    name: "一致性",
    startUrl: `${origin}/`,
    params: { comment: {}, tag: {} },
    steps: STEPS,
  });
  const run = await world.showonce([
    "run",
    "trace.json",
    "--execute",
    "--yes",
    "--set",
    `comment=${COMMENT}`,
    ...["--set", "tag=a", "--set", "tag=b"],
    "--out",
    "table.json",
    "--json",
  ]);
  expect([run.json.error, saved.splice(0)]).toEqual([undefined, [SAVED]]);

  const { json } = await world.showonce([
    "generate",
    "--trace",
    "trace.json",
    "--out",
    "out",
    "--default-mode",
    "execute",
    "--json",
  ]);
  const script = readFileSync(
    json.files.find((file) => file.endsWith(".js")),
    "utf8",
  );
  expect(Buffer.byteLength(script)).toBeLessThanOrEqual(320_000);
  const { page } = await runningBrowser(world);
  async function evaluate(args) {
    await page.goto(origin);
    return page.evaluate(`(() => { const args = ${JSON.stringify(args)}; return eval(${JSON.stringify(script)}); })()`);
  }
  expect([await evaluate({ mode: "dry-run", comment: "", tag: "a" }), saved]).toMatchObject([{ ok: true, mode: "dry-run" }, []]);
  const result = await evaluate({ comment: COMMENT, tag: ["a", "b"] });
  expect([result.error, saved]).toEqual([undefined, [SAVED]]);
  expect(JSON.parse(JSON.stringify(result.steps))).toEqual(run.json.steps);
  expect([result.outputs, run.json.outputs]).toEqual([{ 金额: 20 }, { 金额: 20 }]);
  expect(result.table.rows).toEqual(JSON.parse(readFileSync(world.path("table.json"), "utf8")).rows);
  expect(result.table.rows.map(([no]) => no)).toEqual(["BX0010", "BX001"]);
});

test("the script of a form is at most 250 KB, and runs on a page that forbids eval", async () => {
  const world = scratch();
  const headers = { "content-type": "text/html", "content-security-policy": "default-src 'self'" };
  const origin = serve(() => new Response("ready", { headers }));
  world.write("trace.json", { id: "strict", name: "strict", startUrl: origin, steps: [{ type: "assertText", text: "ready" }] });
  const { page } = await runningBrowser(world);
  await page.goto(origin);
  async function generate(...flags) {
    const { json } = await world.showonce(["generate", "--trace", "trace.json", "--out", "out", "--force", "--json", ...flags]);
    return readFileSync(
      json.files.find((file) => file.endsWith(".js")),
      "utf8",
    );
  }
  const script = await generate();
  expect(Buffer.byteLength(script)).toBeLessThanOrEqual(250_000);
  expect(await page.evaluate(script)).toMatchObject({ ok: true });
  expect(await generate("--plain")).toBe(script);
});
