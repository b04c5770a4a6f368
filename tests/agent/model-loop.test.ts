import { expect, test } from "bun:test";
import * as v from "valibot";
import { planByModel } from "../../src/agent/model-planner.ts";
import { defineTool, MAX_REPLY_LENGTH } from "../../src/agent/tool.ts";
import { Toolbox } from "../../src/agent/toolbox.ts";
import { commandLineWording } from "../../src/cli/remedies.ts";
import { Failure } from "../../src/core/failure.ts";
import { verbatim } from "../../src/core/message.ts";
import { browse, call, exportXlsx, readSkill, scriptedModel } from "../support/scripted-model.ts";

const LINK = "https://opencode.ai/workspace/wrk_1/go";
const echo = defineTool({ name: "read_skill", description: "", schema: v.object({ name: v.string() }) }, ({ name }) => name);

async function converse(play) {
  const [model, events] = [scriptedModel(play), []];
  const toolbox = new Toolbox(
    { read_skill: echo },
    () => ({ phase: "browser", hasBrowser: false }),
    (event) => events.push(event),
  );
  const settings = { model: "scripted", url: model.url, apiKey: "key-123", maxTurns: 5 };
  const outcome = await planByModel(
    { prompt: "system", instruction: "task", toolbox },
    settings,
    new AbortController().signal,
  ).catch((failure) => failure);
  return { outcome, events, requests: model.requests, history: model.requests.at(-1).messages.slice(2) };
}
const refusal = (status, body, headers) => Response.json(body, { status, headers: { "retry-after": "0", ...headers } });

test("parallel calls are each answered, in order, and reasoning goes back with them", async () => {
  const { outcome, history, requests } = await converse(function* () {
    const objectArguments = { function: { name: "read_skill", arguments: { name: "b" } } };
    yield { content: null, reasoning_content: "", tool_calls: [{ ...readSkill("a"), id: "given" }, objectArguments] };
    return "<think>hm</think>\nDone.";
  });
  expect([outcome, requests[0].headers.authorization]).toEqual(["Done.", "Bearer key-123"]);
  const [assistant, ...replies] = history;
  expect(assistant).toMatchObject({ reasoning_content: "", tool_calls: [{ id: "given" }, readSkill("b")] });
  expect(replies.map((reply) => [reply.tool_call_id, reply.content])).toEqual([
    ["given", "a"],
    [assistant.tool_calls[1].id, "b"],
  ]);
});

test("malformed arguments and tools not on offer go back as errors, and a long reply is cut", async () => {
  const replies = [];
  const { events, history } = await converse(function* () {
    for (const move of [
      call("read_skill", '{"name": '),
      call("read_skill", { name: 1 }),
      call("shell", {}),
      readSkill("x".repeat(90_000)),
    ])
      replies.push(yield move);
  });
  expect(replies.slice(0, 3).map(({ error }) => error.code)).toEqual(["bad-arguments", "bad-arguments", "tool-not-offered"]);
  expect(replies[1].error.message).toContain("name should be string");
  expect(replies[3].slice(MAX_REPLY_LENGTH)).toStartWith("\n[Cut: 40000 of 90000");
  expect(history[0].tool_calls[0].function.arguments).toBe("{}");
  expect(events.filter((event) => event.refused).map((event) => event.tool)).toEqual(["shell"]);
});

test("a model that never ends is stopped", async () => {
  const { outcome, requests } = await converse(function* () {
    while (true) yield readSkill("a");
  });
  expect([outcome.code, requests.length]).toEqual(["too-many-turns", 5]);
});

test("429 and 5xx are tried again", async () => {
  const { outcome, requests } = await converse(function* () {
    yield refusal(429, { error: { message: "slow down" } });
    yield refusal(503, {});
    return "Done.";
  });
  expect([outcome, requests.length]).toEqual(["Done.", 3]);
});

test.each([
  [
    refusal(429, { error: { type: "GoUsageLimitError", message: `wrk_1 is spent ${LINK}` } }),
    "429 [redacted] is spent",
    { remediation_url: LINK },
  ],
  [refusal(429, { error: { code: "insufficient_quota", message: "No credit" } }), "No credit", {}],
  [refusal(429, { error: { message: "Later" } }, { "retry-after": "3600" }), "Later", {}],
  [refusal(401, { error: { message: "Bad key key-123" } }), "Bad key [redacted]. Check $SHOWONCE_API_KEY", {}],
  [refusal(400, { object: "error", message: "No tool parser" }), "No tool parser", {}],
  [refusal(200, { error: { message: "Upstream down" } }), "Upstream down", {}],
  [new Response("<html>"), "no chat completion", {}],
  [refusal(400, { error: { message: "the request exceeds the available context size" } }), "OLLAMA_CONTEXT_LENGTH", {}],
  [{ tool_calls: [readSkill("a")], finish_reason: "length" }, "cut off", {}],
  [{ content: "Half an ans", finish_reason: "length" }, "cut off", {}],
  [{ content: "Half an ans", finish_reason: "abort" }, "cut off", {}],
  [{ content: "Half an ans", finish_reason: "sensitive" }, "cut off", {}],
])("what will not get better is reported at once: %#", async (move, words, fields) => {
  const { outcome, requests } = await converse(function* () {
    yield move;
  });
  expect(commandLineWording(outcome.text, "en")).toContain(words);
  expect([outcome.exit, outcome.fields, requests.length]).toEqual([1, fields, 1]);
});

test.each([
  [null, "empty"],
  ["<think>hm</think>\n", "empty"],
  ["<think>and so", "empty"],
  ['<tool_call>\n{"name": "read_skill", "arguments": {"name": "a"}}\n</tool_call>', "as text"],
  ["I will read it.\n<function=read_skill><parameter=name>a</parameter></function>", "as text"],
  ['{"arguments": {"name": "a"}, "name": "read_skill"}', "as text"],
  ['[TOOL_CALLS]read_skill[ARGS]{"name": "a"}', "as text"],
  ['```json\n{"name": "read_skill", "parameters": {"name": "a"}}\n```', "as text"],
])("%p is asked again once, and is no answer", async (content, words) => {
  const { outcome, requests } = await converse(function* () {
    while (true) yield { content };
  });
  expect([outcome.code, outcome.message, requests.length]).toEqual(["model-no-answer", expect.stringContaining(words), 2]);
});

test("one empty answer does not end the task, and JSON in an answer is no call", async () => {
  const { outcome, events } = await converse(function* () {
    yield "";
    yield call("read_skill", JSON.stringify('{"name": "a"}'));
    return '{"name": "张三", "age": 30}';
  });
  expect([outcome, events.map(({ args }) => args)]).toEqual(['{"name": "张三", "age": 30}', ['{"name":"a"}']]);
});

test("a call that has just succeeded is not answered in full again, and one that failed is", async () => {
  const { history } = await converse(function* () {
    yield readSkill("a");
    yield { tool_calls: ["a", "b", "a", 1, 1].map((name) => readSkill(name)) };
    return "Done.";
  });
  const replies = history.filter(({ role }) => role === "tool").map(({ content }) => content);
  const refused = expect.stringContaining("bad-arguments");
  expect(replies).toEqual(["a", expect.stringContaining("just done that"), "b", "a", refused, refused]);
});

test("a tool whose call was repeated is left out of the next turn's offer, and then comes back", async () => {
  const model = scriptedModel(function* () {
    yield readSkill("a");
    yield readSkill("a");
    yield browse("runSkill");
    return "Done.";
  });
  const toolbox = { onOffer: [echo, { ...echo, name: "superrpa_browser" }], call: async () => "Yes." };
  await planByModel({ prompt: "system", instruction: "task", toolbox }, { model: "scripted", url: model.url, maxTurns: 9 });
  const both = "read_skill,superrpa_browser";
  expect(model.requests.map(({ tools }) => tools.map((tool) => tool.function.name).join())).toEqual([
    both,
    both,
    "superrpa_browser",
    both,
  ]);
});

/** Plays `moves`, and then `closing` to a request with no tools. A call with a `file` fails. */
async function afterSaving(moves, closing) {
  const model = scriptedModel(function* ({ requests }) {
    for (const move of moves) yield requests.at(-1).tools ? move : closing;
    return requests.at(-1).tools ? "Done by myself." : closing;
  });
  const calls = [];
  const events = [];
  const toolbox = {
    onOffer: [echo],
    async call(name, args) {
      calls.push(name);
      if (args.file) throw new Failure("bad-arguments", verbatim("No such file."));
      return name === "read_skill" ? "A skill." : { ok: true, output_path: args.output_path ?? "a.xlsx" };
    },
  };
  const conversation = { prompt: "system", instruction: "task", toolbox, emit: (event) => events.push(event) };
  const words = await planByModel(conversation, { model: "scripted", url: model.url, maxTurns: 9 });
  return { words, calls, events, last: model.requests.at(-1) };
}
const SAVE = exportXlsx();
const MISREAD = readSkill("office", "a.xlsx");

test.each([
  ["asks for it again", [SAVE, SAVE, SAVE], ["openxml_office"]],
  ["makes calls that fail", [SAVE, MISREAD, MISREAD], ["openxml_office", "read_skill", "read_skill"]],
  ["does both", [SAVE, MISREAD, SAVE], ["openxml_office", "read_skill"]],
])("a model that has saved a file and then %s is asked for its answer with no tools", async (_, moves, expected) => {
  const { words, calls, events, last } = await afterSaving(moves, "Saved a.xlsx.");
  expect([words, calls]).toEqual(["Saved a.xlsx.", expected]);
  expect([last.parallel_tool_calls, last.messages]).toEqual([
    undefined,
    [{ role: "user", content: expect.stringContaining("a.xlsx") }],
  ]);
  expect(events).toMatchObject([{ type: "warning", text: { en: expect.stringContaining("Check that it did all") } }]);
});

test.each([
  ["a call", MISREAD],
  ["a refusal", refusal(400, { error: { message: "No." } })],
])("a closing answer that is %s leaves the file standing, with no words", async (_, closing) => {
  const { words, calls } = await afterSaving([SAVE, SAVE, SAVE], closing);
  expect([words, calls]).toEqual(["", ["openxml_office"]]);
});

test.each([
  ["slips once and saves a second file", [SAVE, MISREAD, exportXlsx({ output_path: "b.xlsx" }), MISREAD]],
  ["struggles with a second file", [SAVE, exportXlsx({ file: "b" }), exportXlsx({ file: "c" }), MISREAD]],
  ["has saved nothing", [MISREAD, MISREAD, MISREAD]],
])("a model that %s keeps its tools", async (_, moves) => {
  const { words, calls, events } = await afterSaving(moves, "Saved.");
  expect([words, calls.length, events]).toEqual(["Done by myself.", moves.length, []]);
});
