// Excel tables. Excel takes a workbook for damaged if a table's header cells differ from the names in the table's own part.
import { say } from "../../core/message.ts";
import { attributeOf, elementsIn } from "../xml.ts";
import { type Growth, meetsColumns } from "./growth.ts";
import { type Header, headerAt, isBlankRow, missingCount, type TemplateSheet } from "./header.ts";
import type { Package } from "./package.ts";
import { type Area, areasIn } from "./references.ts";
import type { Worksheet } from "./worksheet.ts";

/** A row of units or of hints may stand between two headers. */
const MAX_ROWS_BETWEEN = 2;

export interface ExcelTable {
  name: string;
  /** The sheet's row of its header, unless it has none. */
  headerRow?: number;
  /** Without its header and its totals. */
  body: Area;
}

export const tablesOf = (template: Package, sheet: Worksheet): ExcelTable[] =>
  template.linksOf(sheet.path, "table").flatMap(({ path }) => {
    const [table = ""] = elementsIn(template.text(path), "table");
    const headerRows = Number(attributeOf(table, "headerRowCount") ?? 1);
    const totalRows = Number(attributeOf(table, "totalsRowCount") ?? 0);
    return areasIn(attributeOf(table, "ref") ?? "").map((area) => ({
      name: attributeOf(table, "displayName") ?? "",
      headerRow: headerRows > 0 ? area.top : undefined,
      body: { ...area, top: area.top + headerRows, bottom: area.bottom - totalRows },
    }));
  });

/** Where the row that names the columns stands just above a table, the rows belong in that table, below its own header. */
export function withTableHeader(header: Header, sheet: TemplateSheet, tables: ExcelTable[], columns: string[]): Header {
  for (const { headerRow: row = 0, body } of tables) {
    const gap = row - header.row - 1;
    const holdsColumns = header.places.every((place = -1) => place >= body.left && place <= body.right);
    if (gap < 0 || gap > MAX_ROWS_BETWEEN || !holdsColumns) continue;
    const own = headerAt(sheet, row, columns);
    if (missingCount(own) === 0 && own.ambiguous.length === 0) return own;
    // Below an empty row, a table with other names is about something else.
    const between = Array.from({ length: gap }, (_, index) => sheet.rows.get(header.row + 1 + index));
    if (between.every((content) => content && !isBlankRow(content)))
      return { ...header, row, left: Math.min(header.left, body.left), right: Math.max(header.right, body.right) };
  }
  return header;
}

export function checkTables(template: Package, sheet: Worksheet, growth: Growth): void {
  const table = tablesOf(template, sheet).find(
    ({ headerRow = 0, body }) =>
      headerRow >= growth.first && headerRow <= Math.max(growth.first, growth.last) && meetsColumns(body, growth),
  );
  if (!table) return;
  throw template.refusal(
    say(
      `has the header of the table ${table.name} in row ${table.headerRow} of "${sheet.name}", where the rows must go. Name the columns in that header, or move the table.`,
      `中表格 ${table.name} 的标题行位于“${sheet.name}”第 ${table.headerRow} 行，挡住了数据行。请在该标题行中写上列名，或移开该表格。`,
    ),
  );
}
