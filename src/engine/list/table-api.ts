import type { Column } from "../../core/list/columns.ts";
import type { Hints } from "../../core/list/hints.ts";
import type { ListRemark } from "../../core/list/remarks.ts";
import type { Stated } from "../../core/list/stated.ts";
import type { ItemList, RowBinding, StepOf } from "../../core/trace/schema.ts";
import type { Ref } from "../page-api.ts";

/** Which table is meant. With nothing in it, the page's main one. */
export interface TableQuery extends Pick<StepOf<"extract">, "selector" | "columns" | "headers"> {
  /** Only a table with this column will do. */
  column?: string;
  /** In that column, the link that a cell begins with is given as a line of its own. */
  lead?: boolean;
  /** Each column of links is followed by one of their addresses. */
  links?: boolean;
  /** The items of a list that is no table, with their keys as that one column. */
  keyed?: { list: ItemList; wanted: string };
  /** The table that was read before: its shape, and the keys of its columns. */
  known?: { shape: string; keys: string[] };
}

/** The list that has the row. */
export const queryFor = ({ column, key, lead, list }: RowBinding): TableQuery => ({
  column,
  lead,
  ...(list && { keyed: { list, wanted: key } }),
});

/** The controls that can be used now, and what the page says about the list. */
export interface Pager extends Stated {
  /** Whether the list has page controls at all, usable or not. */
  isPresent: boolean;
  first?: Ref;
  previous?: Ref;
  next?: Ref;
  /** Only the word on it says that `next` turns a page. It may be a wizard's. */
  isUnsure?: boolean;
  /** "Load more". */
  more?: Ref;
  links: [page: number, link: Ref][];
  /** A native dropdown of pages. Its options are among the links, and this has the label of each. */
  chooser?: { ref: Ref; labels: Record<Ref, string> };
  /** The box that takes a page number. */
  jumper?: Ref;
  /** The dropdown that sets how many rows a page has. Only a native one tells its options unopened. */
  size?: { ref: Ref; label: string; options?: string[] };
}

/** All that one look at a table gives. */
export interface Screen {
  /** How much it looks like what the page is about. */
  weight: number;
  /** Tells this table from the page's others, on any of its pages. */
  shape: string;
  title: string;
  /** Other tables that were nearly chosen, by their columns. */
  rivals: string[];
  columns: Column[];
  /** Null where a row has no such cell. */
  rows: (string | null)[][];
  /** What was left out of the rows, or kept in doubt. */
  remarks?: ListRemark[];
  /** How far down the scrolled content each row stands. */
  places: number[];
  /** Whether room is kept below for rows that are drawn only when scrolled to. */
  hasGap: boolean;
  /** Whether the grid itself says that more rows follow those drawn. */
  hasUndrawn: boolean;
  isLoading: boolean;
  /** Whether some lines were left out as empty or as notes. They may stand in for rows that are on their way. */
  hasBlanks?: boolean;
  /** How many grey bars stand in for values. */
  skeletons?: number;
  pager: Pager;
}

export interface SelectorFault {
  fault: "invalid" | "ambiguous";
  selector: string;
}

/** The part of the page's code that reads tables. */
export interface TableApi {
  /** Reads from the top, scrolling back there if need be; or else the rows now drawn at or below the place `from`. */
  readTable(query: TableQuery, from?: number): Promise<Screen | SelectorFault | null>;
  /** What this frame shows of the pager of a table in another. */
  readPager(): Pager | null;
  readHints(query: TableQuery): Hints | null;
  /** Scrolls to the first cell whose value has not come. */
  showPlaceholder(query: TableQuery): Promise<void>;
  /** Scrolls on, keeping the last rows in view. False at the end. */
  scrollTable(query: TableQuery): Promise<boolean>;
  /** The choices of the open page-size dropdown that shows `label`. */
  sizeOptions(field: Ref, label: string): [label: string, option: Ref][];
  /** The parts of each drawn row that has the key. A single one is scrolled into view. */
  showRow(query: TableQuery, row: RowBinding): Promise<Ref[][]>;
}
