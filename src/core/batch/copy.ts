// Which of a user's own entries the team's journal needs, so that moving over repeats nothing.
import { badInput } from "../failure.ts";
import { say } from "../message.ts";
import { type Entry, mayRun } from "./entry.ts";

export interface Copy {
  /** To be added to the team's journal. */
  entries: Entry[];
  /** The identities of the rows that two people had each sent before they shared a journal. */
  sentByBoth: string[];
}

type Entries = ReadonlyMap<string, Entry>;

/** Rows that are known by other columns cannot be matched, and would all seem new. */
function checkSameKey(own: Entries, team: Entries): void {
  const sent = (entries: Entries): Entry | undefined => [...entries.values()].find((entry) => !mayRun(entry));
  const here = sent(own);
  const there = sent(team);
  if (!here || !there || JSON.stringify(here.keyColumns) === JSON.stringify(there.keyColumns)) return;
  throw badInput(
    "other-key",
    say(
      "Your own journal knows this job's rows by another key than the team's does, so they cannot be copied.",
      "您自己的日志与团队日志标识该作业各行的方式不同，因此无法复制。",
    ),
  );
}

/** What the team knows to be sent is never replaced. */
export function planCopy(own: Entries, team: Entries): Copy {
  checkSameKey(own, team);
  const copy: Copy = { entries: [], sentByBoth: [] };
  for (const [identity, entry] of own) {
    const theirs = team.get(identity);
    if (!theirs || (mayRun(theirs) && !mayRun(entry))) copy.entries.push(entry);
    else if (!mayRun(entry) && entry.at !== theirs.at) copy.sentByBoth.push(identity);
  }
  return copy;
}
