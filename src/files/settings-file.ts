import * as v from "valibot";
import { parseToml } from "../core/toml.ts";
import { validate } from "../core/validate.ts";
import { readText } from "./read-file.ts";

const MAX_SETTINGS_BYTES = 2 ** 20;

const list = v.optional(v.array(v.string()));
const text = v.optional(v.string());

/** Each key is a flag's name. What consents to a write (`execute`, `yes`, `force`) is never a setting. */
const settingsSchema = v.strictObject({
  version: v.optional(v.literal(1)),
  lang: v.optional(v.picklist(["en", "zh"])),
  browser: text,
  cdp: text,
  headed: v.optional(v.boolean()),
  gentle: v.optional(v.boolean()),
  timeout: v.optional(v.number()),
  "base-url": text,
  "allow-host": list,
  "allow-query": list,
  "trust-cert": list,
  skills: list,
  journal: text,
  model: text,
  "provider-url": text,
});

export function readSettingsFile(path: string): Record<string, string | number | boolean | string[] | undefined> {
  const table = parseToml(readText(path, MAX_SETTINGS_BYTES), path);
  const dashed = Object.entries(table).map(([key, value]) => [key.replaceAll("_", "-"), value]);
  return validate(settingsSchema, Object.fromEntries(dashed), path, "bad-setting");
}
