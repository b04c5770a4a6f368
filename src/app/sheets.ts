// Sheets that were dropped in, or read by another task. The app keeps its own copy, so that a stopped job can go on.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import * as v from "valibot";
import { MAX_DATA_BYTES, type SheetGrid } from "../core/batch/sheet-grid.ts";
import { badInput } from "../core/failure.ts";
import { say } from "../core/message.ts";
import type { Table } from "../core/table/table.ts";
import { cut } from "../core/words.ts";
import { sha256 } from "../files/digest.ts";
import { windowsName } from "../files/file-names.ts";
import { homePath, PRIVATE_FILE } from "../files/home.ts";
import { readBytes } from "../files/read-file.ts";
import { readStored, store } from "../files/stored.ts";
import { readSheets } from "../workbook/read-sheet.ts";
import { writeTable } from "../workbook/write-table.ts";
import { newId } from "./ids.ts";

const MAX_NAME = 120;
const values = v.record(v.string(), v.string());
export const givenSchema = v.record(v.string(), v.union([v.string(), v.array(v.string())]));

export const sheetChoicesSchema = v.object({
  /** Which of a workbook's sheets. */
  tab: v.optional(v.string()),
  /** By parameter, the header of its column, or "" for none. What is not named here is guessed. */
  headers: values,
  /** Values for all rows. */
  set: values,
});
export type ChosenMatch = v.InferOutput<typeof sheetChoicesSchema>;

const sheetSchema = v.object({
  version: v.literal(1),
  name: v.string(),
  /** The task that read it, and with which values. */
  source: v.optional(v.object({ task: v.string(), values: givenSchema })),
  choices: sheetChoicesSchema,
});
type StoredSheet = v.InferOutput<typeof sheetSchema>;

export interface OpenSheet extends StoredSheet {
  grids: SheetGrid[];
  sha256: string;
}

export const sheetFolder = (id: string): string => homePath("app", "sheets", id);
const contentFile = (id: string): string => join(sheetFolder(id), "content");
const factsFile = (id: string): string => join(sheetFolder(id), "sheet.json");

/** Each choice on the screen checks the sheet again, and parsing a long one takes seconds. */
let lastRead: ({ id: string } & Pick<OpenSheet, "grids" | "sha256">) | undefined;

function factsOf(id: string): StoredSheet {
  const facts = readStored(factsFile(id), sheetSchema);
  if (facts) return facts;
  throw badInput("no-such-file", say("That sheet is no longer here. Drop it in again.", "该表格已不存在。请重新拖入。"));
}

export function openSheet(id: string): OpenSheet {
  const facts = factsOf(id);
  if (lastRead?.id !== id) {
    const bytes = readBytes(contentFile(id), MAX_DATA_BYTES);
    lastRead = { id, grids: readSheets(bytes, facts.name), sha256: sha256(bytes) };
  }
  return { ...facts, grids: lastRead.grids, sha256: lastRead.sha256 };
}

export const chooseForSheet = (id: string, choices: ChosenMatch): void => store(factsFile(id), { ...factsOf(id), choices });

function newSheet(name: string, source?: StoredSheet["source"]): string {
  const id = newId();
  mkdirSync(sheetFolder(id), { recursive: true, mode: 0o700 });
  store(factsFile(id), { version: 1, name, source, choices: { headers: {}, set: {} } } satisfies StoredSheet);
  return id;
}

/** Gives the sheet's id. `check` may refuse it, and nothing is then written. */
export function keepSheet(fileName: string, bytes: Uint8Array, check: (grids: SheetGrid[]) => void): string {
  const name = windowsName(cut(basename(fileName), MAX_NAME));
  const megabytes = MAX_DATA_BYTES / 2 ** 20;
  if (bytes.length > MAX_DATA_BYTES)
    throw badInput(
      "too-large",
      say(`${name} is larger than ${megabytes} MB. Split it.`, `${name} 超过了 ${megabytes} MB。请拆分。`),
    );
  const grids = readSheets(bytes, name);
  check(grids);
  const id = newSheet(name);
  writeFileSync(contentFile(id), bytes, { mode: PRIVATE_FILE });
  lastRead = { id, grids, sha256: sha256(bytes) };
  return id;
}

/** Every cell is kept as text, just as a batch takes it from a list. */
export async function keepList(table: Table, name: string, source: StoredSheet["source"]): Promise<string> {
  const id = newSheet(name, source);
  const rows = Array.from(table.rows, (cells) => cells.map((cell) => String(cell ?? "")));
  await writeTable({ ...table, rows, types: table.columns.map(() => "text") }, contentFile(id), { format: "xlsx" });
  return id;
}
