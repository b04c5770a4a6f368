// The app as its user meets it: the program, and a browser that shows its screens.
import { expect } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { agentSkillArtifacts } from "../../src/core/skill/generate/agent-skill.ts";
import { runningBrowser } from "./person.ts";
import { ROOT, scratch, until } from "./world.ts";

const AXE = readFileSync(join(ROOT, "node_modules/axe-core/axe.min.js"), "utf8");

/** Starts `showonce app`. `ask` and `act` are the screens' own calls, and give the result or throw the problem. */
export async function startApp(world, flags = [], env = {}) {
  const process = world.start(["app", "--no-open", ...flags], { env: { HOME: world.dir, ...env } });
  const url = new URL(
    await until(() => {
      if (process.child.exitCode) throw new Error(process.output.stderr);
      return /^http.*(?=\n)/.exec(process.output.stdout)?.[0];
    }, "the app's address"),
  );
  const headers = { "x-showonce-key": url.hash.slice(1) };
  async function call(name, input, method, body) {
    const inAddress = method === "GET" || body !== undefined ? `?${new URLSearchParams({ input: JSON.stringify(input) })}` : "";
    const options = { method, headers, body: body ?? (method === "POST" ? JSON.stringify(input) : undefined) };
    const { result, problem } = await (await fetch(new URL(`/api/${name}${inAddress}`, url), options)).json();
    if (problem) throw Object.assign(new Error(problem.text.en), problem);
    return result;
  }
  const ask = (name, input = {}) => call(name, input, "GET");
  const act = (name, input = {}, body = undefined) => call(name, input, "POST", body);
  /** Waits until the job asks for a yes, or has ended. */
  const pauseOf = (id) =>
    until(async () => {
      const job = await ask("job", { id });
      return (job.confirmation || job.phase === "ended") && job;
    }, "the job to pause");
  /** Says yes if it is asked, and gives the job once it has ended. */
  async function finish(id) {
    if ((await pauseOf(id)).confirmation) await act("answerJob", { id, isApproved: true });
    return pauseOf(id);
  }
  return { ...process, url, headers, ask, act, pauseOf, finish };
}

/** Puts a task where the app keeps its own. */
export function shelve(world, trace) {
  for (const [name, text] of agentSkillArtifacts(trace).files) world.write(`home/skills/${name}`, text);
  world.write(`home/skills/${trace.id}/notes.json`, { version: 1, steps: {}, warnings: [], headers: {} });
}

/** The screens, in a browser that the app also works in. `prepare` gets the world before the app starts. */
export async function openApp({ language = "en", flags = [], prepare = (_world) => {} } = {}) {
  const world = scratch();
  await prepare(world);
  const { cdp, context, page } = await runningBrowser(world);
  const app = await startApp(world, ["--cdp", cdp, "--lang", language, ...flags]);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
  page.setDefaultTimeout(60_000);
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(app.url.href);

  const press = (name) =>
    page
      .getByRole("button", { name, exact: true })
      .and(page.locator(":not(body:has(dialog[open]) :not(dialog[open] *))"))
      .last()
      .click();
  const follow = (name) => page.getByRole("link", { name }).first().click();
  const see = (text) => page.getByText(text).and(page.locator(":visible")).first().waitFor();
  const field = (name) => page.getByLabel(name, { exact: true });

  /** The screen has no fault that axe knows, fits the window, and has raised no error. */
  async function check(name) {
    if (!(await page.evaluate("Boolean(window.axe)"))) await page.evaluate(AXE);
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const overflows = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
    const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    if (process.env.SHOWONCE_SCREENSHOTS) await page.bringToFront();
    if (process.env.SHOWONCE_SCREENSHOTS) await page.screenshot({ path: join(process.env.SHOWONCE_SCREENSHOTS, `${name}.png`) });
    expect({ name, faults, overflows, errors }).toEqual({ name, faults: [], overflows: false, errors: [] });
  }

  /** The tab that the app opens for the person, once its toolbar shows. */
  async function toolbarTab(start) {
    const [tab] = await Promise.all([context.waitForEvent("page", { timeout: 60_000 }), start()]);
    await tab.locator("showonce-toolbar section").waitFor({ timeout: 60_000 });
    return tab;
  }

  /** The bytes behind a link that the screen offers. */
  const fileBehind = async (link) => (await fetch(new URL(await link.getAttribute("href"), app.url))).bytes();

  return { world, app, page, context, press, follow, see, field, check, toolbarTab, fileBehind };
}
