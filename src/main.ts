#!/usr/bin/env bun
import { version } from "../package.json";
import { CATALOGUE } from "./cli/catalogue.ts";
import { type CommandOutcome, GLOBAL_FLAGS } from "./cli/command.ts";
import { keepLoopbackFromProxy } from "./cli/no-proxy.ts";
import { parseCommandLine, unknownWord } from "./cli/parse.ts";
import { writeStdout } from "./cli/stdout.ts";
import { printable, printableJson, Terminal } from "./cli/terminal.ts";
import { EXIT, toFailure } from "./core/failure.ts";
import { languageOf, say } from "./core/message.ts";

function localeName(argv: readonly string[]): string {
  const { SHOWONCE_LANG, LC_ALL, LC_MESSAGES, LANG } = process.env;
  const flag = /(?:^| )--lang[ =](\w+)/.exec(argv.join(" "))?.[1];
  return flag || SHOWONCE_LANG || LC_ALL || LC_MESSAGES || LANG || new Intl.DateTimeFormat().resolvedOptions().locale;
}

async function dispatch(argv: readonly string[], terminal: Terminal): Promise<CommandOutcome> {
  const asksHelp = argv.some((word) => word === "--help" || word === "-h") || argv[0] === "help";
  const start = argv.findIndex((word, index) => !word.startsWith("-") && argv[index - 1] !== "--lang" && word !== "help");
  const name = argv[start];
  if (name === undefined) {
    if (argv.includes("--version") || argv.includes("-v")) return { text: version, json: { ok: true, version } };
    if (!asksHelp) await parseCommandLine(argv, {}, { ...GLOBAL_FLAGS, version: { type: "boolean", description: "" } });
    const text = await (await import("./cli/help.ts")).overview();
    return { text, json: { ok: true, help: text } };
  }
  const entry = Object.hasOwn(CATALOGUE, name) ? CATALOGUE[name] : undefined;
  if (!entry) throw unknownWord(say("command", "命令"), name, Object.keys(CATALOGUE));
  const command = (await entry.load()).default;
  if (asksHelp) {
    const text = await (await import("./cli/help.ts")).helpFor(name, command);
    return { text, json: { ok: true, help: text } };
  }
  const values = await parseCommandLine(argv.toSpliced(start, 1), command.args, { ...command.flags, ...GLOBAL_FLAGS });
  if (typeof values.lang === "string") terminal.language = languageOf(values.lang);
  const outcome = await command.run(values as Parameters<typeof command.run>[0], terminal);
  return { ...outcome, text: outcome.text && printable(outcome.text) };
}

function resultText({ json, text, failure }: CommandOutcome, terminal: Terminal): string | undefined {
  if (!terminal.wantsJson) return text;
  if (!failure) return json && printableJson(json);
  return printableJson({
    ...json,
    ok: false,
    error: {
      code: failure.code,
      message: terminal.words(failure.text),
      ...failure.fields,
    },
  });
}

keepLoopbackFromProxy(process.env);
const words = process.argv.slice(2);
const wantsApp = words.length === 0 && (await import("./cli/double-click.ts")).wasDoubleClicked();
const argv = wantsApp ? ["app"] : words;
const terminal = new Terminal(languageOf(localeName(argv)));
// Read before the rest, so that a usage error is JSON too.
terminal.wantsJson = argv.includes("--json");
terminal.isVerbose = argv.includes("--verbose");

const outcome = await dispatch(argv, terminal).catch((thrown): CommandOutcome => ({ failure: toFailure(thrown) }));
terminal.status("");
const result = resultText(outcome, terminal);
const unwritten = result ? await writeStdout(`${result}\n`).catch(toFailure) : undefined;
// The command's own failure comes first: its exit code may say that a write is in doubt.
const failure = outcome.failure ?? unwritten;
if (failure) {
  terminal.error(failure.text);
  terminal.debug(failure.stack ?? "");
}
process.exit(outcome.failure?.exit ?? (outcome.exit || unwritten?.exit) ?? outcome.exit ?? EXIT.ok);
