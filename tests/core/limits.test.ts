import { expect, test } from "bun:test";
import { deflateSync, gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { CFB } from "xlsx";
import { checkJsonLimits, MAX_CONTAINERS, MAX_JSON_NESTING, parseJson } from "../../src/core/json.ts";
import { readEvents } from "../../src/core/recording/import/rrweb/events.ts";
import { checkFitsSheet } from "../../src/core/table/artifact.ts";
import { MAX_SHEET_ROWS } from "../../src/core/table/sheet-rules.ts";
import { MAX_STEPS } from "../../src/core/trace/limits.ts";
import { parseTrace } from "../../src/core/trace/parse.ts";
import { readSheets } from "../../src/workbook/read-sheet.ts";

// Each input is also broken further on, so these errors show that it was refused before it was read.

test("JSON is refused by its nesting and its number of lists and objects", () => {
  expect(parseJson(`${"[".repeat(MAX_JSON_NESTING)}${"]".repeat(MAX_JSON_NESTING)}`, "a.json")).toBeArray();
  expect(parseJson(JSON.stringify(`\\"${"[".repeat(5000)}`), "a.json")).toBeString();
  expect(() => parseJson("[".repeat(MAX_JSON_NESTING + 1), "a.json")).toThrow("a.json: It nests deeper than the limit of 2100");
  expect(() => parseJson(`[${"{},".repeat(MAX_CONTAINERS)}`, "a.json")).toThrow("8000000 lists and objects");
});

test("an artifact's rows are counted in its text", () => {
  const check = (rows) => () => checkFitsSheet(checkJsonLimits(`{"columns":["[a]"],"rows":[${"[1],".repeat(rows)}`));
  expect(check(MAX_SHEET_ROWS - 1)).not.toThrow();
  expect(check(MAX_SHEET_ROWS)).toThrow("would need 1048577 rows");
});

test("a trace's steps are counted first", () => {
  expect(() => parseTrace({ steps: Array(MAX_STEPS + 1).fill(0) }, "a.json")).toThrow("more than the limit of 5000");
});

test("packed events are measured together", () => {
  const packed = deflateSync(Buffer.alloc(2 ** 20, "x")).toString("latin1");
  expect(() => readEvents(Array(101).fill(packed))).toThrow("Unpacked, it is larger than the limit of 100 MB");
  const event = gzipSync('{"type":4,"timestamp":7,"data":{"href":"审批"}}').toString("latin1");
  expect(readEvents([event]).events).toEqual([{ type: 4, time: 7, data: { href: "审批" } }]);
});

test.each([
  ["rows", "<row><c><v>1</v></c></row>".repeat(100_001)],
  ["columns", `<row>${"<c><v>1</v></c>".repeat(1001)}</row>`],
  ["empty rows", "<row/>".repeat(MAX_SHEET_ROWS + 1)],
])("a workbook's %s are counted in its XML", (_, xml) => {
  const bytes = zipSync({ "xl/workbook.xml": strToU8(""), "xl/worksheets/sheet1.xml": strToU8(xml) }, { level: 0 });
  expect(() => readSheets(bytes, "a.xlsx")).toThrow("past the limit of 100000 rows");
});

test("the rows of an HTML table that is called .xls are counted in its text", () => {
  expect(() => readSheets(strToU8(`<table>${"<TR><td>1".repeat(100_001)}`), "a.xls")).toThrow("past the limit of 100000 rows");
});

test("the cells of a CSV row are counted in its text", () => {
  expect(() => readSheets(strToU8(`${"a,".repeat(1000)}"open`), "a.csv")).toThrow("1000 columns");
});

test("the cells of an .xls are counted in its records", () => {
  const numbers = Buffer.alloc(4 + 6 + 6 * 250);
  numbers.writeUInt16LE(0xbd, 0);
  numbers.writeUInt16LE(numbers.length - 4, 2);
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, "Workbook", Buffer.concat(Array(4001).fill(numbers)));
  expect(() => readSheets(CFB.write(container, { type: "buffer" }), "a.xls")).toThrow("1000000 cells");
});
