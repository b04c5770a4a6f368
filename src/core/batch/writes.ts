// The writes that a row may make, and the rule that keeps it on the branch that it has begun.

import { Failure } from "../failure.ts";
import { say } from "../message.ts";
import { type Move, movesOf } from "../trace/moves.ts";
import type { Trace } from "../trace/schema.ts";
import { isWrite } from "../trace/steps.ts";
import { namesIn } from "../trace/template.ts";
import { flatten } from "../trace/tree.ts";

export interface PossibleWrite {
  path: string;
  label: string;
  /** Its place among the trace's writes, from 1. Unlike its path, that stays when a reading step is added. */
  order: number;
  /** It is in a branch, or has a `when`. */
  isConditional: boolean;
  /** How many writes can follow it at the most. */
  mostAfter: number;
}

/** The most writes that one way through these moves makes. */
function mostWrites(moves: readonly Move[]): number {
  const ofMove = ({ info, inner }: Move): number =>
    Number(info.write) + Math.max(mostWrites(inner.steps), mostWrites(inner.else));
  return moves.reduce((sum, move) => sum + ofMove(move), 0);
}

function writesIn(moves: readonly Move[], isInBranch: boolean, following: number): Omit<PossibleWrite, "order">[] {
  let mostAfter = following + mostWrites(moves);
  return moves.flatMap((move) => {
    const { step, dialogs, info, inner } = move;
    mostAfter -= mostWrites([move]);
    const isConditional = isInBranch || [step, ...dialogs].some(({ when }) => when);
    if (info.write) return [{ path: info.path, label: info.label, isConditional, mostAfter }];
    return [inner.steps, inner.else].flatMap((branch) => writesIn(branch, true, mostAfter));
  });
}

/** In the order of the file. */
export const possibleWrites = ({ steps }: Trace): PossibleWrite[] =>
  writesIn(movesOf(steps), false, 0).map((write, index) => ({ ...write, order: index + 1 }));

/** The words of each write's button and, if it was recorded, its requests. A copy of the task has the same, and so has a new recording. */
export function writesMark({ steps }: Trace): string {
  const marks = flatten(steps)
    .filter(isWrite)
    .map((step) => {
      const words = ("target" in step && step.target?.name) || "";
      const paths = step.signature?.requests.map(({ path }) => path) ?? [];
      return [namesIn(words).length > 0 ? "" : words, ...paths].join(" ").trim();
    });
  return marks.filter(Boolean).join("; ");
}

export const hasBranches = (writes: readonly PossibleWrite[]): boolean => writes.some(({ isConditional }) => isConditional);

/** Why a row may not make `write` now, if the one that it began in its place was another. `begun` is that one's order. */
export function otherBranch(
  write: PossibleWrite,
  begun: number | undefined,
  writes: readonly PossibleWrite[],
): Failure | undefined {
  if (begun === undefined || begun === write.order || !hasBranches(writes)) return undefined;
  const earlier = writes[begun - 1]?.label ?? "…";
  return new Failure(
    "branch-changed",
    say(
      `This row has begun "${earlier}", and would now make "${write.label}" in its place. That was not sent. If it is right, do it in the app, or in a job of its own.`,
      `该行此前已开始“${earlier}”，现在却要改为“${write.label}”，因此没有发送。如确需如此，请在系统中手动处理，或另起一个作业。`,
    ),
  );
}

/** The same where the preview showed another write than the one that is due now. */
export const unlikePreview = (write: PossibleWrite, approved: PossibleWrite): Failure =>
  new Failure(
    "branch-changed",
    say(
      `The preview showed "${approved.label}" for this row, and it would now make "${write.label}". That was not approved, and not sent.`,
      `预览中该行是“${approved.label}”，现在却要执行“${write.label}”。后者未经批准，因此没有发送。`,
    ),
  );
