// Records in lists that are no tables.
import { expect, test } from "bun:test";
import { inSharedBrowser } from "../../support/chromium.ts";
import { demonstrate } from "../../support/person.ts";
import { EXECUTE, IMPATIENT, site } from "../../support/tasks.ts";
import { html } from "../../support/world.ts";

const CUSTOMERS = ["Acme Europe", "Acme", "Borealis", "Cedar", "Delta", "Cedar", "Elm Works"];
const send = (id) => `fetch('/api/note', { method: 'POST', body: 'id=' + ${id} })`;
const parameterOf = (request, name) => new URL(request.url).searchParams.get(name);

/** The customers that the search finds, three to a page, each drawn by `draw`. */
function listPage(draw, after = "") {
  return (request) => {
    const query = parameterOf(request, "q") ?? "";
    const page = Number(parameterOf(request, "page") ?? 1);
    const found = CUSTOMERS.map((name, index) => ({ name, id: 101 + index })).filter(({ name }) => name.includes(query));
    const link = (to, words) => `<a href="?q=${query}&page=${to}">${words}</a>`;
    const pager = `${page > 1 ? link(page - 1, "Previous") : ""} ${3 * page < found.length ? link(page + 1, "Next") : ""}`;
    const items = found.slice(3 * page - 3, 3 * page).map((customer) => draw(customer, query));
    return html(`<nav><a href="/?m=1">Home</a> <a href="/?m=2">Reports</a> <a href="/?m=3">Help</a></nav>
      <form><input name="q" placeholder="Search"></form><ul>${items.join("")}</ul><p class="pagination">${pager}</p>${after}`);
  };
}

const detail = (request) => {
  const bar = `<p><a href="/edit?id=${parameterOf(request, "id")}">Edit</a></p>`;
  return html(`${bar}<p>Details</p>${bar}`);
};
const edit = (request) => html(`<button id="go" onclick="${send(parameterOf(request, "id"))}">Save</button>`);

async function replay({ world }, name, value) {
  const { json } = await inSharedBrowser(world, [
    "run",
    "trace.json",
    "--json",
    ...EXECUTE,
    ...IMPATIENT,
    "--set",
    `${name}=${value}`,
  ]);
  return json.error?.code;
}
const idsIn = (writes) => writes.map((line) => line.replace(/.*id=/, ""));

test("a search result follows the search, whole and once, and so does the link above and below its record", async () => {
  const result = ({ name, id }, query) => `<li><a href="/detail?id=${id}">${name.replace(query, `<em>${query}</em>`)}</a></li>`;
  const app = site(listPage(result), { "/detail": detail, "/edit": edit });
  const trace = await demonstrate(app.world, app.origin, async (person, page) => {
    await person.type(page.locator("input"), "Acme Europe");
    await page.keyboard.press("Enter");
    await person.click(page.getByRole("link", { name: "Acme Europe" }));
    await person.click(page.getByRole("link", { name: "Edit" }).first());
    await person.click(page.locator("#go"));
  });
  expect(trace.params).toEqual({ Search: { recorded: "Acme Europe" } });
  const codes = [await replay(app, "Search", "Acme"), await replay(app, "Search", "Cedar"), await replay(app, "Search", "Elm")];
  expect([codes, idsIn(app.writes)]).toEqual([
    [undefined, "ambiguous", "row-not-found"],
    ["101", "102"],
  ]);
});

test.each([
  [
    "a card's button",
    ({ name, id }) => `<li><h3>${name}</h3><p>Owner: Ann</p><button onclick="${send(id)}">Approve</button></li>`,
    (page) => [page.getByRole("button").first()],
    ["Record", "Elm Works"],
  ],
  [
    "a tick box",
    ({ name, id }) =>
      `<li><input type="checkbox" name="ids" value="${id}"> <span>${name}</span> <span>Number: C${id}</span></li>`,
    (page) => [page.getByRole("checkbox").first(), page.locator("#go")],
    ["Number", "C107"],
  ],
])("%s is bound to its record, which is sought on every page", async (_, draw, targetsOn, [name, value]) => {
  const app = site(
    listPage(draw, `<button id="go" onclick="${send("document.querySelector(':checked').value")}">Approve all</button>`),
  );
  const trace = await demonstrate(app.world, app.origin, async (person, page) => {
    for (const target of targetsOn(page)) await person.click(target);
  });
  expect(Object.keys(trace.params)).toEqual([name]);
  expect([await replay(app, name, value), idsIn(app.writes)]).toEqual([undefined, ["101", "107"]]);
});

test("a row is keyed by the title that its cell begins with, whatever state follows it", async () => {
  const row = (name, id, state) =>
    `<tr><td><a href="#">${name}</a>${state}<td>Ann<td><button onclick="${send(id)}">Approve</button>`;
  const rows = row("Notice 4", 4, " — Draft") + row("Notice 42", 42, " — Private") + row("Notice 7", 7, "");
  const app = site(() => html(`<table><tr><th>Title<th>Author<th>Actions${rows}</table>`));
  const trace = await demonstrate(app.world, app.origin, (person, page) => person.click(page.getByRole("button").first()));
  expect(trace.params).toEqual({ Title: { recorded: "Notice 4" } });
  const codes = [await replay(app, "Title", "Notice 42"), await replay(app, "Title", "Notice")];
  expect([codes, idsIn(app.writes)]).toEqual([
    [undefined, "row-not-found"],
    ["4", "42"],
  ]);
});

test("a menu's link and a form's tick box are no records", async () => {
  const box = (name) => `<div class="form-item"><label><input type="checkbox" name="${name}"> ${name}</label></div>`;
  const app = site(listPage(() => "", ["urgent", "private", "draft"].map(box).join("")));
  const trace = await demonstrate(app.world, app.origin, async (person, page) => {
    await person.click(page.getByRole("link", { name: "Reports" }));
    await person.click(page.getByLabel("private"));
  });
  expect(trace.steps.map(({ row }) => row)).toEqual([undefined, undefined]);
});
