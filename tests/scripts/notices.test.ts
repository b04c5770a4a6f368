import { expect, test } from "bun:test";
import { thirdPartyNotices } from "../../scripts/notices.ts";
import { scratch } from "../support/world.ts";

function install(world, folder, files) {
  world.write(`${folder}/package.json`, { name: folder.split("node_modules/").at(-1), version: "1.0.0", license: "MIT" });
  for (const [name, text] of Object.entries(files)) world.write(`${folder}/${name}`, text);
  return world.write(`${folder}/lib/index.js`, "");
}

test("the notices hold each bundled package once, with what it bundles itself, and no other", () => {
  const world = scratch();
  const scoped = install(world, "node_modules/@a/b", { LICENSE: "terms of b", "lib/index.js.LICENSE": "terms inside b" });
  const nested = install(world, "node_modules/@a/b/node_modules/c", { "licence.md": "terms of c" });
  install(world, "node_modules/unused", { LICENSE: "terms of unused" });
  const notices = thirdPartyNotices([scoped, world.path("node_modules/@a/b/more.js"), nested, world.path("src/main.ts")]);
  expect(notices.match(/^(\S+ 1\.0\.0|terms).*/gm)).toEqual([
    "@a/b 1.0.0 (MIT)",
    "terms of b",
    "terms inside b",
    "c 1.0.0 (MIT)",
    "terms of c",
  ]);
});

test("a bundled package with no licence file stops the release", () => {
  expect(() => thirdPartyNotices([install(scratch(), "node_modules/bare", {})])).toThrow("bare is bundled");
});

test("a licence that stands only in the README is passed on, but not its mere name", () => {
  const notices = (licence) =>
    thirdPartyNotices([install(scratch(), "node_modules/a", { "README.md": `# a\nUse it.\n## License\n\n${licence}` })]);
  expect(notices("Copyright A. Terms.")).toEndWith("a 1.0.0 (MIT)\n\nCopyright A. Terms.\n");
  expect(() => notices("MIT")).toThrow("a is bundled");
});
