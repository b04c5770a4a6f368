// How much of what the person needs lies in a part of the window.
import { lineage } from "../../core/element/node.ts";
import { dialogOf, isField, popupOf } from "../../core/element/parts.ts";
import { SELECTORS } from "../../core/lexicon/selectors.ts";
import type { ScreenArea } from "../../core/recording/toolbar-place.ts";
import type { Point } from "../../engine/page-api.ts";
import { OWN_UI } from "../dom.ts";

/** Close enough to meet a line of text, or a small button. */
const STEP = { x: 32, y: 16 };
const COST = { inUse: 10, stuck: 1 };
const CONTROLS = `${SELECTORS.buttons},input,select,textarea,[contenteditable],[role=button],[role=menuitem]`;

/** Goes down into shadow roots, and into the frames of the same origin. */
function pageElementAt(root: Document | ShadowRoot, { x, y }: Point): Element | undefined {
  const hit = root.elementsFromPoint(x, y).find((element) => element.localName !== OWN_UI);
  if (hit?.shadowRoot && hit.shadowRoot !== root) return pageElementAt(hit.shadowRoot, { x, y }) ?? hit;
  const inner = (hit as HTMLIFrameElement | undefined)?.contentDocument;
  if (!hit || !inner) return hit;
  const frame = hit.getBoundingClientRect();
  return pageElementAt(inner, { x: x - frame.x, y: y - frame.y });
}

/** Whether scrolling on would bring the element up from the foot of the window. */
function canScrollAway(element: Element): boolean {
  for (const outer of lineage(element) as Element[]) {
    const { position, overflowY } = getComputedStyle(outer);
    const scrolls = outer === outer.ownerDocument.scrollingElement || /auto|scroll/.test(overflowY);
    if (scrolls && outer.scrollHeight - outer.clientHeight - outer.scrollTop > STEP.y) return true;
    if (position === "fixed" || position === "sticky") return false;
  }
  return false;
}

function costOf(element: Element): number {
  const isTypedIn = element.matches(":focus") && isField(element);
  if (isTypedIn || popupOf(element)) return COST.inUse;
  if (!element.matches(CONTROLS)) return 0;
  if (element.matches(":hover") || dialogOf(element)) return COST.inUse;
  return canScrollAway(element) ? 0 : COST.stuck;
}

export function costOfCovering({ x, y, width, height }: ScreenArea): number {
  const covered = new Set<Element>();
  for (let down = STEP.y / 2; down < height; down += STEP.y)
    for (let across = STEP.x / 2; across < width; across += STEP.x) {
      const hit = pageElementAt(document, { x: x + across, y: y + down });
      if (hit) covered.add(hit.closest(CONTROLS) ?? hit);
    }
  return [...covered].reduce((sum, element) => sum + costOf(element), 0);
}
