// Small JSON files of our own in the home folder.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type * as v from "valibot";
import { parseJson } from "../core/json.ts";
import { validate } from "../core/validate.ts";
import { PRIVATE_FILE } from "./home.ts";
import { readText } from "./read-file.ts";
import { renamePatiently } from "./write-file.ts";

const MAX_STORED_BYTES = 256 * 2 ** 20;

/** Nothing where there is no such file. One that is damaged, or of a later version, is a failure that names it. */
export function readStored<Schema extends v.GenericSchema>(path: string, schema: Schema): v.InferOutput<Schema> | undefined {
  return existsSync(path) ? validate(schema, parseJson(readText(path, MAX_STORED_BYTES), path), path, "bad-json") : undefined;
}

/** Whole or not at all, and at once, so that two saves cannot overtake each other. */
export function store(path: string, value: unknown): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.part`, JSON.stringify(value), { mode: PRIVATE_FILE });
  renamePatiently(`${path}.part`, path);
}
