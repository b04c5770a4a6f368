import { WORDS } from "../../core/lexicon/languages.ts";
import { MAX_SHEET_ROWS } from "../../core/table/sheet-rules.ts";
import { type Growth, meetsColumns } from "./growth.ts";
import { type Header, isBlankRow, type TemplateCell, type TemplateSheet } from "./header.ts";
import { type Area, areaOf, isSameSheet, referencesIn } from "./references.ts";

export interface Layout {
  growth: Growth;
  /** The template's rows that new ones are modelled on: its empty data rows, else a sample row, else none. */
  models: number[];
  /** How many rows under the header have values of their own. They stay, below the new rows. */
  sampleCount: number;
  /** Whether the rows alternate between two styles. */
  isBanded: boolean;
}

/** The parts of a sheet that formulas, names and Excel tables read. */
export interface Uses {
  ranges: Area[];
  cells: Area[];
}

type Role = "empty" | "sample" | "footer";

const MAX_ROWS_UNDER_HEADER = 2;
const PLACEHOLDER = /^\s*(?:\{\{.*\}\}|\$\{.*\})?\s*$/;

/** Whether a formula works on its own row, rather than summing up others. */
function isPerRow(formula: string, row: number, sheet: string, first: number): boolean {
  const areas = referencesIn(formula)
    .filter((reference) => isSameSheet(reference.sheet ?? sheet, sheet) && reference.from.row !== undefined)
    .map((reference) => ({ ...areaOf(reference), isRange: reference.to !== undefined }));
  const isRunning = areas.some(({ bottom }) => bottom === row);
  if (areas.some(({ isRange, bottom }) => isRange && bottom >= first && bottom < row && !isRunning)) return false;
  if (/\bINDIRECT\(|\bOFFSET\(/i.test(formula) && /^(?:SUM|SUBTOTAL)\(/i.test(formula)) return false;
  const isNear = ({ isRange, bottom }: (typeof areas)[number]): boolean => bottom === row || (!isRange && bottom === row - 1);
  return areas.some(isNear) || /\bROW\(\)|\[#This Row\]|\[@/i.test(formula);
}

/** A column that the table does not fill may number the rows: 1, 2, 3… */
export const isRowNumber = (cell: TemplateCell | undefined, row: number, first: number): boolean =>
  cell?.text === String(row - first + 1);

class Body {
  /** By the first row below the header that they reach. */
  readonly #merges: Map<number, Area[]>;

  constructor(
    readonly sheet: TemplateSheet,
    readonly header: Header,
    readonly first: number,
  ) {
    const merges = sheet.merges.filter((merge) => merge.bottom >= this.first && meetsColumns(merge, header));
    this.#merges = Map.groupBy(merges, ({ top }) => Math.max(top, this.first));
  }

  cellsOf(row: number): [number, TemplateCell][] {
    const { left, right } = this.header;
    return [...(this.sheet.rows.get(row)?.cells ?? [])].filter(([column]) => column >= left && column <= right);
  }

  mergesOf = (row: number): Area[] => this.#merges.get(row) ?? [];

  lookOf = (row: number): string =>
    this.cellsOf(row)
      .flatMap(([column, { style }]) => (style ? `${column}:${style}` : []))
      .join();

  isPrepared = (row: number): boolean =>
    this.cellsOf(row).some(([, cell]) => cell.style || cell.formula || cell.text) || this.mergesOf(row).length > 0;

  roleOf(row: number): Role {
    const { sheet, header, first } = this;
    const cells = this.cellsOf(row);
    const hidesData = ({ top, bottom, left, right }: Area): boolean =>
      top < bottom || header.places.some((place = -1) => place > left && place <= right);
    if (this.mergesOf(row).some(hidesData)) return "footer";
    if (
      cells.some(([, { formula, text }]) =>
        formula ? !isPerRow(formula, row, sheet.name, first) : WORDS.templateSums.test(text),
      )
    )
      return "footer";
    const filled = cells.filter(
      ([column, cell]) => !PLACEHOLDER.test(cell.text) && (header.places.includes(column) || !isRowNumber(cell, row, first)),
    );
    if (filled.length === 0) return "empty";
    return filled.filter(([column]) => header.places.includes(column)).length * 2 > header.places.length ? "sample" : "footer";
  }
}

/** Right below the header, unless the totals start lower: under a row of units, an example, or the totals themselves. */
function firstDataRow(sheet: TemplateSheet, header: Header, ranges: Area[]): number {
  const below = header.row + 1;
  const top = ranges.reduce((highest, area) => (area.bottom >= below ? Math.min(highest, area.top) : highest), Infinity);
  const startsLower =
    top > below && top <= below + MAX_ROWS_UNDER_HEADER && new Body(sheet, header, top).roleOf(top) !== "footer";
  return startsLower ? top : below;
}

/** The empty rows that LibreOffice saves at the very end are left over from deleting others. */
const lastRowInUse = ({ rows }: TemplateSheet): number | undefined =>
  [...rows].findLast(([row, content]) => row < MAX_SHEET_ROWS / 2 || !isBlankRow(content))?.[0];

/**
 * Finds the rows that the template keeps for data: those that its totals or its table reach over, else those that are
 * styled or that a formula reads. Other empty rows are spacing, and stay so.
 */
export function layOut(sheet: TemplateSheet, header: Header, uses: Uses, rowCount: number): Layout {
  const ranges = uses.ranges.filter((area) => meetsColumns(area, header));
  const first = firstDataRow(sheet, header, ranges);
  const body = new Body(sheet, header, first);
  const lastInUse = lastRowInUse(sheet) ?? first;
  let lastEmpty = first - 1;
  while (lastEmpty < Math.max(first, lastInUse) && body.roleOf(lastEmpty + 1) === "empty") lastEmpty++;

  const endOf = (areas: Area[]): number =>
    areas.reduce((end, area) => (area.bottom <= lastEmpty ? Math.max(end, area.bottom) : end), first - 1);
  let last = endOf(ranges.filter((area) => area.top <= first));
  if (last < first) {
    last = endOf(uses.cells.filter((area) => meetsColumns(area, header)));
    while (last < lastEmpty && body.isPrepared(last + 1)) last++;
  }

  let sampleCount = 0;
  while (body.roleOf(first + sampleCount) === "sample") sampleCount++;
  const models = sampleCount > 0 ? [first] : Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const looks = models.map(body.lookOf);
  return {
    growth: {
      sheet: sheet.name,
      headerRow: header.row,
      first,
      last,
      added: Math.max(0, rowCount - (last - first + 1)),
      startsWithFooter: body.roleOf(first) === "footer",
      left: header.left,
      right: header.right,
    },
    models,
    sampleCount,
    isBanded: looks.length > 2 && looks[0] !== looks[1] && looks.every((look, index) => look === looks[index % 2]),
  };
}

/** The row whose look the data row `index` takes. The last model may close the table with a border, so it stays last. */
export function modelFor(index: number, rowCount: number, { models, isBanded }: Layout): number | undefined {
  if (rowCount <= models.length) return models[index];
  if (isBanded) return models[index % 2];
  return index === rowCount - 1 ? models.at(-1) : models[Math.max(0, Math.min(index, models.length - 2))];
}
