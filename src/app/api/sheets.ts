import { fittingGrids } from "../../core/batch/header-guess.ts";
import { addressOf, tidy } from "../../core/batch/sheet-cells.ts";
import { keyNames } from "../../core/batch/sheet-columns.ts";
import type { SheetRow } from "../../core/batch/sheet-grid.ts";
import { localDay } from "../../core/dates.ts";
import type { Message } from "../../core/message.ts";
import { columnName } from "../../core/table/sheet-rules.ts";
import { notesOf, saveNotes } from "../../tasks/shelf/shelf.ts";
import { idSchema } from "../ids.ts";
import { matchSheet, neededColumns, refusePasswords, type SheetMatch } from "../sheet-match.ts";
import { chooseForSheet, keepSheet, openSheet, sheetChoicesSchema } from "../sheets.ts";
import { anyText, call } from "./call.ts";

const FIRST_ROWS = 5;
const MAX_BAD_ROWS = 50;
const MAX_COLUMNS = 40;

interface ShownRow {
  row: number;
  cells: { text: string; problem?: Message }[];
}

/** The rows that have a bad cell, or else the first ones, with the columns that are worth seeing. */
function excerpt({ grid, header, findings, choices }: SheetMatch): {
  columns: { letter: string; header: string }[];
  rows: ShownRow[];
} {
  const below = grid.rows.filter(({ row }) => row > (header?.row ?? 0));
  const badRows = new Set(Array.from(findings.refused.keys(), (address) => Number(address.replace(/^\D+/, ""))));
  const rows = badRows.size > 0 ? below.filter(({ row }) => badRows.has(row)).slice(0, MAX_BAD_ROWS) : below.slice(0, FIRST_ROWS);
  const width = Math.max(header?.cells.length ?? 0, ...rows.map(({ cells }) => cells.length));
  const headerOf = (place: number): string => tidy(header?.cells[place] ?? "");
  const problemOf = (row: SheetRow, place: number): Message | undefined => findings.refused.get(addressOf(row, place));
  const places = Array.from({ length: width }, (_, place) => place).filter(
    (place) =>
      place < MAX_COLUMNS ||
      Object.values(choices.headers).includes(headerOf(place)) ||
      rows.some((row) => problemOf(row, place)),
  );
  return {
    columns: places.map((place) => ({ letter: columnName(place), header: headerOf(place) })),
    rows: rows.map((row) => ({
      row: row.row,
      cells: places.map((place) => ({ text: row.cells[place] ?? "", problem: problemOf(row, place) })),
    })),
  };
}

export const sheetQueries = {
  sheet: call({ id: idSchema, task: anyText }, ({ id, task: taskId }, app) => {
    const task = app.task(taskId);
    const { name, source, grids, choices } = openSheet(id);
    const match = matchSheet(grids, task.trace, choices, notesOf(task).headers, localDay(new Date()));
    const { findings, failure, sheet } = match;
    const badCells = findings.refused.size;
    return {
      name,
      source,
      tabs: grids.flatMap((grid) => grid.sheet ?? []),
      fittingTabs: fittingGrids(grids, neededColumns(task.trace)).length,
      headers: [...new Set(match.header?.cells.map(tidy).filter(Boolean))],
      choices: match.choices,
      keys: [...keyNames(task.trace), ...(task.trace.key ?? [])],
      unmatched: match.unmatched,
      excerpt: excerpt(match),
      badCells,
      // The cells speak for themselves, unless something else is wrong too.
      problem:
        failure && (badCells === 0 || findings.errors.length > badCells) ? { code: failure.code, text: failure.text } : undefined,
      warnings: sheet?.warnings ?? [],
      count: sheet?.rows.length,
    };
  }),
};

export const sheetActions = {
  chooseForSheet: call({ id: idSchema, task: anyText, choices: sheetChoicesSchema }, ({ id, task: taskId, choices }, app) => {
    const task = app.task(taskId);
    chooseForSheet(id, choices);
    // The next sheet most likely has the same headers.
    if (task.isOwn) saveNotes(task, { ...notesOf(task), headers: choices.headers });
  }),
};

export const sheetUploads = {
  /** Gives the sheet's id. */
  addSheet: call({ name: anyText, task: anyText }, ({ name, task }, app, bytes) =>
    keepSheet(name, bytes, (grids) => refusePasswords(grids, app.task(task).trace)),
  ),
};
