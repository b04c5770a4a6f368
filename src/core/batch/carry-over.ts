// An edit to a task's parameters or key changes what its rows are known by. Rows that were written must still be known.
// The journal is only read that way, never rewritten: an edit may be undone, and a colleague may not have made it.
import type { Trace } from "../trace/schema.ts";
import type { Values } from "../trace/template.ts";
import { type Entry, mayRun, waitsForPerson } from "./entry.ts";
import { firstNames, rowIdentity } from "./plan.ts";
import { headingKey, keyNames, rowParams } from "./sheet-columns.ts";

/** The entry's values under today's names. A parameter that it lacks was then fixed at what was recorded. */
function valuesToday({ values, formerly = {} }: Entry, trace: Trace): { today: Values; unused: Values } {
  const unused = new Map(Object.entries(values));
  const today = rowParams(trace).map((param) => {
    const firstName = param.formerly ?? param.name;
    const nameThen = [...unused.keys()].find((name) => (formerly[name] ?? name) === firstName) ?? param.name;
    const value = unused.get(nameThen) ?? param.default ?? param.recorded ?? "";
    unused.delete(nameThen);
    return [param.name, value];
  });
  return { today: Object.fromEntries(today), unused: Object.fromEntries(unused) };
}

/** The names that a row's `key` has under the task's own, as a sheet gives them. Nothing where the task has none. */
export function ownKeyColumns(trace: Trace): string[] | undefined {
  const names = trace.key?.map((name) => (Object.hasOwn(trace.params ?? {}, name) ? name : headingKey(name))).sort();
  return names?.join() === keyNames(trace).sort().join() ? undefined : names;
}

/**
 * The journal, with each row that must not be written also under its identity of today. An entry keeps the `identity` that it is
 * stored under. One whose new key is not among its values stays as it is, and then stops the batch as known by another key.
 */
export function carriedOver(journal: ReadonlyMap<string, Entry>, trace: Trace): Map<string, Entry> {
  const keyColumns = ownKeyColumns(trace);
  const keys = keyColumns ?? keyNames(trace);
  const formerly = firstNames(trace);
  // A sheet no longer gives such a value, so its row is the same row whatever it had there.
  const fixed = Object.fromEntries(rowParams(trace).flatMap(({ name, default: value }) => (value ? [[name, value]] : [])));
  const view = new Map(journal);
  const carried: [identity: string, entry: Entry][] = [];
  for (const stored of journal.values()) {
    if (mayRun(stored)) continue;
    const { today, unused } = valuesToday(stored, trace);
    const values = { ...today, ...unused };
    if (!keys.every((name) => Object.hasOwn(values, name))) continue;
    const entry = { ...stored, values, formerly: { ...stored.formerly, ...formerly }, keyColumns };
    view.set(stored.identity, entry);
    carried.push([rowIdentity(keys.length > 0 ? values : { ...today, ...fixed }, keys), entry]);
  }
  for (const [identity, entry] of carried) {
    const other = view.get(identity);
    if (mayRun(other) || (waitsForPerson(entry) && !waitsForPerson(other))) view.set(identity, entry);
  }
  return view;
}
