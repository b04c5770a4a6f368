import { sharedChromium } from "./chromium.ts";
import { html, scratch, serve } from "./world.ts";

export const EXECUTE = ["--execute", "--yes"];
export const IMPATIENT = ["--timeout", "3"];

/** A one-page site. `pages` maps further paths to markup or handlers, and `writes` logs every request that is no GET. */
export function site(body, pages = {}) {
  const [world, writes] = [scratch(), []];
  const origin = serve(async (request) => {
    const { pathname } = new URL(request.url);
    if (request.method !== "GET") writes.push(`${request.method} ${pathname} ${await request.clone().text()}`.trim());
    const page = { "/": body, ...pages }[pathname];
    if (typeof page === "function") return page(request);
    if (page !== undefined) return html(page);
    return request.method === "GET" ? new Response(null, { status: 404 }) : Response.json({ code: 0 });
  });
  /** Runs `steps`, or a trace's other fields with them, through the command line. */
  function start(steps, flags = [], options = {}) {
    const trace = {
      id: "task",
      name: "task",
      startUrl: "https://oa.example.test/",
      ...(Array.isArray(steps) ? { steps } : steps),
    };
    return world.start(["run", world.write("trace.json", trace), "--base-url", origin, "--json", ...flags], options);
  }
  return { world, origin, writes, start, run: (...args) => start(...args).done };
}

/** As `site`, but run in the file's shared browser. For what turns on the page alone, and not on how the browser was started. */
export function pageOnly(body, pages) {
  const { run, ...rest } = site(body, pages);
  return { ...rest, run: async (steps, flags = [], options) => run(steps, [...flags, "--cdp", await sharedChromium()], options) };
}

export const button = (script, text = "保存") => `<button id="go" onclick="${script}">${text}</button>`;
export const POST = "fetch('/api/save', { method: 'POST' })";
export const click = (selector, more = {}) => ({ type: "click", selector, ...more });
export const WRITE = click("#go", { risk: "write" });
export const statuses = ({ json }) => json.steps.map(({ status }) => status);
