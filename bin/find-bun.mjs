import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** Until its install script has run, the `bun` package holds a placeholder of a few lines. */
const isProgram = (path) => (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > 2 ** 20;

/** The Bun programs in a node_modules folder. Where install scripts are off, it is still in its platform's package. */
export function bunsIn(modules) {
  const platforms = join(modules, "@oven");
  const program = process.platform === "win32" ? "bin/bun.exe" : "bin/bun";
  const unmoved = (existsSync(platforms) ? readdirSync(platforms).sort() : []).map((name) => join(platforms, name, program));
  return [join(modules, "bun/bin/bun.exe"), ...unmoved].filter(isProgram);
}
