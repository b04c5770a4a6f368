import { toJsonSchema } from "@valibot/to-json-schema";
import type { ChatCompletionMessageParam, ChatCompletionTool } from "openai/resources/chat/completions";
import type { ErrorCode } from "../core/error-codes.ts";
import type { Emit } from "../core/events.ts";
import { EXIT, Failure, interrupted, toFailure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { remedy } from "../core/remedy.ts";
import { cut } from "../core/words.ts";
import { cutOff, finalAnswer } from "./model-answer.ts";
import { closingPrompt } from "./prompt.ts";
import { type Complete, connectProvider, type Provider } from "./provider/connect.ts";
import { Repeats } from "./repeats.ts";
import { errorReply, fromJsonText, MAX_REPLY_LENGTH, type Reply, replyText, type Tool } from "./tool.ts";
import type { Toolbox } from "./toolbox.ts";

const MAX_MINUTES = 30;
const MAX_CALLS_PER_TURN = 16;

/** Only the user can get past these, so the model gets no chance to try another way. */
const FINAL_EXITS: readonly number[] = [EXIT.needsApproval, EXIT.needsLogin, EXIT.inDoubt];
const FINAL_CODES: readonly ErrorCode[] = ["interrupted", "no-browser", "browser-gone"];

const KEPT_CALLING = say(
  "After saving the file, the model only repeated itself or made calls that failed, so its tools were taken away. Check that it did all you asked.",
  "保存文件后，模型只是重复调用或调用失败，因此不再向它提供工具。请检查它是否完成了全部要求。",
);

export interface Model extends Provider {
  maxTurns: number;
}

export interface Conversation {
  prompt: string;
  instruction: string;
  toolbox: Toolbox;
  /** What to do next, in view of the call that was just made. */
  advise?: () => string | undefined;
  emit?: Emit;
}

function declare({ name, description, schema }: Tool): ChatCompletionTool {
  const { $schema: _, ...parameters } = toJsonSchema(schema);
  return { type: "function", function: { name, description, parameters } };
}

/** A small model that has repeated a call goes on doing so, whatever it is told, while that tool is on offer. */
function without(name: string | undefined, tools: readonly Tool[]): readonly Tool[] {
  const others = tools.filter((tool) => tool.name !== name);
  return others.length > 0 ? others : tools;
}

/** Text that is no JSON goes on as it is, and the tool's own check says what it should have been. Some servers encode twice. */
const argumentsOf = (sent: unknown): unknown => fromJsonText(fromJsonText(sent || {}));

function bounded(reply: Reply): string {
  const text = replyText(reply);
  if (text.length <= MAX_REPLY_LENGTH) return text;
  return `${cut(text, MAX_REPLY_LENGTH)}\n[Cut: ${MAX_REPLY_LENGTH} of ${text.length} characters. Use a narrower selector, or getTable.]`;
}

const withAdvice = (reply: Reply, next: string | undefined): string =>
  next && typeof reply === "string" ? `${bounded(reply)}\n\n${next}` : bounded(next ? { ...Object(reply), next } : reply);

async function answerCall(toolbox: Toolbox, name: string, args: unknown, place: number): Promise<Reply> {
  try {
    if (place >= MAX_CALLS_PER_TURN)
      throw new Failure("too-many-calls", say("Too many calls in one turn.", "一轮中的调用过多。"));
    return await toolbox.call(name, args);
  } catch (error) {
    const failure = toFailure(error);
    if (FINAL_EXITS.includes(failure.exit) || FINAL_CODES.includes(failure.code)) throw failure;
    return errorReply(failure, toolbox.wording);
  }
}

/** Asks in a new conversation, because a model copies the calls in its history, and some servers refuse those with no tools declared. */
async function closingWords(
  complete: Complete,
  instruction: string,
  saved: readonly string[],
  signal: AbortSignal,
): Promise<string> {
  const turn = await complete({ messages: [{ role: "user", content: closingPrompt(instruction, saved) }] }, signal);
  const answer = cutOff(turn) ?? finalAnswer(turn);
  return typeof answer === "string" ? answer : "";
}

/** Lets a model call tools until it answers in words, and gives those. */
export async function planByModel(
  { prompt, instruction, toolbox, advise, emit }: Conversation,
  model: Model,
  stop = new AbortController().signal,
): Promise<string> {
  const complete = connectProvider(model, emit);
  const signal = AbortSignal.any([stop, AbortSignal.timeout(MAX_MINUTES * 60_000)]);
  const checkTime = (): void => {
    if (stop.aborted) throw interrupted();
    if (signal.aborted)
      throw new Failure(
        "model-too-slow",
        say(`The model had not finished after ${MAX_MINUTES} minutes.`, `模型在 ${MAX_MINUTES} 分钟内没有完成。`),
      );
  };
  const messages: ChatCompletionMessageParam[] = [
    { role: "system", content: prompt },
    { role: "user", content: instruction },
  ];
  let isSecondTry = false;
  const repeats = new Repeats();
  for (let turnNumber = 1; turnNumber <= model.maxTurns; turnNumber++) {
    const turn = await complete({ messages, tools: without(repeats.overused, toolbox.onOffer).map(declare) }, signal).finally(
      checkTime,
    );
    // A server may close the JSON of a call that was cut off, which then lacks rows or the end of a value.
    const unfinished = cutOff(turn);
    if (unfinished) throw unfinished;
    // The calls decide, not `finish_reason`: some servers say `stop` beside them.
    const calls = (turn.message.tool_calls ?? []).map((call, place) => ({
      ...call,
      id: call.id || `call-${turnNumber}-${place}`,
      args: argumentsOf(call.function.arguments),
    }));
    if (calls.length === 0) {
      const answer = finalAnswer(turn);
      if (typeof answer === "string") return answer;
      if (isSecondTry || turnNumber === model.maxTurns) throw answer;
      // Models sample, so the same question may get a proper answer.
      isSecondTry = true;
      continue;
    }
    isSecondTry = false;
    // A server may parse the history's arguments again, so they go back as valid JSON even when they came broken.
    const tool_calls = calls.map(({ args, ...call }) => ({
      ...call,
      type: "function",
      function: { name: call.function.name, arguments: JSON.stringify(typeof args === "object" ? args : {}) },
    }));
    messages.push({ ...turn.message, role: "assistant", tool_calls } as ChatCompletionMessageParam);
    for (const [place, { id, function: called, args }] of calls.entries()) {
      checkTime();
      const reply = await repeats.answer(called.name, args, () => answerCall(toolbox, called.name, args, place));
      messages.push({ role: "tool", tool_call_id: id, content: withAdvice(reply, advise?.()) });
    }
    if (repeats.isIdle) {
      emit?.({ type: "warning", text: KEPT_CALLING });
      // The file is there, so a provider that fails now costs only the words.
      const words = await closingWords(complete, instruction, repeats.saved, signal).catch(() => "");
      if (stop.aborted) throw interrupted();
      return words;
    }
  }
  throw new Failure(
    "too-many-turns",
    say(
      `The model had not finished after ${model.maxTurns} turns.`,
      `模型在 ${model.maxTurns} 轮内没有完成。`,
      remedy("more-turns"),
    ),
  );
}
