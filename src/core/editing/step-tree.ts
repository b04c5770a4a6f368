// Changes to a trace's tree of steps. A step is given by its path, such as `steps[2].else[0]`.
import { badInput, type Failure } from "../failure.ts";
import { say } from "../message.ts";
import type { Step } from "../trace/schema.ts";
import { innerLists, placedSteps } from "../trace/tree.ts";

export const cannotEdit = (en: string, zh: string): Failure => badInput("bad-edit", say(en, zh));

export function stepAt(steps: readonly Step[], path: string): Step {
  const placed = placedSteps(steps).find((other) => other.path === path);
  if (placed) return placed.step;
  throw cannotEdit("That step is no longer there.", "该步骤已不存在。");
}

type ListChange = (list: readonly Step[], index: number) => Step[];

/** The tree with `change` made to the list that holds the step at `path`. */
export function changeList(steps: readonly Step[], path: string, change: ListChange, prefix = "steps"): Step[] {
  const index = steps.findIndex((_, place) => `${prefix}[${place}]` === path);
  if (index >= 0) return change(steps, index);
  return steps.map((step, place) => {
    const lists = innerLists(step).filter(([field]) => field in step);
    const changed = lists.map(([field, inner]) => [field, changeList(inner, path, change, `${prefix}[${place}].${field}`)]);
    return { ...step, ...Object.fromEntries(changed) };
  });
}

export const replaceStep = (steps: readonly Step[], path: string, step: Step): Step[] =>
  changeList(steps, path, (list, index) => list.with(index, step));

/** A step and the native dialogs that it opens go together. Gives where those around `index` begin and end. */
function spanAround(list: readonly Step[], index: number): [start: number, end: number] {
  let start = index;
  let end = index + 1;
  while (start > 0 && list[start]?.type === "dialog") start--;
  while (list[end]?.type === "dialog") end++;
  return [start, end];
}

export const insertBefore = (steps: readonly Step[], path: string, step: Step): Step[] =>
  changeList(steps, path, (list, index) => list.toSpliced(spanAround(list, index)[0], 0, step));

export const removeStep = (steps: readonly Step[], path: string): Step[] =>
  changeList(steps, path, (list, index) =>
    list.toSpliced(index, list[index]?.type === "dialog" ? 1 : spanAround(list, index)[1] - index),
  );

/** Swaps the step with its neighbour in the same list. */
export const moveStep = (steps: readonly Step[], path: string, way: "up" | "down"): Step[] =>
  changeList(steps, path, (list, index) => {
    const own = spanAround(list, index);
    const neighbour = way === "up" ? own[0] - 1 : own[1];
    if (!list[neighbour]) throw cannotEdit("The step can go no further.", "该步骤不能再往这个方向移动。");
    const other = spanAround(list, neighbour);
    const [first, second] = way === "up" ? [other, own] : [own, other];
    return [...list.slice(0, first[0]), ...list.slice(...second), ...list.slice(...first), ...list.slice(second[1])];
  });
