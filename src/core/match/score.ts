import type { Description } from "../trace/schema.ts";
import { fold } from "../words.ts";
import { overlap, textSimilarity } from "./similarity.ts";

/** `write` is for the step that sends a change, and `choice` for one whose words are the value, such as a radio button's. */
export type Strictness = "read" | "choice" | "write";

type Evidence = Exclude<keyof Description, "inputType">;

/** What each kind of evidence is worth. A score is the share of the target's evidence that a candidate has. */
const WEIGHTS: Record<Evidence, number> = {
  name: 10,
  label: 10,
  testId: 4,
  href: 4,
  id: 2.5,
  field: 3,
  placeholder: 3,
  dialog: 2,
  near: 3,
  role: 1.5,
  tag: 1,
  classes: 1,
  frame: 1,
  path: 1,
  box: 2,
};

/** The evidence that says which element this is, as opposed to where it is or what it looks like. */
const IDENTITY = ["name", "label", "testId", "href", "id", "field", "placeholder"] as const;
const VALUE_ROLES = ["textbox", "combobox"];
const NEGATION = /[不非未无否勿反]|取消|撤|\b(no|not|un\w+|dis\w+|cancel)\b/i;
const CONFIRMATIONS = ["确定", "确认", "ok", "confirm"];

/** A count in brackets, as in 待办 (3), is no part of a name. */
const withoutCount = (text: string): string => text.replace(/\s*[(（]\d+\+?[)）]\s*$/, "");
const isSame = (a = "", b = ""): boolean => fold(a) === fold(b);
const segments = (path: string): Set<string> => new Set(path.split("/").filter(Boolean));

function boxSimilarity(
  [ax, ay, aw, ah]: NonNullable<Description["box"]>,
  [bx, by, bw, bh]: NonNullable<Description["box"]>,
): number {
  return Math.exp(-Math.hypot(ax + aw / 2 - bx - bw / 2, ay + ah / 2 - by - bh / 2) / 300);
}

function similarity(key: Evidence, target: Description, candidate: Description): number {
  if (key === "box") return target.box && candidate.box ? boxSimilarity(target.box, candidate.box) : 0;
  if (key === "classes") return overlap(new Set(target.classes), new Set(candidate.classes));
  const [wanted = "", found = ""] = [target[key], candidate[key]];
  if (wanted === found) return 1;
  if (key === "path") return overlap(segments(wanted), segments(found));
  if (key === "href") return overlap(segments(wanted), segments(found)) ** 2;
  if (key === "name" || key === "label") return textSimilarity(withoutCount(wanted), withoutCount(found));
  return key === "near" || key === "dialog" || key === "placeholder" ? textSimilarity(wanted, found) : 0;
}

/** Words that are nearly the same and yet name another thing: BX0004 for BX0003, 不同意 for 同意. */
function contradicts(wanted = "", found = ""): boolean {
  const digits = (text: string): string => withoutCount(text).normalize("NFKC").replace(/\D/g, "");
  return (
    Boolean(wanted && found) &&
    ((digits(wanted) !== "" && digits(wanted) !== digits(found)) || NEGATION.test(wanted) !== NEGATION.test(found))
  );
}

function isRuledOut(target: Description, candidate: Description, strictness: Strictness): boolean {
  const sharesHandle = (["id", "testId", "field"] as const).some((key) => target[key] && target[key] === candidate[key]);
  if (target.role && VALUE_ROLES.includes(target.role) !== VALUE_ROLES.includes(candidate.role ?? "")) return true;
  if (target.role && (target.inputType === "password") !== (candidate.inputType === "password") && !sharesHandle) return true;
  if (contradicts(target.name, candidate.name) || contradicts(target.label, candidate.label)) return true;
  // 金额 is not 预算金额: under another caption, only the same handle makes it the same field.
  if (target.label && candidate.label && !isSame(target.label, candidate.label) && !sharesHandle) return true;
  if (strictness === "read") return false;
  const isReworded = [target.name, candidate.name].every((name) => CONFIRMATIONS.includes(fold(name ?? "")));
  if (target.name !== undefined && !isSame(target.name, candidate.name) && !isReworded) return true;
  if (strictness === "choice" || !target.tag) return false;
  if (target.dialog === undefined || candidate.dialog === undefined) return target.dialog !== candidate.dialog && !sharesHandle;
  // Every dialog has its 确定, so it is the dialog that says what a press means.
  const isRetitled = target.dialog !== "" && !isSame(target.dialog, candidate.dialog);
  return isRetitled && (contradicts(target.dialog, candidate.dialog) || !sharesHandle);
}

export interface Fit {
  /** From 0 to 1. */
  score: number;
  /** Whether all that identifies the target is unchanged. */
  isExact: boolean;
  /** Whether something speaks against it that no score can make up for. */
  isRuledOut: boolean;
}

export function fitOf(target: Description, candidate: Description, strictness: Strictness): Fit {
  const keys = (Object.keys(WEIGHTS) as Evidence[]).filter((key) => target[key] !== undefined);
  // An imported name may have been a label or a placeholder: those formats do not say which.
  const seen =
    target.tag || candidate.name
      ? candidate
      : { ...candidate, name: isSame(target.name, candidate.placeholder) ? candidate.placeholder : candidate.label };
  const shares = new Map(keys.map((key) => [key, similarity(key, target, seen)]));
  const sum = (value: (key: Evidence) => number): number => keys.reduce((total, key) => total + WEIGHTS[key] * value(key), 0);
  const identity = IDENTITY.flatMap((key) => shares.get(key) ?? []);
  // Position and looks never decide alone; but an icon has no words, so there its picture has to do.
  const isAnchored = identity.length > 0 ? identity.some((share) => share >= 0.5) : (shares.get("classes") ?? 0) >= 0.8;
  return {
    score: sum((key) => shares.get(key) ?? 0) / (sum(() => 1) || 1),
    isExact: identity.every((share) => share === 1),
    isRuledOut: !isAnchored || isRuledOut(target, seen, strictness),
  };
}
