import { type Area, areaOf, copied, isSameSheet, mapReferences, type Reference, type ReferenceEnd } from "./references.ts";

/** Where a template's sheet takes the rows, and how much room is made for them. */
export interface Growth {
  sheet: string;
  headerRow: number;
  /** The first row of data. */
  first: number;
  /** The last of the template's empty rows for data; `first - 1` when it has none. Rows are added below it. */
  last: number;
  added: number;
  /** Whether row `first` is a footer's, so that a range which starts there is not about the data. */
  startsWithFooter: boolean;
  left: number;
  right: number;
}

/** A formula that belongs to one row (`row`), and is to be written for another (`target`). */
export interface Home {
  row: number;
  target: number;
  /** A copy's references to other sheets go along too, as when Excel fills down. */
  isCopy?: boolean;
}

const OPENS_A_TOTAL = /\b(?:(?:SUM|AVERAGE|COUNTA?|MAX|MIN|MEDIAN|PRODUCT)\(|SUBTOTAL\(\d+,)\s*$/i;

export const movedRow = (row: number, { last, added }: Growth): number => (row > last ? row + added : row);

export const meetsColumns = (area: Area, columns: Pick<Area, "left" | "right">): boolean =>
  area.left <= columns.right && area.right >= columns.left;

/** `SUM(C4)` over a template's only row means what `SUM(C4:C4)` does. */
export const isLoneTotal = (before: string, after: string): boolean =>
  OPENS_A_TOTAL.test(before.slice(-20)) && /^\s*\)/.test(after);

function withRows(reference: Reference, top: number, bottom: number): Reference {
  const { from, to } = reference;
  if (from.row === undefined || (top === from.row && bottom === (to ?? from).row)) return reference;
  return { ...reference, from: { ...from, row: top }, to: to || bottom !== top ? { ...(to ?? from), row: bottom } : undefined };
}

function moved(reference: Reference, growth: Growth): Reference {
  const { top, bottom } = areaOf(reference);
  return withRows(reference, movedRow(top, growth), movedRow(bottom, growth));
}

/** As `moved`, but an area that reached over the template's data rows reaches over the new ones too. */
function grown(reference: Reference, growth: Growth, takesHeaderAlone: boolean): Reference {
  const area = areaOf(reference);
  if (!meetsColumns(area, growth)) return moved(reference, growth);
  const { first, last, added, startsWithFooter } = growth;
  const top = area.top === first && !startsWithFooter ? first : movedRow(area.top, growth);
  const endsWithData = area.bottom === last && (last >= first || takesHeaderAlone);
  return withRows(reference, top, endsWithData ? last + added : movedRow(area.bottom, growth));
}

/** For cells, merges and links, which move but never multiply. */
export const moveAreas = (list: string, growth: Growth): string => mapReferences(list, (reference) => moved(reference, growth));

/** For what applies to each cell of an area: conditional formats, validations. */
export const growAreas = (list: string, growth: Growth): string =>
  mapReferences(list, (reference) => grown(reference, growth, false));

/** For what must hold every row if it holds the header: a filter, a table, a print area. */
export const coverRows = (list: string, growth: Growth, lastDataRow: number): string =>
  mapReferences(list, (reference) => {
    const area = areaOf(reference);
    const { top, bottom } = areaOf(grown(reference, growth, true));
    const holdsHeader = area.top <= growth.headerRow && area.bottom >= growth.headerRow && meetsColumns(area, growth);
    return withRows(reference, top, holdsHeader ? Math.max(bottom, lastDataRow) : bottom);
  });

function followed(reference: Reference, growth: Growth, isTotal: boolean): Reference {
  const { top, left, right } = areaOf(reference);
  const isOverData = (reference.to || isTotal) && top <= growth.first;
  return isOverData ? grown(reference, growth, left === right) : moved(reference, growth);
}

/** References to the formula's own row and the one above go with it, as in a running total. All others follow their cells. */
function rehomed(reference: Reference, growth: Growth, home: Home): Reference {
  const goesAlong = ({ row, isRowFixed }: ReferenceEnd): boolean =>
    !isRowFixed &&
    row !== undefined &&
    row <= home.row &&
    row >= Math.max(growth.first - 1, Math.min(home.row - 1, growth.first));
  const { from, to = from } = reference;
  const own = areaOf(copied(reference, home.target - home.row, 0));
  const other = areaOf(followed(reference, growth, false));
  return withRows(reference, goesAlong(from) && goesAlong(to) ? own.top : other.top, goesAlong(to) ? own.bottom : other.bottom);
}

/** A formula that stands on `sheet` (none for a name or a chart), as it must read once the rows are in. */
export function followFormula(formula: string, sheet: string | undefined, growth: Growth, home?: Home): string {
  return mapReferences(formula, (reference, before, after) => {
    if (!isSameSheet(reference.sheet ?? sheet ?? "", growth.sheet))
      return home?.isCopy ? copied(reference, home.target - home.row, 0) : reference;
    return home ? rehomed(reference, growth, home) : followed(reference, growth, isLoneTotal(before, after));
  });
}
