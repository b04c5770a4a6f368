import * as v from "valibot";
import type { App } from "../app.ts";

/** One thing that the screens can ask. `bytes` are the content of an upload. */
export interface Call<Input = unknown, Result = unknown> {
  schema: v.GenericSchema<Input>;
  run(input: Input, app: App, bytes: Uint8Array): Result | Promise<Result>;
}

export function call<const Entries extends v.ObjectEntries, Result>(
  entries: Entries,
  run: (input: v.InferOutput<v.ObjectSchema<Entries, undefined>>, app: App, bytes: Uint8Array) => Result | Promise<Result>,
): Call<v.InferOutput<v.ObjectSchema<Entries, undefined>>, Result> {
  return { schema: v.object(entries) as v.GenericSchema<v.InferOutput<v.ObjectSchema<Entries, undefined>>>, run };
}

export const anyText = v.string();
export const page = v.pipe(v.number(), v.integer(), v.minValue(0));
