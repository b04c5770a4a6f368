import { say } from "../../../message.ts";
import { MAX_NESTING } from "../../../trace/limits.ts";
import type { DraftCollector } from "../collector.ts";
import { type Fork, MARKER } from "../logic.ts";
import { badRecording, cannotExpress } from "../reading.ts";
import { seleniumCondition } from "./condition.ts";
import type { Holdings, Variables } from "./variables.ts";

const ENDS_ELSEWHERE = say(
  "closes a branch that ends in another window or frame than the other",
  "结束的分支与另一分支所在的窗口或框架不同",
);
const TOO_DEEP = say(
  `nests more than ${MAX_NESTING} deep, where each else if counts as a level`,
  `嵌套超过 ${MAX_NESTING} 层（每个 else if 算一层）`,
);

/** Where the test is, and what its variables hold. */
interface State {
  place: string;
  holdings: Holdings;
}

interface OpenIf {
  /** How the other branch ends. Before an `else`, that is how the `if` began. */
  other: State;
  hasElse: boolean;
  /** An `else if` is an `if` inside an `else`, and shares its `end`. */
  isChained: boolean;
}

export const isBranchCommand = (command: string): boolean => /^(if|else|elseIf|end|endIf)$/.test(command);

/** Follows `if`, `else if`, `else` and `end`, and leaves a marker among the drafts for each. */
export class Branches {
  readonly forks: Fork[] = [];
  readonly #open: OpenIf[] = [];

  constructor(
    private readonly collector: DraftCollector,
    private readonly variables: Variables,
  ) {}

  /** `place` names the window and the frame that the test is in. */
  read(command: string, source: string, place: string): void {
    if (command === "else" || command === "elseIf") this.#else(command, place);
    if (command === "if" || command === "elseIf") this.#if(command, source, place);
    if (command.startsWith("end")) while (this.#end(command, place).isChained);
  }

  checkClosed(): void {
    if (this.#open.length > 0) throw badRecording(say("An if has no end.", "有一个 if 缺少 end。"));
  }

  #mark(fork: Fork): void {
    this.forks.push(fork);
    this.collector.add(MARKER);
  }

  #innermost(command: string, place: string): OpenIf {
    const open = this.#open.at(-1);
    if (!open || (open.hasElse && command.startsWith("else")))
      throw badRecording(say(`${command} belongs to no if.`, `${command} 没有对应的 if。`));
    if (open.other.place !== place) throw cannotExpress(command, ENDS_ELSEWHERE);
    return open;
  }

  #if(command: string, source: string, place: string): void {
    if (this.#open.length === MAX_NESTING) throw cannotExpress(command, TOO_DEEP);
    this.#mark(seleniumCondition(command, source, (name) => this.variables.placeholderOf(command, name)));
    this.#open.push({ other: { place, holdings: this.variables.holdings }, hasElse: false, isChained: command === "elseIf" });
  }

  #else(command: string, place: string): void {
    const open = this.#innermost(command, place);
    const { holdings } = this.variables;
    this.variables.holdings = open.other.holdings;
    Object.assign(open, { other: { place, holdings }, hasElse: true });
    this.#mark("else");
  }

  #end(command: string, place: string): OpenIf {
    const open = this.#innermost(command, place);
    this.variables.join(open.other.holdings);
    this.#open.pop();
    this.#mark("end");
    return open;
  }
}
