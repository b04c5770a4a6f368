// Every check of the project. Arguments go to `bun test`, to choose files.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureBrowser } from "./ensure-browser.ts";
import { postgresPrograms } from "./find-postgres.ts";
import { BINARY, bun, succeeds, tool } from "./project.ts";

const MAX_CAUSE_LENGTH = 3000;
const ENTITIES: Record<string, string> = { "#10": "\n", quot: '"', lt: "<", gt: ">", apos: "'", amp: "&" };

const failedStages: string[] = [];

async function stage(name: string, command: string[], env?: Record<string, string>): Promise<boolean> {
  console.log(`\n== ${name}`);
  const ok = await succeeds(command, env);
  if (!ok) failedStages.push(name);
  return ok;
}

function countsIn(junit: string): { passed: number; failed: number; skipped: number } {
  const totals = /<testsuites [^>]*>/.exec(junit)?.[0] ?? "";
  const count = (name: string): number => Number(new RegExp(` ${name}="(\\d+)"`).exec(totals)?.[1] ?? 0);
  const failed = count("failures");
  const skipped = count("skipped");
  return { passed: count("tests") - failed - skipped, failed, skipped };
}

/** A failure's cause is far up in a long log, of which only the end may be kept. */
function repeatFailures(junit: string): void {
  for (const [, name, cause = ""] of junit.matchAll(/<testcase name="([^"]*)"[^>]*[^/]>\s*<failure[^>]*>([^<]*)/g))
    console.log(
      `\n${`${name}\n${cause.slice(0, MAX_CAUSE_LENGTH)}`.replace(/&(#10|quot|lt|gt|apos|amp);/g, (all, key) => ENTITIES[key] ?? all)}`,
    );
}

await ensureBrowser();
await stage("lint", tool("lint"));
await stage("types", tool("typecheck"));
const isBuilt = await stage("build", bun("build.ts"));
if (isBuilt) await stage("the binary alone", bun("scripts/smoke.ts"));

const folder = mkdtempSync(join(tmpdir(), "showonce-junit-"));
const junitFile = join(folder, "junit.xml");
// A browser test waits for about a third of its time, so three files keep two cores busy.
// The slowest files start first, so that none runs alone at the end. `--update-timings` measures them again.
const flags = ["--parallel=3", "--timings=tests/timings.json", "--reporter=junit", `--reporter-outfile=${junitFile}`];
await stage("tests", bun("test", ...flags, ...process.argv.slice(2)), isBuilt ? { SHOWONCE_TEST_BINARY: BINARY } : {});
const junit = existsSync(junitFile) ? readFileSync(junitFile, "utf8") : "";
const { passed, failed, skipped } = countsIn(junit);
repeatFailures(junit);
rmSync(folder, { recursive: true });

// A stage that failed counts as one failure, unless its own failed tests are counted.
const failures = failed + failedStages.filter((name) => name !== "tests" || failed === 0).length;
if (!postgresPrograms())
  console.log("\nSkipped: the tests of a team's journal, because PostgreSQL's server is not installed (apt install postgresql).");
if (failedStages.length > 0) console.log(`\nFailed: ${failedStages.join(", ")}`);
console.log(`\n${passed} passed, ${failures} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
process.exit(failures > 0 ? 1 : 0);
