// Gives a step the element that a person has pointed at, perhaps in another record than the recording's.
import type { Draft } from "../recording/draft.ts";
import { withoutNamingHints } from "../recording/parameter-names.ts";
import type { SeenRow } from "../recording/row-key.ts";
import type { ElementStep, RowBinding, Step, Trace } from "../trace/schema.ts";
import { isElementStep } from "../trace/steps.ts";
import { literalStep, namesIn } from "../trace/template.ts";
import { flatten } from "../trace/tree.ts";
import { withGaps, wordsPattern } from "../words.ts";
import { cannotEdit } from "./step-tree.ts";

export interface Picked {
  draft: Draft;
  /** The row that the person acted on last, on the way there. */
  lastRow?: SeenRow;
}

/** What the toolbar picks for a step. Nothing where the step has no element. */
export function pickModeOf(step: Step): "table" | "value" | "text" | "element" | undefined {
  if (step.type === "extract") return "table";
  if (step.type === "read") return "value";
  if (step.type === "assertText") return "text";
  return isElementStep(step) && (step.target ?? step.selector) ? "element" : undefined;
}

const rowsOf = (trace: Trace): RowBinding[] => flatten(trace.steps).flatMap((step) => ("row" in step && step.row) || []);

/** The picked step, with the task's own key wherever the record at hand showed its own. */
export function forAnyRecord({ draft, lastRow }: Picked, trace: Trace): Step {
  const step = literalStep(draft.step);
  const seen: SeenRow | undefined = ("row" in step && step.row) || lastRow;
  const own = rowsOf(trace).find(({ column }) => column === seen?.column);
  if ("row" in step && step.row && !own)
    throw cannotEdit(
      `That is in a row that is known by ${seen?.column}, and this task has no such row. Record the task again.`,
      `它所在的行以 ${seen?.column} 标识，而该任务中没有这样的行。请重新录制任务。`,
    );
  const keyed = (text: string): string =>
    seen && own ? text.replace(new RegExp(wordsPattern(seen.key), "g"), () => own.key) : text;
  if (step.type === "assertText") return { ...step, text: keyed(step.text) };
  if (!isElementStep(step)) return step;
  const { row, shows, target, ...rest } = withoutNamingHints(step) as ElementStep;
  const { near: _near, ...kept } = target ?? {};
  const texts = Object.entries(kept).map(([field, value]) => {
    if (typeof value !== "string" || field === "path") return [field, value];
    return [field, keyed(field === "dialog" ? withGaps(value, seen?.details) : value)];
  });
  return {
    ...rest,
    ...(target && { target: Object.fromEntries(texts) }),
    ...(row && own && { row: { ...own, cell: row.cell } }),
    ...(shows && own && { shows: shows.map((shown) => ({ ...shown, text: keyed(shown.text) })) }),
  };
}

/** `old` keeps its value, its condition and its risk. Where the key had to show, it still must. */
export function withElementOf(old: Step, picked: Step): Step {
  if (old.type === "assertText" && picked.type === "assertText") return { ...old, text: picked.text };
  if (old.type === "extract" && picked.type === "extract") return { ...picked, when: old.when, sheet_name: old.sheet_name };
  if (old.type === "read" && picked.type === "read") return { ...picked, when: old.when, into: old.into, as: old.as };
  if (!isElementStep(old) || !isElementStep(picked)) throw cannotEdit("This step has no element.", "该步骤没有元素。");
  if (old.row && !picked.row)
    throw cannotEdit(
      `This step acts in the row of ${old.row.column}. Pick the element in a row of that list.`,
      `该步骤作用于 ${old.row.column} 所在的行。请在该列表的某一行中选取元素。`,
    );
  const { id: _id, testId: _testId, href: _href, ...general } = picked.target ?? {};
  const name = old.target?.name ?? "";
  const isChosenByValue = namesIn(name).length > 0 && namesIn(picked.target?.name ?? "").length === 0;
  const target = isChosenByValue ? { ...general, name } : picked.target;
  const isNotice = old.when && "visible" in old.when;
  return {
    ...old,
    target,
    selector: isChosenByValue ? undefined : picked.selector,
    frame: undefined,
    row: picked.row,
    shows: picked.shows ?? old.shows,
    ...(isNotice && { when: { visible: { target } } }),
  };
}
