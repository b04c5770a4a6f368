import { expect, test } from "bun:test";
import { guessHeader, guessHeaders } from "../../../src/core/batch/header-guess.ts";

const gridOf = (...lines) => ({ file: "a.csv", rows: lines.map((line, index) => ({ row: index + 1, cells: line.split(",") })) });

test.each([
  [["Orders", "No.,Supplier", "1,North"], 2],
  [["Supplier,North", "No.,Supplier", "1,North"], 2],
  [["No.,Supplier", "1,North", "No.,Supplier"], 1],
  [["Orders", "Ref,Vendor", "1,North"], 2],
])("the header of %j is row %d", (lines, row) => {
  expect(guessHeader(gridOf(...lines), ["No.", "Supplier"]).row).toBe(row);
});

test("a column that a person chose goes before one that is spelt like the name, for as long as it is there", () => {
  const earlier = { Supplier: "Checked supplier" };
  expect(guessHeaders(["Supplier"], ["Supplier", "Checked supplier"], earlier)).toEqual(earlier);
  expect(guessHeaders(["Supplier"], ["supplier"], earlier)).toEqual({ Supplier: "supplier" });
});
