import { fold } from "../words.ts";
import type { ListRemark } from "./remarks.ts";

export interface Column {
  /** The same on every page, also where names repeat or are missing. */
  key: string;
  name: string;
  /** It holds the rows' buttons or tick boxes, as far as this page shows. */
  isControl?: boolean;
  /** What to say if it is left out for that. */
  remark?: ListRemark;
  /** Its buttons are links to something to read, whose addresses are worth having. */
  leadsToRecords?: boolean;
  /** The key of the column whose links it has the addresses of. */
  addressesOf?: string;
}

/** Adds the columns that `known` lacks, each before the known one that follows it. */
export function mergeColumns(known: Column[], seen: readonly Column[]): void {
  let at = known.length;
  for (const column of seen.toReversed()) {
    const index = known.findIndex(({ key }) => key === column.key);
    if (index < 0) known.splice(at, 0, column);
    else at = index;
  }
}

const bareName = (name: string): string => fold(name).replace(/[^\p{L}\p{N}#]/gu, "");

/** The one column that a header means, whatever its case, spacing and sort marks; else -1. */
export function indexOfColumn(columns: readonly Column[], header: string): number {
  const indexesBy = (form: (name: string) => string): number[] =>
    columns.flatMap(({ name }, index) => (name && form(name) === form(header) ? [index] : []));
  const [index = -1, twin] = indexesBy(fold).length > 0 ? indexesBy(fold) : indexesBy(bareName);
  return twin === undefined ? index : -1;
}

/** How many of `headers` mean one of the columns. */
export function countShared(columns: readonly Column[], headers: readonly string[]): number {
  const names = new Set(columns.flatMap(({ name }) => (name ? bareName(name) : [])));
  return headers.filter((header) => names.has(bareName(header))).length;
}

/** A row's key as it is compared: spacing and width do not count, all else does. */
export const foldKey = (key: string | null | undefined): string => (key ?? "").normalize("NFKC").replace(/\s/g, "");

/** In a cell of keys, this parts the value from the text as it shows, where that is cut short or lacks a button's words. */
export const OTHER_READING = "\u001f";

/** The keys that a cell answers to: all of its text and, with `lead`, its first line too. */
export function keysOfCell(text: string | null | undefined, lead = false): string[] {
  const readings = (text ?? "").split(OTHER_READING);
  const firstLines = lead ? readings.map((reading) => reading.split("\n")[0]) : [];
  return [...new Set([...readings, ...firstLines].map(foldKey))];
}
