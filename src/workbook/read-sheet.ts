import { zipSync } from "fflate";
import { type CellObject, read, utils, type WorkBook, type WorkSheet } from "xlsx";
import {
  type Doubt,
  MAX_DATA_CELLS,
  MAX_DATA_COLUMNS,
  MAX_DATA_ROWS,
  type SheetGrid,
  type SheetRow,
  tooMuchData,
} from "../core/batch/sheet-grid.ts";
import { badInput, type Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { fold } from "../core/words.ts";
import { decodeText } from "../files/decode.ts";
import { cellText } from "./cell-text.ts";
import { withInlineResults, withPlainCharacters, withShortReferences } from "./escapes.ts";
import { isGarbled } from "./garbled.ts";
import type { CellText } from "./number-text.ts";
import { readCsv } from "./read-csv.ts";
import { checkMarkupSize, checkXlsSize, checkXlsxSize } from "./sheet-size.ts";
import { mapElements } from "./xml.ts";
import { damaged, isZip, unzip } from "./zip-reader.ts";

const MAX_UNPACKED_BYTES = 48 * 2 ** 20;
/** Begins an .xls, and any workbook with a password. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];
/** Many web apps give an HTML table, or Excel 2003's XML, the name .xls. */
const MARKUP = /^\s*<[\s\S]{0,100000}?(?:table|Workbook)\b/i;
const EXCEL_XML = /<(?:\w+:)?Workbook\b/;

const MERGED: Doubt = {
  isFatal: false,
  problem: say("is merged with the cell above, so its rows share the value", "与上方单元格合并，这些行将使用同一个值"),
};

const notASheet = (file: string, cause = say("", "")): Failure =>
  badInput(
    "bad-sheet",
    say(
      `${file} is not a spreadsheet${cause.en}. Save it as .xlsx, .xls or .csv.`,
      `${file} 不是电子表格${cause.zh}。请另存为 .xlsx、.xls 或 .csv。`,
    ),
  );

const unclearEncoding = (file: string): Failure =>
  badInput(
    "bad-encoding",
    say(
      `${file} does not say its encoding, and its letters would come out garbled. Save it as "CSV UTF-8" or .xlsx.`,
      `${file} 没有标明编码，读出的文字会是乱码。请另存为“CSV UTF-8”或 .xlsx。`,
    ),
  );

/** SheetJS makes a cell for each one that a link covers, and a link may cover the whole sheet. */
const withoutLinks = (xml: string): string => mapElements(xml, "(?:\\w+:)?hyperlinks?", () => "");

/** SheetJS is given only what was unpacked within the limits. */
function checkedZip(bytes: Uint8Array, file: string): Uint8Array {
  const parts = unzip(bytes, file, MAX_UNPACKED_BYTES);
  if (parts.has("content.xml"))
    throw badInput(
      "bad-sheet",
      say(
        `${file} is an OpenDocument file, which is not read. Save it as .xlsx, .xls or .csv.`,
        `${file} 是 OpenDocument 文件，暂不支持读取。请另存为 .xlsx、.xls 或 .csv。`,
      ),
    );
  if (![...parts.keys()].some((name) => /workbook\.(?:xml|bin)$/i.test(name))) throw notASheet(file);
  const texts = [...parts]
    .filter(([name]) => /\.xml$/i.test(name))
    .map(([name, part]) => ({
      name,
      isSheet: /worksheets\/[^/]*$/i.test(name),
      xml: Buffer.from(part.buffer, part.byteOffset, part.length).toString("latin1"),
    }));
  checkXlsxSize(
    texts.flatMap(({ isSheet, xml }) => (isSheet ? xml : [])),
    file,
  );
  for (const { name, isSheet, xml } of texts) {
    const readable = withShortReferences(isSheet ? withInlineResults(withoutLinks(xml)) : xml);
    if (readable !== xml) parts.set(name, Buffer.from(readable, "latin1"));
  }
  return zipSync(Object.fromEntries(parts), { level: 0 });
}

function parseWorkbook(content: Uint8Array | string, file: string): WorkBook {
  try {
    const type = typeof content === "string" ? "string" : "array";
    // Without cellStyles, hidden rows are not reported; without raw, HTML's 007 becomes 7.
    return read(content, { type, raw: true, cellNF: true, cellStyles: true, cellHTML: false });
  } catch (error) {
    if (!/password|encrypt/i.test(String(error))) throw damaged(file);
    throw badInput(
      "bad-sheet",
      say(`${file} has a password. Save a copy without one.`, `${file} 有密码保护。请另存一份不带密码的副本。`),
    );
  }
}

function rowsOf(sheet: WorkSheet, is1904: boolean, file: string): SheetRow[] {
  const rows = new Map<number, SheetRow>();
  let cellCount = 0;
  function put(index: number, column: number, { text, doubt }: CellText): void {
    const row = rows.get(index) ?? { row: index + 1, cells: [], ...(sheet["!rows"]?.[index]?.hidden && { isHidden: true }) };
    rows.set(index, row);
    cellCount += Math.max(1, column + 1 - row.cells.length);
    if (rows.size > MAX_DATA_ROWS || column >= MAX_DATA_COLUMNS || cellCount > MAX_DATA_CELLS) throw tooMuchData(file);
    while (row.cells.length < column) row.cells.push("");
    row.cells[column] = text;
    if (doubt) row.doubts = (row.doubts ?? new Map()).set(column, doubt);
  }

  // The cells themselves, not the stated range, which some programs leave too small and others stretch to the last row.
  for (const address of Object.keys(sheet)) {
    const content = address.startsWith("!") ? undefined : cellText(sheet[address] as CellObject, is1904);
    const { r, c } = utils.decode_cell(address);
    if (content?.text.trim()) put(r, c, content);
  }
  for (const { s: start, e: end } of sheet["!merges"] ?? []) {
    const top = rows.get(start.r);
    const text = top?.cells[start.c];
    for (let index = start.r + 1; text && index <= Math.min(end.r, start.r + MAX_DATA_ROWS); index++)
      if (rows.has(index)) put(index, start.c, { text, doubt: top.doubts?.get(start.c) ?? MERGED });
  }
  return [...rows.values()].sort((a, b) => a.row - b.row);
}

/** A name wins over a number, for sheets called `2026` or `1`. */
function chosenName(names: string[], choice: string, file: string): string {
  const name =
    names.find((candidate) => candidate === choice) ??
    names.find((candidate) => fold(candidate) === fold(choice)) ??
    (/^\d+$/.test(choice) ? names[Number(choice) - 1] : undefined);
  if (name !== undefined) return name;
  const list = names.map((candidate, index) => `${index + 1} ${candidate}`).join(", ");
  throw badInput(
    "no-such-sheet",
    say(`${file} has no sheet "${choice}". It has: ${list}.`, `${file} 中没有工作表“${choice}”。现有：${list}。`),
  );
}

function gridsOf(workbook: WorkBook, file: string, choice: string | undefined): SheetGrid[] {
  const shown = workbook.SheetNames.filter((_, index) => !workbook.Workbook?.Sheets?.[index]?.Hidden);
  return (choice === undefined ? shown : [chosenName(workbook.SheetNames, choice, file)]).map((name) => {
    const sheet = workbook.Sheets[name];
    if (!sheet) throw damaged(file);
    return { file, sheet: name, rows: rowsOf(sheet, Boolean(workbook.Workbook?.WBProps?.date1904), file) };
  });
}

/**
 * The sheet that `choice` names (by name, or by number from 1), else every sheet that is not hidden.
 * The format is told from the content, since names often lie.
 */
export function readSheets(bytes: Uint8Array, file: string, choice?: string): SheetGrid[] {
  if (isZip(bytes)) return gridsOf(parseWorkbook(checkedZip(bytes, file), file), file, choice);
  if (COMPOUND_FILE.every((byte, index) => bytes[index] === byte)) {
    checkXlsSize(bytes, file);
    return gridsOf(parseWorkbook(bytes, file), file, choice);
  }
  const text = decodeText(bytes, file);
  if (text.startsWith("%PDF")) throw notASheet(file);
  if (text.includes("\0")) {
    const line = text.slice(0, text.indexOf("\0")).split("\n").length;
    throw notASheet(
      file,
      say(
        ` (line ${line} holds a NUL character, as UTF-16 without a byte order mark does)`,
        `（第 ${line} 行含有 NUL 字符，不带字节顺序标记的 UTF-16 就会如此）`,
      ),
    );
  }
  if (isGarbled(bytes, text)) throw unclearEncoding(file);
  if (MARKUP.test(text)) {
    checkMarkupSize(text, file);
    const markup = EXCEL_XML.test(text) ? withShortReferences(text) : withPlainCharacters(text);
    return gridsOf(parseWorkbook(markup.trimStart(), file), file, choice);
  }
  if (choice !== undefined) chosenName([file], choice, file);
  return [readCsv(text, file)];
}
