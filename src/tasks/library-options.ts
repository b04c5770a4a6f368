// What a program may pass to the library, and the context that it stands for.

import * as v from "valibot";
import { isRealDay, localDay } from "../core/dates.ts";
import type { Emit } from "../core/events.ts";
import { isHostPattern } from "../core/trace/hosts.ts";
import { isOrigin } from "../core/url.ts";
import { striker } from "../files/secrets.ts";
import { DEFAULT_TIMEOUT_MS, MAX_WORKERS, type RunContext } from "./context.ts";
import type { Person } from "./person.ts";

const text = v.optional(v.string());
const flag = v.optional(v.boolean());
const hosts = v.optional(v.array(v.pipe(v.string(), v.check(isHostPattern, "HOST or HOST:PORT"))));
const count = v.pipe(v.number(), v.integer("a whole number"), v.minValue(1));

const QUESTIONS: (keyof Person)[] = ["approveWrite", "approveBatch", "giveSecret", "answer"];
const isPerson = (value: unknown): boolean => QUESTIONS.every((name) => typeof Object(value)[name] === "function");

const siteEntries = {
  baseUrl: v.optional(v.pipe(v.string(), v.check(isOrigin, "an origin such as http://10.0.0.5:8080"))),
  browser: text,
  cdp: text,
  headed: flag,
  timeoutMs: v.optional(count),
  allowHosts: hosts,
  allowQueries: v.optional(v.array(v.pipe(v.string(), v.startsWith("/")))),
  trustCert: hosts,
  today: v.optional(v.pipe(v.string(), v.check(isRealDay, "YYYY-MM-DD"))),
  language: v.optional(v.picklist(["en", "zh"])),
  person: v.optional(v.custom<Person>(isPerson, `an object with the methods ${QUESTIONS.join(", ")}`)),
  onEvent: v.optional(v.custom<Emit>((value) => typeof value === "function", "a function")),
  signal: v.optional(v.instance(AbortSignal)),
};

export const runOptionsSchema = v.strictObject({
  ...siteEntries,
  values: v.optional(v.record(v.string(), v.union([v.string(), v.array(v.string())], "text, or a list of texts for lines"))),
  execute: flag,
  approved: flag,
  skills: v.optional(v.array(v.string())),
});

export const batchOptionsSchema = v.strictObject({
  ...runOptionsSchema.entries,
  values: v.optional(v.record(v.string(), v.string())),
  data: v.optional(v.string()),
  dataFrom: v.optional(v.union([v.string(), v.looseObject({})], "a trace, its file or a skill")),
  key: v.optional(v.array(v.string())),
  map: v.optional(v.record(v.string(), v.string())),
  sheet: text,
  job: text,
  journal: text,
  again: flag,
  results: text,
  force: flag,
  workers: v.optional(v.pipe(count, v.maxValue(MAX_WORKERS))),
  delayMs: v.optional(v.pipe(v.number(), v.minValue(0))),
});

export const extractOptionsSchema = v.strictObject({ ...siteEntries, selector: text, maxRows: v.optional(count), partial: flag });

export const exportOptionsSchema = v.strictObject({ force: flag });

export type ExportOptions = v.InferInput<typeof exportOptionsSchema>;
export type RunOptions = v.InferInput<typeof runOptionsSchema>;
export type BatchOptions = v.InferInput<typeof batchOptionsSchema>;
export type ExtractOptions = v.InferInput<typeof extractOptionsSchema>;

/** A listener that throws must not end a run midway, least of all between a write and its record. */
const guarded =
  (onEvent: Emit | undefined): Emit =>
  (event) => {
    try {
      onEvent?.(striker.json(event));
    } catch (error) {
      process.emitWarning(error instanceof Error ? error : String(error));
    }
  };

export const contextFor = (options: RunOptions & Pick<BatchOptions, "journal">): RunContext => ({
  settings: {
    browser: options.browser ?? (process.env.SHOWONCE_BROWSER || undefined),
    cdp: options.cdp,
    headed: options.headed ?? false,
    timeoutMs: options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    baseUrl: options.baseUrl,
    allowHosts: options.allowHosts ?? [],
    allowQueries: options.allowQueries ?? [],
    trustCert: options.trustCert ?? [],
    today: options.today ?? localDay(new Date()),
    journal: options.journal ?? (process.env.SHOWONCE_JOURNAL || undefined),
  },
  mode: options.execute ? "execute" : "dry-run",
  hasConsent: options.approved ?? false,
  person: options.person,
  emit: guarded(options.onEvent),
  signal: options.signal,
  language: options.language,
});
