// A small model goes round in circles. This is what is known of that from its calls so far.
import type { Reply } from "./tool.ts";

const EXPORT_TOOL = "openxml_office";
/** A second call of these with the same arguments could only fill the context, or make a copy of a file. A page may have changed. */
const SETTLED_TOOLS = ["read_skill", EXPORT_TOOL];
const REPEAT_REPLY = "You have just done that. Do not do it again.";
/** After this many calls in a row that add nothing to a saved file, a model has nothing else to do, and cannot say so. */
const MAX_IDLE_CALLS = 2;

export class Repeats {
  /** The paths of the files that were written. */
  readonly saved: string[] = [];
  /** The tool of a call that was just repeated. */
  overused: string | undefined;
  #lastSettled: string | undefined;
  /** The last export, unless it failed. */
  #lastExport: string | undefined;
  #idleCalls = 0;

  get isIdle(): boolean {
    return this.#idleCalls >= MAX_IDLE_CALLS;
  }

  /** Makes the call, unless it only repeats one. */
  async answer(tool: string, args: unknown, call: () => Promise<Reply>): Promise<Reply> {
    const key = JSON.stringify([tool, args]);
    const isRepeat = key === this.#lastSettled || key === this.#lastExport;
    const reply = isRepeat ? REPEAT_REPLY : await call();
    const { ok, output_path: path } = Object(reply);
    this.overused = isRepeat ? tool : undefined;
    if (path) this.saved.push(path);
    if (tool === EXPORT_TOOL && !isRepeat) this.#lastExport = path ? key : undefined;
    this.#idleCalls = this.#lastExport && (isRepeat || ok === false) ? this.#idleCalls + 1 : 0;
    this.#lastSettled = SETTLED_TOOLS.includes(tool) && ok !== false ? key : undefined;
    return reply;
  }
}
