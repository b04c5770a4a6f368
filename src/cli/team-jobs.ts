// What `runs` prints of whole jobs.
import type { Job } from "../core/batch/entry.ts";
import { badInput } from "../core/failure.ts";
import { say, verbatim } from "../core/message.ts";
import { localTime } from "../report/record.ts";
import { type JobSummary, listJobs, rowsOfJob } from "../tasks/jobs.ts";
import { moveAllJobs, warningOf } from "../tasks/move-over.ts";
import type { CommandOutcome } from "./command.ts";
import type { Terminal } from "./terminal.ts";
import { textTable } from "./text-table.ts";

const namesOf = ({ traceId, origin, name }: Job): object => ({ task: traceId, origin, job: name });

export const jobJson = ({ job, ...summary }: JobSummary): object => ({ ...namesOf(job), ...summary });

export function jobsText(jobs: readonly JobSummary[]): string {
  const rows = jobs.map(({ job, counts, people, at }) => [
    job.name,
    job.traceId,
    localTime(at),
    Object.entries(counts)
      .map(([state, count]) => `${count} ${state}`)
      .join(", "),
    people.join(", "),
  ]);
  return jobs.length > 0 ? textTable(["job", "task", "last", "rows", "by"], rows) : "";
}

/** One sheet may have served several tasks or sites, so a name may stand for several jobs. Without a name, it is the latest job. */
export async function showRows(
  name: string | undefined,
  address: string | undefined,
  terminal: Terminal,
): Promise<CommandOutcome> {
  const all = await listJobs(address);
  const named = name === undefined ? all.slice(0, 1) : all.filter(({ job }) => job.name === name.normalize("NFC"));
  if (named.length === 0) {
    const text = name
      ? say(`The journal has no job "${name}".`, `日志中没有作业“${name}”。`)
      : say("The journal has no job.", "日志中没有作业。");
    throw badInput("no-such-run", text);
  }
  const json: object[] = [];
  const texts: string[] = [];
  for (const summary of named) {
    const { job } = summary;
    const rows = (await rowsOfJob(job, address)).map(({ reason, ...row }) => ({
      ...row,
      message: reason && terminal.words(reason),
    }));
    const cells = rows.map(({ key, state, by, at, ticket, message }) => [key, state, by, localTime(at), ticket, message]);
    json.push({ ...jobJson(summary), rows });
    texts.push(
      `${job.name} (${job.traceId}, ${job.origin})\n${textTable(["row", "state", "by", "time", "ticket", "why"], cells)}`,
    );
  }
  return { json: { ok: true, jobs: json }, text: texts.join("\n\n") };
}

export async function copyJobs(address: string | undefined, terminal: Terminal): Promise<CommandOutcome> {
  if (address === undefined)
    throw badInput("usage", say("runs copy needs --journal, the team's journal.", "runs copy 需要用 --journal 指定团队日志。"));
  const moved = await moveAllJobs(address);
  for (const warning of moved.flatMap((job) => warningOf(job) ?? [])) terminal.warn(warning);
  const failed = moved.find(({ failure }) => failure);
  const rows = moved.map(({ job, copied, failure }) => [job.name, job.traceId, copied, failure && terminal.words(failure.text)]);
  const jobs = moved.map(({ job, copied, sentByBoth, failure }) => ({
    ...namesOf(job),
    copied,
    sent_by_both: sentByBoth,
    message: failure && terminal.words(failure.text),
  }));
  const nothing = say("Your own journal has nothing to copy.", "您自己的日志中没有需要复制的内容。");
  return {
    json: { ok: true, jobs },
    text: rows.length > 0 ? textTable(["job", "task", "rows copied", "why not"], rows) : terminal.words(nothing),
    failure: failed?.failure?.at(verbatim(failed.job.name)),
  };
}
