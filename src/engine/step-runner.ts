import type { MatchReport, StepInfo, StepStatus } from "../core/events.ts";
import { EXIT, Failure, toFailure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { hasFailed, isQuery, mayChangeData, nameRequest } from "../core/policy/requests.ts";
import type { Verdict } from "../core/policy/verdict.ts";
import type { Move } from "../core/trace/moves.ts";
import type { Step, StepOf } from "../core/trace/schema.ts";
import { hasElement, isElementStep } from "../core/trace/steps.ts";
import { fillStep, namesInStep } from "../core/trace/template.ts";
import { awaitVerdict, expectationState, failureOf } from "./confirm.ts";
import { hasCode, requestFailed, stillLoading } from "./failures.ts";
import { isPresent, type Located, locate } from "./locate.ts";
import type { Search } from "./page-api.ts";
import { perform, textMissing } from "./perform.ts";
import type { Tab } from "./tab.ts";
import type { Task } from "./task.ts";

const FIELD_STEPS: readonly Step["type"][] = ["fill", "select", "date", "check", "upload"];
const ONLY_LOOK: readonly Step["type"][] = ["assertText", "assertTitle", "waitFor"];
/** How long a dialog gets to show the row's key once the page is at rest. */
const KEY_MS = 2000;

/** Takes one move at a time through its stages: find, check, ask, act, confirm. */
export class StepRunner {
  /** Until someone has agreed to a write, nothing may change data. */
  #isGuarded: boolean;
  #match: MatchReport | undefined;

  constructor(
    private readonly tab: Tab,
    private readonly task: Task,
  ) {
    this.#isGuarded = task.mode === "dry-run" || Boolean(task.approve);
  }

  /** Runs the move and reports its steps. A failure names the step. */
  async run(move: Move): Promise<StepStatus> {
    const started = this.tab.driver.now();
    const report = (status: StepStatus, failure?: Failure): void => {
      const ms = Math.round(this.tab.driver.now() - started);
      for (const [index, step] of move.infos.entries()) {
        const own = step === move.info || status === "done" ? status : step.number < move.info.number ? "done" : "not-run";
        this.task.emit({
          type: "step",
          step,
          status: own,
          ms: index ? 0 : ms,
          match: index ? undefined : this.#match,
          reason: failure?.text,
        });
      }
    };
    this.#match = undefined;
    try {
      const status = await this.#runMove(move);
      report(status);
      return status;
    } catch (thrown) {
      const failure = toFailure(thrown);
      const { number, label, login } = move.info;
      if (failure.code !== "login-needed") await this.#screenshot(move.info, "failure");
      report(failure.exit === EXIT.inDoubt ? "in-doubt" : "failed", failure);
      throw failure.at(
        say(`${login ? "login " : ""}step ${number} (${label})`, `${login ? "登录" : ""}第 ${number} 步（${label}）`),
      );
    }
  }

  /** Reads a table, once it is sure that the last action brought the rows that it asked for. */
  async readTable(step?: StepOf<"extract">): Promise<void> {
    const { tab, task } = this;
    if (!(await tab.settle("data"))) throw stillLoading();
    await this.#checkRead(true);
    task.emit({ type: "action", verb: step?.columns ? "getText" : "getTable", detail: step?.selector ?? "" });
    await task.tables.read(step);
  }

  async #runMove(move: Move): Promise<StepStatus> {
    const { tab, task } = this;
    const secrets = await this.#secretsOf([move.step, ...move.dialogs]);
    const values = { ...task.values, ...secrets };
    const [step, dialogs] = [fillStep(move.step, values), move.dialogs.map((dialog) => fillStep(dialog, values))];
    if (step.type === "extract") return this.readTable(step).then(() => "done");
    const isRehearsal = move.info.write && task.mode === "dry-run";
    const staged = { ...move, step, dialogs, isSecret: Object.keys(secrets).length > 0 };
    if (!isRehearsal)
      task.emit({ type: "action", verb: step.type, detail: step.type === "navigate" ? step.url : (move.infos[0]?.label ?? "") });
    if (move.info.write) await tab.settle("data");
    for (const deadline = tab.driver.now() + tab.timeoutMs; ; ) {
      try {
        if (!move.info.write) await this.#read(staged);
        else if (isRehearsal) await this.#rehearse(staged);
        else await this.#write(staged);
        return isRehearsal ? "would-write" : "done";
      } catch (thrown) {
        if (!hasCode(thrown, "element-gone") || tab.driver.now() > deadline) throw thrown;
      }
    }
  }

  async #secretsOf(steps: readonly Step[]): Promise<Record<string, string>> {
    const secrets: Record<string, string> = {};
    for (const name of steps.flatMap(namesInStep))
      if (this.task.trace.params?.[name]?.secret) secrets[name] = await this.task.secret(name);
    return secrets;
  }

  /** Finds the step's element, and checks that what is around it belongs to the right record. */
  async #prepare({ step, info, isSecret }: Staged): Promise<Located | undefined> {
    const { tab, task } = this;
    let element: Located | undefined;
    if (isElementStep(step) && hasElement(step)) {
      const strictness = info.write ? "write" : step.type === "check" ? "choice" : "read";
      const search: Search = {
        selector: step.selector,
        target: step.target,
        kind: FIELD_STEPS.includes(step.type) ? "field" : "any",
        strictness,
      };
      if (step.type === "waitFor" && step.hidden) {
        if (await tab.poll(async () => !(await isPresent(tab, search)))) return undefined;
        throw new Failure("still-shown", say("The element is still there.", "该元素仍未消失。"));
      }
      const row = step.row && (await task.tables.seek(step.row));
      element = await locate(tab, { ...search, row: row && step.row && { parts: row.parts, key: step.row.key } }, row?.frame);
      this.#match = element.match;
    }
    if (isSecret) this.#checkOrigin(element?.frame.url() ?? tab.url, info.login);
    for (const shown of step.shows ?? []) {
      const isShown = async (): Promise<boolean | undefined> =>
        element
          ? element.frame.call("shows", shown, element.ref)
          : (await tab.everyFrame("shows", shown)).some(({ result }) => result);
      if ((await isShown()) || (await tab.settle("data").then(() => tab.poll(isShown, KEY_MS)))) continue;
      const place = `${shown.field ?? shown.after ?? ""} ${shown.text}`.trim();
      throw new Failure(
        "wrong-record",
        say(
          `What is open does not show "${place}", so it may be another record.`,
          `打开的内容中没有“${place}”，可能是另一条记录。`,
        ),
      );
    }
    return element;
  }

  #checkOrigin(url: string, isLogin: boolean): void {
    const { login, startUrl } = this.task.trace;
    const [own, found] = [(isLogin && login?.url) || startUrl, url].map((address) => URL.parse(address)?.origin);
    if (own !== found)
      throw new Failure(
        "secret-elsewhere",
        say(`A secret for ${own} is not typed on ${found}.`, `${own} 的密钥不会在 ${found} 上输入。`),
      );
  }

  async #act({ step, isSecret }: Staged, element: Located | undefined, commit = (): void => {}): Promise<void> {
    await perform(step, { tab: this.tab, emit: this.task.emit, today: this.task.today, element, isSecret, commit });
  }

  async #awaitDialogs(): Promise<void> {
    if (await this.tab.poll(async () => this.tab.dialogs.awaited === 0)) return;
    throw new Failure("no-dialog", say("The expected dialog did not open.", "预期的对话框没有出现。"));
  }

  async #read(move: Staged): Promise<void> {
    const { tab, task } = this;
    const { step, info } = move;
    const element = await this.#prepare(move);
    if (ONLY_LOOK.includes(step.type)) return this.#act(move, element);
    const isGuarded = this.#isGuarded && !info.login;
    await tab.begin({ isGuarded, queries: task.trace.queries ?? [] }, move.expect);
    tab.dialogs.expect(move.dialogs);
    await this.#act(move, element);
    await tab.settle("step");
    await this.#awaitDialogs();
    if (info.login) return;
    await this.#checkRead(false);
    const expect = move.expect && fillStep({ ...step, expect: move.expect }, task.values).expect;
    if (expect && !(await tab.poll(async () => (await expectationState(tab, expect)) !== "no")))
      throw textMissing(Object.values(expect).join(" "));
  }

  /** A query that failed leaves the old rows on the page, looking like its answer. */
  async #checkRead(isBeforeTable: boolean): Promise<void> {
    const { tab, task } = this;
    const queries = task.trace.queries ?? [];
    const caused = tab.exchanges.filter(({ cause }) => cause === "action");
    const failed = caused.filter(hasFailed);
    const origins = tab.driver.frames().map((frame) => URL.parse(frame.url())?.origin);
    const vital = failed.find(
      (exchange) =>
        exchange.isDocument || isQuery(exchange, queries) || (isBeforeTable && origins.includes(new URL(exchange.url).origin)),
    );
    if (vital) throw requestFailed(vital);
    const [error] = failed.length > 0 || isBeforeTable ? (await tab.signs()).errors : [];
    // On a page that has just loaded, a red box may be a standing notice.
    if (error && !caused.some(({ isDocument }) => isDocument))
      throw new Failure("page-error", say(`The page says "${error}".`, `页面提示“${error}”。`));
    const unmarked = !isBeforeTable && caused.find((exchange) => exchange.method !== "WS" && mayChangeData(exchange, queries));
    const name = unmarked && nameRequest(unmarked);
    if (name)
      task.emit({
        type: "warning",
        text: say(`A step that is not marked as a write sent ${name}.`, `未标为写入的步骤发送了 ${name}。`),
      });
  }

  /** A dry run goes as far as it can: to the write's element, or to the dialog that asks, which it turns down. */
  async #rehearse(move: Staged): Promise<void> {
    const asking = move.infos.indexOf(move.info);
    if (asking === 0) return void (await this.#prepare(move));
    const dialogs = move.dialogs
      .slice(0, asking)
      .map((dialog, index) => (index === asking - 1 ? { ...dialog, accept: false } : dialog));
    await this.#read({ ...move, dialogs, expect: undefined });
  }

  async #write(move: Staged): Promise<void> {
    const { tab, task } = this;
    const { info } = move;
    let element = await this.#prepare(move);
    if (task.approve) {
      const granted = await task.approve(info);
      task.emit({ type: "approval", step: info, granted });
      if (!granted) throw new Failure("declined", say("The write was not approved.", "该写入未获批准。"), EXIT.needsApproval);
      this.#isGuarded = false;
      // The page may have moved on while the person was thinking.
      element = await this.#prepare(move);
    }
    if (element && move.step.type === "click") await tab.aim(element);
    await this.#screenshot(info, "before-write");
    const [queries, expect] = [
      task.trace.queries ?? [],
      move.expect && fillStep({ ...move.step, expect: move.expect }, task.values).expect,
    ];
    await tab.begin({ isGuarded: false, queries }, expect);
    tab.dialogs.expect(move.dialogs);
    const commit = (): void => {
      if (!tab.isShielded) task.ledger?.intend(info);
      tab.isShielded = true;
    };
    const mishap = await this.#act(move, element, commit).then(
      () => undefined,
      (thrown) => toFailure(thrown),
    );
    if (mishap && !tab.isShielded) throw mishap;
    const verdict = await this.#judge(expect, mishap);
    task.ledger?.conclude(info, verdict);
    if (verdict.status !== "done") throw failureOf(verdict);
  }

  async #judge(expect: Move["expect"], mishap: Failure | undefined): Promise<Verdict> {
    const { tab, task } = this;
    try {
      const verdict = await awaitVerdict(tab, expect, task.trace.queries ?? []);
      if (verdict.status === "done") return mishap ? { status: "in-doubt", reason: mishap.text } : verdict;
      const fault = tab.driver.takeFault();
      // A browser that is gone took with it the news of what it had sent.
      if (fault?.code === "browser-gone") return { status: "in-doubt", reason: fault.text };
      return { ...verdict, reason: (fault ?? tab.dialogs.takeFault() ?? mishap)?.text ?? verdict.reason };
    } catch (thrown) {
      return { status: "in-doubt", reason: toFailure(thrown).text };
    } finally {
      tab.isShielded = false;
    }
  }

  async #screenshot(step: StepInfo, moment: "before-write" | "failure"): Promise<void> {
    const jpeg = this.task.takesScreenshots ? await this.tab.driver.screenshot() : undefined;
    if (jpeg) this.task.emit({ type: "screenshot", step, moment, jpeg });
  }
}

/** A move with its values filled in. */
interface Staged extends Move {
  isSecret: boolean;
}
