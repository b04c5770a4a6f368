import { lineage } from "../../core/describe/node.ts";
import { dialogOf, fieldOf, popupOf, pressableOf } from "../../core/describe/parts.ts";
import { isFloating, isVisible, queryDeep } from "../dom.ts";

const MENUS = "[role=menu],li ul,li div,[class*=menu],[class*=dropdown],[class*=popper],[class*=popover]";

/** Remembers which menus appeared with no click, and what the pointer was on when they did. */
export class HoverMenus {
  /** Null for one that a click opened, or that was always there. */
  #open = new Map<Element, Element | null>();
  #pointedAt: Element | null = null;

  pointAt(element: Element): void {
    if (this.#pointedAt?.contains(element) && ![...this.#open.keys()].some((menu) => menu.contains(element))) return;
    this.look();
    this.#pointedAt = fieldOf(element) ? null : (pressableOf(element) as Element);
    // A menu that is pure CSS is open already.
    this.look();
  }

  /** What opens from now on is the click's doing, until the pointer comes to something else. */
  clicked(): void {
    this.#pointedAt = null;
  }

  look(): void {
    const menus = queryDeep(document, MENUS).filter(
      (menu) => menu.offsetWidth > 0 && isVisible(menu) && isFloating(menu) && !popupOf(menu),
    );
    const opener = (menu: Element): Element | null =>
      this.#pointedAt && !menu.contains(this.#pointedAt) && !dialogOf(menu)?.getAttribute?.("aria-modal")
        ? this.#pointedAt
        : null;
    this.#open = new Map(menus.map((menu) => [menu, this.#open.has(menu) ? (this.#open.get(menu) ?? null) : opener(menu)]));
  }

  /** What has to be pointed at, in order, for `element` to show. Each is given once. */
  takeOpeners(element: Element): Element[] {
    const menu = (lineage(element) as Element[]).find((outer) => this.#open.get(outer));
    const opener = menu && this.#open.get(menu);
    if (!menu || !opener?.isConnected) return [];
    this.#open.set(menu, null);
    return [...this.takeOpeners(opener), opener];
  }
}
