// An edit to a task's parameters or key changes what its rows are known by. Rows that were written must still be known.
// The journal is only read that way, never rewritten: an edit may be undone, and a colleague may not have made it.
import { STRUCK } from "../secrets/striker.ts";
import type { Trace } from "../trace/schema.ts";
import type { Values } from "../trace/template.ts";
import { type Entry, mayRun, waitsForPerson } from "./entry.ts";
import { firstNames, type PlannedRow, rowIdentity } from "./plan.ts";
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

/** A sheet no longer gives a fixed value, so its row is the same row whatever it had there. */
export const fixedValues = (trace: Trace): Values =>
  Object.fromEntries(rowParams(trace).flatMap(({ name, default: value }) => (value === undefined ? [] : [[name, value]])));

/** Whether an edit has made the entry's stored identity that of some other row, as when two names have changed places. */
function isDisplaced(stored: Entry, entry: Entry, identityToday: string): boolean {
  const naming = ({ values, formerly = {}, keyColumns }: Entry): string =>
    JSON.stringify([Object.keys(values).sort(), Object.entries(formerly).sort(), keyColumns]);
  // No secret is stored, so values that held one do not give the identity again.
  const isWhole = Object.values(stored.values).every((value) => !value.includes(STRUCK));
  return isWhole && identityToday !== stored.identity && naming(stored) !== naming(entry);
}

/**
 * The journal, with each row that must not be written under its identity of today. An entry keeps the `identity` that it is
 * stored under. One whose new key is not among its values stays as it is, and then stops the batch as known by another key.
 */
export function carriedOver(
  journal: ReadonlyMap<string, Entry>,
  trace: Trace,
  keyColumns = ownKeyColumns(trace),
): Map<string, Entry> {
  const keys = keyColumns ?? keyNames(trace);
  const formerly = firstNames(trace);
  const fixed = fixedValues(trace);
  const view = new Map(journal);
  const carried: [identity: string, entry: Entry][] = [];
  for (const stored of journal.values()) {
    if (mayRun(stored)) continue;
    const { today, unused } = valuesToday(stored, trace);
    const values = { ...today, ...unused };
    if (!keys.every((name) => Object.hasOwn(values, name))) continue;
    const entry = { ...stored, values, formerly: { ...stored.formerly, ...formerly }, keyColumns };
    const asWritten = rowIdentity(keys.length > 0 ? values : today, keys);
    if (isDisplaced(stored, entry, asWritten)) view.delete(stored.identity);
    else view.set(stored.identity, entry);
    carried.push([asWritten, entry]);
    if (keys.length === 0) carried.push([rowIdentity({ ...today, ...fixed }, keys), entry]);
  }
  for (const [identity, entry] of carried) {
    const other = view.get(identity);
    if (mayRun(other) || (waitsForPerson(entry) && !waitsForPerson(other))) view.set(identity, entry);
  }
  return view;
}

/** A row whose identity another row's entry is stored under is stored beside it, with a number. */
export function withFreeIdentity(row: PlannedRow, stored: ReadonlyMap<string, Entry>): PlannedRow {
  const own = (row.earlier ?? row.finished)?.identity;
  let { identity } = row;
  for (let number = 2; identity !== own && !mayRun(stored.get(identity)); number++)
    identity = JSON.stringify([...JSON.parse(row.identity), `(${number})`]);
  return { ...row, identity };
}
