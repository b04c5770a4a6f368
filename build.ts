// Makes dist/showonce for this system. With --all, makes the archives of a release in dist/release.
import { relative } from "node:path";
import { parseArgs } from "node:util";
import { compile } from "./scripts/compile.ts";
import { BINARY, ROOT } from "./scripts/project.ts";
import { release } from "./scripts/release.ts";

if (parseArgs({ options: { all: { type: "boolean" } } }).values.all) await release();
else {
  await compile(BINARY);
  console.log(`Built ${relative(ROOT, BINARY)}`);
}
