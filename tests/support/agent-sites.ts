import basic from "../../examples/basic-trace.json";
import { zhihuHotlistSite } from "../../src/acceptance/scenarios/zhihu-hotlist-site.ts";
import { html, serve } from "./world.ts";

const post = (path, body) => `fetch('${path}', { method: 'POST', body: ${body} })`;

const report = (first) =>
  `<table><thead><tr><th>台区<th>用户</thead><tbody><tr><td id="first">${first}<td>甲<tr><td>二号<td>乙</tbody></table>`;

const PAGES = {
  "/report/details": `<h1>故障明细</h1>${report("一号")}`,
  "/gsllys/tqLinelossStatis/tqQualifyRateMonitor": `<form><select name="unit"><option>城西供电所<option>城东供电所</select><input name="period">
    <button name="query" type="button" onclick="first.textContent = form.unit.value + form.period.value">查询</button></form>${report("")}`,
  "/expense/123": `<h1>费用审批</h1><textarea name="comment"></textarea>
    <button data-action="approve" onclick="${post("/approve", "document.querySelector('textarea').value")}">同意</button>`,
  "/": `<nav class="TopstoryTabs">${["关注", "推荐", "热榜"].map((tab) => `<a class="TopstoryTabs-link" href="#${tab}" onclick="this.classList.add('is-active'); fetch('/tab/${tab}')">${tab}</a> `).join("")}</nav>`,
  "/write": `<label class="WriteIndex-titleInput"><textarea placeholder="请输入标题" oninput="${post("/api/articles/drafts", "''")}"></textarea></label>
    <div class="public-DraftEditor-content" contenteditable oninput="fetch('/api/articles/7/draft', { method: 'PATCH' })"></div>
    <button>发布设置</button> <button onclick="publish()">发布</button>
    <script>
      const text = () => document.querySelector("textarea").value + "|" + document.querySelector("[contenteditable]").innerText;
      const publish = () => ${post("/api/articles/7/publish", "text()")}.then(() => (location = "/p/7"));
    </script>`,
  "/p/7": '<h1 class="Post-Title">已发布</h1>',
  "/signin": '<form method="post"><input name="username"><input type="password"><button>登录</button></form>',
};

/** Stand-ins for the pages of the bundled skills and of the basic trace. `writes` leaves out drafts. */
export function startSite({ writeStatus = 200, loginWall = false } = {}) {
  const hotlist = zhihuHotlistSite(1);
  const site = { rows: hotlist.rows, reads: [], writes: [] };
  site.origin = serve(async (request) => {
    const path = decodeURIComponent(new URL(request.url).pathname);
    if (path.includes("draft")) return Response.json({});
    if (request.method !== "GET") {
      site.writes.push(await request.text());
      return Response.json({}, { status: writeStatus });
    }
    site.reads.push(path);
    if (loginWall && path !== "/signin") return Response.redirect("/signin?next=%2Fhot");
    return hotlist.answer(path) ?? html(PAGES[path] ?? "");
  });
  return site;
}

/** The basic trace as the skill `approve` in ./skills, with the comment as a parameter. */
export function writeApprovalSkill(world, comment = { recorded: "同意" }) {
  world.write("skills/approve/SKILL.toml", '[skill]\nname = "approve"\ndescription = "审批"\n[match]\nany = ["费用审批"]');
  const steps = basic.steps.map((step) => (step.type === "fill" ? { ...step, value: "{{comment}}" } : step));
  world.write("skills/approve/trace.semantic.json", { ...basic, params: { comment }, steps });
}
