import { describe, expect, test } from "bun:test";
import { keysOfCell, OTHER_READING } from "../../../src/core/list/columns.ts";
import { columnContent, valueButtons } from "../../../src/core/list/controls.ts";
import { madeWhole } from "../../../src/core/list/cut-text.ts";
import { ADDRESS_MARK, absoluteAddress } from "../../../src/core/list/links.ts";
import { Remarks } from "../../../src/core/list/remarks.ts";
import { fingerprint } from "../../../src/core/list/rows.ts";
import { kindsOfRows } from "../../../src/core/list/sums.ts";

describe("rows of sums", () => {
  /** Rows are parted by ";" and cells by "|". A row that begins with "*" is bold, and one with "^" has a span. */
  const line = (row) => ({
    texts: row.replace(/^[*^]/, "").split("|"),
    hasSpan: row.startsWith("^"),
    isBold: () => row.startsWith("*"),
    isCalledSums: () => false,
  });

  test.each([
    ["a supplier called Total", "BP|1200|31;Shell|900|12;Total|450|9;Eni|300|4", "rrrr"],
    ["the same, last", "BP|1200|31;Shell|900|12;Total|450|9", "rrr"],
    ["the same, with a cell empty", "BP|a|1200;Shell|b|900;Total||450;Eni|c|300", "rrrr"],
    ["the same, with a town", "BP|London|1;Eni|Rome|2;Total|Paris|3", "rrr"],
    ["the same, large enough to be a sum", "BP|100;Total|450;Eni|300", "rdr"],
    ["the same, over the real total", "BP|1200;Total|450;Eni|300;Total|1,950", "rrrs"],
    ["names that have the word", "BP|100;Total Energies|450;合计工作室|20;Eni|300", "rrrr"],
    ["a subject in bold", "Ann|Hello|2026-01-02;*Ann|Weekly summary|2026-01-02;Bob|Hi|2026-01-03", "rrr"],
    ["a word in a record's own cell", "BX01|差旅|1;BX02|餐费|2;BX03|合计|5", "rrr"],
    ["figures that add up by chance", "a|1;b|2;c|3", "rrr"],
    ["a total that adds up", "a|¥1,000.50|5%;b|¥-200.25|7%;Total|¥800.25|6%", "rrs"],
    ["a total above its rows", "Total|30;a|10;b|20", "srr"],
    ["the total of all pages", "a|10;b|20;Total|9000", "rrs"],
    ["a label with its figure", "a|10;b|20;Total: 30|", "rrs"],
    ["a subtotal of rows from the page before", "小计|500;a|10;b|20", "srr"],
    ["subtotals with a span", "BX1|张|10;^研发部小计||10;BX2|李|5;BX3|王|6;^销售部小计||11", "rsrrs"],
    ["plain subtotals, and their total", "a|1;b|2;North total|3;c|4;d|5;Total for South|9;Grand total|12", "rrsrrss"],
    ["a label after the group's name", "研发|张|1;研发|李|2;研发|小计|3", "rrs"],
    ["a total with its amount in words", "a|x|y|1;b|x|z|2;合计|叁元整||3", "rrs"],
    ["a label in another language, in bold", "a|100;b|25;*Zwischensumme|125;c|9", "rrsr"],
    ["a bold row whose count is the sum by chance", "a|1;b|1;*c|2;d|9", "rrdr"],
    ["row numbers that add up", "1|BP|1200;2|Shell|900;3|Total|450;4|Eni|300", "rrrr"],
    ["a small count that adds up, beside an amount that does not", "BP|1200|4;Shell|900|5;Total|450|9", "rrd"],
    ["no label at all", "a|1;b|2;|3", "rrs"],
    ["an average", "a|x|10;b|y|20;*Average||15", "rrs"],
  ])("%s", (_, rows, kinds) => {
    const initials = kindsOfRows(rows.split(";").map(line)).map((kind) => kind[0]);
    expect(initials.join("")).toBe(kinds);
  });
});

test.each([
  [["BX001"], false, ["BX001"]],
  [["张三"], true, ["张三"]],
  [["张三", "李四", "复制"], false, ["张三", "李四"]],
  [["催办", "催办", "催办"], false, []],
  [["Unfold", "Unfold"], true, []],
  [["Edit", "×", "审 批"], true, []],
])("of the buttons %j beside words (first: %p), %j are values", (labels, isFirst, values) => {
  const buttons = labels.map((label) => ({ label, isFirst, isBesideWords: true }));
  expect([...valueButtons(buttons)].map(({ label }) => label)).toEqual(values);
});

test.each([
  ["Action", "Approved claim BX1;Deleted claim BX2", true, "data"],
  ["Action", "Signed in;Signed out;Signed in", true, "data"],
  ["Action", "Create;Update;Delete", true, "data"],
  ["操作", "删除了一张订单;提交了一张报销单", false, "data"],
  ["Action", "Approve;View;View", true, "controls"],
  ["操作", "编辑,催办;查看", false, "controls"],
  ["操作", "催办;转交", false, "likely-controls"],
  ["", "PDF;PDF", true, "controls"],
  ["", "a.pdf;b.pdf", true, "data"],
])("under %j, %s (links: %p) is %s", (header, texts, hasAddress, content) => {
  const cells = texts.split(";").map((text) => ({ text, labels: text.split(","), isIcons: false, hasAddress }));
  expect(columnContent(header, cells, cells.length)).toBe(content);
});

test.each([
  ["Flight to...", "Flight to Shanghai", "Flight to Shanghai"],
  ["6222…0042", "6222 0000 0042", "6222 0000 0042"],
  ["Flight to… urgent", "Flight to $& back", "Flight to $& back urgent"],
  ["Working...", "Working", "Working..."],
  ["Flight to...", "Click to open", "Flight to..."],
])("%j with the tooltip %j reads %j", (text, hint, whole) => expect(madeWhole(text, ["Flight to…"], [hint])).toBe(whole));

test("a cell answers to its value and to its text as it shows", () => {
  expect(keysOfCell(`Flight to Rome${OTHER_READING}Flight...`)).toEqual(["FlighttoRome", "Flight..."]);
});

test("a page that repeats is known, though its links differ", () => {
  expect(fingerprint([["a", `${ADDRESS_MARK}/a?back=2`]])).toBe(fingerprint([["a", `${ADDRESS_MARK}/a?back=3`]]));
});

test("an address that is whole stays as written", () => {
  const addresses = ["../a", "https://b.test/中", ""].map((href) => absoluteAddress(href, "https://a.test/x/y/"));
  expect(addresses).toEqual(["https://a.test/x/a", "https://b.test/中", ""]);
});

test("remarks are said once, with three examples at most", () => {
  const remarks = new Remarks();
  for (const subject of "aabcde") remarks.add([{ kind: "sums", subject }]);
  expect(remarks.events.map(({ text }) => text.en)).toEqual(["Left out rows of totals: a; b; c; …"]);
});
