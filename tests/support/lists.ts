import { afterAll, beforeAll } from "bun:test";
import { BrowserSession } from "../../src/browser/session.ts";
import { Shortcuts } from "../../src/engine/list/shortcuts.ts";
import { Tab } from "../../src/engine/tab.ts";
import { TaskTables } from "../../src/tasks/tables.ts";
import { html, libraryFile, serve } from "./world.ts";

export const COLUMNS = ["单号", "申请人", "金额"];

/** Claims in no sorted order. */
export const claims = (count) =>
  Array.from({ length: count }, (_, index) => [
    `BX${String(((index + 1) * 37) % 1009).padStart(4, "0")}`,
    ["张三", "李四", "王五"][index % 3],
    `${100 + index}.50`,
  ]);

export const tr = (cells, tag = "td") => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;
export const table = (rows, columns = COLUMNS, attributes = "") =>
  `<table ${attributes}><thead>${tr(columns, "th")}</thead><tbody>${rows.map((row) => tr(row)).join("")}</tbody></table>`;

/**
 * The reader goes by geometry, so its tests must not depend on the fonts that a machine happens to have.
 * The first family of each set is in fonts-wqy-microhei or fonts-dejavu-core; the others stand in on Windows and macOS.
 */
export const FONTS = {
  narrow: '"WenQuanYi Micro Hei", Arial, sans-serif',
  wide: '"DejaVu Sans Mono", "Courier New", "WenQuanYi Micro Hei Mono", monospace',
};

const fontStyle = (fonts) => (fonts ? `<style>html, button, input, select { font-family: ${FONTS[fonts]} }</style>` : "");

/** Serves a page, or what `answer` makes of each request's query: markup, a Response, or anything else as JSON. */
export function site(answer, fonts) {
  return serve(async (request) => {
    const url = new URL(request.url);
    if (url.pathname === "/favicon.ico") return new Response(null, { status: 204 });
    const body = libraryFile(request) ?? (typeof answer === "string" ? answer : await answer(url.searchParams, url.pathname));
    return body instanceof Response ? body : typeof body === "string" ? html(fontStyle(fonts) + body) : Response.json(body);
  });
}

/** One browser for a test file. */
export function sharedBrowser() {
  let session;
  let driver;
  beforeAll(async () => {
    session = await BrowserSession.open({ timeoutMs: 30_000, trustCert: [] });
    driver = await session.openTab();
  }, 60_000);
  afterAll(() => session.close());

  async function open(url, { timeoutMs = 30_000, ...options } = {}) {
    const tab = new Tab(driver, timeoutMs);
    tab.shortcutsFor = (view) => new Shortcuts(view);
    await tab.navigate(url);
    await tab.settle("data");
    const warnings = [];
    const notes = [];
    const emit = (event) => ({ warning: warnings, note: notes })[event.type]?.push(event.text.en);
    return { tab, page: tab.driver.pages[0], warnings, notes, tables: new TaskTables(tab, emit, options) };
  }

  async function read(answer, step = {}, { fonts, ...options } = {}) {
    const { tables, warnings, notes } = await open(site(answer, fonts), options);
    await tables.read(step);
    return { ...tables.table, rows: [...tables.table.rows], warnings, notes };
  }

  return { open, read };
}
