// Tries a compiled binary as a user gets it: alone, in an empty folder. Usage: bun scripts/smoke.ts [BINARY] [--tour]
import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { version } from "../package.json";
import { ensureBrowser } from "./ensure-browser.ts";
import { BINARY, ROOT } from "./project.ts";

const { positionals, values } = parseArgs({ options: { tour: { type: "boolean" } }, allowPositionals: true });
const [original = BINARY] = positionals;
const folder = mkdtempSync(join(tmpdir(), "showonce-smoke-"));
process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
const binary = join(folder, basename(original));
copyFileSync(original, binary);

function showonce(...args: string[]): Record<string, unknown> {
  const env = { ...process.env, SHOWONCE_HOME: join(folder, "home") };
  const { exitCode, stdout, stderr } = Bun.spawnSync([binary, ...args, "--json"], { cwd: folder, env, timeout: 300_000 });
  assert.equal(exitCode, 0, `showonce ${args.join(" ")}\n${stderr}${stdout}`);
  console.log(`ok  showonce ${args.join(" ")}`);
  return JSON.parse(stdout.toString());
}

await ensureBrowser();
// Here node_modules is still in reach, so a binary that knew the way to it would pass all the rest.
assert.ok(!readFileSync(binary).includes(join(ROOT, "node_modules")), "the binary holds the path of node_modules");
assert.equal(showonce("--version").version, version);
assert.equal(showonce("acceptance", "--seed", "1", "--out", "热榜.xlsx").score, 100);
assert.equal(readFileSync(join(folder, "热榜.xlsx")).toString("latin1", 0, 2), "PK");
// For a system that the test suite does not run on: paging, writes, the journal and the report.
if (values.tour) assert.deepEqual(showonce("demo").approved, ["BX0003", "BX0018", "BX0042"]);
