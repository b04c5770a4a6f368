#!/usr/bin/env node
// The command of the installed package. showonce needs Bun, which comes as a dependency and so is not on PATH.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";
import { bunsIn } from "./find-bun.mjs";

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const [bun = process.versions.bun ? process.execPath : "bun"] = createRequire(import.meta.url)
  .resolve.paths("citty")
  .flatMap(bunsIn);

// Bun would otherwise read the current folder's .env, and run what its bunfig.toml preloads.
const args = ["--no-env-file", `--config=${inPackage("bunfig.toml")}`, inPackage("src/main.ts"), ...process.argv.slice(2)];
const child = spawn(bun, args, { stdio: "inherit" });

// A terminal sends Ctrl-C to both processes, and a second one would stop showonce without its tidying up.
const isAtTerminal = [0, 1, 2].some(isatty);
process.on("SIGINT", () => isAtTerminal || child.kill("SIGINT"));
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));

child.on("error", (error) => {
  console.error(`error: showonce needs Bun, which cannot be started (${error.message}). Install it: npm install -g bun`);
  process.exit(1);
});
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
