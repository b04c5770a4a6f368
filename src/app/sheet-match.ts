// How a sheet fits a task: its headers, its bad cells and, if there are none, its rows.
import { fixedValues } from "../core/batch/carry-over.ts";
import { fittingGrids, guessHeader, guessHeaders } from "../core/batch/header-guess.ts";
import { type BatchSheet, batchFromSheet } from "../core/batch/sheet.ts";
import { Findings, tidy } from "../core/batch/sheet-cells.ts";
import { headingKey, keyOnlyColumns, sheetParams } from "../core/batch/sheet-columns.ts";
import type { SheetGrid, SheetRow } from "../core/batch/sheet-grid.ts";
import { badInput, type Failure, toFailure } from "../core/failure.ts";
import { PASSWORD_HEADERS } from "../core/lexicon/wording.ts";
import { type Message, say } from "../core/message.ts";
import type { Trace } from "../core/trace/schema.ts";
import type { Values } from "../core/trace/template.ts";
import type { ChosenMatch } from "./sheets.ts";

export interface SheetMatch {
  grid: SheetGrid;
  header?: SheetRow;
  /** With every guess filled in. */
  choices: ChosenMatch;
  /** Those that have neither a column nor a value for all rows. */
  unmatched: string[];
  findings: Findings;
  /** Absent while something is unmatched or wrong. */
  sheet?: BatchSheet;
  failure?: Failure;
}

const isFixed = ({ params = {} }: Trace, name: string): boolean => params[name]?.default !== undefined;

/** What a sheet has to give: the columns of the key, and the parameters that are not fixed. */
export const neededColumns = (trace: Trace): string[] =>
  [...keyOnlyColumns(trace), ...sheetParams(trace).map(({ name }) => name)].filter((name) => !isFixed(trace, name));

/** A fixed parameter has no column, whatever the sheet's headers are. */
export const mapOf = (trace: Trace, headers: Values): Values => ({
  ...Object.fromEntries(sheetParams(trace).map(({ name }) => [name, ""])),
  ...Object.fromEntries(Object.entries(headers).filter(([name]) => neededColumns(trace).includes(name))),
});

/** The app would keep a copy of the file, and a password must be in none. */
export function refusePasswords(grids: readonly SheetGrid[], trace: Trace): void {
  const secrets = Object.entries(trace.params ?? {}).flatMap(([name, { secret }]) => (secret ? headingKey(name) : []));
  const headers = grids.flatMap((grid) => guessHeader(grid, neededColumns(trace))?.cells ?? []);
  const own = neededColumns(trace).map(headingKey);
  const found = headers.find(
    (cell) => [...secrets, ...PASSWORD_HEADERS].includes(headingKey(cell)) && !own.includes(headingKey(cell)),
  );
  if (found)
    throw badInput(
      "bad-sheet",
      say(
        `The column ${found} seems to hold passwords, which showonce keeps in no file. Delete that column, and drop the sheet in again.`,
        `“${found}”列似乎包含密码，而 showonce 不会把密码保存到任何文件中。请删除该列后重新拖入。`,
      ),
    );
}

function unusedColumns(trace: Trace, headers: readonly string[]): Message[] {
  const present = headers.map(headingKey);
  return Object.entries(fixedValues(trace))
    .filter(([name]) => present.includes(headingKey(name)))
    .map(([name, value]) =>
      say(
        `The column ${name} is not used, because the task has that fixed at "${value}".`,
        `“${name}”列不会被使用，因为任务已将其固定为“${value}”。`,
      ),
    );
}

/** `earlier` are the headers of the task's last sheet. */
export function matchSheet(
  grids: readonly SheetGrid[],
  trace: Trace,
  chosen: ChosenMatch,
  earlier: Values,
  today: string,
): SheetMatch {
  const names = neededColumns(trace);
  const expected = [...names, ...Object.values(chosen.headers), ...Object.values(earlier)];
  const grid =
    grids.find(({ sheet }) => sheet === chosen.tab) ??
    fittingGrids(grids, expected)[0] ??
    grids.find(({ rows }) => rows.length > 0);
  if (!grid) throw badInput("bad-sheet", say("The sheet is empty.", "该表格是空的。"));
  const header = guessHeader(grid, expected);
  const cells = header?.cells.map(tidy).filter(Boolean) ?? [];
  const kept = Object.entries(chosen.headers).filter(([name, text]) => names.includes(name) && ["", ...cells].includes(text));
  const headers = { ...guessHeaders(names, cells, earlier), ...Object.fromEntries(kept) };
  const set = Object.fromEntries(Object.entries(chosen.set).filter(([name]) => headers[name] === ""));
  const hasValue = (name: string): boolean => Boolean(trace.params?.[name]?.optional ? name in set : set[name]?.trim());
  const unmatched = names.filter((name) => !headers[name] && !hasValue(name));
  const match = { grid, header, choices: { tab: grid.sheet, headers, set }, unmatched, findings: new Findings() };
  if (unmatched.length > 0) return match;
  try {
    const table = { ...grid, rows: grid.rows.filter(({ row }) => row >= (header?.row ?? 0)) };
    const sheet = batchFromSheet([table], trace, { set, map: mapOf(trace, headers), today }, match.findings);
    return { ...match, sheet: { ...sheet, warnings: [...sheet.warnings, ...unusedColumns(trace, cells)] } };
  } catch (thrown) {
    return { ...match, failure: toFailure(thrown) };
  }
}
