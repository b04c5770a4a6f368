import { type Message, say } from "../../core/message.ts";
import { columnName, MAX_SHEET_ROWS, tooBigForSheet } from "../../core/table/sheet-rules.ts";
import type { Table } from "../../core/table/table.ts";
import { Styles } from "../styles.ts";
import { surveyTable } from "../survey.ts";
import type { Template, Written } from "../write-table.ts";
import { contentOf, elementPattern } from "../xml.ts";
import { writeZip } from "../zip-writer.ts";
import { followSheetParts, followSheetXml, followWorkbook } from "./attachments.ts";
import { addedMerges, dataRows, type Filling } from "./data-rows.ts";
import { Follower } from "./follower.ts";
import { meetsColumns, movedRow } from "./growth.ts";
import { isBlankRow } from "./header.ts";
import { layOut } from "./layout.ts";
import { Package } from "./package.ts";
import { checkTables } from "./tables.ts";
import { findTargets, readWorkbook, usesOf } from "./workbook.ts";
import type { Worksheet } from "./worksheet.ts";

function ownRows(sheet: Worksheet, follower: Follower, isWanted: (row: number) => boolean): string {
  return Array.from(sheet.rows, ([row, content]) => (isWanted(row) ? follower.row(sheet, content, row) : "")).join("");
}

function* filledSheet(filling: Filling): Generator<string> {
  const { sheet, follower } = filling;
  const { growth, lastDataRow } = follower;
  yield `${followSheetXml(sheet.before, sheet.name, follower)}<sheetData>${ownRows(sheet, follower, (row) => row < growth.first)}`;
  yield* dataRows(filling);
  // Empty rows that are pushed off the end are dropped, as Excel drops them. LibreOffice saves some at the very end.
  const isBelow = (row: number): boolean => movedRow(row, growth) > lastDataRow && movedRow(row, growth) <= MAX_SHEET_ROWS;
  yield `${ownRows(sheet, follower, isBelow)}</sheetData>`;

  const after = followSheetXml(sheet.after, sheet.name, follower);
  const list = elementPattern("mergeCells").exec(after);
  const added = addedMerges(filling);
  if (!list || added.count === 0) return yield after;
  yield `${after.slice(0, list.index)}<mergeCells count="${sheet.merges.length + added.count}">${contentOf(list[0])}`;
  yield* added.pieces;
  yield `</mergeCells>${after.slice(list.index + list[0].length)}`;
}

function checkRoom({ sheet, follower }: Filling): void {
  const { growth, lastDataRow, template } = follower;
  const [lastFilled = 0] = [...sheet.rows].findLast(([, row]) => !isBlankRow(row)) ?? [];
  const needed = Math.max(lastDataRow, movedRow(lastFilled, growth));
  if (needed > MAX_SHEET_ROWS) throw tooBigForSheet(needed, MAX_SHEET_ROWS, "rows");
  const merge = sheet.merges.find((area) => area.top <= growth.last && area.bottom > growth.last && meetsColumns(area, growth));
  if (!merge || growth.added === 0) return;
  const area = `${sheet.name}!${columnName(merge.left)}${merge.top}:${columnName(merge.right)}${merge.bottom}`;
  throw template.refusal(
    say(
      `has merged cells at ${area}, where the rows must go. Unmerge them.`,
      `中 ${area} 是合并单元格，挡住了数据行。请取消合并。`,
    ),
  );
}

function remarksOn({ sheet, layout, table, places }: Filling, otherSheets: string[]): Message[] {
  const { first, added } = layout.growth;
  const replaced = table.columns.filter((_, index) =>
    layout.models.some((row) => sheet.rows.get(row)?.cells.get(places[index] ?? -1)?.formula),
  );
  return [
    layout.sampleCount > 0 &&
      say(
        `The template has values of its own from row ${first}. They were kept, from row ${first + added}, and totals count them. Clear them if they are only samples.`,
        `模板自第 ${first} 行起已有数据，现保留在第 ${first + added} 行起，并计入合计。如果只是示例，请在模板中清空。`,
      ),
    replaced.length > 0 &&
      say(
        `The table's values replace the template's formulas under ${replaced.join(", ")}.`,
        `${replaced.join("、")} 列中模板的公式已被表格的值取代。`,
      ),
    otherSheets.length > 0 &&
      say(
        `The rows went to "${sheet.name}", but the columns also fit: ${otherSheets.join(", ")}. Choose with sheet_name.`,
        `数据已写入“${sheet.name}”，但以下工作表也有这些列：${otherSheets.join("、")}。可用 sheet_name 指定。`,
      ),
  ].filter((remark) => remark !== false);
}

/** Splices the rows into a copy of the template, below the row that names their columns. */
export async function fillWorkbookTemplate(table: Table, file: string, source: Template): Promise<Written> {
  const template = new Package(source);
  const workbook = readWorkbook(template);
  const [{ sheet, header }, ...others] = findTargets(template, workbook, table.sheet_name, table.columns);
  const { rowCount, kinds, warnings } = surveyTable(table);
  const layout = layOut(sheet, header, usesOf(sheet, header, template, workbook), rowCount);

  const sheetNames = workbook.tabs.map(({ name }) => name);
  const follower = new Follower(template, layout.growth, sheetNames, layout.growth.first + rowCount - 1, layout.sampleCount);
  const styles = new Styles(template.text(workbook.stylesPath));
  const places = header.places.filter((place) => place !== undefined);
  const filling = { table, rowCount, kinds, places, sheet, layout, styles, is1904: workbook.is1904, follower };
  checkRoom(filling);
  checkTables(template, sheet, layout.growth);

  followWorkbook(workbook.path, follower);
  for (const { path, name } of workbook.tabs) followSheetParts(path, name, follower);
  for (const other of workbook.sheets.filter((candidate) => candidate !== sheet)) {
    const before = followSheetXml(other.before, other.name, follower);
    const after = followSheetXml(other.after, other.name, follower);
    template.set(other.path, [`${before}<sheetData>${ownRows(other, follower, () => true)}</sheetData>${after}`]);
  }
  template.set(sheet.path, filledSheet(filling));
  template.set(workbook.stylesPath, styles.pieces());
  await writeZip(file, template.parts);

  const remarks = remarksOn(
    filling,
    others.map((other) => other.sheet.name),
  );
  return { sheet_name: sheet.name, row_count: rowCount, warnings: [...warnings, ...remarks, ...follower.warnings] };
}
