import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { readBack } from "../../src/acceptance/read-back.ts";
import { zhihuHotlistSite } from "../../src/acceptance/scenarios/zhihu-hotlist-site.ts";
import { browse, call, exportXlsx, readSkill, scriptedModel } from "../support/scripted-model.ts";
import { ROOT, scratch } from "../support/world.ts";

test("the built-in scenario gets full marks on rows that follow the seed, and says it is a self-test", async () => {
  const world = scratch();
  const { code, json } = await world.showonce(["acceptance", "--seed", "5", "--out", "a.xlsx", "--report", "r.md", "--json"]);
  expect([code, json.score, json.selected_skills]).toEqual([0, 100, ["zhihu-hotlist", "office-export-xlsx"]]);
  expect(readBack(json.output_path)[0].rows).toEqual(zhihuHotlistSite(5).rows);
  expect(zhihuHotlistSite(6).rows).not.toEqual(zhihuHotlistSite(5).rows);
  expect(readFileSync(world.path("r.md"), "utf8")).toMatch(/self-test.*hotlist data correctness \| 20\/20/s);
});

test("--repeat gives the lowest and the mean score of a user's scenario, and one bad run fails it", async () => {
  const model = scriptedModel(function* () {
    for (const extras of [[], [call("shell", {})]]) {
      for (const move of [readSkill("stock-list"), ...extras]) yield move;
      const { table_id } = yield browse("runSkill", { name: "stock-list" });
      yield readSkill("office-export-xlsx");
      yield (yield exportXlsx({ table_id })).output_path;
    }
  });
  const args = [
    "acceptance",
    `${ROOT}/examples/scenario/stock.toml`,
    "--repeat",
    "2",
    "--out",
    "a.xlsx",
    "--json",
    ...model.flags,
  ];
  const { code, json } = await scratch().showonce(args);
  expect([code, json.planner, json.score, json.mean_score, json.forbidden_calls]).toEqual([1, "model", 60, 80, ["shell"]]);
});

test("a scenario with no site needs --base-url", async () => {
  const world = scratch();
  world.write("s.toml", 'name = "s"\ninstruction = "i"\nskills = ["a"]\n[table]');
  expect(await world.showonce(["acceptance", "s.toml"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--base-url"),
  });
});
