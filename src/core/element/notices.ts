import { CLASS_HINTS, NOTICE_CLASSES } from "../lexicon/class-hints.ts";
import { soundsLikeRefusal, soundsLikeSuccess } from "../lexicon/wording.ts";
import { attribute, findInside, isShown, lineage, tagOf, type UiNode, wordsOf } from "./node.ts";
import { isField, roleOf } from "./parts.ts";

export interface PageNotice {
  text: string;
  tone: "success" | "error" | "neutral";
  /** Nothing marks it as a message, so it may as well be a record's state. */
  isPlain?: boolean;
}

const MAX_NOTICE_LENGTH = 300;
/** How many levels above a text its table cell may be, and its button or tag. */
const CELL_DEPTH = 4;
const DECORATION_DEPTH = 3;

function toneByClass(node: UiNode): PageNotice["tone"] | undefined {
  const classes = attribute(node, "class");
  if (CLASS_HINTS.errorTone.test(classes)) return "error";
  return CLASS_HINTS.successTone.test(classes) ? "success" : undefined;
}

function toneByWords(text: string): PageNotice["tone"] {
  // A question such as 删除后不能恢复，确定吗？ has words of refusal, but refuses nothing.
  if (/[?？]/.test(text)) return "neutral";
  if (soundsLikeSuccess(text)) return "success";
  return soundsLikeRefusal(text) ? "error" : "neutral";
}

/** The node as a message to the person, if it is one. A status tag in a table, or a red button, is not. */
export function noticeOf(node: UiNode): PageNotice | undefined {
  const isAnnounced = ["alert", "status"].includes(attribute(node, "role"));
  const classes = attribute(node, "class");
  const isCalledNotice = CLASS_HINTS.notice.test(classes) || NOTICE_CLASSES.some((name) => classes.includes(name));
  if (!isAnnounced && !isCalledNotice) return undefined;
  const isDecoration = (outer: UiNode): boolean =>
    ["button", "link", "gridcell"].includes(roleOf(outer)) || CLASS_HINTS.decoration.test(attribute(outer, "class"));
  const isInDataCell = lineage(node, CELL_DEPTH).some((outer) => tagOf(outer) === "td" && !findInside(outer, isField));
  if (!isShown(node) || findInside(node, isField)) return undefined;
  if (!isAnnounced && (isInDataCell || lineage(node, DECORATION_DEPTH).some(isDecoration))) return undefined;
  const text = wordsOf(node, MAX_NOTICE_LENGTH, (inner) => roleOf(inner) === "button");
  if (!text || text.length === MAX_NOTICE_LENGTH) return undefined;
  const marked = findInside(node, (inner) => toneByClass(inner) !== undefined && roleOf(inner) !== "button");
  return { text, tone: (marked && toneByClass(marked)) ?? toneByWords(text) };
}
