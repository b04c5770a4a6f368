// A small model follows the last thing that it read, and little of the system prompt. So a reply ends by naming the next call.
import type { RunEvent } from "../core/events.ts";
import { skillParams } from "../core/skill/params.ts";
import { isRunnable, type RunnableSkill, type Skill } from "../core/skill/skill.ts";
import type { Values } from "../core/trace/template.ts";
import type { ToolName } from "./tool-policy.ts";

/** Where a task stands. No text of a page is taken from it, since that would pass for our own advice. */
export interface AgentProgress {
  events: readonly RunEvent[];
  skills: readonly Skill[];
  /** The skill that the rules point to. */
  suggested?: string;
  /** The skill that saves tables, in an export task. */
  taker?: string;
  hasOffice: boolean;
  /** Of the last table that was read. */
  tableId?: string;
  /** The user's own values, which a model need not repeat. */
  given: Values;
}

export const callText = (tool: ToolName, args: object): string => `call ${tool} with ${JSON.stringify(args)}`;

function howToRun({ name, trace }: RunnableSkill, given: Values): string {
  const wanted = skillParams(trace).filter((param) => param.required && !Object.hasOwn(given, param.name));
  const params = wanted.length > 0 ? Object.fromEntries(wanted.map((param) => [param.name, "…"])) : undefined;
  const values = params ? ", with the user's value for each …. If the user gave none, ask." : "";
  return `If this skill fits, ${callText("superrpa_browser", { action: "runSkill", name, params })}${values}`;
}

/** The advice after a call. It stands after a call that was refused too, which a small model would else repeat for ever. */
export function nextStep({ events, skills, suggested, taker, hasOffice, tableId, given }: AgentProgress): string | undefined {
  // A second export that failed must not be called saved. Any other call that did nothing leaves the advice as it was.
  const lastEffect = events.findLast((event) => event.type !== "call" || event.tool === "openxml_office");
  if (lastEffect?.type === "export") return "The file is saved. Now tell the user its full output_path.";
  if (events.some(({ type }) => type === "export")) return undefined;
  if (hasOffice)
    return tableId && `To save the table, ${callText("openxml_office", { action: "export_xlsx", table_id: tableId })}`;
  const last = events.findLast(({ type }) => ["read_skill", "run-start", "action"].includes(type));
  if (!last) return suggested && `To begin, ${callText("read_skill", { name: suggested })}`;
  const read = skills.find(({ name }) => last.type === "read_skill" && name === last.name);
  // Advice to run a skill again could lead to a second write.
  const hasRun = events.some((event) => event.type === "run-start" && event.traceId === read?.trace?.id);
  if (read && isRunnable(read) && !hasRun) return howToRun(read, given);
  return taker && tableId && `No file is saved yet. To save this table, ${callText("read_skill", { name: taker })}`;
}
