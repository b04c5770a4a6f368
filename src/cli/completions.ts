export interface FlagOutline {
  name: string;
  description: string;
  /** What follows the flag: nothing, a file's name, any text, or one of these words. */
  value: "none" | "path" | "text" | readonly string[];
  isRepeatable: boolean;
}

export interface CommandOutline {
  name: string;
  summary: string;
  /** The words that its first argument may be. With none, files are offered. */
  words: readonly string[];
  flags: readonly FlagOutline[];
}

type Script = (commands: readonly CommandOutline[]) => string;

const choicesOf = ({ value }: FlagOutline): readonly string[] => (typeof value === "string" ? [] : value);
const dashed = ({ name }: FlagOutline): string => `--${name}`;
const posixQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
const fishQuoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
const powershellQuoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** `export --format` → its choices, and `runs runs` → the words that may follow the command's own name. */
const wordsAfter = (commands: readonly CommandOutline[]): [string, readonly string[]][] =>
  commands
    .flatMap(({ name, words, flags }): [string, readonly string[]][] => [
      [`${name} ${name}`, words],
      ...flags.map((flag): [string, readonly string[]] => [`${name} ${dashed(flag)}`, choicesOf(flag)]),
    ])
    .filter(([, words]) => words.length > 0);

const bash: Script = (commands) => `_showonce() {
  local current=\${COMP_WORDS[COMP_CWORD]} words=
  if [ "$COMP_CWORD" = 1 ]; then
    words='${commands.map(({ name }) => name).join(" ")} --help --version'
  elif [[ $current == -* ]]; then
    case \${COMP_WORDS[1]} in
${commands.map(({ name, flags }) => `      ${name}) words='${flags.map(dashed).join(" ")}' ;;`).join("\n")}
    esac
  else
    case "\${COMP_WORDS[1]} \${COMP_WORDS[COMP_CWORD-1]}" in
${wordsAfter(commands)
  .map(([place, words]) => `      '${place}') words='${words.join(" ")}' ;;`)
  .join("\n")}
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _showonce showonce`;

function zshFlag(flag: FlagOutline): string {
  const { value, description, isRepeatable } = flag;
  const action =
    typeof value === "string" ? { none: "", path: ":path:_files", text: ":value: " }[value] : `:value:(${value.join(" ")})`;
  return posixQuoted(`${isRepeatable ? "*" : ""}${dashed(flag)}[${description.replace(/[[\]\\]/g, "\\$&")}]${action}`);
}

function zshCase({ name, words, flags }: CommandOutline): string {
  const first = words.length > 0 ? [`'1:argument:(${words.join(" ")})'`] : [];
  return `    ${name}) _arguments ${[...flags.map(zshFlag), ...first, "'*:file:_files'"].join(" \\\n      ")} ;;`;
}

const zsh: Script = (commands) => `#compdef showonce
_showonce() {
  if (( CURRENT == 2 )); then
    local -a subcommands=(
${commands.map(({ name, summary }) => `      ${posixQuoted(`${name}:${summary}`)}`).join("\n")}
    )
    _describe command subcommands
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
${commands.map(zshCase).join("\n")}
  esac
}
# From a folder in $fpath this file is the function's body; sourced, it has to register the function.
if [[ $funcstack[1] == _showonce ]]; then _showonce "$@"; else compdef _showonce showonce; fi`;

function fishLines({ name, summary, words, flags }: CommandOutline): string[] {
  const inside = `complete -c showonce -n '__fish_seen_subcommand_from ${name}'`;
  const valueOptions = ({ value }: FlagOutline): string =>
    typeof value === "string" ? { none: "", path: " -r", text: " -x" }[value] : ` -x -a '${value.join(" ")}'`;
  return [
    `complete -c showonce -n __fish_use_subcommand -f -a ${name} -d ${fishQuoted(summary)}`,
    ...(words.length > 0 ? [`${inside} -n '__fish_is_nth_token 2' -f -a '${words.join(" ")}'`] : []),
    ...flags.map((flag) => `${inside} -l ${flag.name}${valueOptions(flag)} -d ${fishQuoted(flag.description)}`),
  ];
}

const fish: Script = (commands) => commands.flatMap(fishLines).join("\n");

const powershellEntry = ([key, words]: [string, readonly string[]]): string =>
  `    ${powershellQuoted(key)} = @(${words.map(powershellQuoted).join(", ")})`;

const powershell: Script = (commands) => `Register-ArgumentCompleter -Native -CommandName showonce, showonce.exe -ScriptBlock {
  param($current, $ast, $cursor)
  $flags = [ordered]@{
${commands.map(({ name, flags }) => powershellEntry([name, flags.map(dashed)])).join("\n")}
  }
  $after = @{
${wordsAfter(commands).map(powershellEntry).join("\n")}
  }
  $before = @($ast.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
  $words = if ($before.Count -le 1) { $flags.Keys }
    elseif ($current.StartsWith('-')) { $flags[$before[1]] }
    else { $after["$($before[1]) $($before[-1])"] }
  $words | Where-Object { $_ -and $_.StartsWith($current) } | ForEach-Object {
    [System.Management.Automation.CompletionResult]::new($_)
  }
}`;

export const COMPLETION_SCRIPTS = { bash, zsh, fish, powershell };
export type ShellName = keyof typeof COMPLETION_SCRIPTS;
