// The server's calls, with its own types.
import { say } from "../../core/message.ts";
import type { ACTIONS, QUERIES, UPLOADS } from "../api/all.ts";
import type { Call } from "../api/call.ts";
import { type CallAnswer, KEY_HEADER, type Problem } from "../protocol.ts";

type Calls = typeof QUERIES & typeof ACTIONS & typeof UPLOADS;
export type QueryName = keyof typeof QUERIES;
export type InputOf<Name extends keyof Calls> = Calls[Name] extends Call<infer Input, unknown> ? Input : never;
export type ResultOf<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]["run"]>>;

export class CallFailed extends Error {
  constructor(
    readonly problem: Problem,
    /** The app has quit, or this page is from an earlier start of it. */
    readonly isCutOff = false,
  ) {
    super(problem.text.en);
  }
}

const CUT_OFF: Problem = { code: "unreachable", text: say("showonce does not answer.", "showonce 没有响应。") };

/** The address that the app printed ends in its key. It moves to the page's storage, out of sight and out of bookmarks. */
export function takeKeyFromAddress(): void {
  if (!/^#[0-9a-f]+$/.test(location.hash)) return;
  localStorage.setItem("key", location.hash.slice(1));
  history.replaceState(null, "", "/");
}

async function send<Result>(address: string, method: string, body?: BodyInit): Promise<Result> {
  const headers = { [KEY_HEADER]: localStorage.getItem("key") ?? "" };
  const response = await fetch(`/api/${address}`, { method, headers, body }).catch(() => undefined);
  if (!response?.ok) throw new CallFailed(CUT_OFF, true);
  const answer: CallAnswer<Result> = await response.json();
  if ("problem" in answer) throw new CallFailed(answer.problem);
  return answer.result;
}

const withInput = (name: string, input: unknown): string => `${name}?${new URLSearchParams({ input: JSON.stringify(input) })}`;

export const query = <Name extends QueryName>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> =>
  send(withInput(name, input), "GET");

export const act = <Name extends keyof typeof ACTIONS>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> =>
  send(name, "POST", JSON.stringify(input));

export const upload = <Name extends keyof typeof UPLOADS>(
  name: Name,
  input: InputOf<Name>,
  file: File,
): Promise<ResultOf<Name>> => send(withInput(name, input), "POST", file);

export const problemOf = (thrown: unknown): Problem =>
  thrown instanceof CallFailed ? thrown.problem : { code: "unexpected", text: say(String(thrown), String(thrown)) };

export function download(url: string | undefined): void {
  if (url) Object.assign(document.createElement("a"), { href: url, download: "" }).click();
}
