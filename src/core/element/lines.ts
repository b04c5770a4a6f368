// The text of a part of a page, line by line, with the edges of its elements marked.
import { CLASS_HINTS } from "../lexicon/class-hints.ts";
import { withoutIcons } from "../words.ts";
import { attribute, childrenOf, hasWords, isElement, isInline, TEXT, tagOf, type UiNode } from "./node.ts";
import { EDGE, followsName, precedesName } from "./whole-key.ts";

const MAX_TEXT = 100_000;
/** A recording may nest its nodes without end. */
const MAX_DEPTH = 500;
/** So much of a line on either side of an edge tells whether it cuts a word. */
const CONTEXT = 12;
/** What search results wrap the matching part of a word in. */
const HIGHLIGHT_TAGS = ["mark", "em", "font"];
// Control characters of our own, where an inline element opens and closes.
const OPENS = "\v";
const CLOSES = "\f";
const MARKS = /[\v\f]+/g;

export interface TextLine {
  /** In NFKC, with `EDGE` between the texts of inline elements. */
  text: string;
  /** The element whose line it is. */
  block: UiNode;
  /** The element that holds its first words. */
  holder: UiNode;
}

export const isHighlight = (node: UiNode): boolean =>
  HIGHLIGHT_TAGS.includes(tagOf(node)) ||
  CLASS_HINTS.highlight.test(attribute(node, "class")) ||
  /color|background/.test(attribute(node, "style"));

/** A highlight may use any tag. It gives itself away by what it leaves outside: `<b>Ann</b>a`, `<b>张三</b>丰`, `小<b>张三</b>`. */
function cutsWord(lead: string, rest: string): boolean {
  const isInLatinWord = /[a-z]$/i.test(lead) && /^[a-z\d]/.test(rest);
  const isInNumber = /\d$/.test(lead) && /^[-.,]?\d/.test(rest);
  if (!/\p{Script=Han}$/u.test(lead) || !/^\p{Script=Han}/u.test(rest)) return isInLatinWord || isInNumber;
  const leavesOneAfter = /^.(?!\p{L})/u.test(rest) && !followsName(rest);
  const leavesOneBefore = /(?<!\p{L}).$/u.test(lead) && !precedesName(lead);
  return leavesOneAfter || leavesOneBefore;
}

function withEdges(marked: string): string {
  const text = withoutIcons(marked).normalize("NFKC").replace(/ +/g, " ");
  const edgeFor = (marks: string, at: number): string => {
    const isBetweenElements = marks.includes(CLOSES + OPENS);
    const rest = text.slice(at + marks.length, at + marks.length + CONTEXT);
    return isBetweenElements || !cutsWord(text.slice(Math.max(0, at - CONTEXT), at), rest) ? EDGE : "";
  };
  return text
    .replace(MARKS, edgeFor)
    .replace(/\s*\t\s*/g, EDGE)
    .trim();
}

/** The lines that a person sees in `scope` and its open shadow roots, without those in nodes that `skip` names. */
export function linesOf(scope: UiNode, skip: (node: UiNode) => boolean = () => false): TextLine[] {
  const lines: TextLine[] = [];
  let open: TextLine | undefined;
  let length = 0;
  const add = (text: string): void => {
    if (open) open.text += text;
  };
  const visit = (element: UiNode, outer: UiNode, depth: number): void => {
    const isBlock = !isInline(element);
    const block = isBlock ? element : outer;
    const isMarked = !isBlock && !isHighlight(element);
    if (isBlock) open = undefined;
    if (isMarked) add(OPENS);
    const isRead = depth < MAX_DEPTH && hasWords(element) && !skip(element);
    const children = isRead ? [...(element.shadowRoot ? childrenOf(element.shadowRoot) : []), ...childrenOf(element)] : [];
    for (const [index, child] of children.entries()) {
      if (length > MAX_TEXT) break;
      if (isElement(child)) visit(child, block, depth + 1);
      if (child.nodeType !== TEXT) continue;
      const text = (child.nodeValue ?? "").replace(/\s+/g, " ");
      if (!open && text.trim()) {
        open = { text: "", block, holder: element };
        lines.push(open);
      }
      // A framework gives each value in a sentence a text node of its own.
      const previous = children[index - 1];
      add(previous && !isElement(previous) ? OPENS + text : text);
      length += text.length;
    }
    if (isMarked) add(CLOSES);
    if (isBlock) open = undefined;
  };
  visit(scope, scope, 0);
  return lines.map((line) => ({ ...line, text: withEdges(line.text) }));
}
