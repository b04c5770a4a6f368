import { asksForPassword } from "../core/element/entry-form.ts";
import { coveredElement, disabledElement, movingElement } from "../core/element/refusal.ts";
import { type Failure, interrupted } from "../core/failure.ts";
import { hasOwnPassword, type LoginForm } from "../core/trace/login-forms.ts";
import type { Expectation, Trace } from "../core/trace/schema.ts";
import { asksForLogin, type Exchange, MESSAGE } from "../core/write/requests.ts";
import { type GateRule, OPEN } from "../core/write/rules.ts";
import { DialogAnswers } from "./dialogs.ts";
import type { ClickOptions, Driver, Frame, Handle, PageResult } from "./driver.ts";
import { elementGone, loginNeeded } from "./failures.ts";
import type { ListView } from "./list/list-view.ts";
import type { Shortcuts } from "./list/shortcuts.ts";
import { loginFormIn } from "./login-wall.ts";
import type { Aim, Hindrance, PageApi, Patience, Point, Signs } from "./page-api.ts";
import { RequestLog } from "./request-log.ts";

const POLL_MS = 12;
const TRANSITION_MS = 400;
/** How long a sign-in form must stay before it is taken for a wall, and not for a page on its way elsewhere. */
const WALL_MS = 600;

function refusalFor({ obstacle, cover }: Hindrance): Failure {
  if (obstacle === "disabled") return disabledElement();
  return obstacle === "moving" ? movingElement() : coveredElement(cover);
}

/** What all of a tab's frames say together. `showsLogin` also holds for a form that the trace knows as its login. */
export interface TabSigns extends Omit<Signs, "form"> {
  loginForm?: LoginForm;
  /** There is only a password to give, and the task has none of its own. It takes one more sign to make that a login. */
  mayShowLogin: boolean;
}

/** One tab at work: it acts, waits for what the action caused, and stops at the first sign that something is wrong. */
export class Tab {
  readonly dialogs = new DialogAnswers();
  /** The one that is being played. */
  trace: Trace | undefined;
  /** Off while signing in is the task at hand. */
  watchesForLogin = true;
  /** Lists are read without fetching ahead. */
  isGentle = false;
  /** Absent where the driver cannot answer a page's request with what was fetched ahead. */
  shortcutsFor: ((view: ListView) => Shortcuts) | undefined;
  /** On while a write is in flight: nothing may cut short the wait for its outcome. */
  isWriteInFlight = false;
  /** Tries to uncover an element, and says whether the page has changed, so that the element has to be found again. */
  uncover: ((element: Handle) => Promise<boolean>) | undefined;
  readonly requests = new RequestLog(() => this.driver.frames().map((frame) => frame.url()));

  constructor(
    readonly driver: Driver,
    readonly timeoutMs: number,
    private readonly signal?: { aborted: boolean },
  ) {
    driver.listen({
      beforeRequest: (exchange) => this.requests.confirmPermits(exchange),
      request: (exchange) => this.requests.admit(exchange),
      report: (exchange) => this.requests.report(exchange),
      answerFor: (exchange) => this.requests.standIn?.(exchange),
      wantsDetail: () => this.requests.rule.kind === "write" || this.requests.rule.kind === "closed",
      dialog: (dialog) => this.dialogs.answer(dialog),
    });
  }

  /** The requests that the last action, or loading a page, has sent for data. */
  get exchanges(): Exchange[] {
    return this.requests.all.filter(({ cause, channel, state }) => cause !== "background" && !channel && state !== "blocked");
  }

  get url(): string {
    return this.driver.frames()[0]?.url() ?? "";
  }

  /** Calls every frame, and gives the answers of those that have a document. */
  async everyFrame<Name extends keyof PageApi>(
    name: Name,
    ...args: Parameters<PageApi[Name]>
  ): Promise<{ frame: Frame; result: PageResult<Name> }[]> {
    const answers = await Promise.all(
      this.driver.frames().map(async (frame) => ({ frame, result: await frame.call(name, ...args) })),
    );
    return answers.flatMap(({ frame, result }) => (result === undefined ? [] : [{ frame, result }]));
  }

  /** Starts an action. All that it causes is held to `rule`. */
  async begin(rule: GateRule, expectation?: Expectation): Promise<void> {
    this.checkpoint();
    const id = this.requests.begin(rule);
    await this.everyFrame("begin", { id, background: this.requests.known.background ?? [] }, expectation);
    this.checkpoint();
  }

  /** Forgets what the last task left behind. */
  reset(): void {
    this.requests.forget();
    this.requests.takeFault();
    this.dialogs.expect([]);
    this.dialogs.takeFault();
    this.driver.takeFault();
    this.watchesForLogin = true;
    this.uncover = undefined;
  }

  /** Throws whatever should stop the run. */
  checkpoint(): void {
    if (this.isWriteInFlight) return;
    if (this.signal?.aborted) throw interrupted();
    const fault = this.driver.takeFault() ?? this.requests.takeFault() ?? this.dialogs.takeFault();
    if (fault) throw fault;
    const refused =
      this.watchesForLogin && this.exchanges.find((exchange) => exchange.cause === "action" && asksForLogin(exchange));
    if (!refused) return;
    this.requests.remove(refused);
    throw loginNeeded(this.url);
  }

  /** Waits for causes, never for time. False if the page was still busy when the time ran out. */
  async settle(patience: Patience, ms = this.timeoutMs): Promise<boolean> {
    for (const deadline = this.driver.now() + ms; this.driver.now() < deadline; ) {
      const frames = this.driver.isLoading() ? [] : this.driver.frames();
      // A timer may be the time limit of a message over a socket, which the probe does not count as a request.
      const keepsTime = this.isGentle || this.exchanges.some(({ method }) => method === MESSAGE);
      const inForce = patience === "brisk" && keepsTime ? "data" : patience;
      const states = await Promise.all(frames.map((frame) => frame.call("quiet", inForce)));
      this.checkpoint();
      // What one frame waited for may have set another going, so several have to be idle at the same moment.
      const isQuiet =
        states.length === 1
          ? states[0] === "idle" || states[0] === "settled"
          : states.length > 0 && states.every((state) => state === "idle");
      if (isQuiet && !this.driver.isLoading() && this.driver.frames().length === frames.length) return true;
      if (states.length === 0 || states.includes(undefined)) await this.driver.pause(POLL_MS / 2);
    }
    return false;
  }

  async signs(): Promise<TabSigns> {
    const answers = await this.everyFrame("signs");
    const all = answers.map(({ result }) => result);
    const any = (sign: "showsLogin" | "openedDialog" | "hasDialog"): boolean => all.some((signs) => signs[sign]);
    const known = await Promise.all(answers.map(({ frame, result }) => loginFormIn(frame, result.form, this.trace)));
    const loginForm = known.find(Boolean);
    return {
      showsLogin: any("showsLogin") || loginForm !== undefined,
      loginForm,
      mayShowLogin: all.some(({ form }) => asksForPassword(form)) && !(this.trace && hasOwnPassword(this.trace)),
      openedDialog: any("openedDialog"),
      hasDialog: any("hasDialog"),
      errors: all.flatMap((signs) => signs.errors),
    };
  }

  /** For when something has not come: whether that is because the site asks for a login, by a form or by an answer. */
  async asksForLogin(): Promise<boolean> {
    if (this.exchanges.some(asksForLogin)) return true;
    const { showsLogin, mayShowLogin } = await this.signs();
    return showsLogin || mayShowLogin;
  }

  /** Tries `probe` until it gives something or the time runs out. A login wall ends the wait early. */
  async poll<Result>(probe: () => Promise<Result | undefined | null | false>, ms = this.timeoutMs): Promise<Result | undefined> {
    const started = this.driver.now();
    let lastWithoutWall = started;
    while (true) {
      const result = await probe();
      this.checkpoint();
      if (result) return result;
      const now = this.driver.now();
      const watches = this.watchesForLogin && !this.isWriteInFlight;
      // Most waits are for a transition, and looking for a wall would only slow that down.
      const isYoung = now - started < TRANSITION_MS;
      if (!watches || isYoung || !(await this.signs()).showsLogin) lastWithoutWall = now;
      const isOver = now - started >= ms;
      if (now - lastWithoutWall >= WALL_MS || (isOver && watches && ms >= this.timeoutMs && (await this.asksForLogin())))
        throw loginNeeded(this.url);
      if (isOver) return undefined;
      await this.driver.pause(isYoung ? POLL_MS : 5 * POLL_MS);
    }
  }

  /** Waits until a click would reach the element, and says where. */
  async aim({ frame, ref }: Handle): Promise<Point> {
    let hindrance: Hindrance = { obstacle: "covered" };
    let triedAt = this.driver.now();
    let pointedAt: Point | undefined;
    const point = await this.poll(async () => {
      const aim: Aim = (await frame.call("aim", ref)) ?? { obstacle: "gone" };
      if ("point" in aim) return aim.point;
      if (aim.obstacle === "gone") throw elementGone();
      hindrance = aim;
      // WordPress, for one, parks a row's links off the page until the pointer is on the row.
      if (aim.holder && (aim.holder.x !== pointedAt?.x || aim.holder.y !== pointedAt.y)) {
        pointedAt = aim.holder;
        await this.driver.hover({ frame, ref }, pointedAt);
      }
      if (aim.obstacle !== "covered" || this.isWriteInFlight || this.driver.now() - triedAt < TRANSITION_MS) return undefined;
      if (await this.uncover?.({ frame, ref })) throw elementGone();
      triedAt = this.driver.now();
      return undefined;
    });
    if (!point) throw refusalFor(hindrance);
    return point;
  }

  /** Clicks once. `commit` runs at the last moment before it. Throws `element-gone` if the element went first. */
  async click(element: Handle, options: ClickOptions = {}, commit?: () => Promise<void>): Promise<void> {
    for (const deadline = this.driver.now() + this.timeoutMs; this.driver.now() < deadline; ) {
      const point = await this.aim(element);
      await commit?.();
      await this.driver.click(element, point, options);
      if (!(await element.frame.call("hasMissed"))) return;
    }
    throw movingElement();
  }

  async navigate(url: string): Promise<void> {
    await this.begin(OPEN);
    await this.driver.navigate(url);
    await this.settle("step");
  }
}
