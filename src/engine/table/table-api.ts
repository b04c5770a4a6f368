import type { ExtractColumn } from "../../core/trace/schema.ts";

export interface ItemsRead {
  rows: (string | null)[][];
  fault?: { kind: "invalid" | "ambiguous"; selector: string };
}

/** The part of the page's code that reads tables. */
export interface TableApi {
  readItems(selector: string, columns: readonly ExtractColumn[]): ItemsRead;
}
