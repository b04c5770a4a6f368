import { Failure } from "../../../failure.ts";
import { type Message, say } from "../../../message.ts";
import { isHttpUrl } from "../../../url.ts";
import type { Draft } from "../../draft.ts";
import { type Action, DraftCollector, fieldKey } from "../collector.ts";
import { isToggleLike, type Locators, lastPartOf } from "../locators.ts";
import {
  asFields,
  asText,
  badRecording,
  cannotExpress,
  type Fields,
  type ImportedDrafts,
  IS_UNKNOWN,
  MAX_CLICK_DRIFT,
  MAX_QUOTED_NAME,
  pickTest,
  RUNS_SCRIPT,
} from "../reading.ts";
import { Branches, isBranchCommand } from "./branches.ts";
import { Dialogs, isDialogCommand } from "./dialogs.ts";
import { isOfOtherList, isOption, locatorsOf, optionNamed } from "./locator.ts";
import { type Command, commandsOf } from "./project.ts";
import { Typist, textOfMarkup } from "./typist.ts";
import { hasVariable, spelt, Variables } from "./variables.ts";
import { Windows } from "./windows.ts";

/** How many commands after a `mouseDown` may belong to the same gesture. */
const GESTURE_COMMANDS = 9;
/** Commands that make no step. A run waits by itself, and the rest do nothing to the page. */
const NEEDLESS =
  /^(setWindowSize|windowMaximize|setSpeed|setTimeout|pause|echo|debugger|waitForPageToLoad|waitForPopUp|mouseOut|mouseMove(At)?|mouseUp(At)?)$/;
const REFUSED: [commands: RegExp, why: Message][] = [
  [/^(execute(Async)?Script|runScript|storeEval)$/, RUNS_SCRIPT],
  [/^(while|do|repeatIf|times|forEach|gotoIf|gotoLabel|label)$/, say("is control flow", "是流程控制")],
  [/^dragAndDrop/, say("drags", "是拖动操作")],
  [/^removeSelection$/, say("takes a choice out of a list", "会取消列表中的选项")],
];
/** The IDE records scrolling as this script. */
const SCROLL = /^window\.scroll(To|By)\([\d\s.,-]*\);?$/;
const ENTERS = /^(type|sendKeys|editContent|select|addSelection)$/;
const CHECK = /^(assert|verify|waitFor)(.*)$/;

class TestReader {
  readonly collector = new DraftCollector();
  readonly reads: string[] = [];
  readonly variables: Variables;
  readonly branches: Branches;
  readonly typist: Typist;
  readonly #dialogs = new Dialogs(this.collector);
  readonly #windows: Windows;

  constructor(
    private readonly baseUrl: string,
    private readonly commands: readonly Command[],
  ) {
    const entered = new Set(
      commands.flatMap(({ name, value }) => (ENTERS.test(name) ? value.replace(/^(label|value)=|\$\{KEY_\w+\}/g, "") : [])),
    );
    this.variables = new Variables((name) => entered.has(spelt(name)));
    this.branches = new Branches(this.collector, this.variables);
    this.#windows = new Windows(
      this.collector,
      commands.some(({ name }) => name === "selectFrame"),
    );
    this.typist = new Typist(this.collector, this.variables, (element, variable) => this.#readInto(element, variable));
  }

  read(command: Command, index: number): void {
    const target = this.variables.expand(command.target);
    const value = this.variables.expand(command.value);
    const filled = { ...command, target, value, targets: target === command.target ? command.targets : [] };
    const { name } = command;
    const refused = REFUSED.find(([commands]) => commands.test(name));
    if (NEEDLESS.test(name) || this.#repeatsChoice(filled, index)) return;
    if (refused && SCROLL.test(target.trim()))
      this.#leaveOut(command, say("a run scrolls to each element by itself", "运行时会自动滚动到元素"));
    else if (refused) throw cannotExpress(name, refused[1]);
    else if (isBranchCommand(name)) this.#branch(command);
    else if (isDialogCommand(name)) {
      const following = this.commands.find((other, at) => at > index && isDialogCommand(other.name));
      if (/answer/i.test(name)) this.variables.checkKnown(name, target, true);
      this.#dialogs.read(name, /answer/i.test(name) || !hasVariable(target) ? target : "", following?.name);
    } else if (name.startsWith("store")) this.#store(filled);
    else if (CHECK.test(name)) this.#check(filled);
    else if (name === "selectWindow") this.#windows.select(command.target);
    else if (name === "selectFrame") this.#windows.selectFrame(target.trim());
    else this.#perform(filled, index);
    if (command.opens !== undefined) this.#windows.opened(command.opens);
  }

  #branch({ name, target }: Command): void {
    this.#dialogs.checkNonePending(name);
    if (name === "if") this.#windows.enter();
    this.branches.read(name, target, this.#windows.place);
    // Which branch typed last is not known when the trace is made.
    this.typist.loseTrack();
  }

  #element({ name, target, targets }: Command): Locators {
    return { ...locatorsOf(name, target, targets), frame: this.#windows.frame };
  }

  /** Beside a `select`, the IDE records the click on its option, which no run can make in a closed list. */
  #repeatsChoice({ name, target, targets }: Command, index: number): boolean {
    if (!/^(click|mouseDown)(At)?$/.test(name) || ![target, ...targets].some(isOption)) return false;
    const isOther = (other: Command): boolean => !other.name.startsWith("mouse") && !NEEDLESS.test(other.name);
    const before = this.commands.slice(Math.max(0, index - GESTURE_COMMANDS), index).findLast(isOther);
    const after = this.commands.slice(index + 1, index + 1 + GESTURE_COMMANDS).find(isOther);
    const choices = [before, after].filter((other): other is Command => /^(select|addSelection)$/.test(other?.name ?? ""));
    return choices.some((choice) => !isOfOtherList([target, ...targets], [choice.target, ...choice.targets]));
  }

  #leaveOut({ number, name }: Command, why: Message): void {
    this.collector.leaveOut(`${number} ${name.slice(0, MAX_QUOTED_NAME)}`, why);
  }

  #store(command: Command): void {
    const { name, target, value } = command;
    if (name === "storeWindowHandle") return this.#windows.keepHandle(target);
    if (name === "store") return this.variables.store(value, target);
    const isStep = this.#canRead(command);
    this.variables.storeFromPage(value || target, name.slice(0, MAX_QUOTED_NAME), isStep);
    if (!isStep) return this.#leaveOut(command, say("it only reads into a variable", "只是把内容读入变量"));
    this.#windows.enter();
    this.#readInto(this.#element(command), value);
  }

  #readInto(element: Locators, variable: string): void {
    this.collector.act({ type: "read", into: variable }, element);
    this.reads.push(variable);
  }

  /** A `read` step gives what a field shows. The value of a list or a checkbox is a code behind that. */
  #canRead(command: Command): boolean {
    const { name, target, value } = command;
    if (!/^store(Text|Value)$/.test(name) || hasVariable(target) || !this.variables.canBeRead(value)) return false;
    const element = this.#element(command);
    const isChosen = this.commands.some(
      (other) => other.target === target && /^(select|addSelection|(un)?check)$/.test(other.name),
    );
    const holdsCode =
      isChosen || isToggleLike(element) || element.selectors.some((selector) => /^select\b/i.test(lastPartOf(selector)));
    return name === "storeText" || !(holdsCode || this.collector.isSecret(element, ""));
  }

  #check(command: Command): void {
    const { name, target, value } = command;
    const subject = CHECK.exec(name)?.[2] ?? "";
    const isOfPage = subject === "Title" || subject === "TextPresent";
    const text = (isOfPage ? target : value).replace(/^exact:/, "").replaceAll("\\n", "\n");
    const isLiteral = !/^(regexp?i?|glob):/.test(text) && (!hasVariable(text) || (!isOfPage && this.variables.areAllRead(text)));
    const isText = (isOfPage || subject === "Text") && text.trim() && isLiteral;
    const presence = /^(?:Element)?(Not)?(Present|Visible)$|^ElementEditable$/.exec(subject);
    if (!(isText || presence) || hasVariable(target))
      return this.#leaveOut(command, say("a trace has no such check", "轨迹中没有这种检查"));
    this.#windows.enter();
    if (isOfPage) return this.collector.add({ type: subject === "Title" ? "assertTitle" : "assertText", text });
    const action: Action = presence ? { type: "waitFor", ...(presence[1] && { hidden: true }) } : { type: "assertText", text };
    this.collector.act(action, this.#element(command));
  }

  #perform(command: Command, index: number): void {
    const { name, target, value } = command;
    const { collector } = this;
    this.variables.checkKnown(name, target);
    this.#windows.enter();
    const element = (): Locators => this.#element(command);
    switch (name.replace(/At$/, "")) {
      case "open":
        return this.#open(target.trim());
      case "close":
        return this.#windows.close();
      case "click":
        return this.#click({ type: "click" }, element());
      case "doubleClick":
        this.#dropClicksOn(element());
        return this.#click({ type: "click", double: true }, element());
      case "mouseDown":
        return this.#mouseDown(command, index, element());
      case "mouseOver":
        return collector.act({ type: "hover" }, element());
      case "check":
      case "uncheck":
        return collector.act({ type: "check", checked: name === "check" }, element());
      case "select":
      case "addSelection":
        return this.#select(command, element());
      case "editContent":
        return this.typist.type(name, element(), textOfMarkup(value));
      case "type":
      case "sendKeys":
        return this.typist.type(name, element(), value, command.number);
      case "submit":
        return this.#submit(element());
      default:
        throw cannotExpress(name.slice(0, MAX_QUOTED_NAME), IS_UNKNOWN);
    }
  }

  #open(target: string): void {
    this.typist.startAnew();
    this.#windows.selectFrame("relative=top");
    const url = URL.parse(target, isHttpUrl(this.baseUrl) ? this.baseUrl : undefined)?.href ?? "";
    if (isHttpUrl(url)) this.collector.open(isHttpUrl(target) ? target : url);
    else if (this.collector.drafts.length > 0)
      throw cannotExpress("open", say("opens an address that is not http(s)", "打开的不是 http(s) 地址"));
  }

  /** The IDE records the two clicks of a double click too. */
  #dropClicksOn(element: Locators): void {
    const isOnElement = (draft?: Draft): boolean => draft?.step.type === "click" && draft.field === fieldKey(element);
    for (let count = 0; count < 2 && isOnElement(this.collector.last); count++) this.collector.drafts.pop();
  }

  #click(action: Action, element: Locators): void {
    this.collector.act(action, element);
    this.#dialogs.afterClick();
    this.typist.loseTrack(element);
  }

  /** Button down and up is a click, unless the pointer travelled. Selecting a field's text, or a list's options, is no step. */
  #mouseDown({ name, target, value }: Command, index: number, element: Locators): void {
    const rest = this.commands.slice(index + 1, index + 1 + GESTURE_COMMANDS);
    const next = rest.find((other) => !other.name.startsWith("mouse"));
    if (next?.target === target && /^(click|type|sendKeys|select|addSelection)/.test(next.name)) return;
    const up = rest.slice(0, next && rest.indexOf(next)).find((other) => other.name.startsWith("mouseUp"));
    const [x0 = 0, y0 = 0] = value.split(",").map(Number);
    const [x1 = x0, y1 = y0] = (up?.value ?? value).split(",").map(Number);
    if (Math.hypot(x1 - x0, y1 - y0) > MAX_CLICK_DRIFT) throw cannotExpress(name, say("drags", "是拖动操作"));
    this.#click({ type: "click" }, element);
  }

  #select({ name, value }: Command, element: Locators): void {
    this.variables.checkKnown(name, value, true);
    this.collector.act({ type: "select", ...optionNamed(name, value) }, element, { isAdditional: name === "addSelection" });
  }

  /** A person sends a form with its button. */
  #submit({ selectors: [form = ""], frame }: Locators): void {
    const selector = form.startsWith("xpath=")
      ? `xpath=(${form.slice("xpath=".length)})/ancestor-or-self::form//*[@type='submit' or self::button[not(@type)]]`
      : `:is(form:is(${form}), form:has(${form})) :is([type=submit],button:not([type]))`;
    this.#click({ type: "click" }, { selectors: [selector], frame });
  }
}

export function readSideProject(project: Fields & { tests: unknown[] }, wanted: string | undefined): ImportedDrafts {
  const tests = project.tests.map(asFields);
  if (tests.length === 0) throw badRecording(say("The project has no tests.", "项目中没有测试。"));
  const { index, warnings } = pickTest(
    tests.map(({ name }) => asText(name)),
    wanted,
  );
  const test = tests[index] ?? {};
  const baseUrl = asText(project.url).trim();
  const commands = commandsOf(test, tests);
  const reader = new TestReader(baseUrl, commands);
  for (const [at, command] of commands.entries()) {
    try {
      reader.read(command, at);
    } catch (thrown) {
      const place = say(`test "${command.test}", command ${command.number}`, `测试“${command.test}”第 ${command.number} 条命令`);
      throw thrown instanceof Failure ? thrown.at(place) : thrown;
    }
  }
  reader.branches.checkClosed();
  const reading = reader.collector.finish(asText(test.name) || asText(project.name));
  const startsAtBase = reading.startUrl === undefined && reading.drafts.length > 0 && isHttpUrl(baseUrl);
  if (startsAtBase)
    warnings.push(
      say(
        "The test does not begin with open, so the project's URL is taken as its start page.",
        "测试不以 open 开头，因此以项目的 URL 为起始页。",
      ),
    );
  return {
    ...reading,
    ...(startsAtBase && { startUrl: baseUrl }),
    warnings: [...warnings, ...reading.warnings, ...reader.typist.warnings],
    isStandIn: hasVariable,
    logic: { forks: reader.branches.forks, tested: reader.variables.tested, reads: reader.reads, spell: spelt },
  };
}
