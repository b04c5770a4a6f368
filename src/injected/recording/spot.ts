import { pressableOf } from "../../core/element/parts.ts";
import type { Spot } from "../../core/recording/draft.ts";
import type { Step } from "../../core/trace/schema.ts";

/** In the document's own window. A description's box is measured from the top of the document, and an element in a row has none. */
function rectOf(step: Step, touched: Element | undefined): DOMRect | undefined {
  const box = "target" in step && step.target?.box;
  if (!box) return touched && (pressableOf(touched) as Element).getBoundingClientRect();
  const root = document.documentElement.getBoundingClientRect();
  return new DOMRect(box[0] + root.x, box[1] + root.y, box[2], box[3]);
}

/** Where the step's element is in the top window. Nothing inside a frame of another origin, which does not know its own place. */
export function spotOf(step: Step, touched: Element | undefined): Spot | undefined {
  const rect = rectOf(step, touched);
  if (!rect || rect.width === 0) return undefined;
  let { x, y } = rect;
  let outer: Window = window;
  for (; outer !== outer.parent; outer = outer.parent) {
    const frame = outer.frameElement?.getBoundingClientRect();
    if (!frame) return undefined;
    x += frame.x;
    y += frame.y;
  }
  const { innerWidth, innerHeight } = outer;
  return [x / innerWidth, y / innerHeight, rect.width / innerWidth, rect.height / innerHeight];
}
