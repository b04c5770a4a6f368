import { amountOf, hasSameLines, isSameValue } from "../core/element/same-value.ts";
import { Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import type { Handle } from "./driver.ts";
import { elementGone } from "./failures.ts";
import type { FieldState } from "./page-api.ts";
import { slide, stepTo } from "./slider.ts";
import type { Tab } from "./tab.ts";
import { typeInto, typeParagraphs, typeValue } from "./typing.ts";

/** How long a field gets to show a value once the page is at rest. */
export const SHOW_VALUE_MS = 1500;

export async function stateOf({ frame, ref }: Handle, asChoice = false): Promise<FieldState> {
  const state = await frame.call("fieldState", ref, asChoice);
  if (!state) throw elementGone();
  return state;
}

const summaryOf = ({ kind, isChecked, shown }: FieldState): string => (kind === "toggle" ? String(isChecked) : shown.join(" "));

/** Fails unless the field comes to show what it was given. A field that the page has replaced meanwhile cannot tell. */
export async function confirmField(
  tab: Tab,
  field: Handle,
  wanted: string,
  fits: (state: FieldState) => boolean | Promise<boolean>,
  asChoice = false,
): Promise<void> {
  let shown = "";
  const agrees = async (): Promise<boolean> => {
    const state = await field.frame.call("fieldState", field.ref, asChoice);
    shown = state ? summaryOf(state) : "";
    return !state || fits(state);
  };
  if ((await agrees()) || (await tab.settle("data").then(() => tab.poll(agrees, SHOW_VALUE_MS)))) return;
  throw new Failure(
    "value-refused",
    say(`The field shows "${shown}" after it was given "${wanted}".`, `填入“${wanted}”后，该字段显示的是“${shown}”。`),
  );
}

export async function setNativeValue(
  { frame, ref }: Handle,
  value: string,
  by: "label" | "value" = "label",
): Promise<true | string[]> {
  const result = await frame.call("setNative", ref, value, by);
  // No answer: the change itself made the page load another.
  return result ?? true;
}

/** Chrome's Recorder writes a choice in a native list as typing, and gives the option's value. */
async function fillSelect(tab: Tab, field: Handle, value: string): Promise<void> {
  const choose = async (): Promise<boolean> =>
    (await setNativeValue(field, value, "value")) === true || (await setNativeValue(field, value)) === true;
  if ((await choose()) || (await tab.settle("all").then(() => tab.poll(choose, SHOW_VALUE_MS)))) return;
  throw new Failure("no-such-option", say(`The list has no option "${value}".`, `列表中没有选项“${value}”。`));
}

export async function fill(tab: Tab, field: Handle, value: string, isSecret: boolean): Promise<void> {
  const editable = await tab.poll(async () => {
    const state = await stateOf(field);
    return (
      (state.kind === "native-date" ||
        state.kind === "slider" ||
        (state.kind === "native-select" && !isSecret) ||
        state.steppers !== undefined ||
        state.inputs.length > 0) &&
      state
    );
  });
  if (!editable) throw new Failure("not-editable", say("The element cannot be typed in.", "该元素不能输入。"));
  if (editable.kind === "native-select") return fillSelect(tab, field, value);
  const [ref] = editable.inputs;
  // A person cannot reach a field behind a dialog or a mask, and neither may we.
  await tab.aim(field);
  if (editable.kind === "slider") await slide(tab, field, amountOf(value.replace(/%$/, "")) ?? Number.NaN);
  else if (!ref && editable.steppers) await stepTo(tab, field, amountOf(value) ?? Number.NaN);
  else if (editable.kind === "native-date" || !ref) await setNativeValue(field, value);
  else if (isSecret) await typeInto(tab, { frame: field.frame, ref }, value, true);
  else await (editable.isRichText ? typeParagraphs : typeValue)(tab, { frame: field.frame, ref }, value);
  const fits = ({ shown: [text = ""] }: FieldState): boolean => {
    if (editable.isRichText && !hasSameLines(text, value)) return false;
    return isSameValue(editable.kind === "native-date" ? text.replace("T", " ") : text, value) || text === value;
  };
  if (!isSecret) await confirmField(tab, field, value, fits);
}

export async function check(tab: Tab, box: Handle, checked: boolean): Promise<void> {
  const state = await stateOf(box);
  if (state.kind !== "toggle")
    throw new Failure("not-checkable", say("The element is no checkbox or radio button.", "该元素不是复选框或单选按钮。"));
  if (state.isChecked === checked) return;
  await tab.click(box);
  await confirmField(tab, box, String(checked), ({ isChecked }) => isChecked === checked);
}
