import type { RunEvent } from "../events.ts";
import type { Cell } from "../table/table.ts";
import { type Column, mergeColumns } from "./columns.ts";
import { endsCut } from "./cut-text.ts";
import { ADDRESS_MARK } from "./links.ts";
import { type ListRemark, Remarks } from "./remarks.ts";
import type { Texts } from "./rows.ts";

export interface RowStore extends Iterable<Cell[]> {
  push(row: Cell[]): unknown;
}

interface Tally {
  /** Where its cells are in a stored row. */
  slot: number;
  hasData: boolean;
  /** For a column without a name: the named ones that it has repeated so far. */
  copies?: Set<string>;
  /** What to say if no page shows data in it. */
  remark?: ListRemark;
  /** Some of its texts that end in an ellipsis. */
  cutTexts: Set<string>;
}

/** One text that ends in an ellipsis may be a state, such as "Working…". */
const FEWEST_CUT = 2;

/** Collects the rows of many pages under one set of columns, and knows at the end which columns are worth keeping. */
export class RowCollector {
  count = 0;
  readonly #columns: Column[] = [];
  readonly #tallies = new Map<string, Tally>();
  readonly #remarks = new Remarks();

  constructor(private readonly store: RowStore) {}

  add(columns: readonly Column[], rows: readonly Texts[], remarks?: readonly ListRemark[]): void {
    this.#remarks.add(remarks);
    mergeColumns(this.#columns, columns);
    const slots = columns.map(({ key, name, isControl, remark }, index) => {
      const tally = this.#tallies.get(key) ?? { slot: this.#tallies.size, hasData: false, cutTexts: new Set() };
      this.#tallies.set(key, tally);
      if (rows.length > 0 && tally.remark?.kind !== "likely-controls") tally.remark = remark ?? tally.remark;
      for (const { [index]: text } of rows)
        if (text && tally.cutTexts.size < FEWEST_CUT && endsCut(text)) tally.cutTexts.add(text);
      if (!rows.some((row) => row[index])) return tally.slot;
      tally.hasData ||= !isControl;
      const isOriginal = (other: Column, at: number): unknown =>
        other.name && (tally.copies?.has(other.key) ?? true) && rows.every((row) => row[at] === row[index]);
      if (!name) tally.copies = new Set(columns.filter(isOriginal).map((other) => other.key));
      return tally.slot;
    });
    for (const row of rows) {
      const stored: Cell[] = Array(this.#tallies.size).fill(null);
      for (const [index, slot] of slots.entries()) stored[slot] = row[index]?.replace(ADDRESS_MARK, "") ?? null;
      this.store.push(stored);
    }
    this.count += rows.length;
  }

  /** What was left out or is in doubt. Complete after `finish`. */
  get remarks(): RunEvent[] {
    return this.#remarks.events;
  }

  /** Without the columns of buttons and tick boxes, and the nameless ones that are empty or repeat another. */
  finish(cellOf: (text: string | null, column: number) => Cell): { columns: string[]; rows: Iterable<Cell[]> } {
    const { store } = this;
    const kept: (Column & { slot: number })[] = [];
    for (const column of this.#columns) {
      const { slot, hasData, copies, remark, cutTexts } = this.#tallies.get(column.key) as Tally;
      const source = kept.find(({ key }) => key === column.addressesOf);
      const name = source ? `${source.name} URL` : column.name || `column ${kept.length + 1}`;
      const originals = this.#columns.filter(({ key }) => copies?.has(key));
      if (hasData ? originals.length === 0 : column.name && !column.isControl) {
        kept.push({ ...column, name, slot });
        if (cutTexts.size >= FEWEST_CUT) this.#remarks.add([{ kind: "cut", subject: name }]);
      } else if (hasData) this.#remarks.add(originals.map((original) => ({ kind: "copies", subject: original.name })));
      else if (remark) this.#remarks.add([remark]);
    }
    return {
      columns: kept.map(({ name }) => name),
      rows: {
        *[Symbol.iterator](): Iterator<Cell[]> {
          for (const row of store) yield kept.map(({ slot }, index) => cellOf((row[slot] ?? null) as string | null, index));
        },
      },
    };
  }
}
