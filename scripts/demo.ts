// Builds the binary and runs the main job with it: one instruction becomes a workbook, on the built-in local site.
import { join, relative } from "node:path";
import { ensureBrowser } from "./ensure-browser.ts";
import { BINARY, bun, ROOT, succeeds } from "./project.ts";

const WORKBOOK = "demo-output/热榜.xlsx";
const program = relative(ROOT, BINARY);
const args = ["acceptance", "--out", WORKBOOK, "--force"];

await ensureBrowser();
if (!(await succeeds(bun("build.ts")))) process.exit(1);
console.log(`\n$ ${program} ${args.join(" ")}`);
if (!(await succeeds([BINARY, ...args]))) process.exit(1);
console.log(`\nThe workbook is ${join(ROOT, WORKBOOK)}\nNext, a tour of tables, batches and reports: ${program} demo`);
