import { setTimeout as sleep } from "node:timers/promises";
import OpenAI, { APIConnectionError, APIError } from "openai";
import type { ChatCompletionMessageParam, ChatCompletionTool } from "openai/resources/chat/completions";
import * as v from "valibot";
import type { Emit } from "../../core/events.ts";
import { say } from "../../core/message.ts";
import { fitsHost } from "../../core/trace/hosts.ts";
import { providerFailure, setbackOf } from "./failure.ts";
import { readTurn } from "./read-answer.ts";
import { secondsToRetry } from "./retry.ts";
import type { Turn } from "./turn.ts";

const MAX_SILENT_MINUTES = 5;
const MAX_SILENCE_MS = MAX_SILENT_MINUTES * 60_000;
/** A shorter wait passes without a word. */
const NOTED_WAIT_SECONDS = 5;

export interface Provider {
  model: string;
  url: string;
  /** Ollama and vLLM need none. */
  apiKey?: string;
  /** Hosts whose certificate is accepted unchecked. */
  trustCert?: readonly string[];
}

export interface ChatRequest {
  messages: ChatCompletionMessageParam[];
  tools?: ChatCompletionTool[];
}

export type Complete = (question: ChatRequest, signal: AbortSignal) => Promise<Turn>;

const bareErrorSchema = v.pipe(v.string(), v.parseJson(), v.object({ message: v.string(), error: v.optional(v.never()) }));

/** The client reads only `error`, and vLLM and DashScope may put their message beside it. */
async function withErrorField(response: Response): Promise<Response> {
  if (response.ok) return response;
  const body = await response.text();
  return new Response(v.is(bareErrorSchema, body) ? `{"error":${body}}` : body, response);
}

/** Nothing that the environment holds for OpenAI, be it a key, an organisation or a header, may go to this provider. */
function clientFor({ url, apiKey, trustCert = [] }: Provider): OpenAI {
  const isTrusted = trustCert.some((host) => fitsHost(host, url) || host.toLowerCase() === new URL(url).hostname);
  // A redirect would carry the trust to another host.
  const trust: BunFetchRequestInit = isTrusted ? { tls: { rejectUnauthorized: false }, redirect: "manual" } : {};
  // The client has no option against this variable, and reads it only when it is made.
  const { OPENAI_CUSTOM_HEADERS: headers } = process.env;
  delete process.env.OPENAI_CUSTOM_HEADERS;
  const client = new OpenAI({
    baseURL: url.replace(/\/chat\/completions\/?$/, ""),
    apiKey: apiKey || "none",
    adminAPIKey: null,
    organization: null,
    project: null,
    // Its own retries are over within seconds, and know nothing of a stream that breaks off.
    maxRetries: 0,
    timeout: MAX_SILENCE_MS,
    logLevel: "off",
    fetch: (address, init) => fetch(address, { ...init, ...trust }).then(withErrorField),
  });
  if (headers !== undefined) process.env.OPENAI_CUSTOM_HEADERS = headers;
  return client;
}

/**
 * What is asked of a server until it refuses. DashScope's open Qwen3 models take no call that is not streamed.
 * Each tool call needs the answer to the one before, and a small model that may make several pads its turn with stray ones.
 */
const PREFERENCES = { stream: true, parallel_tool_calls: false };
type Preferences = Partial<typeof PREFERENCES>;

/** Older llama.cpp servers refuse tools in a stream, and some hosted models a field that they do not know. */
function refusedPreference(error: unknown, asked: Preferences): string | undefined {
  if (!(error instanceof APIError && [400, 422, 500, 501].includes(error.status))) return undefined;
  return Object.keys(asked).find((field) => new RegExp(`\\b${field}(ing)?\\b`, "i").test(error.message));
}

export function connectProvider(provider: Provider, emit?: Emit): Complete {
  const client = clientFor(provider);
  let accepted: Preferences = PREFERENCES;

  async function send(question: ChatRequest, preferences: Preferences, stop: AbortSignal): Promise<Turn> {
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), MAX_SILENCE_MS);
    const signal = AbortSignal.any([stop, silence.signal]);
    try {
      // OpenAI refuses `parallel_tool_calls` where there are no tools.
      const fitting = question.tools ? preferences : { stream: preferences.stream };
      const request = client.chat.completions.create({ model: provider.model, ...question, ...fitting }, { signal });
      return await readTurn(await request.asResponse(), () => timer.refresh());
    } catch (error) {
      if (!silence.signal.aborted) throw error;
      throw new APIConnectionError({ message: `It was silent for ${MAX_SILENT_MINUTES} minutes.` });
    } finally {
      clearTimeout(timer);
    }
  }

  async function sendAsAccepted(question: ChatRequest, preferences: Preferences, stop: AbortSignal): Promise<Turn> {
    try {
      const turn = await send(question, preferences, stop);
      accepted = preferences;
      return turn;
    } catch (error) {
      const refused = refusedPreference(error, preferences);
      if (!refused) throw error;
      const rest = Object.entries(preferences).filter(([field]) => field !== refused);
      return sendAsAccepted(question, Object.fromEntries(rest), stop);
    }
  }

  return async (question, stop) => {
    for (let retries = 0; ; retries++) {
      try {
        return await sendAsAccepted(question, accepted, stop);
      } catch (error) {
        const setback = setbackOf(error);
        const seconds = setback && secondsToRetry(setback, retries, Date.now());
        if (seconds === undefined) throw providerFailure(error, provider);
        const shown = Math.round(seconds);
        const text = say(`The model provider is busy. Waiting ${shown} seconds.`, `模型服务繁忙，等待 ${shown} 秒。`);
        if (seconds >= NOTED_WAIT_SECONDS) emit?.({ type: "note", text });
        await sleep(seconds * 1000, undefined, { signal: stop });
      }
    }
  };
}
