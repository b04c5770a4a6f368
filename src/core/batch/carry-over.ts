// An edit to a task's parameters or key changes what its rows are known by. Rows that were written must still be known.
import type { Trace } from "../trace/schema.ts";
import type { Values } from "../trace/template.ts";
import { type Entry, mayRun, waitsForPerson } from "./entry.ts";
import { rowIdentity } from "./plan.ts";
import { headingKey, keyNames, rowParams } from "./sheet-columns.ts";

/** The entry's values under today's names. A renamed parameter keeps its place, and a new one was fixed at what was recorded. */
function valuesToday(then: Values, trace: Trace): Values {
  const params = rowParams(trace);
  const gone = Object.keys(then).filter((name) => !params.some((param) => param.name === name));
  const come = params.filter(({ name }) => !Object.hasOwn(then, name));
  const entries = params.map((param) => {
    const former = come.includes(param) ? gone[come.indexOf(param)] : param.name;
    return [param.name, former === undefined ? (param.default ?? param.recorded ?? "") : (then[former] ?? "")];
  });
  return Object.fromEntries(entries);
}

/** The names that a row's `key` has under the task's own, as a sheet gives them. Nothing where the task has none. */
export function ownKeyColumns(trace: Trace): string[] | undefined {
  const names = trace.key?.map((name) => (Object.hasOwn(trace.params ?? {}, name) ? name : headingKey(name))).sort();
  return names?.join() === keyNames(trace).sort().join() ? undefined : names;
}

/**
 * The entries that move each row which must not be written to its identity of today, and clear its old one.
 * A row whose new key is not among its stored values stays as it is, and then stops the batch as known by another key.
 */
export function carriedOver(journal: ReadonlyMap<string, Entry>, trace: Trace, at: string): Entry[] {
  const keyColumns = ownKeyColumns(trace);
  const keys = keyColumns ?? keyNames(trace);
  const moved = new Map<string, Entry>();
  const left: Entry[] = [];
  for (const entry of journal.values()) {
    if (mayRun(entry)) continue;
    const values = valuesToday(entry.values, trace);
    const hasSameNames =
      JSON.stringify([Object.keys(values), keyColumns]) === JSON.stringify([Object.keys(entry.values), entry.keyColumns]);
    if (hasSameNames || !keys.every((name) => Object.hasOwn(values, name))) continue;
    const identity = rowIdentity(values, keys);
    if (identity !== entry.identity) left.push({ ...entry, state: "cleared", made: 0, at });
    const other = moved.get(identity) ?? (identity === entry.identity ? undefined : journal.get(identity));
    if (!waitsForPerson(other)) moved.set(identity, { ...entry, identity, values, keyColumns });
  }
  return [...left.filter(({ identity }) => !moved.has(identity)), ...moved.values()];
}
