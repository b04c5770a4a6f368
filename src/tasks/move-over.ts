// A job moves from the user's own journal to the team's, and repeats nothing on the way.
import { setTimeout as sleep } from "node:timers/promises";
import { planCopy } from "../core/batch/copy.ts";
import { type Entry, type Job, rowChanged } from "../core/batch/entry.ts";
import { identityText } from "../core/batch/plan.ts";
import { badInput, type Failure, toFailure } from "../core/failure.ts";
import { type Message, say } from "../core/message.ts";
import { remedy } from "../core/remedy.ts";
import type { Attention, Journal, Team } from "../journal/journal.ts";
import { noteShared, sharedAt } from "../journal/shared-jobs.ts";
import { localJournals } from "../journal/sqlite.ts";
import { journalsAt } from "../journal/store.ts";

/** A row that a colleague is at work on cannot be copied over. It is waited for, about a minute. */
const MAX_TRIES = 120;
const MAX_NAMED = 5;

export interface Moved {
  job: Job;
  copied: number;
  /** The keys of the rows that both journals had as sent. */
  sentByBoth: string[];
  failure?: Failure;
}

function keptElsewhere({ name }: Job, { place, note }: { place: string; note: string }): Failure {
  return badInput(
    "other-journal",
    say(
      `The job "${name}" is kept in the team's journal at ${place}. This one is another, or was made anew. It does not know its rows, and would write them again. If that one is gone for good, delete ${note}.`,
      `作业“${name}”记录在位于 ${place} 的团队日志中。当前日志是另一个日志，或已被重建，不了解其各行的情况，会再次写入。若该日志已不复存在，请删除 ${note}。`,
      remedy("name-journal"),
    ),
  );
}

/** Opens the job in the team's journal at `address`, or else in the user's own, unless it has moved away from there. */
export async function openJournal(job: Job, address: string | undefined, attention?: Attention): Promise<Journal> {
  const shared = address === undefined && sharedAt(job);
  if (shared) throw keptElsewhere(job, shared);
  return (await journalsAt(address)).open(job, attention);
}

async function ownEntries(job: Job): Promise<Map<string, Entry>> {
  if ((await localJournals.rowsOf(job)).length === 0) return new Map();
  // Opening it shows that no run on this machine is still adding to it.
  const own = await localJournals.open(job);
  return own.lastEntries().finally(() => own.close());
}

/** The user's own entries, unless the job has moved to this journal already. */
async function entriesToMove(journal: Journal, { mark }: Team): Promise<Map<string, Entry>> {
  const shared = sharedAt(journal.job);
  if (shared && shared.mark !== mark) throw keptElsewhere(journal.job, shared);
  return shared ? new Map() : ownEntries(journal.job);
}

/** The team's entries as they would be after moving over. It stores nothing. */
export async function entriesAsIfMoved(journal: Journal, team: Team): Promise<Map<string, Entry>> {
  const own = await entriesToMove(journal, team);
  const entries = await journal.lastEntries();
  for (const entry of planCopy(own, entries).entries) entries.set(entry.identity, entry);
  return entries;
}

export async function moveOver(journal: Journal, team: Team): Promise<Moved> {
  const own = await entriesToMove(journal, team);
  const moved: Moved = { job: journal.job, copied: 0, sentByBoth: [] };
  for (let tries = 0; own.size > 0; tries++) {
    if (tries === MAX_TRIES) throw rowChanged();
    if (tries > 0) await sleep(team.pollMs);
    const theirs = await journal.lastEntries();
    const states = await team.rowStates([...own.keys()]);
    const isSteady = (identity: string): boolean => {
      const { isHeld, entry } = states.get(identity) ?? {};
      return !isHeld && entry?.at === theirs.get(identity)?.at;
    };
    const steady = new Map([...own].filter(([identity]) => isSteady(identity)));
    const { entries, sentByBoth } = planCopy(steady, theirs);
    try {
      await journal.amend(entries, { keepsTimes: true });
    } catch (thrown) {
      if (toFailure(thrown).code === "job-busy") continue;
      throw thrown;
    }
    for (const identity of steady.keys()) own.delete(identity);
    moved.copied += entries.length;
    moved.sentByBoth = moved.sentByBoth.concat(sentByBoth.map(identityText));
  }
  noteShared(journal.job, team);
  return moved;
}

export function warningOf({ job, sentByBoth }: Moved): Message | undefined {
  const count = sentByBoth.length;
  if (count === 0) return undefined;
  const keys = sentByBoth.slice(0, MAX_NAMED).join("; ") + (count > MAX_NAMED ? "; …" : "");
  return say(
    `Both you and someone else had sent these rows of "${job.name}" (${count}), so the app may have them twice: ${keys}.`,
    `作业“${job.name}”中有 ${count} 行您和他人都已发送过，系统中可能出现两次：${keys}。`,
  );
}

/** Moves every job of the user's own journal. One that cannot be moved does not stop the others. */
export async function moveAllJobs(address: string): Promise<Moved[]> {
  const journals = await journalsAt(address);
  const results: Moved[] = [];
  for (const { job } of await localJournals.jobs()) {
    const journal = await journals.open(job);
    const unmoved = (thrown: unknown): Moved => ({ job, copied: 0, sentByBoth: [], failure: toFailure(thrown) });
    results.push(await moveOver(journal, journal.team as Team).catch(unmoved));
    await journal.close();
  }
  return results;
}
