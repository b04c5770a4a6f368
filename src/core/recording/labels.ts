import { withoutPrompt } from "../element/captions.ts";
import { type Message, say } from "../message.ts";
import { describeCondition } from "../trace/conditions.ts";
import type { Step } from "../trace/schema.ts";
import { isElementStep } from "../trace/steps.ts";
import { namesIn } from "../trace/template.ts";
import { shortened } from "../words.ts";

const VERBS: Record<Step["type"], Message> = {
  navigate: say("Open", "打开"),
  click: say("Click", "点击"),
  fill: say("Fill in", "填写"),
  select: say("Choose", "选择"),
  date: say("Pick", "选择"),
  check: say("Tick", "勾选"),
  press: say("Press", "按下"),
  hover: say("Point at", "悬停"),
  upload: say("Upload", "上传"),
  download: say("Download", "下载"),
  waitFor: say("Wait for", "等待"),
  assertText: say("Check for", "检查"),
  assertTitle: say("Check the title for", "检查标题"),
  dialog: say("Accept", "确认对话框"),
  switchTab: say("Go to tab", "切换到标签页"),
  closeTab: say("Close the tab", "关闭标签页"),
  extract: say("Extract the table", "提取表格"),
  unrecorded: say("⚠ Not recorded: a change to", "⚠ 未能录制：修改"),
  read: say("Read", "读取"),
  stop: say("Stop", "停止"),
  if: say("If", "如果"),
  each: say("For each line of", "逐行填写"),
};
const MAX_WORDS = 40;

function objectOf(step: Step): string {
  if (step.type === "navigate") return step.url;
  if (step.type === "press") return step.key;
  if (step.type === "switchTab") return String(step.tab);
  if (step.type === "read") return step.into;
  if (step.type === "each") return step.of.join(", ");
  if (step.type === "if") return describeCondition(step.when);
  if ("text" in step) return step.text ?? "";
  if (!isElementStep(step)) return "";
  const { name, label, placeholder, field, id, classes, tag } = step.target ?? {};
  const words = step.type === "check" && name?.includes("{{") ? label : (name ?? label);
  const parameter = "value" in step ? namesIn(step.value)[0] : undefined;
  return (
    words ??
    parameter ??
    withoutPrompt(placeholder) ??
    (step.row ? "" : (field ?? id ?? step.selector ?? classes?.[0] ?? tag ?? ""))
  );
}

function verbOf(step: Step): Message {
  if (step.type === "dialog" && step.accept === false) return say("Dismiss", "取消对话框");
  if (step.type === "unrecorded" && step.what === "drag") return say("⚠ Not recorded: dragging", "⚠ 未能录制：拖动");
  if (step.type === "unrecorded" && step.what === "formatting")
    return say("⚠ Not recorded: formatting in", "⚠ 未能录制：设置格式");
  if (step.type === "click" && step.button === "right") return say("Right-click", "右键点击");
  if (step.type === "check" && step.checked === false) return say("Untick", "取消勾选");
  return step.type === "click" && step.double ? say("Double-click", "双击") : VERBS[step.type];
}

/** A step as a person would note it down: 点击 查询. */
export function noteFor(step: Step): Message {
  const verb = verbOf(step);
  const words = objectOf(step).replace(/(?<=\p{Script=Han})\s+(?=\p{Script=Han})|\{\{|\}\}/gu, "");
  const object = shortened(words, MAX_WORDS);
  const column = isElementStep(step) && step.row?.column;
  const ifShown = step.type !== "if" && step.when && "visible" in step.when;
  return say(
    [verb.en, object, column && `in the row of ${column}`, ifShown && "if it shows"].filter(Boolean).join(" "),
    `${verb.zh} ${object}${column ? (object ? `（${column}所在行）` : `${column}所在行`) : ""}${ifShown ? "（如果出现）" : ""}`.trim(),
  );
}
