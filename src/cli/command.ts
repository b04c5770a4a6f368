import type { ExitCode, Failure } from "../core/failure.ts";
import type { Message } from "../core/message.ts";
import type { Terminal } from "./terminal.ts";

export interface Flag {
  /** A `list` may be repeated and keeps every value. */
  type: "string" | "number" | "boolean" | "list";
  description: string;
  /** What the value is called in the help. */
  hint?: string;
  choices?: readonly string[];
  required?: true;
  /** Also read from `SHOWONCE_<NAME>` and `./showonce.toml`. */
  setting?: true;
  /** Names the folder to work in. It is entered before `./showonce.toml` or any other path is read. */
  entersFolder?: true;
  /** Says what was expected when `value` will not do. */
  check?: (value: string) => Message | undefined;
}

interface Argument {
  description: string;
  choices?: readonly string[];
  required?: true;
}

export type Flags = Record<string, Flag>;
export type Arguments = Record<string, Argument>;

type Scalar<Spec> = Spec extends { type: "number" }
  ? number
  : Spec extends { choices: readonly (infer Choice)[] }
    ? Choice
    : string;
type ValueOf<Spec> = Spec extends { type: "boolean" }
  ? boolean
  : Spec extends { type: "list" }
    ? string[]
    : Spec extends { required: true }
      ? Scalar<Spec>
      : Scalar<Spec> | undefined;
export type ValuesOf<Specs> = { [Name in keyof Specs]: ValueOf<Specs[Name]> };

export interface CommandOutcome {
  /** What `--json` prints. With a `failure`, `ok` and `error` are added. */
  json?: object;
  /** What stdout gets without `--json`. */
  text?: string;
  /** Why the command stopped, when it still has work to report. */
  failure?: Failure;
  exit?: ExitCode;
}

export interface Subcommand<A extends Arguments = Arguments, F extends Flags = Flags> {
  /** Positional, in order. */
  args: A;
  flags: F;
  /** Whole command lines, for the help. */
  examples: readonly string[];
  run(values: ValuesOf<A> & ValuesOf<F>, terminal: Terminal): Promise<CommandOutcome>;
}

export const command = <const A extends Arguments, const F extends Flags>(definition: Subcommand<A, F>): Subcommand<A, F> =>
  definition;

export const GLOBAL_FLAGS = {
  json: { type: "boolean", description: "Print one JSON value on stdout" },
  lang: {
    type: "string",
    choices: ["en", "zh"],
    setting: true,
    description: "Language of prompts and errors (default: the locale's)",
  },
  verbose: { type: "boolean", description: "Log more, and show stack traces" },
  help: { type: "boolean", description: "Show this help" },
} as const satisfies Flags;

export const FORCE_FLAG = {
  force: { type: "boolean", description: "Replace an output that exists" },
} as const satisfies Flags;

export const SKILLS_FLAG = {
  skills: {
    type: "list",
    hint: "DIR",
    setting: true,
    description: "A further folder of skills",
  },
} as const satisfies Flags;
