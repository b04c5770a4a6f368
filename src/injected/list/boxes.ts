import { lineage } from "../../core/element/node.ts";

/** Two parts of one row stand at the same height, give or take this much for borders and rounding. */
export const SAME_LINE_PX = 4;
/** Width beyond this makes a table or a list no likelier to be the page's main one. */
export const MAX_WEIGHED_WIDTH = 1200;
/** How many wrappers a library may put between an element and the one whose class or role says what it is. */
export const WRAPPER_LEVELS = 4;

/** The element and those around it, the nearest first. */
export const ancestry = (element: Element, most?: number): HTMLElement[] => lineage(element, most) as HTMLElement[];

/** By their links, which is several times as fast as the iterator of `children`. */
export function childElements(element: Element): HTMLElement[] {
  const children: HTMLElement[] = [];
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) children.push(child as HTMLElement);
  return children;
}

/** An element with `display: contents` has no box, so its first child's stands in. */
export function boxOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  const isBoxless = box.width === 0 && element.firstElementChild && getComputedStyle(element).display === "contents";
  return isBoxless ? boxOf(element.firstElementChild) : box;
}

interface Span {
  left: number;
  right: number;
}

/** How far two spans overlap; negative where there is a gap between them. */
export const overlapOf = (a: Span, b: Span): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The stretch from left to right in which an element shows, after all that clips it. */
export function shownSpan(element: HTMLElement, { left, right }: Span): Span {
  // The overflow of <body> and <html> applies to the window, and not to their own boxes.
  for (const outer of ancestry(element).slice(0, -2)) {
    if (getComputedStyle(outer).overflowX === "visible") continue;
    const box = outer.getBoundingClientRect();
    if (box.width > 0 && box.right > left && box.left < right) {
      left = Math.max(left, box.left);
      right = Math.min(right, box.right);
    }
  }
  return { left, right };
}

export function commonAncestor([first, ...rest]: readonly HTMLElement[]): HTMLElement {
  let around = ancestry(first as HTMLElement);
  for (const other of rest) {
    const shared = ancestry(other).find((outer) => around.includes(outer));
    around = around.slice(around.indexOf(shared as HTMLElement));
  }
  return around[0] as HTMLElement;
}

/** How many levels above `from` it meets `other`. */
export const levelsTo = (from: HTMLElement, other: HTMLElement): number => ancestry(from).indexOf(commonAncestor([from, other]));

/** Whether the class or id of the element, or of one just around it, fits. */
export const hasClassOrId = (element: Element, pattern: RegExp, levels = 1): boolean =>
  ancestry(element, levels).some((outer) => pattern.test(`${outer.getAttribute("class")} ${outer.getAttribute("id")}`));

/** In a distance, one level of the document outweighs any number of pixels. */
export const LEVEL_PX = 1e4;

/** Fields that take a value, as opposed to a row's tick box. */
export const ENTRY_FIELDS = "select,textarea,input:not([type=checkbox],[type=hidden])";

export const PRESSABLE = "a,button,[role=button],[onclick],[type=button],[type=submit],[type=image]";
