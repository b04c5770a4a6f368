import { WORDS } from "../lexicon/languages.ts";
import { foldKey } from "../list/columns.ts";
import { joinMessages, type Message, say } from "../message.ts";
import { remedy } from "../remedy.ts";
import { eachSteps, lineNames, valuesWithLines } from "../trace/lines.ts";
import type { Trace } from "../trace/schema.ts";
import { hasWrites } from "../trace/steps.ts";
import type { Values } from "../trace/template.ts";
import { bindValues } from "../trace/values.ts";
import { collapse, fold } from "../words.ts";
import { addressOf, Findings, listed, MAX_LISTED, tidy } from "./sheet-cells.ts";
import { badSheet, type Columns, headingKey, keyNames, mapColumns, type SheetChoices } from "./sheet-columns.ts";
import type { SheetGrid, SheetRow } from "./sheet-grid.ts";
import { groupByKey, looksLikeLines, type RowGroup } from "./sheet-lines.ts";
import { SheetValues } from "./sheet-values.ts";

/** One task of a batch: a row of the sheet, or the first of several that are its lines. */
export interface BatchRow {
  /** The sheet's own row number. */
  row: number;
  /** One for each of the batch's `columns`, as read. */
  cells: string[];
  /** Ready to run: a value for every parameter that has one and is no secret. */
  values: Values;
  /** For a task with `each`: what this row and each further one give it. */
  lines?: Values[];
  further?: Pick<BatchRow, "row" | "cells">[];
  /** What identifies it, where the user has named the columns for that. */
  key?: Values;
}

export interface BatchSheet {
  /** The name of the sheet that was read; absent for CSV. */
  sheet?: string;
  /** The header's cells, less any that names a secret. */
  columns: string[];
  /** The names that make up the row key. Empty when there is none. */
  keys: string[];
  rows: BatchRow[];
  /** To be shown before anything runs. */
  warnings: Message[];
}

/** The rows below the header, less the header again (as on each printed page) and a closing total. */
function taskRows({ grid, header, places }: Columns, warnings: Message[]): SheetRow[] {
  const isHeader = ({ cells }: SheetRow): boolean =>
    [...places.values()].every((column) => headingKey(cells[column] ?? "") === headingKey(header.cells[column] ?? ""));
  const below = grid.rows.filter(({ row, cells }) => row > header.row && cells.some(tidy));
  const isTotal = (row: SheetRow): boolean => row === below.at(-1) && WORDS.sheetSums.test(fold(row.cells.find(tidy) ?? ""));
  const skipped = new Set(below.filter((row) => isHeader(row) || isTotal(row)));
  const numbers = listed([...skipped].map(({ row }) => row));
  if (numbers)
    warnings.push(
      say(`Skipped as a repeated header or a total: row ${numbers}.`, `第 ${numbers} 行是重复的表头或合计，已跳过。`),
    );

  const rows = below.filter((row) => !skipped.has(row));
  const hidden = rows.filter((row) => row.isHidden).map(({ row }) => row);
  if (hidden.length > 0)
    warnings.push(
      say(
        `Hidden or filtered rows run too (${hidden.length} of ${rows.length}): row ${listed(hidden)}. Delete those that should not.`,
        `隐藏或被筛选掉的行也会执行（${rows.length} 行中有 ${hidden.length} 行）：第 ${listed(hidden)} 行。不需要执行的请删除。`,
      ),
    );
  return rows;
}

/** The journal knows a row by its key, else by all its values, so it could not tell two such rows apart. */
function findRepeats(rows: BatchRow[], names: string[], isKey: boolean, findings: Findings): void {
  const seen = new Map<string, number>();
  for (const { row, values, lines, key } of rows) {
    const own = key ?? valuesWithLines(values, lines);
    const parts = names.map((name) => (isKey ? foldKey : collapse)(own[name] ?? ""));
    const earlier = seen.get(JSON.stringify(parts));
    if (earlier === undefined) seen.set(JSON.stringify(parts), row);
    else if (!isKey || parts.every(Boolean)) {
      const what = isKey ? `${names.join(", ")} ${parts.join(", ")}` : "";
      findings.errors.push(
        say(
          `Rows ${earlier} and ${row} have the same ${what || "values"}. Keep one of them.`,
          `第 ${earlier} 行和第 ${row} 行的${what ? ` ${what} ` : "值"}相同。请只保留一行。`,
        ),
      );
    }
  }
}

const SPILLS_OVER = say(
  "stands beyond the header's last column. Put quotes around a value that holds the separator, or give the column a header",
  "超出了表头的最后一列。含分隔符的值请加上引号，或为该列添加表头",
);

/** What is wrong with the cells that give no parameter. */
function checkOtherCells(source: SheetRow, { grid, header, places, secret, key }: Columns, findings: Findings): void {
  const last = source.cells.findLastIndex(tidy);
  // In CSV that means a comma was not quoted, and every cell after it is in the wrong column.
  if (grid.sheet === undefined && last >= header.cells.length) findings.refuse(addressOf(source, last), SPILLS_OVER);
  if (!source.doubts) return;
  const checked = [...places.values(), ...(key?.values() ?? []), ...secret];
  for (const [column, doubt] of source.doubts)
    if (doubt.isFatal && !checked.includes(column)) findings.doubt(addressOf(source, column), doubt.problem);
}

const ONE_LINE_EACH = say(
  "No column is named as the key, so each row is a task with one line.",
  "没有指定标识列，因此每一行都是只有一条明细的任务。",
  remedy("name-key"),
);

function groupRows(sources: SheetRow[], columns: Columns, trace: Trace, findings: Findings, warnings: Message[]): RowGroup[] {
  const { grid, places, key } = columns;
  const keyPlaces = key ? [...key.values()] : keyNames(trace).flatMap((name) => places.get(name) ?? []);
  const hasLines = eachSteps(trace).length > 0;
  if (hasLines && keyPlaces.length > 0) return groupByKey(sources, keyPlaces, findings);
  if (hasLines && sources.length > 1) {
    const ownPlaces = [...places].flatMap(([name, column]) => (lineNames(trace).includes(name) ? [] : column));
    const doubt = looksLikeLines(sources, ownPlaces);
    if (doubt) throw badSheet(grid, doubt);
    warnings.push(ONE_LINE_EACH);
  }
  return sources.map((source) => [source]);
}

/** Checks the whole sheet against the trace and gives each task's values, or fails with exit 2. `findings` then has every bad cell. */
export function batchFromSheet(
  grids: SheetGrid[],
  trace: Trace,
  choices: SheetChoices & { today: string },
  findings = new Findings(),
): BatchSheet {
  const { set, today } = choices;
  const columns = mapColumns(grids, trace, choices);
  const { grid, header, places, secret } = columns;
  const warnings = [...columns.warnings];
  const sources = taskRows(columns, warnings);
  if (sources.length === 0 && !grid.isRead)
    throw badSheet(
      grid,
      say(`there are no rows below the header (row ${header.row}).`, `表头（第 ${header.row} 行）下方没有数据。`),
    );

  const width = sources.reduce(
    (widest, { cells }) => Math.max(widest, cells.findLastIndex(tidy) + 1),
    header.cells.findLastIndex(tidy) + 1,
  );
  const passed = Array.from({ length: width }, (_, index) => index).filter((index) => !secret.includes(index));
  const passedOn = ({ row, cells }: SheetRow): Pick<BatchRow, "row" | "cells"> => ({
    row,
    cells: passed.map((index) => cells[index] ?? ""),
  });
  const reader = new SheetValues(trace, columns, choices, findings);
  const rows = groupRows(sources, columns, trace, findings, warnings).map((group): BatchRow => {
    const [first, ...further] = group;
    const own = reader.ofTask(group);
    for (const source of group) checkOtherCells(source, columns, findings);
    return { ...passedOn(first), ...own, ...(further.length > 0 && { further: further.map(passedOn) }) };
  });
  const keys = columns.key ? [...columns.key.keys()] : keyNames(trace);
  if (keys.length > 0 || hasWrites(trace))
    findRepeats(rows, keys.length > 0 ? keys : [...places.keys()], keys.length > 0, findings);

  const { errors } = findings;
  const more = errors.length - MAX_LISTED;
  const rest = more > 0 ? [say(`And ${more} more.`, `另有 ${more} 处。`)] : [];
  if (errors.length > 0) throw badSheet(grid, joinMessages([...errors.slice(0, MAX_LISTED), ...rest], "\n  "));
  // Checks what was given for all rows, and adds the values of the login.
  const [first] = rows;
  const lists = lineNames(trace).map((name) => [name, first?.lines?.map((line) => line[name] ?? "")]);
  const common =
    first && bindValues(trace, { ...first.values, ...set, ...Object.fromEntries(lists) }, { useRecorded: false, today }).values;
  for (const row of rows) row.values = { ...common, ...row.values };
  const names = passed.map((index) => (header.cells[index] ?? "").trim());
  return { sheet: grid.sheet, columns: names, keys, rows, warnings: [...warnings, ...findings.warnings] };
}
