import {
  areaAt,
  choosePlace,
  HOME,
  type Place,
  placeInView,
  type ScreenArea,
  type Size,
} from "../../core/recording/toolbar-place.ts";
import type { Point } from "../../engine/page-api.ts";
import { costOfCovering } from "./in-use.ts";

const LOOK_MS = 400;
/** On a page where looking is slow, it takes no more than this share of the time. */
const MAX_TIME_SHARE = 0.05;
/** A pointer this near is on its way to the toolbar, or to what the toolbar would cover. */
const REACH_PX = 24;

const viewSize = (): Size => ({ width: visualViewport?.width ?? innerWidth, height: visualViewport?.height ?? innerHeight });

/** Keeps the toolbar off what is being used, until the person drags it to a place of their own. */
export class ToolbarMover {
  #place = HOME;
  #isPinned = false;
  #pointer: Point | undefined;
  /** Where in the toolbar it is being held. */
  #grip: Point | undefined;
  #nextLookAt = 0;

  constructor(
    private readonly panel: HTMLElement,
    onDropped: (place: Place) => void,
    signal: AbortSignal,
  ) {
    window.addEventListener("pointermove", (event) => this.#follow(event), { capture: true, passive: true, signal });
    panel.addEventListener("pointerdown", (event) => this.#take(event));
    panel.addEventListener("lostpointercapture", () => {
      this.#grip = undefined;
      if (this.#isPinned) onDropped(this.#place);
    });
  }

  /** `chosen` is where the person has put it, on this page or an earlier one. */
  look(chosen: Place | undefined, hasGrown: boolean): void {
    if (chosen && !this.#isPinned) {
      this.#place = chosen;
      this.#isPinned = true;
    }
    const started = performance.now();
    if (!hasGrown && started < this.#nextLookAt) return;
    const size = this.panel.getBoundingClientRect();
    const areaOf = (place: Place): ScreenArea => areaAt(place, size, viewSize());
    const isWanted = this.panel.matches(":hover");
    const costAt = (place: Place): number =>
      place !== this.#place && this.#isNearPointer(areaOf(place)) ? Infinity : costOfCovering(areaOf(place));
    if (!this.#isPinned && !isWanted) this.#place = choosePlace(this.#place, costAt);
    this.#put(areaOf(this.#place));
    this.#nextLookAt = started + Math.max(LOOK_MS, (performance.now() - started) / MAX_TIME_SHARE);
  }

  #isNearPointer({ x, y, width, height }: ScreenArea): boolean {
    const isWithin = (offset: number, length: number): boolean => offset > -REACH_PX && offset < length + REACH_PX;
    return this.#pointer !== undefined && isWithin(this.#pointer.x - x, width) && isWithin(this.#pointer.y - y, height);
  }

  #put({ x, y }: ScreenArea): void {
    Object.assign(this.panel.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` });
  }

  #take(event: PointerEvent): void {
    if (!event.isTrusted || !(event.target as Element).matches("section,header,strong")) return;
    const { x, y } = this.panel.getBoundingClientRect();
    this.#grip = { x: event.clientX - x, y: event.clientY - y };
    this.panel.setPointerCapture(event.pointerId);
  }

  #follow({ clientX, clientY }: PointerEvent): void {
    this.#pointer = { x: clientX, y: clientY };
    if (!this.#grip) return;
    const { width, height } = this.panel.getBoundingClientRect();
    this.#isPinned = true;
    this.#place = placeInView({ x: clientX - this.#grip.x, y: clientY - this.#grip.y, width, height }, viewSize());
    this.#put(areaAt(this.#place, { width, height }, viewSize()));
  }
}
