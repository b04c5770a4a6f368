import {
  attribute,
  currentValue,
  hasAttribute,
  isElement,
  isShown,
  lineage,
  parentOf,
  tagOf,
  type UiNode,
} from "../../../element/node.ts";
import { controlOf, isEditableText, isField, isTextInput, isToggle, optionOf, popupOf, roleOf } from "../../../element/parts.ts";
import { CLASS_HINTS } from "../../../lexicon/class-hints.ts";
import type { Draft } from "../../draft.ts";
import { typedKeys } from "../../lookups.ts";
import type { DraftLog } from "../../merge.ts";
import { Watcher } from "../../watcher.ts";
import { asList, asText, checkStepCount } from "../reading.ts";
import { MOUSE, type RrEvent, SOURCE } from "./events.ts";
import { ECHO_MS, gestureOf, hasEffect, isFrom, isMouse, wasSent } from "./gestures.ts";
import type { PageNode, WorkBudget } from "./node.ts";
import { NoticeTracker } from "./notices.ts";
import { frameOf, Page } from "./page.ts";
import { rowInSnapshot } from "./rows.ts";

/** What could not become a step, or was guessed. */
export type ImportRemark = "unknown-node" | "background" | "drag" | "menu" | "unfocused" | "enter";

/** What the readers of all pages of one recording share. */
export interface SharedState {
  log: DraftLog;
  budget: WorkBudget;
  remark(kind: ImportRemark): void;
}

/** For how long after a press in a picker's panel the field's changes are the page's doing. */
const PICK_MS = 4 * ECHO_MS;
/** How many levels above a pressed node its label may be, and its pager. */
const LABEL_DEPTH = 4;
const PAGER_DEPTH = 5;
/** Adding a draft looks through those before it. So many of them cost as much as one move from node to node. */
const DRAFTS_PER_MOVE = 4;

/** Follows one loaded page, and tells what the person did there from what its scripts did. */
export class PageReader {
  readonly page: Page;
  /** When the person last did something that became a step. */
  actedAt = -Infinity;
  readonly #watcher: Watcher;
  readonly #notices = new NoticeTracker();
  /** Events that were dealt with ahead of their turn. */
  readonly #handled = new Set<RrEvent>();
  #now = 0;
  #emitted = 0;
  /** When a node was last added to the page. */
  #grewAt = -Infinity;
  #isPaging = false;
  /** Null until the recording tells: a page may open with the focus in a field. */
  #focused: PageNode | undefined | null = null;
  #isFocusRecorded = false;
  #lastPressed: UiNode | undefined;
  /** The field whose panel was last pressed in. What it shows next is the page's doing. */
  #picked: { control: UiNode | undefined; time: number } | undefined;
  #lastControl: UiNode | undefined;
  /** The field that was typed in, if nothing has been pressed since. */
  #typedIn: PageNode | undefined;
  #editor: PageNode | undefined;

  constructor(
    private readonly shared: SharedState,
    readonly url: string | undefined,
    private readonly openedAt: number,
    prefix: string,
  ) {
    this.page = new Page(shared.budget);
    const context = {
      frameUrl: (node: UiNode) => this.#frameUrl(node as PageNode),
      rowAround: rowInSnapshot,
      lastRow: () => shared.log.lastRow,
      typedKeys: () => typedKeys(shared.log.drafts),
    };
    this.#watcher = new Watcher(context, (draft) => this.#emit(draft), prefix);
  }

  /** Call it after the page has changed. `isAnswer` is whether that may be the last step's doing. */
  look(change: RrEvent, isAnswer: boolean): void {
    if (asList(change.data.adds).length > 0) this.#grewAt = change.time;
    const editor = this.#focused;
    if (editor && isEditableText(editor) && this.page.touched.some((node) => node !== editor && lineage(node).includes(editor)))
      this.#editor = editor;
    this.#watcher.look();
    for (const notice of this.#notices.newIn(this.page.touched)) if (isAnswer) this.shared.log.add({ kind: "notice", notice });
  }

  /** `after` gives the events up to the next press. */
  take(event: RrEvent, after: () => RrEvent[]): void {
    this.#now = event.time;
    if (this.#handled.delete(event)) return;
    const found = this.page.get(event.data.id);
    const node = found && !isElement(found) ? (parentOf(found) as PageNode | undefined) : found;
    if (isFrom(event, SOURCE.input) && node) this.#input(event, node, after);
    else if (isMouse(event, MOUSE.focus)) {
      this.#focused = node;
      this.#isFocusRecorded = true;
    } else if (isMouse(event, MOUSE.blur) && (this.#focused === node || this.#focused === null)) this.#focused = undefined;
    else if (isMouse(event, MOUSE.double)) this.shared.log.add({ kind: "double" });
    else if (isMouse(event, MOUSE.down) && node) this.#buttonDown(event, node, after());
    else if (isMouse(event, MOUSE.click) && node) this.#bareClick(node, after());
    else if (isMouse(event, MOUSE.click)) this.shared.remark("unknown-node");
  }

  /** `byLoad` is whether another page follows. Typing that ends in one, with no click, ended with Enter. */
  leave(byLoad: boolean): void {
    this.#flushEditor();
    this.#watcher.look();
    if (byLoad) this.#pressEnter();
  }

  #frameUrl(node: PageNode): string | undefined {
    const frame = frameOf(node);
    return (
      frame &&
      (URL.parse(attribute(frame, "src") || attribute(frame, "rr_src") || "about:blank", this.url)?.href ?? "about:blank")
    );
  }

  #emit(seen: Draft): void {
    const draft = { ...seen, pageUrl: this.url, notices: [], turnsPage: this.#isPaging };
    this.shared.log.add({ kind: "step", draft });
    this.shared.budget.spend(Math.floor(this.shared.log.drafts.length / DRAFTS_PER_MOVE));
    this.#emitted++;
    if (!draft.isIncidental) this.actedAt = this.#now;
    checkStepCount(this.shared.log.drafts.length);
  }

  #flushEditor(): void {
    if (this.#editor) this.#watcher.input(this.#editor);
    this.#editor = undefined;
  }

  #pressEnter(): void {
    if (!this.#typedIn || tagOf(this.#typedIn) !== "input") return;
    this.#watcher.key(this.#typedIn, "Enter");
    this.#typedIn = undefined;
    this.shared.remark("enter");
  }

  #buttonDown(event: RrEvent, node: PageNode, after: RrEvent[]): void {
    const { kind, during, clicks } = gestureOf(event, after);
    // With input sampled as "last", a field reports its text only as this press takes the focus away.
    const blur = during.findIndex((other) => isMouse(other, MOUSE.blur));
    const late = during
      .slice(0, Math.max(0, blur))
      .find((other) => isFrom(other, SOURCE.input) && this.page.get(other.data.id) === this.#focused);
    if (late && this.#focused && !popupOf(node)) {
      this.#input(late, this.#focused, () => []);
      this.#handled.add(late);
    }
    // A native list takes the pointer for itself, and dragging in a field selects its text.
    if (kind === "press" || controlOf(node)) this.#press(node, after);
    else if (kind !== "none") this.shared.remark(kind);
    for (const click of clicks) {
      this.#notePassedOn(this.page.get(click.data.id), node);
      this.#handled.add(click);
    }
  }

  /** A script opens the file chooser, or starts a download, by clicking an element of its own. */
  #notePassedOn(node: PageNode | undefined, pressed?: UiNode): boolean {
    if (!node || (node === pressed && roleOf(node) === "file")) return false;
    const kind = roleOf(node) === "file" ? "chooser" : hasAttribute(node, "download") ? "download" : undefined;
    if (kind) this.shared.log.add({ kind });
    return kind !== undefined;
  }

  /** A click with no button down before it: made with the keyboard, by touch or by a script, or in a recording that has no other mouse events. */
  #bareClick(node: PageNode, after: RrEvent[]): void {
    const isFromLabel =
      isField(node) &&
      this.#now - this.actedAt < ECHO_MS &&
      this.#lastPressed !== undefined &&
      !isField(this.#lastPressed) &&
      lineage(this.#lastPressed, LABEL_DEPTH).some((outer) => tagOf(outer) === "label");
    if (isFromLabel) this.#lastPressed = node;
    else if (isShown(node) || !this.#notePassedOn(node)) this.#press(node, after);
  }

  #press(node: PageNode, after: readonly RrEvent[]): void {
    this.#flushEditor();
    const around = lineage(node) as PageNode[];
    if (!isShown(node) && !isField(node)) {
      for (const outer of around) outer.wasPressed = true;
      this.shared.budget.version++;
    }
    const control = controlOf(node);
    const isPick = Boolean(optionOf(node) ?? popupOf(node));
    this.#picked = isPick ? { control: this.#lastControl, time: this.#now } : undefined;
    if (!isPick) this.#lastControl = control;
    const keepsFocus = control && this.#focused && lineage(this.#focused).includes(control);
    if (!keepsFocus) this.#focused = control && isField(node) ? node : undefined;
    this.#typedIn = undefined;
    this.#lastPressed = node;
    this.#isPaging =
      !control && around.slice(0, PAGER_DEPTH).some((outer) => CLASS_HINTS.recordedPager.test(attribute(outer, "class")));
    const before = this.#emitted;
    const isPage = ["html", "body"].includes(tagOf(node));
    this.#watcher.click(node, !isPage && !node.querySelectorAll("input").length && hasEffect(this.#now, after));
    this.#isPaging = false;
    if (this.#emitted === before) this.shared.remark("background");
  }

  #isByPerson({ data, time }: RrEvent, node: PageNode): boolean {
    if (roleOf(node) === "file") return Boolean(data.text);
    // The click on a checkbox is the step. rrweb also reports the radio buttons that it switched off.
    if (isToggle(node) || !isField(node) || ["readonly", "disabled"].some((name) => hasAttribute(node, name))) return false;
    if (typeof data.userTriggered === "boolean") return data.userTriggered;
    const picked = this.#picked;
    const followsPick = picked && time - picked.time < PICK_MS && picked.control === controlOf(node);
    if (followsPick && tagOf(node) !== "select") return false;
    if (this.#focused === node || (attribute(node, "type") === "password" && Boolean(data.text))) return true;
    const isTyped = asText(data.text).length === currentValue(node).length + 1;
    const isLate = this.#focused === null && Boolean(data.text) && time - this.openedAt > PICK_MS;
    return !this.#isFocusRecorded && isShown(node) && (isTyped || isLate);
  }

  #input(event: RrEvent, node: PageNode, after: () => RrEvent[]): void {
    const text = asText(event.data.text);
    const before = currentValue(node);
    let isByPerson = this.#isByPerson(event, node) && text !== before;
    const isEmptiedAtOnce = node === this.#typedIn && !text && before.length > 1;
    if (isByPerson && isEmptiedAtOnce && wasSent(event, after(), this.#grewAt)) {
      this.#pressEnter();
      isByPerson = this.#typedIn !== undefined;
    }
    Object.assign(node, { typed: isToggle(node) ? undefined : text, ticked: event.data.isChecked === true });
    if (isByPerson) {
      this.#flushEditor();
      this.#watcher.input(node);
      this.#typedIn = isTextInput(node) ? node : undefined;
      if (!popupOf(node)) this.#lastControl = controlOf(node);
      return;
    }
    const emitted = this.#emitted;
    this.#watcher.look();
    const isOpenToInput = (isTextInput(node) || tagOf(node) === "select") && isShown(node) && !hasAttribute(node, "readonly");
    const isUnexplained = text && text !== before && isOpenToInput && !this.#picked;
    if (isUnexplained && this.#emitted === emitted && event.data.userTriggered === undefined) this.shared.remark("unfocused");
  }
}
