import { toFailure } from "../core/failure.ts";
import { hasCode, loginNeeded } from "../engine/failures.ts";
import { startUrlOf } from "../engine/play.ts";
import { runLoginSteps } from "../engine/sign-in.ts";
import type { Tab } from "../engine/tab.ts";
import type { Task } from "../engine/task.ts";
import type { RunContext } from "./context.ts";
import { signInByHttp } from "./http-sign-in.ts";
import type { SiteBrowser } from "./site-browser.ts";

/** Gets tabs past the login wall, one at a time. A login that failed is never tried again: that locks accounts. */
export class SharedLogin {
  #turn: Promise<void> = Promise.resolve();
  #loginsByHand = 0;

  constructor(private readonly context: Pick<RunContext, "person" | "savedSecrets">) {}

  signIn(browser: SiteBrowser, tab: Tab, task: Task): Promise<void> {
    // A person who signed in while this tab waited is not asked again: the tabs share their cookies.
    const before = this.#loginsByHand;
    // A rejection stays in the chain, and so is what every later caller gets.
    const attempt = this.#turn.then(() => (this.#loginsByHand > before ? undefined : this.#attempt(browser, tab, task)));
    this.#turn = attempt.catch((thrown) => (hasCode(thrown, "browser-gone") ? undefined : Promise.reject(thrown)));
    this.#turn.catch(() => {});
    return attempt;
  }

  async #attempt(browser: SiteBrowser, tab: Tab, task: Task): Promise<void> {
    if (await signInByHttp(browser, tab, task)) return;
    const { login } = task.trace;
    const hasSteps = login && !login.manual && login.steps.length > 0;
    const failure = hasSteps ? await runLoginSteps(tab, task).then(() => undefined, toFailure) : loginNeeded(task.trace.startUrl);
    if (!failure) return;
    if (failure.code === "login-rejected") await this.context.savedSecrets?.forget();
    if (!this.context.person || ["interrupted", "browser-gone"].includes(failure.code)) throw failure;
    if (hasSteps) task.emit({ type: "warning", text: failure.text });
    await browser.signInByHand(tab, startUrlOf(task), task.emit);
    this.#loginsByHand++;
  }
}
