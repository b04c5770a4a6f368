import { SELECTORS } from "../../core/lexicon/selectors.ts";
import type { Patience } from "../../engine/page-api.ts";
import { isVisible, type PageWindow } from "../dom.ts";
import { SHORT_TIMER_MS } from "./causes.ts";
import type { ProbeLink } from "./link.ts";

/** The longest single wait, so that the engine stays able to stop. */
const SLICE_MS = 200;
const BUSY_POLL_MS = 2;
/** From the page's decision to leave until the browser tells of the request. */
const LEAVING_MS = 400;
const SUBRESOURCES_MS = 2000;
/** A frame that takes longer to load, such as an advertisement's, holds nothing up. */
const FRAME_LOAD_MS = 10_000;
/** A hidden tab draws no frames. */
const RENDER_MS = 60;

/** Waits for a document to come to rest. */
export class PageActivity {
  #leftAt = -Infinity;

  constructor(
    private readonly win: PageWindow,
    readonly probe: ProbeLink,
  ) {
    win.addEventListener("beforeunload", () => {
      this.#leftAt = win.performance.now();
    });
  }

  async quiet(patience: Patience): Promise<"idle" | "settled" | "busy"> {
    const deadline = this.win.performance.now() + SLICE_MS;
    for (let hasWaited = false; this.win.performance.now() < deadline; hasWaited = true) {
      if (this.#isBusy(patience)) {
        if (patience === "brisk") this.probe.hurryTimers(SHORT_TIMER_MS);
        await new Promise<void>((resolve) => this.probe.setTimeout(resolve, BUSY_POLL_MS));
      } else {
        await this.#render(patience !== "step" && patience !== "brisk");
        if (!this.#isBusy(patience)) return hasWaited ? "settled" : "idle";
      }
    }
    return "busy";
  }

  #isBusy(patience: Patience): boolean {
    const { document, performance, location } = this.win;
    const now = performance.now();
    if (document.readyState === "loading" && location.protocol !== "about:")
      return this.win === this.win.top || now < FRAME_LOAD_MS;
    if ((document.readyState === "interactive" && now < SUBRESOURCES_MS) || now - this.#leftAt < LEAVING_MS) return true;
    if (this.probe.isBusy(patience)) return true;
    return this.probe.hasRequests() && [...document.querySelectorAll(SELECTORS.busySigns)].some(isVisible);
  }

  /** Lets all queued work run, and with `paints` a frame too: scroll and resize handlers wait for one. */
  #render(paints: boolean): Promise<void> {
    const { scheduler } = this.win as unknown as { scheduler?: { postTask?(task: () => void, options: object): void } };
    return new Promise((resolve) => {
      const afterQueue = (): void => scheduler?.postTask?.(resolve, { priority: "background" });
      if (paints) this.probe.nextFrame(afterQueue);
      else afterQueue();
      this.probe.setTimeout(resolve, RENDER_MS);
    });
  }
}
