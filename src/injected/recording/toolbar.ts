import { type Message, say } from "../../core/message.ts";
import type { WriteMark } from "../../core/recording/outline.ts";
import { OWN_UI } from "../dom.ts";
import type { RecorderMessage, RecorderState } from "./protocol.ts";
import { ToolbarMover } from "./toolbar-mover.ts";
import { adoptStyle, button, make, stepLine, tablePreview } from "./toolbar-parts.ts";
import { PANEL_STYLE } from "./toolbar-style.ts";

const LABELS = {
  recording: say("Recording", "录制中"),
  table: say("Extract table", "提取表格"),
  value: say("Read value", "读取值"),
  text: say("Check text", "检查文字"),
  element: say("Pick the element", "选取元素"),
  picking: say("Picking", "选取中"),
  cancel: say("Cancel", "取消"),
  findIt: say(
    "Go to the place as you always do, then press the button above. Until then, your clicks are real.",
    "请像平时一样打开所在位置，再点击上方的按钮。在此之前，你的点击都会真实生效。",
  ),
  "pick-element": say("Click the element. The page will not see that click.", "请点击该元素。这次点击不会传给页面。"),
  undo: say("Undo", "撤销"),
  stop: say("Stop", "停止"),
  empty: say("Do the task once, as you always do.", "像平时一样操作一遍即可。"),
  "pick-table": say("Click a row of the table to extract. Esc cancels.", "请点击要提取的表格中的一行，按 Esc 取消。"),
  "pick-value": say("Click the value to read. Esc cancels.", "请点击要读取的值，按 Esc 取消。"),
  "pick-text": say("Click the text that must be there. Esc cancels.", "请点击必须出现的文字，按 Esc 取消。"),
  missedValue: say(
    "That could not be found again for another record. Click a value beside its caption, or press Esc.",
    "换一条记录后将无法找到这个位置。请点击带有名称的值，或按 Esc 取消。",
  ),
  missed: say(
    "No table can be read there. Click one of its rows, or press Esc.",
    "这里读不到表格。请点击其中的一行，或按 Esc 取消。",
  ),
  wrongTable: say("Not the right rows? Pick again.", "不是想要的行？请重新选择。"),
};

function hintFor({ pick, onlyPick, hasMissed, steps, caution }: RecorderState): Message | undefined {
  if (pick === "value" && hasMissed) return LABELS.missedValue;
  if (pick) return pick === "table" && hasMissed ? LABELS.missed : LABELS[`pick-${pick}`];
  if (onlyPick) return LABELS.findIt;
  if (steps.length === 0) return LABELS.empty;
  return caution ?? (steps.at(-1)?.table && LABELS.wrongTable);
}

/** The recorder's own controls, in a shadow root where the page's styles do not reach. */
export class Toolbar {
  readonly #host = make(OWN_UI);
  readonly #panel = make("section");
  readonly #list = make("ol");
  readonly #mover: ToolbarMover;
  #drawn = "";

  constructor(
    private readonly send: (message: RecorderMessage) => void,
    signal: AbortSignal,
  ) {
    const root = this.#host.attachShadow({ mode: "open" });
    adoptStyle(root, PANEL_STYLE);
    root.append(this.#panel);
    this.#panel.popover = "manual";
    // The page must not take a click here for a click outside its open dropdown, nor lose its focus.
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
      this.#host.addEventListener(type, (event) => event.stopPropagation());
    this.#panel.addEventListener("mousedown", (event) => event.preventDefault());
    this.#mover = new ToolbarMover(this.#panel, (place) => send({ kind: "place", place }), signal);
  }

  holds(event: Event): boolean {
    return event.composedPath().includes(this.#host);
  }

  show(state: RecorderState): void {
    if (state.isOver) {
      this.#host.remove();
      return;
    }
    // Nothing outside a modal dialog can be clicked.
    const home = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement;
    const hasLeft = this.#host.parentNode !== home;
    if (hasLeft) {
      home.append(this.#host);
      this.#panel.showPopover();
    }
    const content = JSON.stringify([state.steps, state.pick, hintFor(state)]);
    const isStale = hasLeft || content !== this.#drawn;
    this.#drawn = content;
    if (isStale) this.#draw(state, hasLeft);
    this.#mover.look(state.place, isStale);
  }

  #draw(state: RecorderState, hasLeft: boolean): void {
    const { language, steps, pick } = state;
    const list = this.#list;
    // A mark that is switched further up stays in view.
    const scrollTop = !hasLeft && list.childElementCount === steps.length && list.matches(":hover") ? list.scrollTop : undefined;
    const onSwitch = ({ serial, isWrite }: WriteMark): void => this.send({ kind: "mark", serial, isWrite: !isWrite });
    list.replaceChildren(...steps.map((step) => stepLine(step, language, onSwitch)));
    const table = pick ? undefined : steps.at(-1)?.table;
    const hint = make("p", hintFor(state)?.[language] ?? "");
    // The toolbar grows upwards, so a hint under the list would push another step's mark under the pointer.
    this.#panel.replaceChildren(this.#header(state), hint, list, table ? tablePreview(table, language) : "");
    list.scrollTop = scrollTop ?? list.scrollHeight;
  }

  #header({ language, pick, onlyPick }: RecorderState): HTMLElement {
    const pickers = (onlyPick ? [onlyPick] : (["table", "value", "text"] as const)).map((name) => {
      const toggle = (): void => this.send({ kind: "pick", pick: name === pick ? undefined : name });
      return Object.assign(button(LABELS[name][language], toggle), { ariaPressed: String(name === pick) });
    });
    const cancel = button(LABELS.cancel[language], () => this.send({ kind: "stop" }));
    if (onlyPick) return make("header", make("strong", LABELS.picking[language]), ...pickers, cancel);
    const commands = (["undo", "stop"] as const).map((kind) => button(LABELS[kind][language], () => this.send({ kind })));
    return make("header", make("strong", LABELS.recording[language]), ...pickers, ...commands);
  }
}
