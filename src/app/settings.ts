import * as v from "valibot";
import type { Language } from "../core/message.ts";
import { isHostPattern } from "../core/trace/hosts.ts";
import { homePath } from "../files/home.ts";
import { readStored, store } from "../files/stored.ts";
import { DEFAULT_TIMEOUT_MS } from "../tasks/context.ts";
import type { App } from "./app.ts";

const MAX_TIMEOUT_SECONDS = 3600;
const language = v.picklist(["en", "zh"]);

/** What the person can change. */
export const choicesSchema = v.object({
  language,
  showsBrowser: v.boolean(),
  timeoutSeconds: v.pipe(v.number(), v.minValue(1), v.maxValue(MAX_TIMEOUT_SECONDS)),
  /** Their self-signed certificates are accepted. */
  trustedHosts: v.array(v.pipe(v.string(), v.check(isHostPattern))),
});

const settingsSchema = v.object({
  ...choicesSchema.entries,
  version: v.literal(1),
  language: v.optional(language),
  /** Tasks were recorded on it, so it keeps its address and its words. */
  practice: v.optional(v.object({ port: v.number(), language })),
});
type StoredSettings = v.InferOutput<typeof settingsSchema>;

const DEFAULTS: StoredSettings = { version: 1, showsBrowser: false, timeoutSeconds: DEFAULT_TIMEOUT_MS / 1000, trustedHosts: [] };

const file = (): string => homePath("app", "settings.json");

export class Settings {
  stored: StoredSettings;
  language: Language;

  constructor(app: App) {
    this.stored = app.attempt(() => readStored(file(), settingsSchema)) ?? DEFAULTS;
    this.language = app.options.language ?? this.stored.language ?? app.options.languageOfLocale;
  }

  change(changes: Partial<StoredSettings>): void {
    this.stored = { ...this.stored, ...changes };
    this.language = changes.language ?? this.language;
    store(file(), this.stored);
  }
}
