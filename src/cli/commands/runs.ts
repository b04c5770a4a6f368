import { doubtOf } from "../../core/batch/entry.ts";
import { identityText } from "../../core/batch/plan.ts";
import { countsText } from "../../core/batch/results.ts";
import { badInput } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import type { OpenDoubt } from "../../journal/journal.ts";
import { localTime, type RunRecord } from "../../report/record.ts";
import { allRuns, runState } from "../../report/runs.ts";
import { listJobs } from "../../tasks/jobs.ts";
import { findRun } from "../../tasks/runs.ts";
import { doubtsNamed, openDoubts, type Settlement, settleDoubt } from "../../tasks/settle.ts";
import { type CommandOutcome, command } from "../command.ts";
import { JOURNAL_FLAG } from "../journal-flag.ts";
import { commandLineWording } from "../remedies.ts";
import { copyJobs, jobJson, jobsText, showRows } from "../team-jobs.ts";
import type { Terminal } from "../terminal.ts";
import { textTable } from "../text-table.ts";

const DEFAULT_LIMIT = 20;

const runJson = (record: RunRecord, terminal: Terminal): object => ({
  run_id: record.id,
  task: record.task.id,
  origin: record.origin,
  job: record.sheet?.job,
  mode: record.mode,
  state: runState(record),
  started_at: record.startedAt,
  ended_at: record.endedAt,
  counts: record.counts,
  failure: record.failure && { code: record.failure.code, message: terminal.words(record.failure.text) },
});

const doubtJson = ({ ticket, job, entry }: OpenDoubt, terminal: Terminal): object => ({
  ticket,
  task: job.traceId,
  origin: job.origin,
  job: job.name,
  values: entry.values,
  at: entry.at,
  run_id: entry.run,
  by: entry.by,
  message: terminal.words(doubtOf(entry)),
});

function doubtsText(doubts: readonly OpenDoubt[], terminal: Terminal): string {
  if (doubts.length === 0) return "";
  const rows = doubts.map(({ ticket, job, entry }) => [
    ticket,
    job.name,
    identityText(entry.identity),
    entry.run,
    entry.by,
    terminal.words(doubtOf(entry)),
  ]);
  const advice = say(
    "These rows wait for you. Look each up in the app, then run: showonce runs settle TICKET --as done (or not-done)",
    "以下各行等待核实。请到系统中逐一查看，然后运行：showonce runs settle TICKET --as done（或 not-done）",
  );
  return `${terminal.words(advice)}\n${textTable(["ticket", "job", "row", "run", "by", "why"], rows)}`;
}

async function list(limit: number, journal: string | undefined, terminal: Terminal): Promise<CommandOutcome> {
  const runs = allRuns().slice(0, limit);
  const doubts = await openDoubts(journal);
  const jobs = journal === undefined ? undefined : (await listJobs(journal)).slice(0, limit);
  const rows = runs.map((run) => [
    run.id,
    run.task.id,
    run.sheet?.job,
    run.mode,
    runState(run),
    run.counts && terminal.words(countsText(run.counts)),
  ]);
  const table =
    runs.length > 0
      ? textTable(["run", "task", "job", "mode", "state", "rows"], rows)
      : terminal.words(
          jobs?.length ? say("No runs on this machine yet.", "本机还没有运行记录。") : say("No runs yet.", "还没有运行记录。"),
        );
  return {
    json: {
      ok: true,
      runs: runs.map((run) => runJson(run, terminal)),
      jobs: jobs?.map(jobJson),
      doubts: doubts.map((doubt) => doubtJson(doubt, terminal)),
    },
    text: terminal.paragraphs(table, jobsText(jobs ?? []), doubtsText(doubts, terminal)),
  };
}

async function show(id: string, journal: string | undefined, terminal: Terminal): Promise<CommandOutcome> {
  const { record, report_path } = await findRun(id, commandLineWording);
  const doubts = (await openDoubts(journal)).filter(({ entry }) => entry.run === record.id);
  const facts = Object.entries({
    run: record.id,
    task: `${record.task.id} (${record.task.name})`,
    site: record.origin,
    sheet: record.sheet?.path,
    job: record.sheet?.job,
    mode: record.mode,
    state: runState(record),
    started: localTime(record.startedAt),
    ended: record.endedAt && localTime(record.endedAt),
    rows: record.counts && terminal.words(countsText(record.counts)),
    error: record.failure && terminal.words(record.failure.text),
    report: report_path,
  }).flatMap(([name, value]) => (value ? name.padEnd(9) + value.replaceAll("\n", "\n".padEnd(10)) : []));
  return {
    json: { ok: true, ...runJson(record, terminal), report_path, doubts: doubts.map((doubt) => doubtJson(doubt, terminal)) },
    text: terminal.paragraphs(facts.join("\n"), doubtsText(doubts, terminal)),
  };
}

async function findDoubt(reference: string, journal: string | undefined, terminal: Terminal): Promise<OpenDoubt> {
  const found = await doubtsNamed(reference, journal);
  const [doubt, other] = found;
  if (doubt && !other) return doubt;
  const table = doubtsText(found, terminal);
  throw badInput(
    "no-such-doubt",
    doubt
      ? say(
          `"${reference}" is in doubt in several jobs. Name its ticket.\n${table}`,
          `“${reference}”在多个作业中结果不明。请指定 ticket。\n${table}`,
        )
      : say(
          `No row "${reference}" is in doubt, or a run is still at work on it. To list those that are: showonce runs settle`,
          `没有结果不明的行“${reference}”，或它仍在处理中。列出所有结果不明的行：showonce runs settle`,
        ),
  );
}

function settled(doubt: OpenDoubt, as: Settlement, terminal: Terminal): CommandOutcome {
  const { job, entry, ticket } = doubt;
  const { identity, values } = entry;
  const row = `${identityText(identity)} (${job.name})`;
  const text =
    as === "done"
      ? say(`${row} counts as done, and will not be written again.`, `${row} 已记为完成，不会再次写入。`)
      : say(`${row} counts as not done. The next run will write it.`, `${row} 已记为未完成，下次运行时将写入。`);
  return { json: { ok: true, ticket, job: job.name, values, settled: as }, text: terminal.words(text) };
}

export default command({
  args: {
    action: {
      description: "list (the default), show, rows, settle or copy",
      choices: ["list", "show", "rows", "settle", "copy"],
    },
    which: { description: "For show, a run's id (default: the last). For rows, a job's name. For settle, a row's ticket or key" },
  },
  flags: {
    as: { type: "string", choices: ["done", "not-done"], description: "For settle: what you found in the app" },
    note: { type: "string", hint: "TEXT", description: "For settle: a remark for the journal" },
    limit: { type: "number", hint: "N", description: `For list: how many runs (default ${DEFAULT_LIMIT})` },
    ...JOURNAL_FLAG,
  },
  examples: [
    "showonce runs list",
    "showonce runs show",
    "showonce runs settle",
    "showonce runs settle BX0008 --as done",
    "showonce runs rows 本周.xlsx",
    "showonce runs copy --journal postgres://showonce@db.example.test/showonce",
  ],
  async run({ action = "list", which, as, note, limit = DEFAULT_LIMIT, journal }, terminal) {
    if (action === "settle" ? Boolean(which) !== Boolean(as) : as)
      throw badInput(
        "usage",
        say(
          "To settle a row: showonce runs settle TICKET --as done (or not-done)",
          "核实一行：showonce runs settle TICKET --as done（或 not-done）",
        ),
      );
    if (action === "copy" && which)
      throw badInput("usage", say("Give the journal's address with --journal.", "请用 --journal 指定日志的地址。"));
    if (action === "list") return list(limit, journal, terminal);
    if (action === "show") return show(which ?? "last", journal, terminal);
    if (action === "rows") return showRows(which, journal, terminal);
    if (action === "copy") return copyJobs(journal, terminal);
    if (which && as) {
      const doubt = await findDoubt(which, journal, terminal);
      await settleDoubt(doubt, as, note, journal);
      return settled(doubt, as, terminal);
    }
    const doubts = await openDoubts(journal);
    return {
      json: { ok: true, doubts: doubts.map((doubt) => doubtJson(doubt, terminal)) },
      text: doubtsText(doubts, terminal) || terminal.words(say("No row is in doubt.", "没有结果不明的行。")),
    };
  },
});
