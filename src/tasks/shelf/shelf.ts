// The user's tasks. Each is an ordinary skill folder in the home folder, with its notes and pictures beside the trace.
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { NO_NOTES, notesSchema, type TaskNotes } from "../../core/editing/notes.ts";
import { badInput } from "../../core/failure.ts";
import { type Message, say } from "../../core/message.ts";
import { agentSkillArtifacts } from "../../core/skill/generate/agent-skill.ts";
import { MAX_AGENT_SKILL_NAME } from "../../core/skill/lint.ts";
import { isRunnable, type RunnableSkill } from "../../core/skill/skill.ts";
import { formatTrace } from "../../core/trace/parse.ts";
import type { Trace } from "../../core/trace/schema.ts";
import { sha256 } from "../../files/digest.ts";
import { homeFolder, homePath, PRIVATE_FILE } from "../../files/home.ts";
import { BUNDLED_SKILLS, loadSkills } from "../../files/skills.ts";
import { readStored, store } from "../../files/stored.ts";
import { renamePatiently } from "../../files/write-file.ts";
import { writeTree } from "../../files/write-tree.ts";

const NOTES_FILE = "notes.json";
const PICTURES = "pictures";
/** Leaves room for a number after it. */
const MAX_ID_STEM = MAX_AGENT_SKILL_NAME - 6;

export interface ShelvedTask {
  /** The skill's name. For a task of the user's own, that is its trace's id. */
  id: string;
  folder: string;
  trace: Trace;
  /** Changes with every change to the trace. */
  revision: string;
  /** Only such a task is edited or deleted. Another's skill files may hold what someone wrote by hand. */
  isOwn: boolean;
}

const shelved = ({ name, folder, trace }: RunnableSkill): ShelvedTask => ({
  id: name,
  folder,
  trace,
  revision: sha256(formatTrace(trace)),
  isOwn: folder === homePath("skills", trace.id) && existsSync(join(folder, NOTES_FILE)),
});

/** `further` are more folders of skills. The warnings name the skills that could not be loaded. */
export function listTasks(further: readonly string[]): { tasks: ShelvedTask[]; warnings: Message[] } {
  const { skills, warnings } = loadSkills(further);
  const tasks = skills.filter(isRunnable).filter(({ folder }) => !folder.startsWith(BUNDLED_SKILLS));
  return { tasks: tasks.map(shelved), warnings };
}

export function taskById(id: string, further: readonly string[]): ShelvedTask {
  const task = listTasks(further).tasks.find((other) => other.id === id);
  if (task) return task;
  throw badInput("no-such-skill", say("That task is no longer there.", "该任务已不存在。"));
}

export const notesOf = ({ folder }: ShelvedTask): TaskNotes => readStored(join(folder, NOTES_FILE), notesSchema) ?? NO_NOTES;

export const saveNotes = ({ folder }: Pick<ShelvedTask, "folder">, notes: TaskNotes): void =>
  store(join(folder, NOTES_FILE), notes);

export const picturePath = ({ folder }: ShelvedTask, file: string): string => join(folder, PICTURES, basename(file));

/** Keeps a JPEG that is given in base64, and gives the name of its file. */
export function keepPicture(id: string, base64: string): string {
  const file = `${sha256(base64).slice(0, 16)}.jpg`;
  writeFileSync(join(homeFolder("skills", id, PICTURES), file), Buffer.from(base64, "base64"), { mode: PRIVATE_FILE });
  return file;
}

/** Makes or replaces the task with the trace's id. */
export function saveTask(trace: Trace, notes: TaskNotes): void {
  const { files } = agentSkillArtifacts(trace);
  saveNotes({ folder: homeFolder("skills", trace.id) }, notes);
  writeTree(homePath("skills"), files, { force: true });
}

/** The trace under an id and a name that no task has yet. */
export function asNewTask(trace: Trace, further: readonly string[]): Trace {
  const { skills } = loadSkills(further);
  const isIdTaken = (id: string): boolean =>
    existsSync(homePath("skills", id)) || skills.some((skill) => skill.name === id || skill.trace?.id === id);
  const stem = trace.id.length > MAX_AGENT_SKILL_NAME ? trace.id.slice(0, MAX_ID_STEM).replace(/-$/, "") : trace.id;
  let id = stem;
  let { name } = trace;
  for (let number = 2; isIdTaken(id); number++) id = `${stem.slice(0, MAX_ID_STEM).replace(/-$/, "")}-${number}`;
  for (let number = 2; skills.some((skill) => skill.trace?.name === name); number++) name = `${trace.name} (${number})`;
  return { ...trace, id, name };
}

/** Gives the copy's id. */
export function copyTask(task: ShelvedTask, further: readonly string[]): string {
  const trace = asNewTask(task.trace, further);
  const pictures = join(task.folder, PICTURES);
  if (task.isOwn && existsSync(pictures)) cpSync(pictures, homeFolder("skills", trace.id, PICTURES), { recursive: true });
  saveTask(trace, task.isOwn ? notesOf(task) : NO_NOTES);
  return trace.id;
}

/** Moves the task to the folder of deleted ones, and gives its name there. */
export function discardTask({ id, folder }: ShelvedTask): string {
  const name = `${Date.now()}-${id}`;
  renamePatiently(folder, join(homeFolder("deleted"), name));
  return name;
}

export function restoreTask(name: string): void {
  const from = homePath("deleted", basename(name));
  const to = homePath("skills", basename(name).replace(/^\d+-/, ""));
  if (!/^\d+-[a-z0-9-]+$/.test(name) || !existsSync(from) || existsSync(to))
    throw badInput("no-such-skill", say("That task cannot be brought back.", "该任务无法恢复。"));
  mkdirSync(homePath("skills"), { recursive: true });
  renamePatiently(from, to);
}
