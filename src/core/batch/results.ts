import { EXIT, Failure } from "../failure.ts";
import { joinMessages, type Message, remediesOf, remedyAlone, say, verbatim } from "../message.ts";
import { remedy } from "../remedy.ts";
import type { Table } from "../table/table.ts";
import type { RunFacts } from "../trace/outcome.ts";
import type { Output, Outputs } from "../trace/outputs.ts";
import type { StepOf } from "../trace/schema.ts";
import { fold } from "../words.ts";
import { canBeLookedUp, doubtOf, mayRun, type RowProgress, waitsForPerson } from "./entry.ts";
import { editsOf, type PlannedRow } from "./plan.ts";
import type { BatchSheet } from "./sheet.ts";

export const ROW_STATUSES = ["done", "already-done", "would-run", "skipped", "failed", "in-doubt", "not-run"] as const;
export type RowStatus = (typeof ROW_STATUSES)[number];

export interface RowResult {
  /** The sheet's own row number. */
  row: number;
  status: RowStatus;
  message?: Message;
  /** When it came to this status. */
  at?: string;
  outputs?: Outputs;
  /** In a dry run, the path of the write that it reached. */
  rehearsed?: string;
}

/** What a preview does not show as to be written is not approved. */
export const isLeftOut = (previewed: RowResult | undefined): boolean =>
  previewed?.status === "failed" || previewed?.status === "skipped";

export type Counts = Partial<Record<RowStatus, number>>;

/** `ticket` is what `runs settle` knows the row by. */
function doubtMessage(progress: RowProgress, ticket: string): Message {
  const advice =
    progress.made > 0 && progress.made < progress.of
      ? remedyAlone(remedy("finish-and-settle", ticket))
      : remedyAlone(remedy("settle", ticket));
  return joinMessages([doubtOf(progress), advice]);
}

/** A row's result before anything has run: what the journal says of it, else `not-run`. */
export function resultAtStart(planned: PlannedRow, ticket: string): RowResult {
  const { row, earlier } = planned;
  if (!earlier || mayRun(earlier)) return { row, status: "not-run" };
  const { outputs, said, run } = earlier;
  const at = earlier.wasRecorded ? undefined : earlier.at;
  if (waitsForPerson(earlier)) return { row, status: "in-doubt", message: doubtMessage(earlier, ticket), at, outputs };
  const edits = editsOf(planned).join(", ");
  const written = said
    ? say(`${said} (written in run ${run})`, `${said}（已在运行 ${run} 中写入）`)
    : say(`Written in run ${run}`, `已在运行 ${run} 中写入`);
  const edited = say(`Edited since, and not written again: ${edits}`, `此后被修改过，未再次写入：${edits}`);
  return { row, status: "already-done", message: edits ? edited : (earlier.reason ?? written), at, outputs };
}

export interface RowRun extends RunFacts {
  /** Where its writes stand. Absent if none was begun. */
  progress?: RowProgress;
  failure?: Failure;
  /** Set in a dry run of a task that writes. `branch` is the label of the write, where the task has a choice. */
  rehearsal?: { branch?: string };
}

const LOOKED_UP_NEXT = say("The next run looks whether it took effect.", "下次运行时会自动查证是否已生效。");

export function resultOfRun(run: RowRun, ticket: string): Pick<RowResult, "status" | "message"> {
  const { progress, failure, skipped, said, rehearsal, heldBefore } = run;
  if (progress && waitsForPerson(progress)) {
    const outlook = canBeLookedUp({ ...progress, heldBefore }) ? [LOOKED_UP_NEXT] : [];
    return { status: "in-doubt", message: joinMessages([doubtMessage(progress, ticket), ...outlook]) };
  }
  if (progress?.state === "done")
    return { status: "done", message: failure?.text ?? progress.reason ?? (said ? verbatim(said) : undefined) };
  if (failure) return { status: !progress && failure.code === "interrupted" ? "not-run" : "failed", message: failure.text };
  if (progress) return { status: "failed", message: progress.reason };
  if (skipped) return { status: "skipped", message: skipped };
  if (!rehearsal) return { status: "done" };
  return {
    status: "would-run",
    message: rehearsal.branch ? say(`Would write: ${rehearsal.branch}`, `将写入：${rehearsal.branch}`) : undefined,
  };
}

export function countStatuses(results: Iterable<{ status: RowStatus }>): Counts {
  const counts: Counts = {};
  for (const { status } of results) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

export const STATUS_WORDS: Record<RowStatus, Message> = {
  done: say("done", "已完成"),
  "already-done": say("already done", "此前已完成"),
  "would-run": say("would run", "将会执行"),
  skipped: say("skipped", "已跳过"),
  failed: say("failed", "失败"),
  "in-doubt": say("in doubt", "结果不明"),
  "not-run": say("not run", "未执行"),
};

/** Such as "11 done, 1 failed". */
export function countsText(counts: Counts): Message {
  const present = ROW_STATUSES.filter((status) => counts[status]);
  return say(
    present.map((status) => `${counts[status]} ${STATUS_WORDS[status].en}`).join(", "),
    present.map((status) => `${STATUS_WORDS[status].zh} ${counts[status]} 行`).join("，"),
  );
}

/** Why the batch as a whole is no success. `stop` is what ended it early. A doubt wins over all else. */
export function batchFailure(results: readonly RowResult[], stop?: Failure): Failure | undefined {
  const naming = (status: RowStatus): Message | undefined => {
    const [first, ...others] = results.filter((result) => result.status === status);
    if (!first) return undefined;
    const { en, zh } = first.message ?? verbatim("");
    const count = others.length + 1;
    const words = STATUS_WORDS[status];
    // The row's own message comes last, since its remedies follow it and concern that row alone.
    return say(
      `Row ${first.row}${count > 1 ? ` (the first of ${count} ${words.en})` : ""}: ${en}`,
      `第 ${first.row} 行${count > 1 ? `（共 ${count} 行${words.zh}）` : ""}：${zh}`,
      ...remediesOf(first.message),
    );
  };
  const doubt = naming("in-doubt");
  const failed = naming("failed");
  if (doubt) return new Failure("write-in-doubt", joinMessages([stop?.text ?? [], doubt].flat(), "\n"), EXIT.inDoubt);
  return stop ?? (failed && new Failure("rows-failed", failed));
}

const ADDED_COLUMNS = ["status", "message", "time"];

export interface ResultsLook {
  /** The task's `read` steps, one for each name. */
  reads: readonly StepOf<"read">[];
  words(message: Message): string;
  localTime(at: string): string;
}

/** The input's rows, in order, each with what was read for it and its result. Every line of a task has the task's. */
export function resultsTable(sheet: BatchSheet, results: readonly RowResult[], { reads, words, localTime }: ResultsLook): Table {
  const names = reads.map(({ into }) => (ADDED_COLUMNS.includes(fold(into)) ? `${into} (read)` : into));
  const taken = [...ADDED_COLUMNS, ...names.map(fold)];
  const columns = sheet.columns.map((name) => (taken.includes(fold(name)) ? `${name} (input)` : name));
  const sources = sheet.rows
    .flatMap((first, index) =>
      [first, ...(first.further ?? [])].map(({ row, cells }, line) => ({ row, cells, line, result: results[index] })),
    )
    .sort((a, b) => a.row - b.row);
  function* rows(): Generator<Output[]> {
    for (const { cells, line, result } of sources) {
      const { status = "not-run", message, at, outputs = {} } = result ?? {};
      const read = reads.map(({ into }) => (Object.hasOwn(outputs, into) ? outputs[into] : undefined));
      const ofLine = read.map((value) => (Array.isArray(value) ? value[line] : value) ?? "");
      yield [...cells, ...ofLine, status, message ? words(message) : "", at ? localTime(at) : ""];
    }
  }
  return {
    sheet_name: sheet.sheet ?? "results",
    columns: [...columns, ...names, ...ADDED_COLUMNS],
    rows: { [Symbol.iterator]: rows },
    types: [...columns.map(() => "text" as const), ...reads.map(({ as = "text" }) => as), "text", "text", "date"],
  };
}
