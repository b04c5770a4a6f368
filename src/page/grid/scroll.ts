import { ancestry, boxOf } from "./boxes.ts";
import { cellsOf } from "./cells.ts";
import type { Source } from "./source.ts";

/** Scrollers that draw their own bars have `overflow: hidden`, and still follow `scrollTop`. */
function scrollerOf(element: HTMLElement, axis: "Height" | "Width"): HTMLElement | undefined {
  return ancestry(element)
    .slice(1, -1)
    .find(
      (outer) =>
        outer[`scroll${axis}`] > outer[`client${axis}`] + 8 &&
        outer[`client${axis}`] > 0 &&
        /auto|scroll|hidden/.test(getComputedStyle(outer)[axis === "Height" ? "overflowY" : "overflowX"]) &&
        (outer.localName !== "body" || getComputedStyle(outer.ownerDocument.documentElement).overflow !== "visible"),
    );
}

/** The up and down of a table: its own scroller, or else the page's. */
export class Scroll {
  readonly box: HTMLElement;
  /** Where the top of the scrolled content is in the window. */
  readonly origin: number;
  /** Whether the scroller holds the rows and little else. */
  readonly isOwn: boolean;

  constructor(private readonly source: Source) {
    const { root, lines } = source;
    const inner = scrollerOf(lines[0] ?? root, "Height");
    this.box = inner ?? ((root.ownerDocument.scrollingElement ?? root) as HTMLElement);
    this.origin = (inner ? boxOf(inner).top : 0) - this.box.scrollTop;
    const textAround = (): number => (inner?.textContent.length ?? 0) - root.textContent.length;
    this.isOwn = Boolean(inner) && (root.contains(this.box) || textAround() < 2);
  }

  /** Whether room is kept for rows that are not drawn, above or below those that are. */
  hasGap(side: "top" | "bottom"): boolean {
    const { root, lines } = this.source;
    const line = lines.at(side === "top" ? 0 : -1);
    if (!line) return false;
    const [row, around] = [boxOf(line), boxOf(root)];
    if (side === "top") return this.box.scrollTop > 0 && (this.isOwn || row.top - around.top > 4 * row.height + 100);
    const end = this.isOwn ? this.origin + this.box.scrollHeight : around.bottom;
    const canScroll = this.box.scrollHeight - this.box.scrollTop - this.box.clientHeight > 2;
    return canScroll && end - row.bottom > (this.isOwn ? row.height / 2 : 4 * row.height + 100);
  }

  to(top: number): void {
    this.box.scrollTo({ top, behavior: "instant" });
  }

  /** Brings the last rows to the top of the view. Where that is no step on, goes further. */
  on(): boolean {
    const { box, origin, source } = this;
    const [before, line] = [box.scrollTop, source.lines.at(-2) ?? source.lines[0]];
    if (!line) return false;
    const wanted = boxOf(line).top - origin;
    this.to(wanted > before + 1 ? wanted : this.hasGap("bottom") ? before + box.clientHeight / 2 : box.scrollHeight);
    if (box.scrollTop > before) return true;
    // Some grids move their rows by themselves, and listen only to the wheel.
    const deltaY = Math.max(boxOf(line).height, (boxOf(line).top - boxOf(source.lines[0] ?? line).top) / 3);
    line.dispatchEvent(new WheelEvent("wheel", { deltaY, bubbles: true, cancelable: true }));
    return false;
  }
}

/** The sideways scroller of a table that draws only the columns in view. */
export function columnScroller({ root, lines, headed }: Source): HTMLElement | undefined {
  const box = headed.length > 0 ? scrollerOf(lines[0] ?? root, "Width") : undefined;
  if (!box || !lines[0]) return undefined;
  const widths = lines
    .slice(0, 3)
    .map((line) =>
      cellsOf(line).reduce(
        (sum, cell) =>
          sum +
          (cell.textContent || cell.childElementCount || line.localName !== "tr" || boxOf(cell).width < 400
            ? boxOf(cell).width
            : 0),
        0,
      ),
    );
  return Math.max(...widths) < box.scrollWidth - 40 &&
    (root.contains(box) || (box.contains(root) && box.textContent.length < root.textContent.length + 2))
    ? box
    : undefined;
}
