// What shows around a table, and which of it belongs to that table.
import { popupOf } from "../../core/element/parts.ts";
import { CLASS_HINTS } from "../../core/lexicon/class-hints.ts";
import type { PagerRole } from "../../core/lexicon/pager.ts";
import { SELECTORS } from "../../core/lexicon/selectors.ts";
import { isElementNode, isVisible, OWN_UI } from "../dom.ts";
import { drawnChildren } from "../text.ts";
import { boxOf, hasClassOrId, LEVEL_PX, levelsTo, WRAPPER_LEVELS } from "./boxes.ts";
import { clickTargetOf, pagerRoleOf } from "./pager-controls.ts";
import type { Source } from "./source.ts";

/** How far below a table a bare "Next" or "More" may stand and still be its own. */
export const MAX_CONTROL_GAP = 140;
/** How far from a table the words may stand that give its total. */
export const MAX_CAPTION_GAP = 280;
/** What stands above a table counts as this much further away, since pagers are mostly below. */
const ABOVE_FACTOR = 2;
/** A pager may stand this far to the side of a narrow table. */
const SIDE_SLACK_PX = 200;

export type PagedTable = Pick<Source, "root" | "lines" | "parts">;

/** All that shows outside the rows of the page's tables. */
function shownOutside(root: HTMLElement, skipped: readonly Pick<Source, "parts">[]): HTMLElement[] {
  const found: HTMLElement[] = [];
  const visit = (element: HTMLElement): void => {
    if (element.localName === OWN_UI || skipped.some(({ parts }) => parts.has(element))) return;
    if (element.checkVisibility({ visibilityProperty: true })) found.push(element);
    else if (getComputedStyle(element).display === "none") return;
    if (!/^(svg|select)$/.test(element.localName))
      for (const child of drawnChildren(element)) if (isElementNode(child)) visit(child);
  };
  visit(root);
  return found;
}

export function gapTo(element: HTMLElement, table: HTMLElement): number {
  const a = boxOf(element);
  const b = boxOf(table);
  const sideways = Math.max(a.left - b.right, b.left - a.right) - SIDE_SLACK_PX;
  return Math.max(0, a.top - b.bottom, ABOVE_FACTOR * (b.top - a.bottom), sideways);
}

const distance = (element: HTMLElement, table: HTMLElement): number =>
  LEVEL_PX * levelsTo(element, table) + gapTo(element, table);

/** What shows around one table, where its pager has to be. */
export class Surroundings {
  readonly root: HTMLElement;
  readonly elements: HTMLElement[];
  readonly #others: Source[];
  readonly #byRole: Map<PagerRole | undefined, HTMLElement[]>;

  constructor(table: PagedTable, grids: readonly Source[]) {
    const { root } = table;
    this.root = root;
    this.#others = grids.filter((grid) => grid.headed.length > 0 && !root.contains(grid.root));
    this.elements = shownOutside(root.ownerDocument.body, [table, ...this.#others]);
    this.#byRole = Map.groupBy(this.elements, pagerRoleOf);
  }

  /** Those of the elements that belong to this table, and not to another or to some other widget. */
  nearestFirst(elements: readonly HTMLElement[]): HTMLElement[] {
    const { root } = this;
    const isOurs = (element: HTMLElement): boolean =>
      !popupOf(element) &&
      !hasClassOrId(element, CLASS_HINTS.notPager, Math.min(WRAPPER_LEVELS, levelsTo(element, root))) &&
      this.#others.every((other) => distance(element, root) <= distance(element, other.root));
    return elements.filter(isOurs).sort((a, b) => levelsTo(root, a) - levelsTo(root, b) || gapTo(a, root) - gapTo(b, root));
  }

  /** The site's own header or side bar counts messages and the like. */
  isSiteFurniture(element: HTMLElement): boolean {
    const furniture = element.closest(SELECTORS.siteFurniture);
    return furniture?.parentElement?.closest("main,section,article") === null && !furniture.contains(this.root);
  }

  where(test: (element: HTMLElement) => unknown): HTMLElement[] {
    return this.nearestFirst(this.elements.filter(test));
  }

  /** The nearest control with this role that passes `test`. */
  control(role: PagerRole, test: (element: HTMLElement) => unknown): HTMLElement | undefined {
    const fitting = (this.#byRole.get(role) ?? []).filter((element) => isVisible(clickTargetOf(element)) && test(element));
    return this.nearestFirst(fitting).map(clickTargetOf)[0];
  }
}
