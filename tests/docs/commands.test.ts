// The commands in the README and the guides, as typed, with local stand-ins for the sites and files that they name.

import { expect, test } from "bun:test";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CATALOGUE } from "../../src/cli/catalogue.ts";
import { GLOBAL_FLAGS } from "../../src/cli/command.ts";
import { parseCommandLine } from "../../src/cli/parse.ts";
import { tourOf } from "../../src/cli/tour.ts";
import { serveDemoSite } from "../../src/demo/site.ts";
import { DEMO_WORDS } from "../../src/demo/words.ts";
import { saveTable } from "../../src/workbook/save-table.ts";
import { startSite } from "../support/agent-sites.ts";
import { defer, ROOT, scratch } from "../support/world.ts";
import { commandsInText, read } from "./support.ts";

const PAGES = [
  "README.md",
  "README.zh.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** These need a person, a live model or a row in doubt, never end, or take long, and have tests of their own. Only their flags are checked. */
const NOT_RUN = /^(app|record|login|mcp|demo|runs settle \w)|--model|--repeat/;
const NEEDS_DATABASE = "docs/team.md";

/** The recipes have a test of their own, which checks their results too. */
const commandsIn = (page) => (page === "docs/recipes.md" ? [] : commandsInText(read(page)));

async function furnish(world, url) {
  const approve = JSON.parse(tourOf(url, "zh").inputs.get("approve.json"));
  const table = { sheet_name: "表", columns: ["单号", "审批意见"], rows: [["BX0011", "同意"]] };
  const click = { type: "click", selectors: [["aria/查询"]] };
  cpSync(join(ROOT, "examples"), world.path("examples"), { recursive: true });
  await saveTable(table, world.path("本周.xlsx"));
  await saveTable({ ...table, rows: [] }, world.path("模板.xlsx"));
  world.write("approve.json", { ...approve, params: { 单号: { recorded: "BX0003" }, 审批意见: { recorded: "同意" } } });
  world.write("list.json", { ...approve, params: { 日期: {} }, steps: [{ type: "extract" }] });
  world.write("approvals.csv", tourOf(url, "zh").inputs.get("approvals.csv"));
  world.write("table.json", table);
  world.write("recording.json", { title: "查询", steps: [{ type: "navigate", url }, click] });
  world.write("project.side", {
    url,
    tests: [
      {
        name: "审批",
        commands: [
          { command: "open", target: "/" },
          { command: "click", target: "id=search" },
        ],
      },
    ],
  });
}

/** A translation that has the very commands of its original is not run again. */
const isFirstWithItsCommands = (page) => PAGES.find((other) => Bun.deepEquals(argsIn(other), argsIn(page))) === page;
const argsIn = (page) => commandsIn(page).map(({ args }) => args);

test.each(PAGES.filter((page) => commandsIn(page).length > 0 && isFirstWithItsCommands(page)))(
  "the commands in %s work",
  async (page) => {
    const [world, site] = [scratch(), serveDemoSite(DEMO_WORDS.zh)];
    defer(() => site[Symbol.asyncDispose]());
    for (const { line, stdin, args } of commandsIn(page)) {
      const { args: positional, flags } = (await CATALOGUE[args[0]].load()).default;
      await parseCommandLine(args.slice(1), positional, { ...flags, ...GLOBAL_FLAGS });
      if (NOT_RUN.test(line) || page === NEEDS_DATABASE) continue;
      await furnish(world, site.url);
      // In place of the person who would answer the prompt, and who would not have made the file beforehand.
      const extra = [args.includes("--execute") && "--yes", flags.force && "--force"].filter(Boolean);
      const env = { SHOWONCE_BASE_URL: args[0] === "ask" ? startSite().origin : new URL(site.url).origin };
      const options = {
        env: ["ask", "run", "extract"].includes(args[0]) ? env : {},
        input: stdin ? readFileSync(world.path(stdin), "utf8") : "",
      };
      const { code, stderr } = await world.showonce(
        [...args.map((word) => word.replace(/^https:\/\/oa\.example\.test.*/, site.url)), ...extra],
        options,
      );
      expect(code, `showonce ${line}\n${stderr}`).toBe(0);
    }
  },
);

test("the README's two commands are the project's scripts", () => {
  const { scripts } = JSON.parse(read("package.json"));
  for (const page of ["README.md", "README.zh.md"]) {
    const named = Array.from(read(page).matchAll(/^npm (?:run )?(\w+)/gm), ([, name]) => name);
    expect(named.filter((name) => scripts[name])).toEqual(["demo", "test"]);
  }
});

test.each(PAGES)("every link in %s leads to a file", (page) => {
  const links = Array.from(read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, link]) => link);
  expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
});

test("the command reference names every command", () => {
  expect(Object.keys(CATALOGUE).filter((name) => !read("docs/cli.md").includes(`\`${name}`))).toEqual([]);
});

test("the page of error codes has each code, and no other", () => {
  const declared = Array.from(read("src/core/error-codes.ts").matchAll(/\| "([a-z-]+)"/g), ([, code]) => code);
  const firstCells = Array.from(read("docs/errors.md").matchAll(/^\| (`[^|]+)\|/gm), ([, cell]) => cell);
  expect(firstCells.flatMap((cell) => cell.match(/[a-z-]+/g)).sort()).toEqual(declared.sort());
});
