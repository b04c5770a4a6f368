// Shows a task to `showonce record` as a person would: real mouse and key events, pauses, an input method.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { sharedChromium, startChromium } from "./chromium.ts";
import { defer, until } from "./world.ts";

const GLANCE_MS = 150;

/** A Chromium of the test's own, that both the test (`page`) and the product (`--cdp`) attach to. */
export async function runningBrowser(world) {
  const started = startChromium(world.path(`browser-${crypto.randomUUID()}`));
  defer(started.stop);
  const cdp = await started.cdp;
  const browser = await chromium.connectOverCDP(cdp);
  defer(() => browser.close());
  const [context] = browser.contexts();
  const page = await until(() => context.pages()[0], "a tab");
  // The first tab may still be loading its blank page, which would cut a navigation short.
  await page.waitForFunction(() => document.readyState === "complete");
  return { cdp, context, page };
}

/** Does `work` in the file's shared browser, in its only tab, with no cookies and nothing stored for `url`. */
async function inFreshTab(url, work) {
  const cdp = await sharedChromium();
  const browser = await chromium.connectOverCDP(cdp);
  const [context] = browser.contexts();
  async function onlyNewTab() {
    const old = context.pages();
    const page = await context.newPage();
    await Promise.all(old.map((tab) => tab.close()));
    return page;
  }
  try {
    const page = await onlyNewTab();
    await context.clearCookies();
    const devtools = await context.newCDPSession(page);
    await devtools.send("Storage.clearDataForOrigin", { origin: new URL(url).origin, storageTypes: "all" });
    await page.goto(url);
    return await work(cdp, page);
  } finally {
    // A page that is left open may go on asking its server, and a test that stays attached would answer a run's dialogs.
    await onlyNewTab();
    await browser.close();
  }
}

export function personAt(page) {
  async function click(target) {
    await target.hover();
    await Bun.sleep(GLANCE_MS);
    await target.click({ delay: 20 });
    await Bun.sleep(GLANCE_MS);
  }
  async function type(field, text) {
    await click(field);
    await page.keyboard.type(text, { delay: 10 });
  }
  /** The field holds the Latin letters until the input method's word is picked. */
  async function compose(field, pinyin, text) {
    await click(field);
    const devtools = await page.context().newCDPSession(page);
    for (let length = 1; length <= pinyin.length; length++)
      await devtools.send("Input.imeSetComposition", {
        text: pinyin.slice(0, length),
        selectionStart: length,
        selectionEnd: length,
      });
    await devtools.send("Input.insertText", { text });
  }
  return { click, type, compose };
}

async function record(world, cdp, page, act) {
  const { child, output, done } = world.start(["record", "--cdp", cdp, "--out", "trace.json", "--id", "shown"]);
  await until(() => output.stderr.includes("Recording") || child.exitCode !== null, "record to listen");
  await act(personAt(page), page, child);
  await Bun.sleep(3 * GLANCE_MS);
  child.kill("SIGINT");
  const { code, stderr } = await done;
  if (code !== 0 && child.signalCode !== "SIGKILL") throw new Error(`record exited ${code}: ${stderr}`);
  return JSON.parse(readFileSync(world.path("trace.json"), "utf8"));
}

/** Records while `act(person, page)` runs, stops with Ctrl-C, and gives the trace. It is also in `trace.json`. */
export const demonstrate = (world, url, act) => inFreshTab(url, (cdp, page) => record(world, cdp, page, act));
