// Runs a script of this project on a machine that has only Node with npm, or only Bun: it first gets the pinned Bun
// and the dependencies. Plain JavaScript with no imports from packages, because nothing is installed yet.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { bunsIn } from "../bin/find-bun.mjs";

const ROOT = join(dirname(fileURLToPath(import.meta.url)), "..");
const PINNED = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).devDependencies.bun;

const isPinned = (bun) => spawnSync(bun, ["--version"], { encoding: "utf8" }).stdout?.trim() === PINNED;

const bunUnder = (folder) => bunsIn(join(folder, "node_modules")).find(isPinned);

function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", ...options });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** The installer's words go to stderr, since stdout is for the script's result. */
const TO_STDERR = ["ignore", 2, 2];

function fetchBun() {
  console.error(`Getting Bun ${PINNED}`);
  const cwd = mkdtempSync(join(tmpdir(), "showonce-bun-"));
  process.once("exit", () => rmSync(cwd, { recursive: true, force: true }));
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ dependencies: { bun: PINNED } }));
  const options = { cwd, stdio: TO_STDERR };
  if (process.versions.bun) run(process.execPath, ["install", "--ignore-scripts"], options);
  // On Windows npm is a .cmd file, which only a shell can start.
  else run("npm install --ignore-scripts --no-audit --no-fund", [], { ...options, shell: true });
  const bun = bunUnder(cwd);
  if (bun) return bun;
  console.error(`Bun ${PINNED} does not run on this system (${process.platform}, ${process.arch}).`);
  process.exit(1);
}

const installer = bunUnder(ROOT) ?? [process.execPath, "bun"].find(isPinned) ?? fetchBun();
run(installer, ["install", "--frozen-lockfile", "--no-summary"], { stdio: TO_STDERR });

process.env.PATH = [join(ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter);
run(bunUnder(ROOT) ?? installer, process.argv.slice(2));
