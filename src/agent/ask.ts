import { findBrowser } from "../browser/find-browser.ts";
import type { Emit, RunEvent } from "../core/events.ts";
import { badInput, EXIT, Failure, toFailure } from "../core/failure.ts";
import { type Language, type Message, plainWording, remediesOf, say, verbatim } from "../core/message.ts";
import { remedy } from "../core/remedy.ts";
import { afterWrites } from "../core/save-failure.ts";
import { tableTaker } from "../core/skill/resolve/decide.ts";
import { directSkillOf, type Request, type Resolution, resolveRequest } from "../core/skill/resolve/resolve.ts";
import { isRunnable, type Skill } from "../core/skill/skill.ts";
import type { Table } from "../core/table/table.ts";
import { outcomeOf } from "../core/trace/outcome.ts";
import { outputTexts } from "../core/trace/outputs.ts";
import { hostsOf, rebaseTrace } from "../core/trace/rebase.ts";
import { isHttpUrl, rebaseUrl } from "../core/url.ts";
import { nearest } from "../core/words.ts";
import type { SkillLibrary } from "../files/skills.ts";
import type { RunContext } from "../tasks/context.ts";
import { BrowserTool } from "./browser-tool.ts";
import type { Model } from "./model-planner.ts";
import { nextStep } from "./next-step.ts";
import { officeTool } from "./office-tool.ts";
import { systemPrompt } from "./prompt.ts";
import { readSkillTool } from "./read-skill.ts";
import { Readings, SAMPLE_LENGTH } from "./readings.ts";
import { completePlan, planByRules } from "./rule-planner.ts";
import type { SkillRunFacts } from "./skill-runs.ts";
import { type Situation, toolsOnOffer } from "./tool-policy.ts";
import { Toolbox } from "./toolbox.ts";

export interface Ask extends Request {
  pageTitle?: string;
  library: SkillLibrary;
  /** Where files may go, besides `out`. */
  folder: string;
  out?: string;
  template?: string;
  /** Without one, the rules plan. */
  model?: Model;
  language: Language;
}

export interface AskResult extends Partial<SkillRunFacts> {
  planner: "rules" | "model";
  summary: string;
  output_path?: string;
  /** The last table that was read. */
  table?: Table;
  failure?: Failure;
  hasWritten: boolean;
  events: RunEvent[];
}

const noOutput = (cause?: Failure): Failure =>
  new Failure(
    "no-output",
    say(
      `The task asks for a file, and none was made.${cause ? ` ${cause.text.en}` : ""}`,
      `任务要求生成文件，但没有生成。${cause?.text.zh ?? ""}`,
      ...remediesOf(cause?.text),
    ),
  );

/** A model's bad call is no bad usage of the user's, so it is exit 1. */
const stoppedAt = ({ code, text }: Failure): Failure => new Failure(code, text);

/** A missing file, a model that gave out and "nothing was done" all invite running the task again. */
const invitesRepeat = ({ code, exit }: Failure): boolean =>
  exit === EXIT.badInput || code.startsWith("model-") || ["no-output", "provider-error", "too-many-turns"].includes(code);

function takerFor({ instruction, library: { skills }, out, template }: Ask): Skill | undefined {
  const named = tableTaker(instruction, skills);
  if (named || !(out ?? template)) return named;
  const any = skills.find((skill) => skill.takesTable);
  if (any) return any;
  throw badInput("no-skill", say("No skill that takes a table is loaded.", "没有加载任何可以接收表格的技能。"));
}

function suggestedSkill({ decision }: Resolution, { directSkill, library: { skills } }: Ask): Skill | undefined {
  return "skill" in decision
    ? skills.find(({ name }) => name === decision.skill)
    : directSkillOf(directSkill?.trim() ?? "", skills);
}

/** A model may run any skill, and each takes only its own values, so a misspelt one would be dropped unseen. */
function checkGiven({ given = {}, library: { skills } }: Ask): void {
  const known = skills.flatMap(({ trace }) => Object.keys(trace?.params ?? {}));
  const name = Object.keys(given).find((each) => !known.includes(each));
  if (name === undefined) return;
  const guess = nearest(name, known);
  throw badInput(
    "usage",
    say(
      `No skill has a parameter ${name}.${guess ? ` Did you mean ${guess}?` : ""}`,
      `没有技能带有参数 ${name}。${guess ? `是否想用 ${guess}？` : ""}`,
    ),
  );
}

function browserProblem({ settings }: RunContext): Message | undefined {
  try {
    if (!settings.cdp) findBrowser(settings.browser);
    return undefined;
  } catch (error) {
    return toFailure(error).text;
  }
}

/** What the events show and the planner's words leave out. A model's own account is never the only one. */
function addenda(events: readonly RunEvent[], words: string, path: string | undefined): Message[] {
  const writes = (status: string): string =>
    events
      .flatMap((event) => (event.type === "step" && event.status === status && event.step.write ? [event.step.label] : []))
      .join(", ");
  const unmade = writes("would-write");
  const made = writes("done");
  const { outputs, skipped } = outcomeOf(events);
  const read = Object.entries(outputTexts(outputs)).map(([name, value]) => verbatim(`${name}: ${value}`));
  const lines = [
    ...read,
    skipped && say(`Skipped: ${skipped.en}`, `已跳过：${skipped.zh}`),
    unmade && say("Dry run: nothing was written.", "试运行：没有写入任何内容。", remedy("execute", unmade)),
    made && say(`Written: ${made}`, `已写入：${made}`),
    path && !words.includes(path) && say(`Saved to ${path}`, `已保存到 ${path}`),
  ];
  return lines.filter((line) => typeof line === "object");
}

/** Does the task. Throws what is wrong with the request; a failure of the task itself is in the answer. */
export async function ask(request: Ask, outer: RunContext): Promise<AskResult> {
  const { library, model, language, given = {} } = request;
  const { skills } = library;
  if (model) checkGiven(request);
  const { baseUrl } = outer.settings;
  const { wording = plainWording } = outer;
  const events: RunEvent[] = [];
  const taker = takerFor(request);
  const readings = new Readings(taker && SAMPLE_LENGTH);
  const lacksBrowser = model && browserProblem(outer);
  const situation: Situation = { phase: "browser", isExport: taker !== undefined, hasBrowser: !lacksBrowser };
  const emit: Emit = (event) => {
    if (event.type === "read_skill" && skills.some(({ name, takesTable }) => takesTable && name === event.name))
      situation.phase = "office";
    if (event.type !== "screenshot") events.push(event);
    outer.emit(event);
  };
  emit({ type: "skills", names: skills.map(({ name }) => name) });

  const resolution = resolveRequest(request, skills);
  const { request_url: startUrl } = resolution;
  const plan = model ? undefined : await completePlan(resolution.decision, request, library, outer.person);
  for (const text of [model && resolution.warning, lacksBrowser]) if (text) emit({ type: "warning", text });

  // Fixed before any page is read, so that no page can add to them.
  const suggested = suggestedSkill(resolution, request);
  const inReach = suggested ? [suggested] : isHttpUrl(startUrl) ? [] : skills;
  const hosts = inReach.filter(isRunnable).flatMap(({ trace }) => hostsOf(rebaseTrace(trace, baseUrl)));
  const { isExport } = situation;
  const browser = new BrowserTool(
    { startUrl, hosts, library, given: plan?.params ?? given, isExport, readings },
    { ...outer, emit },
  );
  const tools = {
    read_skill: readSkillTool(library, baseUrl, emit),
    superrpa_browser: browser.tool,
    openxml_office: officeTool({ ...request, skills, readings, runs: browser.runs, checksCells: true, emit }),
  };
  const toolbox = new Toolbox(tools, () => situation, emit, wording);

  function advise(): string | undefined {
    const hasOffice = toolsOnOffer(situation).includes("openxml_office");
    return nextStep({
      events,
      skills,
      suggested: suggested?.name,
      taker: taker?.name,
      hasOffice,
      tableId: readings.lastId,
      given,
    });
  }

  async function consult(model: Model): Promise<string> {
    const { planByModel } = await import("./model-planner.ts");
    const start = rebaseUrl(startUrl, URL.parse(startUrl)?.origin ?? "", baseUrl);
    const mayWrite = outer.mode === "execute";
    const prompt = systemPrompt({
      ...request,
      skills,
      baseUrl,
      startUrl: start,
      suggested: suggested?.name,
      given,
      isExport,
      mayWrite,
    });
    const conversation = { prompt, instruction: request.instruction, toolbox, advise, emit };
    return planByModel(conversation, { ...model, trustCert: outer.settings.trustCert }, outer.signal);
  }

  let words = "";
  let failure: Failure | undefined;
  try {
    if (plan) words = (await planByRules(plan, taker, toolbox))[language];
    if (model) words = await consult(model);
    emit({ type: "answer", text: words });
  } catch (error) {
    failure = toFailure(error);
  } finally {
    await browser.close();
  }

  const output_path = (
    events.findLast((event) => event.type === "export") ?? events.findLast((event) => event.type === "download")
  )?.path;
  const unfinished = isExport ? noOutput(browser.lastFailure) : browser.lastFailure && stoppedAt(browser.lastFailure);
  failure ??= [...browser.failedWrites.values()][0] ?? (output_path ? undefined : unfinished);
  const { hasWritten, facts } = browser.runs;
  if (failure && hasWritten && invitesRepeat(failure)) failure = afterWrites(failure);
  const summary = [words, ...addenda(events, words, output_path).map((line) => wording(line, language))]
    .filter(Boolean)
    .join("\n");
  return {
    planner: model ? "model" : "rules",
    summary,
    output_path,
    ...facts,
    table: readings.lastTable,
    failure,
    hasWritten,
    events,
  };
}
