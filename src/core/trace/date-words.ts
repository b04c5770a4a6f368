// A word such as `today` means another date each day.
import { resolveDates } from "../dates.ts";
import type { Trace } from "./schema.ts";
import { namesIn } from "./template.ts";
import { flatten } from "./tree.ts";

/** Gives a parameter's value with the dates in place of such a word. Any other value stays as it is. */
export function dateWordResolver({ steps }: Trace, today: string): (name: string, value: string) => string {
  const names = new Set(flatten(steps).flatMap((step) => (step.type === "date" ? namesIn(step.value) : [])));
  return (name, value) => (names.has(name) && !/\d/.test(value) ? (resolveDates(value, today)?.join("..") ?? value) : value);
}
