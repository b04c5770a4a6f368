import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { badInput, EXIT, toFailure } from "../../core/failure.ts";
import { type Message, say } from "../../core/message.ts";
import { skillKind, skillStartUrl, skillText } from "../../core/skill/describe.ts";
import { lintSkill } from "../../core/skill/lint.ts";
import { skillParams } from "../../core/skill/params.ts";
import { assembleSkill, type Skill } from "../../core/skill/skill.ts";
import { BUNDLED_SKILLS, findSkill, readSkillParts, resourcesOf, skillFoldersIn, skillRoots } from "../../files/skills.ts";
import { type CommandOutcome, command, SKILLS_FLAG } from "../command.ts";
import { libraryFor } from "../skill-flags.ts";
import type { Terminal } from "../terminal.ts";
import { textTable } from "../text-table.ts";

const summaryOf = (skill: Skill): object => ({
  name: skill.name,
  description: skill.description,
  kind: skillKind(skill),
  folder: skill.folder,
  match: skill.match.any,
  start_url: skillStartUrl(skill),
  params: skill.trace && skillParams(skill.trace),
});

function list(skills: readonly Skill[]): CommandOutcome {
  const rows = skills.map((skill) => [skill.name, skillKind(skill), skill.match.any.join(", ")]);
  return { json: { ok: true, skills: skills.map(summaryOf) }, text: textTable(["skill", "kind", "matches"], rows) };
}

function show(skill: Skill): CommandOutcome {
  const text = skillText(skill, resourcesOf(skill));
  return { json: { ok: true, ...summaryOf(skill), text }, text };
}

function problemsOf(folder: string): Message[] {
  try {
    const parts = readSkillParts(folder);
    return lintSkill(assembleSkill(parts), parts);
  } catch (error) {
    return [toFailure(error).text];
  }
}

function check(reference: string | undefined, further: readonly string[], terminal: Terminal): CommandOutcome {
  const roots =
    reference === undefined ? skillRoots(further) : [existsSync(reference) ? reference : findSkill(reference, further).folder];
  const empty = (reference === undefined ? further : roots).find((root) => skillFoldersIn(root).length === 0);
  if (empty) throw badInput("no-such-skill", say(`${empty} holds no skill.`, `${empty} 中没有技能。`));
  const skills = roots.flatMap(skillFoldersIn).map((folder) => ({ folder, problems: problemsOf(folder).map(terminal.words) }));
  const ok = skills.every(({ problems }) => problems.length === 0);
  const lines = skills.flatMap(({ folder, problems }) => [
    `${problems.length > 0 ? "FAIL" : "ok  "} ${dirname(folder) === BUNDLED_SKILLS ? basename(folder) : folder}`,
    ...problems.map((problem) => `     ${problem}`),
  ]);
  return { json: { ok, skills }, text: lines.join("\n"), exit: ok ? EXIT.ok : EXIT.failed };
}

export default command({
  args: {
    action: { description: "list (the default), show or check", choices: ["list", "show", "check"] },
    skill: { description: "A skill's name or folder" },
  },
  flags: SKILLS_FLAG,
  examples: [
    "showonce skills list --skills examples/skills",
    "showonce skills show zhihu-hotlist",
    "showonce skills check examples/skills",
  ],
  async run({ action = "list", skill, skills }, terminal) {
    if (action === "list") return list(libraryFor(skills, terminal).skills);
    if (action === "check") return check(skill, skills, terminal);
    if (skill === undefined) throw badInput("usage", say("Name the skill to show.", "请指定要查看的技能。"));
    return show(findSkill(skill, skills));
  },
});
