import type { ErrorCode } from "../error-codes.ts";
import { Failure } from "../failure.ts";
import { type Message, remediesOf, say } from "../message.ts";
import type { RunFacts } from "../trace/outcome.ts";
import type { Outputs } from "../trace/outputs.ts";
import type { Values } from "../trace/template.ts";
import type { Verdict } from "../write/verdict.ts";

/**
 * Where a row stands. `sending` is the intent that goes to disk before a click, and is in doubt if nothing follows it.
 * `half-done` has made some of its writes; `cleared` was settled as not done, or started over.
 */
export type RowState = "sending" | "done" | "half-done" | "failed" | "in-doubt" | "cleared";

export interface RowProgress {
  state: RowState;
  /** How many of the row's writes are confirmed, and how many it has at the most on the branches that it has taken. */
  made: number;
  of: number;
  /** The write that the entry is about, if any, such as `steps[2].else[0]`. */
  path?: string;
  reason?: Message;
}

/** One line of the journal. A row stands where its last entry says. */
export interface Entry extends RowProgress, Pick<RunFacts, "outputs" | "said" | "heldBefore"> {
  /** See `rowIdentity`. */
  identity: string;
  values: Values;
  /** The first names of those among `values` that had been renamed. */
  formerly?: Values;
  at: string;
  /** The run that made the entry; absent for one that a person made. */
  run?: string;
  /** Who made the entry, as `user@machine`. The first release did not say. */
  by?: string;
  /** The columns that the identity was made of, where the user named them. */
  keyColumns?: readonly string[];
  /** In a task with branches, the `order` of each write that any run has begun for the row. */
  begun?: readonly number[];
  /** What the task's writes were: see `writesMark`. */
  writes?: string;
  /** It stands for the write of the recording, whose time is not known. */
  wasRecorded?: boolean;
}

/** The first release knew a write by its step's number. Its traces were flat, so the number gives the path. */
export const migrated = ({ step, ...entry }: Entry & { step?: number }): Entry =>
  step === undefined ? entry : { ...entry, path: `steps[${step - 1}]` };

/** The journal keeps the rows of each job apart. */
export interface Job {
  traceId: string;
  origin: string;
  name: string;
}

/** All of a task's runs in the app are this one job. So a row is known under any file name, in the form, and after an edit. */
export const APP_JOB = "app";

export const WAITING_STATES: readonly RowState[] = ["sending", "half-done", "in-doubt"];

export const RUNNABLE_STATES: readonly RowState[] = ["failed", "cleared"];

/** Such a row is never run again until a person has settled it. */
export const waitsForPerson = (progress?: RowProgress): boolean => WAITING_STATES.includes(progress?.state ?? "cleared");

/** Whether a row with this last entry, or with none, is still to be written. */
export const mayRun = (progress?: RowProgress): boolean => RUNNABLE_STATES.includes(progress?.state ?? "cleared");

/** In a list for people, `sending` is a row that is being written right now. An intent that was left behind is a doubt. */
export function shownState(state: RowState, isRunning: boolean): RowState {
  if (isRunning && WAITING_STATES.includes(state)) return "sending";
  return state === "sending" ? "in-doubt" : state;
}

export const writeRepeated = (): Failure =>
  new Failure("write-repeated", say("This write was begun before.", "该写入此前已经发起过。"));

/** Why a write is not sent by a machine that has been silent for too long. */
export const CLAIM_LOST = say(
  "its machine had lost the row, because it slept or could not reach the team's journal",
  "所在电脑因休眠或无法连接团队日志，已失去对该行的占用",
);

export const claimLost = (): Failure =>
  new Failure("claim-lost", say(`The write was not sent: ${CLAIM_LOST.en}.`, `写入没有发送：${CLAIM_LOST.zh}。`));

export const rowChanged = (): Failure =>
  new Failure(
    "job-busy",
    say(
      "Another machine is at work on one of these rows, or has just changed it. Nothing was changed. Try again.",
      "另一台机器正在处理其中某一行，或刚刚改动过它。本次没有做任何更改，请重试。",
    ),
  );

export function afterVerdict({ made, of, path }: RowProgress, verdict: Verdict): RowProgress {
  if (verdict.status === "done") return { state: made + 1 === of ? "done" : "half-done", made: made + 1, of, path };
  const state = verdict.status === "failed" && made > 0 ? "half-done" : verdict.status;
  return { state, made, of, path, reason: verdict.reason };
}

/** These say nothing about the record that was written. */
const OUTSIDE_CAUSES: readonly ErrorCode[] = [
  "interrupted",
  "browser-gone",
  "login-needed",
  "login-rejected",
  "secret-missing",
  "journal-unwritable",
  "journal-unreachable",
  "claim-lost",
];

export const isOutsideCause = ({ code }: Failure): boolean => OUTSIDE_CAUSES.includes(code);

/** What a row's failure adds to what its writes have recorded, if anything. */
export function afterFailure(progress: RowProgress | undefined, of: number, failure: Failure): RowProgress | undefined {
  const isOutside = isOutsideCause(failure);
  if (!progress) return isOutside ? undefined : { state: "failed", made: 0, of, reason: failure.text };
  if (progress.state === "half-done" && !progress.reason) return { ...progress, reason: failure.text };
  if (progress.state !== "done" || isOutside) return undefined;
  // The steps after a write are there to check it.
  const { en, zh } = failure.text;
  const reason = say(
    `the write went through, but a later step failed (${en})`,
    `写入已提交，但之后的步骤失败（${zh}）`,
    ...remediesOf(failure.text),
  );
  return { ...progress, state: "in-doubt", reason };
}

/** A row whose steps have all run is done, though it passed some write by. `skipped` is the reason of a `stop` that ended it. */
export function afterLastStep(progress: RowProgress | undefined, skipped: Message | undefined): RowProgress | undefined {
  const isGoingOn = progress?.state === "half-done" && !progress.reason;
  if (!progress || !(isGoingOn || (progress.state === "done" && skipped))) return undefined;
  const reason = skipped && say(`Written, then stopped: ${skipped.en}`, `已写入，随后停止：${skipped.zh}`);
  return { ...progress, state: "done", of: progress.made, reason };
}

/** Whether `verify` can speak for a row: it did not hold before, and no write is known to be still missing. */
export function canBeLookedUp(entry: RowProgress & Pick<Entry, "heldBefore">): boolean {
  const { state, made, of, heldBefore } = entry;
  return waitsForPerson(entry) && heldBefore === false && state !== "half-done" && made + 1 >= of;
}

export const foundDone = (entry: Entry, outputs: Outputs, at: string): Entry => ({
  ...entry,
  state: "done",
  made: entry.of,
  at,
  outputs: entry.outputs || Object.keys(outputs).length > 0 ? { ...outputs, ...entry.outputs } : undefined,
  reason: say("It was in doubt, and the app shows that its write took effect.", "原为结果不明，经查证写入已生效。"),
});

/** Why a row waits for a person. */
export const doubtOf = (progress: RowProgress): Message => ({ ...doubtWords(progress), remedies: progress.reason?.remedies });

function doubtWords({ state, made, of, reason }: RowProgress): Message {
  const why = reason ?? say("the run ended before the outcome was known", "运行在得知结果之前就结束了");
  const en = why.en.replace(/\.$/, "");
  const zh = why.zh.replace(/。$/, "");
  if (state === "half-done")
    return say(
      `Only ${made} of its ${of} writes were made${reason ? `: ${en}` : ""}.`,
      `${of} 次写入只完成了 ${made} 次${reason ? `：${zh}` : ""}。`,
    );
  if (made === 0 || made === of) return say(`In doubt: ${en}.`, `结果不明：${zh}。`);
  return say(
    `${made} of its ${of} writes were made, and the next is in doubt: ${en}.`,
    `${of} 次写入已完成 ${made} 次，下一次结果不明：${zh}。`,
  );
}
