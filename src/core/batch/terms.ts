// Machines that work on one job at the same time must mean the same by it.
import { badInput, Failure } from "../failure.ts";
import { type Message, say } from "../message.ts";
import { remedy } from "../remedy.ts";
import type { Values } from "../trace/template.ts";
import { differingValues, identityText } from "./plan.ts";

/** What a machine brings to a job. */
export interface Terms {
  /** A digest of what the trace does. */
  task: string;
  /** The columns that identify a row. Empty where all its values do. */
  key: readonly string[];
  rows: readonly { identity: string; values: Values }[];
  /** The job has many sheets, as the app's has. Two with no row in common are then different work. */
  takesOtherSheets?: boolean;
}

function differs(what: Message, who: string): Failure {
  return badInput(
    "job-differs",
    say(
      `${who} is running this job ${what.en}. So this run cannot take part. Use the same files as there, or wait for that run to end. One that was killed counts for 30 seconds.`,
      `${who} 正在运行该作业，${what.zh}。因此本次运行无法参与。请使用与其相同的文件，或等待其结束（被强行终止的运行在 30 秒后失效）。`,
    ),
  );
}

function otherValues(own: Terms, other: Terms): Message | undefined {
  const theirs = new Map(other.rows.map(({ identity, values }) => [identity, values]));
  const conflicts = own.rows.flatMap(({ identity, values }) => {
    const [first] = differingValues(values, theirs.get(identity) ?? {});
    return first ? [{ key: identityText(identity), name: first[0], there: first[1], here: values[first[0]] }] : [];
  });
  const [first] = conflicts;
  if (!first) return undefined;
  const { key, name, there, here } = first;
  const count = conflicts.length;
  return say(
    `with other values: for ${key}${count > 1 ? ` (the first of ${count})` : ""}, ${name} is "${there}" there and "${here}" here`,
    `但数据不同：${key}${count > 1 ? `（共 ${count} 行）` : ""} 的 ${name} 在对方是“${there}”，在本机是“${here}”`,
  );
}

/** With no key, a row that was edited on one machine is two rows, and both would be written. */
function otherRows(own: Terms, other: Terms): Message | undefined {
  const missingIn = ({ rows }: Terms, from: Terms): string | undefined => {
    const present = new Set(rows.map(({ identity }) => identity));
    return from.rows.find(({ identity }) => !present.has(identity))?.identity;
  };
  const onlyHere = missingIn(other, own);
  const onlyThere = missingIn(own, other);
  if (!onlyHere || !onlyThere) return undefined;
  const theirs = new Set(other.rows.map(({ identity }) => identity));
  if (own.takesOtherSheets && !own.rows.some(({ identity }) => theirs.has(identity))) return undefined;
  const there = identityText(onlyThere);
  const here = identityText(onlyHere);
  return say(
    `with other rows, and no key tells an edited row from a new one: "${there}" is only there, and "${here}" only here`,
    `但数据行不同，且没有行标识可以区分修改过的行和新的行：“${there}”只在对方，“${here}”只在本机`,
  );
}

/** Why a machine may not join `who`, if it may not. A sheet with more or fewer rows is no reason. */
export function disagreement(own: Terms, other: Terms, who: string): Failure | undefined {
  if (own.task !== other.task) return differs(say("with a different trace", "但所用的轨迹不同"), who);
  if (own.key.join("\n") !== other.key.join("\n")) return differs(say("with another row key", "但所用的行标识不同"), who);
  const difference = own.key.length > 0 ? otherValues(own, other) : otherRows(own, other);
  return difference && differs(difference, who);
}

/** A second machine that started over would take the first one's new writes for old ones, and repeat them. */
export const notAlone = (who: string): Failure =>
  new Failure(
    "job-busy",
    say(
      `${who} is running this job, so it cannot be started over now. Nothing was done.`,
      `${who} 正在运行该作业，因此现在不能重新开始。本次没有执行任何操作。`,
      remedy("join-without-again"),
    ),
  );

/** Between runs a trace may be mended, so this stops nothing. */
export const traceHasChanged = (who: string): Message =>
  say(
    `${who} last ran this job with a different trace. The rows that are left will be done with this one.`,
    `${who} 上次运行该作业时用的是不同的轨迹。剩余各行将使用当前的轨迹。`,
  );
