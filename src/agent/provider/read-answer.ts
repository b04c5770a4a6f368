import { APIConnectionError, APIError } from "openai";
import { Stream } from "openai/streaming";
import * as v from "valibot";
import { type Turn, turnOfChunks, turnOfCompletion } from "./turn.ts";

/** A chunk of some 300 bytes may carry one token, so this is about 200,000 tokens. */
const MAX_ANSWER_LENGTH = 64_000_000;
const EVENT_LINE = /^data:/m;
const LAST_EVENT = /^data: ?\[DONE\]/m;
/** Older llama.cpp servers send an error in a field of its own, which readers of events pass over. */
const ERROR_FIELD = /^error: ?(.*)/m;

const jsonSchema = v.pipe(v.string(), v.parseJson());
/** vLLM and DashScope may send an error with no `error` around it. */
const bareErrorSchema = v.object({ message: v.pipe(v.string(), v.nonEmpty()), choices: v.nullish(v.never()) });

const brokenOff = (): Error => new APIConnectionError({ message: "The answer broke off before its end." });

async function textOf({ body }: Response, onData: () => void): Promise<string> {
  let text = "";
  try {
    for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      onData();
      text += piece;
      if (text.length > MAX_ANSWER_LENGTH) break;
    }
  } catch {
    throw brokenOff();
  }
  if (text.length > MAX_ANSWER_LENGTH) throw new Error("its answer does not end.");
  return text;
}

async function turnOfEvents(text: string): Promise<Turn | undefined> {
  const events = Stream.fromSSEResponse(new Response(text), new AbortController());
  const chunks = await Array.fromAsync(events).catch((error) => {
    throw error instanceof APIError || LAST_EVENT.test(text) ? error : brokenOff();
  });
  const inField = v.safeParse(jsonSchema, ERROR_FIELD.exec(text)?.[1]).output;
  const error = [inField, ...chunks].find((chunk) => v.is(bareErrorSchema, chunk));
  if (error) throw new APIError(undefined, error, undefined, undefined);
  const turn = turnOfChunks(chunks);
  // Half an answer may read like a whole one.
  if (!turn?.finish_reason && !LAST_EVENT.test(text)) throw brokenOff();
  return turn;
}

function turnOfJson(text: string): Turn | undefined {
  const { output: body } = v.safeParse(jsonSchema, text);
  // Some gateways report an error under HTTP 200.
  const isError = v.is(v.object({ error: v.object({ message: v.string() }) }), body);
  if (isError) throw new APIError(undefined, body.error, undefined, undefined);
  return turnOfCompletion(body);
}

/** The text decides, not its content type: a server may ignore `stream`, and a gateway may label a stream as anything. */
export async function readTurn(response: Response, onData: () => void): Promise<Turn> {
  const text = await textOf(response, onData);
  const turn = EVENT_LINE.test(text) ? await turnOfEvents(text) : turnOfJson(text);
  if (!turn) throw new Error("its answer is no chat completion.");
  return turn;
}
