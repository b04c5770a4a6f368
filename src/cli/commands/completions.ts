import { CATALOGUE } from "../catalogue.ts";
import { command, type Flag, GLOBAL_FLAGS } from "../command.ts";
import { COMPLETION_SCRIPTS, type CommandOutline, type FlagOutline, type ShellName } from "../completions.ts";

const SHELLS = Object.keys(COMPLETION_SCRIPTS) as ShellName[];

function outlineFlag([name, { type, description, choices, hint = "" }]: [string, Flag]): FlagOutline {
  const value = type === "boolean" ? "none" : (choices ?? (/^(FILE|DIR|PATH|SHEET)/.test(hint) ? "path" : "text"));
  return { name, description, value, isRepeatable: type === "list" };
}

const outlineCommands = (): Promise<CommandOutline[]> =>
  Promise.all(
    Object.entries(CATALOGUE).map(async ([name, { summary, load }]) => {
      const { args, flags } = (await load()).default;
      const words = Object.values(args)[0]?.choices ?? [];
      return { name, summary, words, flags: Object.entries({ ...flags, ...GLOBAL_FLAGS }).map(outlineFlag) };
    }),
  );

export default command({
  args: { shell: { required: true, choices: SHELLS, description: SHELLS.join(", ") } },
  flags: {},
  examples: [
    'eval "$(showonce completions bash)"',
    "showonce completions fish > ~/.config/fish/completions/showonce.fish",
    "showonce completions powershell | Out-String | Invoke-Expression",
  ],
  async run({ shell }) {
    const script = COMPLETION_SCRIPTS[shell](await outlineCommands());
    return { json: { ok: true, shell, script }, text: script };
  },
});
