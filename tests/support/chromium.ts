// Browsers that the product attaches to with `--cdp`. They can reach loopback only.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findBrowser } from "../../src/browser/find-browser.ts";
import { BROWSER_FLAGS } from "../../src/browser/flags.ts";
import { until } from "./world.ts";

/** `cdp` resolves to its address, once it listens. */
export function startChromium(profile) {
  const flags = [
    "--headless",
    ...BROWSER_FLAGS,
    ...["--no-sandbox", "--window-size=1440,1000", "--remote-debugging-port=0", `--user-data-dir=${profile}`],
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  ];
  const child = Bun.spawn([findBrowser(process.env.SHOWONCE_BROWSER), ...flags, "about:blank"], {
    stdio: ["ignore", "ignore", "ignore"],
  });
  const portFile = `${profile}/DevToolsActivePort`;
  const readPort = () => existsSync(portFile) && /^(\d+)\n/.exec(readFileSync(portFile, "utf8"))?.[1];
  async function stop() {
    child.kill();
    await child.exited;
  }
  return { cdp: until(readPort, "Chromium to start").then((port) => `http://127.0.0.1:${port}`), stop };
}

let shared;

/** One browser for the tests of a file, since starting it is half the work of a short run. */
export function sharedChromium() {
  if (!shared) {
    const profile = mkdtempSync(join(tmpdir(), "showonce-test-browser-"));
    shared = { profile, ...startChromium(profile) };
  }
  return shared.cdp;
}

/** Runs a command whose outcome turns on the page alone, and not on how the browser was started. */
export const inSharedBrowser = async (world, args, options) =>
  world.showonce([...args, "--cdp", await sharedChromium()], options);

export async function stopSharedChromium() {
  if (!shared) return;
  const { profile, stop } = shared;
  shared = undefined;
  await stop();
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
}
