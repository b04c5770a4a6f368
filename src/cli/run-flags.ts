import { isRealDay, localDay } from "../core/dates.ts";
import { badInput } from "../core/failure.ts";
import { type Message, say } from "../core/message.ts";
import { isHostPattern } from "../core/trace/hosts.ts";
import { isHttpUrl, isOrigin, rebaseUrl } from "../core/url.ts";
import type { RunSettings } from "../tasks/context.ts";
import { DEFAULT_TIMEOUT_MS, type RunContext } from "../tasks/context.ts";
import type { Flags, ValuesOf } from "./command.ts";
import type { JOURNAL_FLAG } from "./journal-flag.ts";
import { logTo } from "./log.ts";
import { personAt } from "./person.ts";
import { commandLineWording } from "./remedies.ts";
import { SET_FLAG } from "./set-flag.ts";
import type { Terminal } from "./terminal.ts";

const expecting =
  (test: (text: string) => boolean, expected: Message) =>
  (text: string): Message | undefined =>
    test(text) ? undefined : expected;
const checkHost = expecting(isHostPattern, say("HOST or HOST:PORT", " HOST 或 HOST:PORT"));
const checkOrigin = expecting(isOrigin, say("an origin such as http://10.0.0.5:8080", "形如 http://10.0.0.5:8080 的源地址"));

export const CONNECTION_FLAGS = {
  browser: { type: "string", hint: "PATH", setting: true, description: "The Chrome, Edge or Chromium to use" },
  cdp: {
    type: "string",
    hint: "URL",
    setting: true,
    description: "Attach to a running browser",
    check: expecting(
      (text) => /^(http|ws)s?:\/\//.test(text) && URL.canParse(text),
      say("a URL such as http://127.0.0.1:9222", "形如 http://127.0.0.1:9222 的地址"),
    ),
  },
  "trust-cert": {
    type: "list",
    hint: "HOST",
    setting: true,
    description: "Accept this host's self-signed certificate",
    check: checkHost,
  },
  timeout: {
    type: "number",
    hint: "SECONDS",
    setting: true,
    description: "The longest wait of each step (default 30)",
    check: expecting(
      (text) => Number(text) > 0 && Number(text) <= 86_400,
      say("more than 0, and a day at most", "大于 0 且不超过一天的秒数"),
    ),
  },
  "base-url": {
    type: "string",
    hint: "ORIGIN",
    setting: true,
    description: "Use this origin in place of the task's own",
    check: checkOrigin,
  },
} as const satisfies Flags;

export const SITE_FLAGS = {
  ...CONNECTION_FLAGS,
  headed: { type: "boolean", setting: true, description: "Show the browser" },
  gentle: { type: "boolean", setting: true, description: "Turn a list's pages one by one, as a person does" },
  "allow-host": {
    type: "list",
    hint: "HOST[:PORT]",
    setting: true,
    description: "Let pages go to this host too",
    check: checkHost,
  },
  "allow-query": {
    type: "list",
    hint: "PATH",
    setting: true,
    description: "A path that is POSTed to and only reads",
    check: expecting((text) => text.startsWith("/"), say("a path that starts with /", "以 / 开头的路径")),
  },
} as const satisfies Flags;

export const RUN_FLAGS = {
  ...SET_FLAG,
  execute: { type: "boolean", description: "Make the writes; without it, a dry run" },
  yes: { type: "boolean", description: "Approve the writes without being asked" },
  ...SITE_FLAGS,
} as const satisfies Flags;

type SomeRunFlags = ValuesOf<typeof CONNECTION_FLAGS> & Partial<ValuesOf<typeof RUN_FLAGS & typeof JOURNAL_FLAG>>;

function today(): string {
  const fixed = process.env.SHOWONCE_TODAY;
  if (fixed && !isRealDay(fixed))
    throw badInput(
      "bad-setting",
      say(`SHOWONCE_TODAY should be YYYY-MM-DD, but is "${fixed}".`, `SHOWONCE_TODAY 应为 YYYY-MM-DD，实际为“${fixed}”。`),
    );
  return fixed || localDay(new Date());
}

const settingsOf = (flags: SomeRunFlags): RunSettings => ({
  browser: flags.browser,
  cdp: flags.cdp,
  headed: flags.headed ?? false,
  isGentle: flags.gentle,
  timeoutMs: flags.timeout === undefined ? DEFAULT_TIMEOUT_MS : 1000 * flags.timeout,
  baseUrl: flags["base-url"],
  allowHosts: flags["allow-host"] ?? [],
  allowQueries: flags["allow-query"] ?? [],
  trustCert: flags["trust-cert"],
  today: today(),
  journal: flags.journal,
});

export const contextOf = (flags: SomeRunFlags, terminal: Terminal): RunContext => ({
  settings: settingsOf(flags),
  mode: flags.execute ? "execute" : "dry-run",
  hasConsent: flags.yes ?? false,
  person: personAt(terminal),
  emit: logTo(terminal),
  signal: terminal.interruption(),
  language: terminal.language,
  wording: commandLineWording,
});

/** An address from the command line, with `--base-url` applied. */
export function urlInUse(url: string, baseUrl: string | undefined): string {
  if (!isHttpUrl(url))
    throw badInput(
      "usage",
      say(`${url} is not an address that starts with http:// or https://`, `${url} 不是以 http:// 或 https:// 开头的地址`),
    );
  return rebaseUrl(url, new URL(url).origin, baseUrl);
}
