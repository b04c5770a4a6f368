import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { parse } from "smol-toml";
import { CATALOGUE } from "../../src/cli/catalogue.ts";
import { jsonSchemaOf } from "../../src/cli/json-schemas.ts";
import { ROOT, scratch } from "../support/world.ts";

const textOf = (path) => readFileSync(join(ROOT, path), "utf8");
const filesLike = (pattern) => [...new Bun.Glob(pattern).scanSync(ROOT)];

test.each(["trace", "scenario"])("schemas/%s.json is current (if not: bun run schemas)", async (format) => {
  expect(JSON.parse(textOf(`schemas/${format}.json`))).toEqual((await scratch().showonce(["schema", format, "--json"])).json);
});

test("the trace schema takes every shipped trace, and no misspelt one", () => {
  const fits = new Ajv({ strictTuples: false }).compile(jsonSchemaOf("trace"));
  const files = filesLike("{skills,examples}/**/*trace*.json");
  expect(files.length).toBeGreaterThan(3);
  expect(files.filter((file) => !fits(JSON.parse(textOf(file))))).toEqual([]);
  const trace = JSON.parse(textOf("examples/basic-trace.json"));
  for (const step of [
    { type: "clik" },
    { type: "click", risk: "wirte" },
    { type: "fill" },
    { type: "click", target: { nmae: "" } },
  ])
    expect(fits({ ...trace, steps: [step] }), JSON.stringify(step)).toBe(false);
});

test("the scenario schema takes the example, and no unknown key", () => {
  const fits = new Ajv({ strictTuples: false }).compile(jsonSchemaOf("scenario"));
  const scenario = parse(textOf("examples/scenario/stock.toml"));
  expect([fits(scenario), fits({ ...scenario, treshold: 1 })]).toEqual([true, false]);
});

test("every command has an example of itself", async () => {
  for (const [name, { load }] of Object.entries(CATALOGUE))
    expect((await load()).default.examples.join("\n")).toContain(`showonce ${name}`);
});

const COMPLETERS = {
  bash: (script, line) => [
    "bash",
    "-c",
    `. ${script}; COMP_WORDS=(${line.replace(/ $/, " ''")}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _showonce; printf '%s\\n' "\${COMPREPLY[@]}"`,
  ],
  fish: (script, line) => ["fish", "--no-config", "-c", `source ${script}; complete -C '${line}'`],
  powershell: (script, line) => [
    "pwsh",
    "-NoProfile",
    "-Command",
    `Get-Content -Raw ${script} | Invoke-Expression; (TabExpansion2 '${line}' ${line.length}).CompletionMatches.CompletionText`,
  ],
};

// A shell is tried where it is installed.
for (const [shell, completer] of Object.entries(COMPLETERS).filter(([, completer]) => Bun.which(completer("", "")[0])))
  test(`${shell} completes commands, flags and their choices`, async () => {
    const world = scratch();
    const script = world.write("script", (await world.showonce(["completions", shell])).stdout);
    const offered = (line) =>
      Bun.spawnSync(completer(script, line), { cwd: world.dir }).stdout.toString().match(/^\S+/gm)?.sort();
    expect(offered("showonce ru")).toEqual(["run", "runs"]);
    expect(offered("showonce run --allow-")).toEqual(["--allow-host", "--allow-query"]);
    expect(offered("showonce generate --target ")).toEqual(["agent-skill", "sgrobot"]);
    expect(offered("showonce runs ")).toEqual(["copy", "list", "rows", "settle", "show"]);
  });
