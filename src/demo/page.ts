import type { Words } from "./words.ts";

const COLUMNS = ["number", "applicant", "department", "purpose", "amount", "date", "status", "comment"] as const;

const STYLE = `
* { box-sizing: border-box } [hidden] { display: none !important }
body { display: grid; grid-template: 52px 1fr / 190px 1fr; min-height: 100vh; margin: 0; color: #262c36; background: #f0f2f5;
  font: 14px/1.5 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif }
aside { grid-row: span 2; color: #8b96a8; background: #1d2738 }
aside b { display: block; padding: 13px 22px; color: #fff; font-size: 17px }
aside div { padding: 12px 22px } aside .current { color: #fff; background: #2563d9 }
header { display: flex; align-items: center; justify-content: space-between; padding: 0 24px; background: #fff; box-shadow: 0 1px 3px #0001 }
h1, h2 { margin: 0; font-size: 17px } header span, label, .facts span { color: #5d6778 }
main { min-width: 0; padding: 16px 20px } main > * { margin-bottom: 16px; padding: 16px; border-radius: 6px; background: #fff }
#filter, nav, footer { display: flex; flex-wrap: wrap; align-items: center; gap: 8px } #filter :is(input, select) { margin-right: 14px }
input, select, textarea, button { padding: 5px 12px; border: 1px solid #cfd5de; border-radius: 4px; color: inherit; background: #fff; font: inherit }
button { cursor: pointer } button:disabled { color: #b0b7c3; cursor: not-allowed }
.primary, [aria-current] { border-color: #2563d9; color: #fff; background: #2563d9 } .danger { border-color: #d1382f; color: #d1382f }
table { width: 100%; border-collapse: collapse } table[aria-busy=true] { opacity: .5 }
th, td { padding: 10px 12px; border-bottom: 1px solid #e8ebf0; text-align: left } th { background: #f7f8fa }
td:not(.comment), th { white-space: nowrap } tbody tr:hover { background: #f5f8fe }
.amount { text-align: right; font-variant-numeric: tabular-nums } td button { padding: 0; border: 0; color: #2563d9; background: none }
.tag { padding: 2px 8px; border-radius: 4px } #empty { padding: 32px; color: #8b96a8; text-align: center }
.pending { color: #8a5200; background: #fff3d6 } .approved, .success { color: #15692f; background: #e6f4ea }
.rejected, .error { color: #b3261e; background: #fceceb }
nav, footer { justify-content: flex-end; margin-top: 16px } nav span { margin-right: 8px }
dialog { width: 480px; padding: 22px 24px; border: 0; border-radius: 8px; color: inherit; box-shadow: 0 8px 32px #0003 }
dialog::backdrop { background: #0006 } .facts { display: grid; grid-template-columns: 1fr 1fr; gap: 8px; margin: 16px 0 }
textarea { display: block; width: 100%; margin-top: 4px; resize: vertical }
.toast { position: fixed; inset: 20px 0 auto; width: fit-content; margin: auto; padding: 8px 20px; border-radius: 4px; box-shadow: 0 2px 12px #0002 }`;

const SCRIPT = `
const $ = (selector) => document.querySelector(selector);
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
let query = new URLSearchParams(), shownPage = 1, latest = 0, opened;

function toast(text, kind) {
  $(".toast")?.remove();
  const note = make("div", { className: "toast " + kind, role: "alert" }, text);
  ($("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), 2500);
}
const ask = (url, options) => fetch(url, options).then((response) => response.json()).catch(() => toast(words.unreachable, "error"));

function rowOf(claim) {
  const shown = { ...claim, status: make("span", { className: "tag " + claim.status }, words.statuses[claim.status]) };
  const action = claim.status === "pending" ? make("button", { onclick: () => review(claim) }, words.review) : "";
  return make("tr", {}, ...columns.map((name) => make("td", { className: name }, shown[name])), make("td", {}, action));
}

async function load(wanted) {
  const turn = ++latest;
  query.set("page", wanted);
  $("table").ariaBusy = true;
  const list = await ask("/api/claims?" + query);
  if (turn !== latest) return;
  $("table").ariaBusy = false;
  if (!list) return;
  const { rows, total, page, pages } = list;
  shownPage = page;
  $("tbody").replaceChildren(...rows.map(rowOf));
  $("#empty").hidden = total > 0;
  const to = (target, text) =>
    make("button", { onclick: () => load(target), disabled: target < 1 || target > pages, ariaCurrent: target === page ? "page" : null }, text);
  const numbers = Array.from({ length: pages }, (_, index) => to(index + 1, index + 1));
  $("nav").replaceChildren(make("span", {}, words.total.replace("{}", total)), to(page - 1, words.previous), ...numbers, to(page + 1, words.next));
}

function review(claim) {
  opened = claim;
  const fact = (name) => make("div", {}, make("span", {}, words[name] + words.colon), claim[name]);
  $(".facts").replaceChildren(...columns.slice(0, 6).map(fact));
  $("textarea").value = "";
  $("dialog").showModal();
}

async function decide(status) {
  const body = JSON.stringify({ number: opened.number, status, comment: $("textarea").value });
  const answer = await ask("/api/claims/decide", { method: "POST", headers: { "content-type": "application/json" }, body });
  if (answer?.success) $("dialog").close(), load(shownPage);
  if (answer) toast(answer.message, answer.success ? "success" : "error");
}

$("#filter").onsubmit = (event) => (event.preventDefault(), (query = new URLSearchParams(new FormData(event.target))), load(1));
$("#filter").onreset = () => ((query = new URLSearchParams()), void load(1));
$("#cancel").onclick = () => $("dialog").close();
$("#reject").onclick = () => decide("rejected");
$("#approve").onclick = () => decide("approved");
load(1);`;

function selectOf(name: "department" | "status", options: [string, string][], words: Words): string {
  const tags = [["", words.all], ...options].map(([value, text]) => `<option value="${value}">${text}</option>`);
  return `<label for="${name}">${words[name]}</label><select id="${name}" name="${name}">${tags.join("")}</select>`;
}

/** The whole app: one page, with no library and nothing from elsewhere. `words` are ours, so they need no escaping. */
export function pageOf(words: Words): string {
  const departments = words.departments.map((name): [string, string] => [name, name]);
  return `<!doctype html>
<html lang="${words.locale}">
<meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<title>${words.title} - ${words.app}</title>
<style>${STYLE}</style>
<aside><b>${words.app}</b>${words.menu.map((item) => `<div${item === words.title ? ' class="current"' : ""}>${item}</div>`).join("")}</aside>
<header><h1>${words.title}</h1><span>${words.notice}</span></header>
<main>
  <form id="filter">
    <label for="keyword">${words.keyword}</label><input id="keyword" name="keyword" placeholder="${words.keywordHint}">
    ${selectOf("department", departments, words)}
    ${selectOf("status", Object.entries(words.statuses), words)}
    <button class="primary">${words.search}</button><button type="reset">${words.reset}</button>
  </form>
  <section>
    <table>
      <thead><tr>${COLUMNS.map((name) => `<th class="${name}">${words[name]}</th>`).join("")}<th>${words.action}</th></tr></thead>
      <tbody></tbody>
    </table>
    <div id="empty" hidden>${words.empty}</div>
    <nav class="pagination"></nav>
  </section>
</main>
<dialog aria-labelledby="dialog-title">
  <h2 id="dialog-title">${words.dialog}</h2>
  <div class="facts"></div>
  <label for="comment">${words.comment}</label><textarea id="comment" name="comment" rows="3"></textarea>
  <footer>
    <button id="cancel">${words.cancel}</button>
    <button id="reject" class="danger">${words.reject}</button>
    <button id="approve" class="primary">${words.approve}</button>
  </footer>
</dialog>
<script type="module">const words = ${JSON.stringify(words)}, columns = ${JSON.stringify(COLUMNS)};${SCRIPT}</script>
</html>`;
}
