import { isElementNode } from "../dom.ts";

const WORDLESS = /^(script|style|noscript|template|svg|iframe)$/;
const BUTTONS = "button,[role=button],[type=button],[type=submit]";
const TICK = "✓";

/** The children as they are drawn: through a shadow root, and through a slot. */
function drawnChildren(element: HTMLElement): Iterable<Node> {
  const slotted = (element as HTMLSlotElement).assignedNodes?.({ flatten: true });
  return slotted ?? (element.shadowRoot ?? element).childNodes;
}

/** Text for screen readers is cut down to a pixel, and the name of an icon is drawn as its picture. */
const isUnseen = (element: HTMLElement, style: CSSStyleDeclaration): boolean =>
  style.display === "none" ||
  (style.position === "absolute" && element.offsetWidth < 2 && style.overflow !== "visible") ||
  /material-(icons|symbols)/.test(element.className);

/** Icon fonts draw their pictures with private-use characters. */
const tidy = (text: string): string =>
  text
    .replace(/[\ue000-\uf8ff\u200b\ufeff]/g, "")
    .replace(/[ \t\u00a0]+/g, " ")
    .replace(/\s*\n\s*/g, "\n")
    .trim();

/**
 * What a person reads in an element, whole even where CSS clips it, with the values of its fields.
 * Buttons, and after them pictures and ticks, count only where there is nothing else.
 */
export function textOf(root: HTMLElement): string {
  const found = { words: "", buttons: "", pictures: "" };
  const visit = (element: HTMLElement, within: keyof typeof found): void => {
    const tag = element.localName;
    const field = element as HTMLInputElement;
    if (WORDLESS.test(tag)) return;
    const style = getComputedStyle(element);
    const isToggle = tag === "input" && /^(checkbox|radio)$/.test(field.type);
    if (isToggle ? field.checked : element.ariaChecked === "true") found.pictures = TICK;
    if (isToggle || isUnseen(element, style)) return;
    const kind = element !== root && element.matches(BUTTONS) ? "buttons" : within;
    const add = (text: string): void => {
      if (style.visibility === "visible") found[kind] += text;
    };
    if (tag === "img") found.pictures += ` ${field.alt || field.title}`;
    if (tag === "select") return add(` ${[...(element as HTMLSelectElement).selectedOptions].map(({ label }) => label)} `);
    if (tag === "input" || tag === "textarea") return add(field.type === "password" ? "" : ` ${field.value} `);
    const isInline = /^(inline|contents|ruby)/.test(style.display);
    const edge = tag === "br" || !isInline ? "\n" : style.display === "inline" ? "" : " ";
    const keepsBreaks = style.whiteSpaceCollapse !== "collapse";
    add(edge);
    for (const child of drawnChildren(element))
      if (isElementNode(child)) visit(child, kind);
      else if (child.nodeType === 3) add((child.nodeValue ?? "").replace(keepsBreaks ? /\r/g : /[\r\n]/g, " "));
    add(edge);
  };
  visit(root, "words");
  return tidy(found.words) || tidy(found.buttons) || tidy(found.pictures);
}
