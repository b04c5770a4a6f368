import { EXIT, Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { type Move, withDialogs } from "../core/trace/moves.ts";
import type { Output } from "../core/trace/outputs.ts";
import type { Step, StepOf } from "../core/trace/schema.ts";
import { traitsOf } from "../core/trace/step-kinds.ts";
import { closesNotice, isElementStep } from "../core/trace/steps.ts";
import { flatten } from "../core/trace/tree.ts";
import { type Exchange, MESSAGE, mayChangeData, nameRequest } from "../core/write/requests.ts";
import { OPEN } from "../core/write/rules.ts";
import { awaitSocketReply, checkAnswers } from "./check-answers.ts";
import { holds } from "./conditions.ts";
import { expectationState } from "./confirm.ts";
import { hasCode, loginNeeded, stillLoading } from "./failures.ts";
import { type FilledMove, fillMove } from "./filled-move.ts";
import { FormMemory } from "./form-memory.ts";
import { HoverMemory } from "./hover-memory.ts";
import { closeLateNotice } from "./late-notices.ts";
import type { Located } from "./locate.ts";
import { MoveReport, type MoveResult, takeScreenshot } from "./move-report.ts";
import { perform, textMissing } from "./perform.ts";
import { prepareStep, searchFor } from "./prepare.ts";
import { Scope } from "./scope.ts";
import { locateValue } from "./settled-value.ts";
import type { Tab } from "./tab.ts";
import type { Task } from "./task.ts";
import { awaitRecord, makeWrite, planOf, signatureOf, wantedBy } from "./write.ts";

/** Takes one move at a time through its stages: find, check, ask, act, confirm. */
export class StepExecutor {
  /** Until someone has agreed to a write, nothing may change data. */
  #isGuarded: boolean;
  /** The requests that carried the last write. */
  lastWrite: readonly Exchange[] = [];
  /** The first request that may have changed data, and came from a step that is not marked as a write. */
  unmarked: string | undefined;
  /** Set from a write until the next step that acts. */
  #afterWrite: { said?: string } | undefined;
  /** The field that the last step pressed a key in. Getting the focus for that may have opened its calendar. */
  #pressedIn: Located | undefined;
  #report: MoveReport | undefined;
  readonly #form: FormMemory;
  readonly #hovers: HoverMemory;

  constructor(
    private readonly tab: Tab,
    private readonly task: Task,
    private readonly manner: Pick<FilledMove, "looksOnce"> = {},
  ) {
    tab.trace = task.trace;
    tab.requests.known = task.trace;
    this.#isGuarded = task.mode === "dry-run" || Boolean(task.approve);
    this.#form = new FormMemory(tab, task.today);
    this.#hovers = new HoverMemory(tab, (hover) => prepareStep(tab, task, hover));
  }

  /** Runs the move and reports its steps. A failure names the step. */
  async execute(move: Move, scope = new Scope(this.task)): Promise<MoveResult> {
    const report = new MoveReport(this.tab, this.task, move, scope.line?.index);
    this.#report = report;
    try {
      const result = await this.#decide(move, scope, report);
      report.tell(result);
      return result;
    } catch (thrown) {
      throw await report.fail(thrown);
    }
  }

  /** Reads a table, once it is sure that the last action brought the rows that it asked for. */
  async readTable(step?: StepOf<"extract">): Promise<void> {
    const { tab, task } = this;
    if (!(await tab.settle("data"))) throw stillLoading();
    await awaitSocketReply(tab);
    // A sign-in form may be laid out as a table.
    const { loginForm, mayShowLogin, hasDialog } = await tab.signs();
    if (tab.watchesForLogin && (loginForm || (mayShowLogin && !hasDialog && !step?.selector))) throw loginNeeded(tab.url);
    await checkAnswers(tab, "before-table", task.trace.queries ?? []);
    task.emit({ type: "action", verb: step?.columns ? "getText" : "getTable", detail: step?.selector ?? "" });
    await task.tables.read(step);
  }

  /** Judges whether the move is to be made, and makes it. A dialog blocks its page, so its `when` is judged before it is opened. */
  async #decide(written: Move, scope: Scope, report: MoveReport): Promise<MoveResult> {
    const { tab, task } = this;
    const applies = async (step: Step): Promise<boolean> =>
      !step.when || holds(step.when, { tab, scope, today: task.today, canWait: closesNotice(step) });
    const isWanted = await applies(written.step);
    if (written.step.type === "if") return { status: "done", branch: isWanted ? "steps" : "else" };
    if (!isWanted) return { status: "skipped" };
    const dialogs: Step[] = [];
    for (const dialog of written.dialogs) if (await applies(dialog)) dialogs.push(dialog);
    report.made = withDialogs(written, dialogs);
    const move = { ...(await fillMove(report.made, task, scope)), ...this.manner };
    if (!move.leavesAlone) return this.#takeThroughStages(move);
    if (isElementStep(move.step)) await move.line?.finder.leaveAlone(searchFor(move.step, move), move.info.path);
    return { status: "skipped" };
  }

  async #takeThroughStages(move: FilledMove): Promise<MoveResult> {
    const { tab, task } = this;
    const { step } = move;
    const isRehearsal = move.info.write && task.mode === "dry-run";
    tab.uncover = this.#uncoverer(move);
    // Reading a table does its own waiting, and says itself what it reads.
    if (step.type === "extract" || traitsOf(step).effect === "steers") return this.#act(move).then(() => ({ status: "done" }));
    if (!isRehearsal)
      task.emit({ type: "action", verb: step.type, detail: step.type === "navigate" ? step.url : (move.infos[0]?.label ?? "") });
    if (move.info.write) await awaitRecord(tab, wantedBy(task));
    for (const deadline = tab.driver.now() + tab.timeoutMs; ; ) {
      try {
        if (!move.info.write) await this.#read(move);
        else if (isRehearsal) await this.#rehearse(move);
        else await this.#write(move);
        return isRehearsal ? { status: "would-write" } : { status: "done", hasWritten: move.info.write };
      } catch (thrown) {
        if (!hasCode(thrown, "element-gone") || tab.driver.now() > deadline) throw thrown;
      }
    }
  }

  /** What covers an element may be a notice, a field's panel, or the page itself, where a menu has closed by fading or by moving away. */
  #uncoverer({ info }: Move): Tab["uncover"] {
    const { tab, task } = this;
    let mayReopen = this.#hovers.isFresh;
    return async ({ frame, ref }) => {
      if (await closeLateNotice(tab, flatten(info.login ? (task.trace.login?.steps ?? []) : task.trace.steps))) return true;
      const pressedIn = this.#pressedIn;
      if (pressedIn && (await pressedIn.frame.call("fieldState", pressedIn.ref))?.isOpen) await pressedIn.frame.call("blur");
      if (!mayReopen) return false;
      mayReopen = false;
      await this.#hovers.reopen(async () => "point" in ((await frame.call("aim", ref)) ?? {}));
      return false;
    };
  }

  async #prepare(move: FilledMove): Promise<Located | undefined> {
    const element = await prepareStep(this.tab, this.task, move, (isThere) => this.#hovers.reopen(isThere));
    if (this.#report) this.#report.match = element?.match;
    return element;
  }

  #act(move: FilledMove, element?: Located, commit = async (): Promise<void> => {}): Promise<void> {
    const { step, scope, isSecret, looksOnce, rowName } = move;
    const { emit, today } = this.task;
    const takeOutput = (name: string, value: Output): void => {
      scope.learn(name, value);
      emit({ type: "output", name, value, line: move.line?.index });
    };
    const readTable = (own: StepOf<"extract">): Promise<void> => this.readTable(own);
    return perform(step, { tab: this.tab, emit, today, element, isSecret, looksOnce, rowName, commit, readTable, takeOutput });
  }

  async #awaitDialogs(): Promise<void> {
    if (await this.tab.poll(async () => this.tab.dialogs.awaited === 0)) return;
    throw new Failure("no-dialog", say("The expected dialog did not open.", "预期的对话框没有出现。"));
  }

  async #read(move: FilledMove): Promise<void> {
    const { tab, task } = this;
    const { step, info } = move;
    if (step.type === "read") return this.#act(move, await locateValue(tab, move, this.#afterWrite, () => this.#prepare(move)));
    const element = await this.#prepare(move);
    if (traitsOf(step).effect === "looks") return this.#act(move, element);
    this.#afterWrite = undefined;
    const isGuarded = this.#isGuarded && !info.login;
    const queries = task.trace.queries ?? [];
    if (!info.login) await this.#form.lookBefore(move, element);
    await tab.begin(isGuarded ? { kind: "guarded" } : OPEN, move.expect);
    tab.dialogs.expect(move.dialogs);
    await this.#act(move, element);
    this.#hovers.note(move, element);
    this.#pressedIn = step.type === "press" ? element : undefined;
    await tab.settle("step");
    await this.#awaitDialogs();
    if (info.login) return;
    await checkAnswers(tab, "after-step", queries);
    await this.#form.note(move);
    if (traitsOf(step).sets !== "nothing") await move.line?.finder.noteField(info.path);
    const unmarked = tab.exchanges.find(
      (sent) => sent.cause === "action" && sent.method !== MESSAGE && mayChangeData(sent, queries),
    );
    const name = unmarked && nameRequest(unmarked);
    this.unmarked ??= name;
    if (name)
      task.emit({
        type: "warning",
        text: say(`A step that is not marked as a write sent ${name}.`, `未标为写入的步骤发送了 ${name}。`),
      });
    const { expect } = move;
    if (expect && !(await tab.poll(async () => (await expectationState(tab, expect)) !== "no")))
      throw textMissing(Object.values(expect).join(" "));
  }

  /** Whether a field has to be left before the write. It may change its value then, which the click would do too late to be seen. */
  #hasFieldToLeave({ step }: FilledMove): boolean {
    // Enter needs the focus where it is.
    return step.type !== "press" && !this.#form.isEmpty;
  }

  /** Gives whether the focus was in a field, so that the page may have changed. */
  async #leaveField(element: Located | undefined): Promise<boolean> {
    const hasLeft = await this.#form.leave(element);
    if (hasLeft) await awaitRecord(this.tab, wantedBy(this.task));
    return hasLeft;
  }

  /** A dry run goes as far as it can: to the write's element, or to the dialog that asks, which it turns down. */
  async #rehearse(move: FilledMove): Promise<void> {
    const asking = move.infos.indexOf(move.info);
    const element = await this.#prepare(move);
    if (this.#hasFieldToLeave(move)) {
      await this.tab.begin({ kind: "rehearsal", signature: signatureOf(move) });
      if (await this.#leaveField(element)) await this.#prepare(move);
    }
    await this.#form.confirm();
    if (asking === 0) return;
    const dialogs = move.dialogs
      .slice(0, asking)
      .map((dialog, index) => (index === asking - 1 ? { ...dialog, accept: false } : dialog));
    await this.#read({ ...move, dialogs, expect: undefined });
  }

  async #write(move: FilledMove): Promise<void> {
    const { tab, task } = this;
    const { info } = move;
    let element = await this.#prepare(move);
    if (task.approve) {
      const granted = await task.approve(info, move.scope.read);
      task.emit({ type: "approval", step: info, granted });
      if (!granted) throw new Failure("declined", say("The write was not approved.", "该写入未获批准。"), EXIT.needsApproval);
      this.#isGuarded = false;
      // The page may have moved on while the person was thinking.
      element = await this.#prepare(move);
    }
    if (element && move.step.type === "click") await tab.aim(element);
    const leavesField = this.#hasFieldToLeave(move);
    // The picture is taken while the last checks are made, and the click waits for it.
    const picture = takeScreenshot(tab, task, info, "before-write");
    if (!leavesField) await Promise.all([this.#form.confirm(), picture]);
    const wanted = { ...wantedBy(task, this.#form.codes()), lists: tab.requests.lists.flatMap(({ answer }) => answer ?? []) };
    const { verdict, failure, own, said } = await makeWrite(tab, planOf(move, wanted), {
      intend: async () => task.journal?.intend(info),
      permit: task.journal?.permit,
      leave: leavesField
        ? async (): Promise<void> => {
            if (await this.#leaveField(element)) element = await this.#prepare(move);
            await this.#form.confirm();
          }
        : undefined,
      trigger: async (commit, isRetry) => {
        await picture;
        if (isRetry) element = await this.#prepare(move);
        tab.dialogs.expect(move.dialogs);
        await this.#act(move, element, commit);
      },
    });
    await picture;
    this.lastWrite = own;
    this.#afterWrite = { said };
    this.#hovers.note(move, element);
    if (said) task.emit({ type: "said", words: said });
    await task.journal?.conclude(info, verdict);
    if (failure) throw failure;
  }
}
