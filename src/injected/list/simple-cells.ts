// Most cells are one run of text in a wrapper or two, or have none. Asking for each wrapper's style would be most of a table's time.
import { rootsIn } from "../dom.ts";
import { plainText, type TextRun, textRunsOf, wordsRun } from "../text.ts";

const WRAPPERS = new Set(["td", "th", "div", "span", "p", "b", "strong", "font", "nobr", "a", "button"]);
/** What shows something without any text in the markup. */
const WORDLESS_VALUES = "img,select,textarea,input:not([type=checkbox],[type=radio]),:checked,[aria-checked=true],slot";

interface OneRun {
  /** What a style sheet tells the cell from others by. */
  shape: string;
  /** What it shows, if its styles hide nothing. */
  piece: TextRun;
}

/** Undefined unless the text is all in the innermost of a chain of wrappers, and shows. */
function oneRun(cell: HTMLElement, text: string): OneRun | undefined {
  const piece = wordsRun(text);
  let shape = "";
  let leaf = cell;
  for (let inner: Element | null = cell; inner; inner = inner.firstElementChild) {
    const tag = inner.localName;
    const isAlone = inner === cell || !inner.nextElementSibling;
    if (!isAlone || !WRAPPERS.has(tag) || inner.shadowRoot || inner.ariaChecked) return undefined;
    shape += `<${tag} ${inner.className} ${inner.role} ${inner.getAttribute("style")}`;
    leaf = inner as HTMLElement;
    if (leaf === cell || piece.button) continue;
    if (tag === "a") piece.link = leaf as HTMLAnchorElement;
    if (tag === "button") Object.assign(piece, { kind: "buttons", button: leaf });
  }
  const isOneRun = !text.includes("\n") && (leaf === cell || leaf.textContent.trim() === text);
  return isOneRun && leaf.checkVisibility({ visibilityProperty: true }) ? { shape, piece } : undefined;
}

const mayShowValue = (cell: HTMLElement): boolean =>
  cell.matches(WORDLESS_VALUES) || cell.querySelector(WORDLESS_VALUES) !== null || rootsIn(cell).length > 1;

/** Whether a cell that was read in full showed just what its markup says. */
function isAsWritten({ piece }: OneRun, pieces: readonly TextRun[]): boolean {
  const isAlike = ({ text, kind, button }: TextRun): boolean => !text.trim() || (kind === piece.kind && button === piece.button);
  return plainText(pieces) === piece.text && pieces.every(isAlike);
}

/** Gives a `textRunsOf` for one look at one column. It reads the first cell of each shape in full, and of the rest only the text. */
export function simpleCellReader(): (cell: HTMLElement) => TextRun[] {
  const trusted = new Set<string>();
  return (cell) => {
    const text = cell.textContent.trim();
    if (!text) return mayShowValue(cell) ? textRunsOf(cell) : [];
    const run = oneRun(cell, text);
    if (run && trusted.has(run.shape)) return [run.piece];
    const pieces = textRunsOf(cell);
    if (run && isAsWritten(run, pieces)) trusted.add(run.shape);
    return pieces;
  };
}
