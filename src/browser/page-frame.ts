import type { Frame as BrowserFrame } from "playwright-core";
import { reasonOf } from "../core/failure.ts";
import type { Frame, PageResult } from "../engine/driver.ts";
import type { PageApi, Point, Ref } from "../engine/page-api.ts";
import { BRIDGE, type Bridge } from "../injected/bridge.ts";
import { awakeMs } from "./awake-clock.ts";
import { IsolatedWorld } from "./isolated-world.ts";
import { pageBundle } from "./page-bundles.ts";

const DOCUMENT_WENT =
  /context was destroyed|detached|has been closed|crashed|navigat|Cannot find context|collected|Session closed|Target closed/i;
const WATCH_MS = 200;

/** A Playwright frame, as the engine sees it. */
export class PageFrame implements Frame {
  #equipped: { context: object; ready: Promise<unknown> } | undefined;

  constructor(
    readonly frame: BrowserFrame,
    private readonly isBetweenDocuments: () => boolean,
    private readonly timeoutMs: number,
  ) {}

  url(): string {
    return this.frame.url();
  }

  async call<Name extends keyof PageApi>(name: Name, ...args: Parameters<PageApi[Name]>): Promise<PageResult<Name> | undefined> {
    const json = await this.#evaluate<string>(`${BRIDGE}.call("${name}", ${JSON.stringify(JSON.stringify(args))})`);
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** False if the element has gone. A label stands for its input. */
  async setFile(ref: Ref, path: string): Promise<boolean> {
    const input = `(element => element?.control ?? element)(${BRIDGE}.element(${JSON.stringify(ref)}))`;
    return (await this.#world()).setFile(input, path);
  }

  /** A point of this frame in the coordinates of the whole tab. */
  async lift({ x, y }: Point): Promise<Point> {
    if (!this.frame.parentFrame()) return { x, y };
    const lifted = await this.#evaluate<ReturnType<Bridge["lift"]>>(`${BRIDGE}.lift(${x}, ${y})`);
    if (lifted?.isTop) return lifted;
    const holder = await this.frame.frameElement();
    const [box, border] = await Promise.all([
      holder.boundingBox(),
      holder.evaluate((element: Element) => [element.clientLeft, element.clientTop]),
    ]);
    await holder.dispose();
    return { x: x + (box?.x ?? 0) + (border[0] ?? 0), y: y + (box?.y ?? 0) + (border[1] ?? 0) };
  }

  /** The present document's isolated world, with our code in it. */
  async #world(): Promise<IsolatedWorld> {
    const world = await IsolatedWorld.of(this.frame);
    if (this.#equipped?.context !== world.context)
      this.#equipped = { context: world.context, ready: world.evaluate(pageBundle("driver")) };
    await this.#equipped.ready;
    return world;
  }

  /** The browser holds back an evaluation while a page load is pending, for as long as the server takes. */
  async #evaluate<Result>(expression: string): Promise<Result | undefined> {
    if (this.isBetweenDocuments()) return undefined;
    const deadline = awakeMs() + this.timeoutMs;
    const gaveUp = Promise.withResolvers<undefined>();
    const watch = setInterval(() => (this.isBetweenDocuments() || awakeMs() > deadline) && gaveUp.resolve(undefined), WATCH_MS);
    const evaluation = this.#world()
      .then((world) => world.evaluate<Result>(expression))
      .catch((error) => (DOCUMENT_WENT.test(reasonOf(error)) ? undefined : Promise.reject(error)));
    return Promise.race([evaluation, gaveUp.promise]).finally(() => clearInterval(watch));
  }
}
