// A script on loopback that speaks the chat API. It shows that a model is held to the rules, not that a real one does the task.
import { serve } from "./world.ts";

export const call = (name, args) => ({
  type: "function",
  function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
});
export const readSkill = (name, file) => call("read_skill", { name, file });
export const browse = (action, args) => call("superrpa_browser", { action, ...args });
export const exportXlsx = (args) => call("openxml_office", { action: "export_xlsx", ...args });

function completion(move) {
  if (move instanceof Response) return move;
  const message = typeof move === "string" ? { content: move } : move.function ? { content: null, tool_calls: [move] } : move;
  return Response.json({
    choices: [{ message: { role: "assistant", ...message }, finish_reason: message.finish_reason ?? "stop" }],
  });
}

/** `play` is a generator. It yields a call, a whole message or a Response, is resumed with the last reply, and returns the answer. */
export function scriptedModel(play) {
  const model = { requests: [] };
  const moves = play(model);
  const origin = serve(async (request) => {
    const body = await request.json();
    model.requests.push({ ...body, authorization: request.headers.get("authorization") });
    const { content } = body.messages.at(-1);
    return completion(moves.next(content.startsWith("{") && content.endsWith("}") ? JSON.parse(content) : content).value ?? "");
  });
  return Object.assign(model, { url: `${origin}/v1`, flags: ["--model", "scripted", "--provider-url", `${origin}/v1`] });
}
