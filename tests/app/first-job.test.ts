// A new user's whole job on the practice site, with the mouse.
import { expect, test } from "bun:test";
import { readSheets } from "../../src/workbook/read-sheet.ts";
import { openApp } from "../support/app.ts";
import { personAt } from "../support/person.ts";
import { csv } from "./support.ts";

test("record, add a limit, drop a sheet, mend it, confirm, and get the results; the same rows again write nothing", async () => {
  const { app, page, press, follow, see, field, check, toolbarTab, fileBehind } = await openApp();
  await see("Show it once");
  await check("welcome");

  await press("Practise recording");
  await see("press Review on a pending claim");
  await check("record-dialog");
  const tab = await toolbarTab(() => press("Start recording"));
  const person = personAt(tab);
  await person.click(tab.getByRole("row", { name: "BX0003" }).getByRole("button", { name: "Review" }));
  await person.type(tab.getByLabel("Comment"), "Receipts checked");
  await person.click(tab.getByRole("button", { name: "Approve", exact: true }));
  await tab.getByText("Saved successfully").waitFor();
  await tab.getByRole("button", { name: "Stop" }).click();

  await page.getByRole("heading", { name: "Approve a claim", level: 1 }).waitFor();
  await page.getByRole("button", { name: "Step 3 writes" }).waitFor();
  await page.waitForFunction(
    () => [...document.querySelectorAll(".picture img")].filter((img) => img.naturalWidth > 0).length === 3,
  );
  await check("task");

  await press("More for step 1");
  await check("step-menu");
  const picking = await toolbarTab(() => press("Before it, read a value from the page"));
  await picking.getByRole("button", { name: "Read value" }).click();
  await picking.getByText("Click the value to read").waitFor();
  await picking
    .getByRole("row", { name: "BX0007" })
    .getByRole("cell", { name: /^[\d,]+\.\d\d$/ })
    .click();
  await see("Read Amount in the row of Claim no.");
  await press("More for step 2");
  await press("Before it, skip the row if…");
  await field("Compared with").fill("3000");
  await check("rule-dialog");
  await press("Save");
  await see("Skip the row if Amount is above 3000");
  await check("task-with-rule");

  await follow(/^Run$/);
  await see("Drop a sheet here");
  await check("run");
  const drop = (file) => page.getByLabel("Drop a sheet here").setInputFiles(file);
  await drop(csv("week.csv", "Approvals\n\nNumber,Comment,Who\nBX0001,Fine,Ann\n,Fine,Bo\n"));
  await see("No header is called “Claim no.”");
  await check("unmatched");
  await field("Claim no.").selectOption({ label: "Number" });
  await see("A5 is blank");
  await check("bad-cell");
  await follow("Another file");
  await drop(csv("week.csv", "Number,Comment\nBX0001,Fine\nBX0004,Too much\nBX9999,Unknown\nBX0018,<b>Within</b> budget\n"));
  await page.getByRole("button", { name: "Preview 4 rows" }).waitFor();
  await check("matched");
  await press("Preview 4 rows");

  const { host } = new URL((await app.ask("system")).practiceUrl);
  await see(`2 writes go to ${host}`);
  await page.reload();
  await see("Left out: 1 skipped, 1 failed.");
  await check("confirm");
  await press("Write 2 rows");
  await see("Some rows failed: 2 done, 1 skipped, 1 failed");
  await see("<b>Within</b> budget");
  await check("results");
  const [results] = readSheets(await fileBehind(page.getByRole("link", { name: /results\.xlsx/ })), "results.xlsx");
  expect(results.rows.map(({ cells }) => [cells[0], cells[3]])).toEqual([
    ["Number", "status"],
    ["BX0001", "done"],
    ["BX0004", "skipped"],
    ["BX9999", "failed"],
    ["BX0018", "done"],
  ]);

  await follow("Needs you");
  await see("Row 4 (BX9999)");
  await check("needs-failed");
  await press("I have seen to it");
  await see("Nothing needs you");
  await check("needs-empty");

  await follow("Tasks");
  await see("2 done, 1 skipped, 1 failed");
  await check("tasks");
  await follow("Run Approve a claim");
  await drop(csv("copy of week.csv", "Comment,Number\nFine,BX0018\nFine,BX0001\nReceipts checked,BX0003\n"));
  await press("Preview 3 rows");
  await see("Nothing to write: 3 already done");
  await see("Written while the task was recorded");
  await check("already-done");
  const claims = await (await fetch(`http://${host}/api/claims?status=approved&keyword=BX001`)).json();
  expect(claims.rows.map(({ number }) => number)).toEqual(["BX0010", "BX0015", "BX0018"]);

  await follow("History");
  await see("copy of week.csv");
  await check("history");
  const [report] = await Promise.all([page.context().waitForEvent("page"), press("Report")]);
  await report.getByRole("heading", { name: "Approve a claim" }).waitFor();
});
