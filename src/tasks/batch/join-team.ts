import { APP_JOB, type Entry } from "../../core/batch/entry.ts";
import { planRows } from "../../core/batch/plan.ts";
import type { BatchRow } from "../../core/batch/sheet.ts";
import { keyNames } from "../../core/batch/sheet-columns.ts";
import type { Terms } from "../../core/batch/terms.ts";
import { say } from "../../core/message.ts";
import { rebaseTrace } from "../../core/trace/rebase.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { sha256 } from "../../files/digest.ts";
import type { Journal } from "../../journal/journal.ts";
import type { RunContext } from "../context.ts";
import { entriesAsIfMoved, moveOver, warningOf } from "../move-over.ts";

const OWN_BROWSER = say(
  "In your own browser, a request that is held back is sent if showonce is killed. Should this run hang, close its tab before you end it.",
  "在您自己的浏览器中，若 showonce 被强行终止，被暂扣的请求仍会发出。如果本次运行卡住，请先关闭它的标签页，再终止它。",
);

const withSortedFields = (_name: string, value: unknown): unknown =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** Each colleague may sign in as themselves, so the login and the parameters' defaults are no part of it. The rows have the values. */
function termsOf(trace: Trace, rows: readonly BatchRow[], baseUrl: string | undefined): Terms {
  const { startUrl, steps, verify } = rebaseTrace(trace, baseUrl);
  const planned = planRows(rows, trace, new Map(), false);
  return {
    task: sha256(JSON.stringify({ startUrl, steps, verify }, withSortedFields)),
    key: planned[0]?.keyColumns ?? keyNames(trace),
    rows: planned.map(({ identity, own }) => ({ identity, values: own })),
  };
}

/** Each row's last entry. With a team's journal, a run that writes first joins the others, and brings its user's own entries. */
export async function entriesAtStart(
  journal: Journal,
  { trace, rows, again }: { trace: Trace; rows: readonly BatchRow[]; again: boolean },
  { mode, settings, emit }: RunContext,
): Promise<Map<string, Entry>> {
  const { team } = journal;
  if (!team) return journal.lastEntries();
  if (mode === "dry-run") return entriesAsIfMoved(journal, team);
  const terms = { ...termsOf(trace, rows, settings.baseUrl), takesOtherSheets: journal.job.name === APP_JOB };
  const onJoining = rows.length > 0 ? await team.join(terms, again) : undefined;
  const moved = await moveOver(journal, team);
  const { copied } = moved;
  const text = say(
    `Rows copied from your own journal to the team's: ${copied}.`,
    `已将您自己日志中的 ${copied} 行复制到团队日志。`,
  );
  if (copied > 0) emit({ type: "note", text });
  for (const warning of [onJoining, warningOf(moved), settings.cdp && OWN_BROWSER])
    if (warning) emit({ type: "warning", text: warning });
  return journal.lastEntries();
}
