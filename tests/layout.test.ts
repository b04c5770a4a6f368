// Which part of src/ may import what. Every import is checked, of types too.
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { ROOT } from "./support/world.ts";

const SOURCE = join(ROOT, "src");

/** Libraries with no I/O, clock or randomness. */
const PURE = ["valibot", "smol-toml"];
const SYSTEM = [...PURE, "node:*", "bun", "package.json"];
const BELOW_TASKS = ["core", "engine", "injected", "files", "browser", "workbook", "journal", "report"];
const UP_TO_TASKS = [...BELOW_TASKS, "tasks"];

const ALLOWED: Record<string, { folders: string[]; packages: string[] }> = {
  core: { folders: [], packages: [...PURE, "node:zlib", "jsonc-parser"] },
  engine: { folders: ["core"], packages: PURE },
  // `bun:bundle` is resolved by the build, and leaves nothing in a page.
  injected: { folders: ["core", "engine"], packages: [...PURE, "bun:bundle"] },
  files: { folders: ["core"], packages: [...SYSTEM, "bun:sqlite", "@exodus/bytes"] },
  browser: { folders: ["core", "engine", "injected"], packages: [...SYSTEM, "playwright-core"] },
  workbook: {
    folders: ["core", "files"],
    packages: [...SYSTEM, "xlsx", "numfmt", "entities", "csv-parse", "fflate", "@exodus/bytes"],
  },
  journal: { folders: ["core", "files"], packages: [...SYSTEM, "bun:sqlite", "pg", "pg-boss"] },
  report: { folders: ["core", "files"], packages: SYSTEM },
  tasks: { folders: BELOW_TASKS, packages: SYSTEM },
  agent: { folders: UP_TO_TASKS, packages: [...SYSTEM, "openai", "@modelcontextprotocol/server", "@valibot/to-json-schema"] },
  acceptance: { folders: [...UP_TO_TASKS, "agent"], packages: [...SYSTEM, "xlsx"] },
  demo: { folders: UP_TO_TASKS, packages: SYSTEM },
  app: { folders: [...UP_TO_TASKS, "demo"], packages: [...SYSTEM, "preact", "@preact/signals"] },
  cli: {
    folders: [...UP_TO_TASKS, "agent", "acceptance", "demo", "app"],
    packages: [...SYSTEM, "citty", "consola", "@valibot/to-json-schema"],
  },
  "index.ts": { folders: UP_TO_TASKS, packages: SYSTEM },
  "main.ts": { folders: ["core", "cli"], packages: SYSTEM },
};

const IMPORT = /(?:^(?:import|export)\b[^;"]*?\bfrom |^import |\b(?:import|require)\(\s*)"([^"]+)"/gm;

/** The top folder in src/ of a path that is relative to it, or the file's name if it is in no folder. */
const partOf = (path: string): string => path.split(sep)[0];

function mayImport(file: string, specifier: string): boolean {
  const { folders = [], packages = [] } = ALLOWED[partOf(file)] ?? {};
  if (specifier.startsWith("node:")) return packages.includes("node:*") || packages.includes(specifier);
  if (!specifier.startsWith(".")) return packages.some((name) => specifier === name || specifier.startsWith(`${name}/`));
  const target = join(SOURCE, dirname(file), specifier);
  const part = partOf(relative(SOURCE, target));
  return part === ".." ? packages.includes(relative(ROOT, target)) : [partOf(file), ...folders].includes(part);
}

const forbiddenImports = (file: string, text: string): string[] =>
  [...text.matchAll(IMPORT)].flatMap(([, specifier]) => (mayImport(file, specifier) ? [] : `${file} imports ${specifier}`));

const files = [...new Bun.Glob("**/*.{ts,tsx,js,mjs}").scanSync(SOURCE)];

test("the table names exactly the parts of src/", () => {
  expect([...new Set(files.map(partOf))].sort()).toEqual(Object.keys(ALLOWED).sort());
});

test("every import is one that the table allows", () => {
  expect(files.flatMap((file) => forbiddenImports(file, readFileSync(join(SOURCE, file), "utf8")))).toEqual([]);
});

test.each([
  'import type { Page } from "playwright-core";',
  'import {\n  a,\n  b,\n} from "../files/home.ts";',
  'export * from "../tasks/task.ts";',
  'import "node:fs";',
  'const { a } = await import("../cli/help.ts");',
  'import { a } from "../../scripts/project.ts";',
])("the engine may not have %j", (text) => {
  expect(forbiddenImports(join("engine", "a.ts"), text)).toHaveLength(1);
});

test("no name is exported by two files", () => {
  const declaration = /^export (?:async |abstract )?(?:const|function\*?|class|type|interface) (\w+)/gm;
  const names = files.flatMap((file) => [
    ...new Set([...readFileSync(join(SOURCE, file), "utf8").matchAll(declaration)].map(([, name]) => name)),
  ]);
  expect(names).toContain("runTask");
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
