import { badInput } from "../failure.ts";
import { foldKey } from "../list/columns.ts";
import { type Message, say } from "../message.ts";
import { remedy } from "../remedy.ts";
import { STRUCK } from "../secrets/striker.ts";
import { skillParams } from "../skill/params.ts";
import { valuesWithLines } from "../trace/lines.ts";
import type { Trace } from "../trace/schema.ts";
import { hasStep } from "../trace/steps.ts";
import { namesIn, namesUsedBy, type Values } from "../trace/template.ts";
import { collapse } from "../words.ts";
import { APP_JOB, canBeLookedUp, type Entry, mayRun, waitsForPerson } from "./entry.ts";
import type { BatchRow } from "./sheet.ts";
import { keyNames, rowParams } from "./sheet-columns.ts";
import { hasBranches, possibleWrites, writesMark } from "./writes.ts";

const MAX_NAMED = 5;

export interface PlannedRow extends BatchRow {
  identity: string;
  /** The columns that the identity is made of, where the user named them. */
  keyColumns?: string[];
  /** The values that are the row's own: those of the login are left out. */
  own: Values;
  formerly?: Values;
  /** Its last entry in the journal. */
  earlier?: Entry;
  /** For a finished row that is to be run again: the entry that finished it. */
  finished?: Entry;
}

/** A row's key, else all its values. Neither its place in the sheet nor the order of the columns counts. */
export function rowIdentity(own: Values, keys: readonly string[]): string {
  // Two spellings that find the same record on the page must be the same row here.
  if (keys.length > 0) return JSON.stringify(keys.map((name) => foldKey(own[name])));
  const names = Object.keys(own).sort();
  return JSON.stringify(names.map((name) => collapse(own[name] ?? "")));
}

/** An identity, as a person would say it. */
export const identityText = (identity: string): string => (JSON.parse(identity) as string[]).join(", ");

/** By today's name, the first name of each parameter that has been renamed. Nothing if none has. */
export function firstNames(trace: Trace): Values | undefined {
  const renamed = rowParams(trace).flatMap(({ name, formerly }) => (formerly === undefined ? [] : [[name, formerly]]));
  return renamed.length > 0 ? Object.fromEntries(renamed) : undefined;
}

export function planRows(
  rows: readonly BatchRow[],
  trace: Trace,
  journal: ReadonlyMap<string, Entry>,
  again: boolean | ReadonlySet<number>,
): PlannedRow[] {
  const names = rowParams(trace).map(({ name }) => name);
  const keys = keyNames(trace);
  const formerly = firstNames(trace);
  return rows.map((row) => {
    const values = valuesWithLines(row.values, row.lines);
    const own = Object.fromEntries(names.map((name) => [name, values[name] ?? ""]));
    const keyColumns = row.key && Object.keys(row.key).sort();
    const identity = rowIdentity(row.key ?? own, keyColumns ?? keys);
    const earlier = journal.get(identity);
    const isNamed = typeof again === "boolean" ? again : again.has(row.row);
    const startsOver = isNamed && earlier?.state === "done";
    return { ...row, own, formerly, identity, keyColumns, ...(startsOver ? { finished: earlier } : { earlier }) };
  });
}

/** Rows that are known by other columns than before would all seem new, and be written again. */
export function checkSameKey([first]: readonly PlannedRow[], journal: ReadonlyMap<string, Entry>): void {
  const now = JSON.stringify(first?.keyColumns);
  const other = [...journal.values()].find((entry) => !mayRun(entry) && JSON.stringify(entry.keyColumns) !== now);
  if (!first || !other) return;
  throw badInput(
    "other-key",
    say(
      "This job has known its rows by another key so far. With this one, finished rows would be written again.",
      "该作业此前用另一种方式标识各行。若改用现在的方式，已完成的行会被再次写入。",
      remedy("same-key", other.keyColumns?.join("\n")),
    ),
  );
}

/** The app's job has every sheet's rows, so one that is the command line's by its file name alone is no sign of new work. */
export function checkNotSentInApp(rows: readonly PlannedRow[], elsewhere: ReadonlyMap<string, string>): void {
  const numbers = some(rows.flatMap(({ row, identity }) => (elsewhere.get(identity) === APP_JOB ? row : [])));
  if (!numbers) return;
  throw badInput(
    "other-job",
    say(
      `Row ${numbers} has been sent from the app already. Nothing was done.`,
      `第 ${numbers} 行已在应用中发送过。本次没有执行任何操作。`,
      remedy("choose-job", APP_JOB),
    ),
  );
}

export const isPending = ({ earlier }: PlannedRow): boolean => mayRun(earlier);

/** The stored values that are not as in `own`. No secret is stored, so a value that held one cannot be compared. */
export const differingValues = (own: Values, stored: Values): [name: string, then: string][] =>
  Object.entries(stored).filter(
    ([name, then]) => !then.includes(STRUCK) && Object.hasOwn(own, name) && collapse(own[name] ?? "") !== collapse(then),
  );

/** The values in the journal that the sheet no longer has. */
const changedValues = ({ own, earlier }: PlannedRow): [name: string, then: string][] =>
  differingValues(own, earlier?.values ?? {});

/** How a finished row's values differ from those that were written. */
export const editsOf = (row: PlannedRow): string[] =>
  row.earlier?.state === "done" ? changedValues(row).map(([name, then]) => `${name} "${then}" → "${row.own[name]}"`) : [];

/** With other values than it was sent with, `verify` may have held all along, so that it proves nothing. */
export function isDueForLookUp(row: PlannedRow, trace: Trace): boolean {
  if (!trace.verify || !row.earlier || !canBeLookedUp(row.earlier)) return false;
  const used = new Set([...namesIn(trace.startUrl), ...namesUsedBy(trace.verify)]);
  return changedValues(row).every(([name, then]) => !used.has(name) || foldKey(then) === foldKey(row.own[name]));
}

const some = (items: readonly (string | number)[]): string =>
  items.slice(0, MAX_NAMED).join("; ") + (items.length > MAX_NAMED ? "; …" : "");

/** What the journal knows of the pending rows from outside their job. */
export interface Elsewhere {
  /** By identity, the task's other job that sent it. */
  jobs: ReadonlyMap<string, string>;
  /** Those that another task with the same writes has sent. */
  otherTasks: ReadonlySet<string>;
}

/** What the person should know of the journal before anything runs. */
export function planWarnings(
  rows: readonly PlannedRow[],
  trace: Trace,
  journal: ReadonlyMap<string, Entry>,
  elsewhere: Elsewhere,
  job: string,
): Message[] {
  const warnings: Message[] = [];
  const edited = some(rows.filter((row) => editsOf(row).length > 0).map(({ row }) => row));
  if (edited)
    warnings.push(
      say(
        `Edited after it was written, and not written again: row ${edited}.`,
        `第 ${edited} 行在写入之后被修改过，不会再次写入。`,
      ),
    );

  const writes = possibleWrites(trace);
  // A row that a branch, a `stop` or a blank value led past some writes has fewer.
  const mayHaveFewer = hasBranches(writes) || hasStep(trace, "stop") || skillParams(trace).some(({ optional }) => optional);
  const mark = writesMark(trace);
  const isOutdated = ({ state, of, writes: then = mark }: Entry): boolean =>
    state === "done" && (then !== mark || (mayHaveFewer ? of > writes.length : of !== writes.length));
  const outdated = some(rows.flatMap(({ row, earlier }) => (earlier && isOutdated(earlier) ? row : [])));
  if (outdated)
    warnings.push(
      say(
        `Finished when the task had other writes, and not written again: row ${outdated}.`,
        `第 ${outdated} 行完成时，任务的写入步骤与现在不同，不会再次写入。`,
        remedy("new-job"),
      ),
    );

  const present = new Set(rows.flatMap(({ identity, earlier, finished }) => [identity, (earlier ?? finished)?.identity]));
  const gone = [...new Set(journal.values())].filter(({ identity }) => !present.has(identity));
  const named = (entries: Entry[]): string => some(entries.map(({ identity }) => identityText(identity)));
  const doubted = named(gone.filter(waitsForPerson));
  if (doubted)
    warnings.push(
      say(
        `In doubt, and no longer in the sheet: ${doubted}.`,
        `以下行结果不明，且已不在表格中：${doubted}。`,
        remedy("list-doubts"),
      ),
    );
  const pending = rows.filter(isPending);
  // The app's job has many sheets. This one may be an edit of those alone that it shares a row with.
  const runs = new Set(rows.flatMap(({ earlier }) => earlier?.run ?? []));
  const isOfThisSheet = ({ run }: Entry): boolean => job !== APP_JOB || runs.has(run ?? "");
  const written = named(gone.filter((entry) => entry.state === "done" && isOfThisSheet(entry)));
  if (written && keyNames(trace).length === 0 && !rows[0]?.key && pending.length > 0)
    warnings.push(
      say(
        `Written earlier, and no longer in the sheet: ${written}. This task has no row key, so a row that was edited counts as a new one.`,
        `以下行此前已写入，现已不在表格中：${written}。该任务没有行标识，修改过的行会被当作新的一行。`,
      ),
    );

  const repeats = pending.filter(({ identity }) => elsewhere.jobs.has(identity));
  const otherJob = elsewhere.jobs.get(repeats[0]?.identity ?? "");
  const numbers = some(repeats.map(({ row }) => row));
  if (otherJob !== undefined)
    warnings.push(
      say(`Another job has already sent row ${numbers}.`, `第 ${numbers} 行已由另一个作业发送过。`, remedy("join-job", otherJob)),
    );
  const twins = some(pending.flatMap(({ row, identity }) => (elsewhere.otherTasks.has(identity) ? row : [])));
  if (twins)
    warnings.push(
      say(
        `Another task that makes the same write, such as a copy of this one, has already sent row ${twins}. The site may get it twice.`,
        `第 ${twins} 行已由另一个执行相同写入的任务（例如本任务的副本）发送过，网站可能会收到两次。`,
      ),
    );
  return warnings;
}
