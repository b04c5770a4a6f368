import { expect, test } from "bun:test";
import { utils, write } from "xlsx";
import { batchFromSheet } from "../../src/core/batch/sheet.ts";
import { dataTemplate } from "../../src/core/batch/sheet-columns.ts";
import { parseTrace } from "../../src/core/trace/parse.ts";
import { readSheets } from "../../src/workbook/read-sheet.ts";
import { saveTable } from "../../src/workbook/save-table.ts";
import { scratch } from "../support/world.ts";
import { openWorkbook, refusalOf, withParts, workbookBytes } from "./support.ts";

const ROW = { column: "单号", key: "{{单号}}" };

const trace = ({ comment = { recorded: "同意" }, risk = "write", row = ROW, type = "fill" } = {}) =>
  parseTrace(
    {
      id: "approve",
      name: "审批",
      startUrl: "https://oa.example.test/",
      params: { 审批意见: comment, 单号: { recorded: "BX3" }, user: { recorded: "wang" }, password: { secret: true } },
      login: { steps: [{ type: "fill", selector: "#login", value: "{{user}}{{password}}" }] },
      steps: [
        { type, selector: "textarea", value: "{{审批意见}}" },
        { type: "click", selector: "button", risk, ...(row && { row }) },
      ],
    },
    "trace.json",
  );

const bytesOf = (content) => (typeof content === "string" ? Buffer.from(content) : content);
const batch = (content, { set = {}, sheet, ...options } = {}) =>
  batchFromSheet(readSheets(bytesOf(content), "f", sheet), trace(options), { set, today: "2026-12-25" });
const warningsOf = ({ warnings }) => warnings.map(({ en }) => en).join("\n");
const book = (rows, change = (_sheet, _workbook) => {}) =>
  workbookBytes((workbook) => {
    const sheet = workbook.addWorksheet("一");
    sheet.addRows(rows);
    change(sheet, workbook);
  });

const HEADER = ["单号", "审批意见"];
const ROWS = [HEADER, ["007", "好"]];

test.each([
  ["CSV", () => "单号,审批意见\n007,好\n"],
  ["semicolons and a BOM", () => '\ufeff单号;审批意见;x\r\n"007";好;1,5\r\n'],
  ["UTF-16 with tabs", () => Buffer.from("\ufeff单号\t审批意见\r\n007\t好", "utf16le")],
  ["GBK", () => Buffer.from("b5a5bac52cc9f3c5fad2e2bcfb0d0a3030372cbac3", "hex")],
  ["a sep line and a guarded id", () => 'sep=|\n单号|审批意见\n="007"|好'],
  ["stray spaces, stars and full width", () => " *单 号 ,审批意见：\n\u200b００７\u3000, 好\u00a0"],
  ["HTML", () => "<table><tr><td>单号</td><td>审批意见</td></tr><tr><td>007</td><td>好</td></tr></table>"],
  [".xlsx", () => book(ROWS)],
  [".xls", () => write(utils.book_new(utils.aoa_to_sheet(ROWS)), { type: "buffer", bookType: "xls" })],
])("%s gives the same row", async (_, make) => {
  expect(batch(await make()).rows).toMatchObject([{ row: 2, values: { 单号: "007", 审批意见: "好" } }]);
});

const bytesIn = (latin1) => Buffer.from(latin1, "latin1");

test.each([
  ["Windows-1252 that is valid GBK", () => bytesIn("name\nM\xfcller\nConcei\xe7\xe3o Silva\n"), 'Save it as "CSV UTF-8"'],
  ["GBK that is valid UTF-8", () => bytesIn("name\n\xd6\xa3\xce\xb0\n"), 'Save it as "CSV UTF-8"'],
  ["Windows-1252 with accents in pairs", () => bytesIn("name\nGr\xf6\xdfe\n"), 'Save it as "CSV UTF-8"'],
  ["the same GBK name in many rows", () => bytesIn(`name\n${"\xd6\xa3\xce\xb0\n".repeat(50)}`), 'Save it as "CSV UTF-8"'],
  ["the GBK unit 台", () => bytesIn("unit\n\xcc\xa8\n"), 'Save it as "CSV UTF-8"'],
  ["UTF-16 with no mark", () => Buffer.from("单号,审批意见\r\n", "utf16le"), "UTF-16 without a byte order mark"],
  ["Chinese commas", () => "单号，审批意见\n007，好", '"，" does not part columns'],
  ["bars", () => "单号|审批意见\n007|好", '"|" does not part columns'],
  ["OpenDocument", () => write(utils.book_new(utils.aoa_to_sheet(ROWS)), { type: "buffer", bookType: "ods" }), "OpenDocument"],
])("%s is refused, with the cause", async (_, make, cause) => {
  expect(await refusalOf(() => batch(make()))).toContain(cause);
});

test.each([
  ["男", bytesIn("\xc4\xd0")],
  ["A类", bytesIn("A\xc0\xe0")],
  ["玥", bytesIn("\xabh")],
  ["€5", bytesIn("\x805")],
  ["王東", bytesIn("\xcd\xf5\x96|")],
  ...["Müller", "Conceição", "Иван", "5 µΩ", "«é»", "Ø×Φ 20", "e\u0301"].map((text) => [text, Buffer.from(text)]),
])("%s alone is not taken for garbled", (text, bytes) => {
  expect(readSheets(bytes, "f")[0].rows[0].cells).toEqual([text]);
});

test.each([
  [7, "000000", "000007"],
  [7, '"BX"0000', "BX0007"],
  [7, '"BX"General', "BX7"],
  [7, '0"%"', "7%"],
  [1234.5, '"¥"#,##0.00', "1234.50"],
  [12.345, "0.00", "12.345"],
  [0.5, "0%", "50%"],
  [0.1 + 0.2, "General", "0.3"],
  [123_456_789_012_345, "General", "123456789012345"],
  [46_370, "m/d/yy", "2026-12-14"],
  [46_370.999_988_4, "yyyy/m/d h:mm:ss", "2026-12-14 23:59:59"],
  [46_357, 'yyyy"年"m"月"', "2026-12"],
  [0.4, "h:mm", "09:36"],
  [{ formula: "1+1", result: 2 }, "General", "2"],
])("%j in the format %s reads %s", async (value, numFmt, text) => {
  const bytes = await book([[value]], (sheet) => Object.assign(sheet.getCell("A1"), { numFmt }));
  expect(readSheets(bytes, "f")[0].rows[0].cells).toEqual([text]);
});

test("dates that count from 1904", async () => {
  const bytes = await book([[new Date("2026-12-14Z")]], (_, workbook) => Object.assign(workbook.properties, { date1904: true }));
  expect(readSheets(bytes, "f")[0].rows[0].cells).toEqual(["2026-12-14"]);
});

test("rows keep the sheet's numbers, other columns pass through, and hidden and skipped rows are pointed out", async () => {
  const rows = [["12月清单"], [], [...HEADER, "凭证"], ["A", "好", "001"], [" "], HEADER, ["B", "好"], ["合计", 2]];
  const result = batch(await book(rows, (sheet) => Object.assign(sheet.getRow(7), { hidden: true })));
  expect(result).toMatchObject({
    columns: [...HEADER, "凭证"],
    keys: ["单号"],
    rows: [
      { row: 4, cells: ["A", "好", "001"] },
      { row: 7, cells: ["B", "好", ""] },
    ],
  });
  expect(warningsOf(result)).toMatch(/total: row 6, 8\.\nHidden.*\(1 of 2\): row 7/);
});

test("a merged cell serves each of its rows, with a warning", async () => {
  const result = batch(await book([...ROWS, ["008"]], (sheet) => sheet.mergeCells("B2:B3")));
  expect([result.rows[1].values.审批意见, warningsOf(result)]).toEqual(["好", expect.stringContaining("B3 is merged")]);
});

test("the one sheet that fits is taken; of two, --sheet chooses", async () => {
  const withSecond = (first) => book(first, (_, workbook) => workbook.addWorksheet("二").addRows([HEADER, ["2", "好"]]));
  expect(batch(await withSecond([["说明"]])).sheet).toBe("二");
  const both = await withSecond(ROWS);
  expect(await refusalOf(() => batch(both))).toContain("several sheets fit (一, 二)");
  expect(["一", "2"].map((sheet) => batch(both, { sheet }).sheet)).toEqual(["一", "二"]);
  expect(await refusalOf(() => batch(both, { sheet: "三" }))).toContain("It has: 1 一, 2 二");
});

test.each([
  ["a blank cell takes the default", "单号,审批意见\nA,", { comment: { default: "行" } }, "行"],
  ["a missing column takes the default", "单号\nA", { comment: { default: "行" } }, "行"],
  ["--set stands in for a column", "单号\nA", { set: { 审批意见: "行" } }, "行"],
  ["a cell wins over --set", "单号,审批意见\nA,好", { set: { 审批意见: "行" } }, "好"],
  ["a trace that only reads falls back on what was recorded", "单号\nA", { risk: "read" }, "同意"],
  ["a choice is spelt as the trace has it", "单号,审批意见\nA,ok", { comment: { choices: ["OK"] } }, "OK"],
  ["prose keeps its punctuation", "单号,审批意见\nA,同意，共２笔", {}, "同意，共２笔"],
])("%s", (_, content, options, comment) => {
  expect(batch(content, options).rows[0].values).toEqual({ 单号: "A", 审批意见: comment, user: "wang" });
});

test.each(["1,234.50", "1 234,5", "¥12", "(3.25)", "3.25-", "−3", "1.2e3", "12 kg"])(
  "%s draws a warning where the task was shown with a plain number",
  (figure) => {
    const sheet = `单号;审批意见\nA;-1.5\nB;${figure}`;
    expect(warningsOf(batch(sheet, { comment: { recorded: "20" } }))).toStartWith("Cell B3 is entered as it stands");
    expect(warningsOf(batch(sheet))).toBe("");
  },
);

test("a secret's column is neither used nor passed on", () => {
  const result = batch("单号,Password,审批意见,密码\nA,hunter2,好,hunter2");
  expect(JSON.stringify(result)).not.toContain("hunter2");
  expect([result.columns, warningsOf(result)]).toEqual([HEADER, expect.stringContaining("password is a secret")]);
});

test.each([
  ["no recorded fallback", "单号\nA", {}, "no column 审批意见"],
  ["a misspelt header", "单号,审核意见\nA,好", {}, 'Is "审核意见" meant to be 审批意见?'],
  ["a misspelt header with a default", "单号,审核意见\nA,好", { comment: { default: "行" } }, '"审核意见"'],
  ["a key from --set", "审批意见\n好", { set: { 单号: "A" } }, "no column 单号"],
  ["a key twice", "单号,审批意见\nA,好\nＡ,不", {}, "Rows 2 and 3 have the same 单号 A"],
  ["a write twice, with no key", "单号,审批意见\nA,好\nA,好", { row: null }, "the same values"],
  ["a header twice", "单号,审批意见,单号\nA,好,B", {}, "names 单号 twice"],
  ["blank cells", "单号,审批意见\nA,\n,好", {}, /B2 \(审批意见\) is blank.*\n.*A3 \(单号\) is blank/],
  ["an unclear date", "单号,审批意见\nA,2026-01-02\nB,01/02/2026", { type: "date" }, 'B3 (审批意见) "01/02/2026" is no date'],
  ["a secret in --set", "单号,审批意见\nA,好", { set: { password: "x" } }, "is a secret"],
  ["no such choice", "单号,审批意见\nA,好", { comment: { choices: ["是", "否"] } }, "should be one of 是, 否"],
  ["a rounded id", "单号,审批意见\n6.22202E+18,好", {}, /A2 .* already lost/],
  ["a comma outside quotes", "单号,审批意见\nA,好,谢谢", {}, "C2 stands beyond"],
  ["an open quote", '单号,审批意见\nA,"好\nB,好', {}, "row 2 has a quotation mark"],
  ["no rows", "单号,审批意见\n", {}, "no rows below"],
  ["an empty file", "", {}, "no row names"],
  ["binary", "\0\0\x01", {}, "not a spreadsheet"],
  ["a NUL in a cell", "单号,审批意见\nA,\0", {}, "line 2 holds a NUL"],
  ["too many rows", "a\n".repeat(100_001), {}, "limit of 100000 rows"],
])("refused: %s", async (_, content, options, cause) => {
  expect(await refusalOf(() => batch(content, options))).toMatch(cause);
});

test.each([
  [2 ** 62, "already lost"],
  [{ error: "#N/A" }, "formula's error"],
  [{ formula: "B9" }, "no stored result"],
])("the cell %j is refused as a parameter, and only pointed out elsewhere", async (value, cause) => {
  expect(await refusalOf(async () => batch(await book([HEADER, [value, "好"]])))).toContain(cause);
  expect(warningsOf(batch(await book([HEADER, ["A", "好", value]])))).toContain(cause);
});

test("a workbook that unpacks past the limit is refused, even when it lies about its size", async () => {
  const bomb = Buffer.from(withParts(await book(ROWS), { "xl/big.xml": () => " ".repeat(49 * 2 ** 20) }));
  expect(await refusalOf(() => batch(bomb))).toContain("limit of 48 MB");
  bomb.writeUInt32LE(100, bomb.lastIndexOf("xl/big.xml") - 46 + 24);
  expect(await refusalOf(() => batch(bomb))).toContain("damaged");
}, 30_000);

test("a link over the whole sheet costs nothing", async () => {
  const link = '</sheetData><hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks>';
  const bytes = withParts(await book(ROWS), { "xl/worksheets/sheet1.xml": (xml) => xml.replace("</sheetData>", link) });
  expect(batch(bytes).rows).toHaveLength(1);
});

test("the data template has the task's parameters, key first, in columns formatted as text", async () => {
  const { output_path } = await saveTable(dataTemplate(trace()), scratch().path("t.xlsx"));
  const [sheet] = (await openWorkbook(output_path)).worksheets;
  expect([sheet.getRow(1).values.slice(1), sheet.getColumn(1).numFmt]).toEqual([HEADER, "@"]);
});
