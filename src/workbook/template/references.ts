import { columnIndex, columnName, MAX_SHEET_COLUMNS, MAX_SHEET_ROWS } from "../../core/table/sheet-rules.ts";

/** One end of a reference. `A:A` has no rows and `3:3` no columns. Columns count from 0, rows from 1. */
export interface ReferenceEnd {
  column?: number;
  row?: number;
  isColumnFixed: boolean;
  isRowFixed: boolean;
}

export interface Reference {
  /** Without quotes. `[1]Name` is in another workbook, and `First:Last` spans sheets. */
  sheet?: string;
  from: ReferenceEnd;
  to?: ReferenceEnd;
}

export interface Area {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

const NAME = String.raw`[^\s!'"(),;:+\-*\/^&=<>\{\}\[\]%#@$]`;
const SHEET = String.raw`(?:'(?:[^']|'')+'|(?:\[\d+\])?${NAME}+(?::${NAME}+)?)!`;
const COLUMN = String.raw`\$?[A-Za-z]{1,3}`;
const ROW = String.raw`\$?\d{1,7}`;
const CELLS = String.raw`${COLUMN}${ROW}(?::\k<prefix>?${COLUMN}${ROW})?|${COLUMN}:${COLUMN}|${ROW}:${ROW}`;
/** Strings, table columns and names are matched too, so that nothing inside them is taken for a reference. */
const TOKEN = new RegExp(
  String.raw`"(?:[^"]|"")*"|(?<prefix>${SHEET})?(?<cells>${CELLS})(?!${NAME}|[(\[!])|\[(?:'.|[^\[\]']|\[(?:'.|[^\]'])*\])*\]|'(?:[^']|'')*'|${NAME}+`,
  "g",
);

function parseCorner(text: string): ReferenceEnd {
  const [, columnMark, letters, rowMark, digits] = /(?:(\$?)([A-Za-z]+))?(?:(\$?)(\d+))?$/.exec(text) ?? [];
  return {
    column: letters ? columnIndex(letters) : undefined,
    row: digits ? Number(digits) : undefined,
    isColumnFixed: columnMark === "$",
    isRowFixed: rowMark === "$",
  };
}

const spellCorner = ({ column, row, isColumnFixed, isRowFixed }: ReferenceEnd): string =>
  (column === undefined ? "" : (isColumnFixed ? "$" : "") + columnName(column)) +
  (row === undefined ? "" : (isRowFixed ? "$" : "") + Math.min(row, MAX_SHEET_ROWS));

/** Changes each reference of a formula, or of a list of areas. `before` is the text that leads up to it. */
export function mapReferences(
  formula: string,
  change: (reference: Reference, before: string, after: string) => Reference,
): string {
  return formula.replace(TOKEN, (token: string, prefix: string | undefined, cells: string | undefined, offset: number) => {
    const [from, to] = (prefix ? cells?.replace(prefix, "") : cells)?.split(":").map(parseCorner) ?? [];
    if (!from || (from.column ?? 0) >= MAX_SHEET_COLUMNS) return token;
    const reference = { sheet: prefix?.slice(0, -1).replace(/^'|'$/g, "").replaceAll("''", "'"), from, to };
    const changed = change(reference, formula.slice(0, offset), formula.slice(offset + token.length));
    if (changed === reference) return token;
    return (prefix ?? "") + spellCorner(changed.from) + (changed.to ? `:${spellCorner(changed.to)}` : "");
  });
}

export function referencesIn(formula: string): Reference[] {
  const references: Reference[] = [];
  mapReferences(formula, (reference) => {
    references.push(reference);
    return reference;
  });
  return references;
}

export const areaOf = ({ from, to = from }: Reference): Area => ({
  top: from.row ?? 1,
  bottom: to.row ?? MAX_SHEET_ROWS,
  left: from.column ?? 0,
  right: to.column ?? MAX_SHEET_COLUMNS - 1,
});

export const areasIn = (list: string): Area[] => referencesIn(list).map(areaOf);

export const isSameSheet = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The reference as it reads in a copy of its formula so many rows down and columns right. */
export function copied(reference: Reference, rows: number, columns: number): Reference {
  const move = (corner: ReferenceEnd): ReferenceEnd => ({
    ...corner,
    row: corner.row === undefined || corner.isRowFixed ? corner.row : corner.row + rows,
    column: corner.column === undefined || corner.isColumnFixed ? corner.column : corner.column + columns,
  });
  return { ...reference, from: move(reference.from), to: reference.to && move(reference.to) };
}
