import * as v from "valibot";
import { badInput } from "../failure.ts";
import { say } from "../message.ts";
import { parseToml } from "../toml.ts";
import { filledText } from "../trace/element-schema.ts";
import type { Trace } from "../trace/schema.ts";
import { validate } from "../validate.ts";

export const SKILL_FILES = { manifest: "SKILL.toml", instructions: "SKILL.md", trace: "trace.semantic.json" } as const;

/** sgClaw's own limit on a skill's Markdown and TOML. */
export const MAX_SKILL_FILE_BYTES = 512 * 2 ** 10;

const skillName = v.pipe(v.string(), v.regex(/^[^\s/\\\p{Cc}]{1,255}$/u, "one word without slashes"));
const phrases = v.optional(v.array(filledText), []);

// Other hosts read the same file, so tables and keys that are theirs pass unread.
const manifestSchema = v.object({
  skill: v.looseObject({ name: skillName, description: v.string() }),
  match: v.optional(v.strictObject({ any: phrases, none: phrases }), {}),
  table: v.optional(v.strictObject({ takes: v.optional(v.boolean(), false) }), {}),
  tools: v.optional(v.array(v.looseObject({ name: filledText, metadata: v.optional(v.unknown()) })), []),
});
const frontmatterSchema = v.looseObject({ name: skillName, description: v.string() });

export type Manifest = v.InferOutput<typeof manifestSchema>;

export interface Instructions {
  frontmatter: unknown;
  body: string;
}

export interface Skill {
  name: string;
  description: string;
  folder: string;
  /** An instruction matches when it has one of `any` and none of `none`. */
  match: Manifest["match"];
  /** Whether it saves a table that another skill read. */
  takesTable: boolean;
  tools: Manifest["tools"];
  /** The body of SKILL.md. */
  instructions: string;
  trace?: Trace;
}

export type RunnableSkill = Skill & { trace: Trace };

export const isRunnable = (skill: Skill): skill is RunnableSkill => skill.trace !== undefined;

export const parseManifest = (text: string, file: string): Manifest =>
  validate(manifestSchema, parseToml(text, file), file, "bad-skill");

/** The YAML between the opening rules, if there are any, and the rest. */
export function splitFrontmatter(text: string): { yaml?: string; body: string } {
  const found = /^---[ \t]*\r?\n(.*?)\r?\n---[ \t]*(?:\r?\n|$)/s.exec(text);
  return { yaml: found?.[1], body: text.slice(found?.[0].length ?? 0).trim() };
}

export interface SkillParts {
  folder: string;
  manifest?: Manifest;
  instructions?: Instructions;
  trace?: Trace;
}

/** SKILL.toml names the skill where there is one, else the frontmatter of SKILL.md. */
export function assembleSkill({ folder, manifest, instructions, trace }: SkillParts): Skill {
  if (!manifest && !instructions)
    throw badInput("bad-skill", say(`${folder} has no SKILL.toml or SKILL.md.`, `${folder} 中没有 SKILL.toml 或 SKILL.md。`));
  const { name, description } =
    manifest?.skill ?? validate(frontmatterSchema, instructions?.frontmatter ?? {}, `${folder}/SKILL.md`, "bad-skill");
  return {
    name,
    description,
    folder,
    match: manifest?.match ?? { any: [], none: [] },
    takesTable: manifest?.table.takes ?? false,
    tools: manifest?.tools ?? [],
    instructions: instructions?.body ?? "",
    trace,
  };
}
