import { lineage, type UiNode, wordsOf } from "../../core/element/node.ts";
import { controlOf, isEditableText, isField, isTextInput, pressableOf, roleOf } from "../../core/element/parts.ts";
import type { Draft, Unasked } from "../../core/recording/draft.ts";
import { editsText, shortcutOf } from "../../core/recording/keys.ts";
import { type PageContext, subjectOf } from "../../core/recording/subject.ts";
import { mayOpenDialog } from "../../core/recording/unasked.ts";
import { Watcher } from "../../core/recording/watcher.ts";
import { probeAcrossWorlds } from "../activity/link.ts";
import { activeElement, isElementNode, isFloating, queryDeep } from "../dom.ts";
import { sceneOf } from "../entry-form.ts";
import { gridRowAround, isPagerControl } from "../list/around.ts";
import { openPanels, optionsIn } from "../panels.ts";
import { showsLogin } from "../signs.ts";
import { GestureAudit } from "./gesture-audit.ts";
import { HoverMenus } from "./hover.ts";
import { NoticeWatcher } from "./notice-watcher.ts";
import { Overlays } from "./overlays.ts";
import { pickTable } from "./picked-table.ts";
import { pickValue } from "./picked-value.ts";
import type { RecorderMessage, RecorderState } from "./protocol.ts";
import { RecordWatcher } from "./record-watcher.ts";
import { spotOf } from "./spot.ts";
import { Toolbar } from "./toolbar.ts";

const LOOK_MS = 120;
const MAX_CHECKED_TEXT = 80;
/** The key code of a key that an input method has taken, by the UI Events standard. */
const IME_KEY_CODE = 229;
const TOUCHES = ["pointerdown", "keydown", "input"];
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

/** A click in one frame may make another send the request. */
function beginInEveryFrame(win: Window): void {
  try {
    // While recording, it matters only that some action was the cause.
    probeAcrossWorlds(win).begin({ id: 1, background: [] });
  } catch {
    // A frame of another origin.
  }
  for (let index = 0; index < win.length; index++) beginInEveryFrame(win[index] as Window);
}

/** The outermost element that the hand cursor covers, since its children inherit it. */
function underHand(element: Element): Element | undefined {
  if (getComputedStyle(element).cursor !== "pointer") return undefined;
  const parent = element.parentElement;
  const parentSaysSame = parent && wordsOf(parent) === wordsOf(element) && wordsOf(element) !== "";
  return (parentSaysSame && underHand(parent)) || element;
}

/** What a click on `target` is a click on. */
function clickedElement(target: HTMLElement): Element {
  return (pressableOf(target) === target && !isField(target) && underHand(target)) || target;
}

const pickedElement = (target: HTMLElement): UiNode => controlOf(target) ?? pressableOf(clickedElement(target));

function pickText(target: HTMLElement): Draft | undefined {
  const text = (String(getSelection()) || wordsOf(target)).trim().slice(0, MAX_CHECKED_TEXT);
  return text ? { step: { type: "assertText", text } } : undefined;
}

/** Listens to one document, and tells the host what the person does there. */
export class Listener {
  #state: RecorderState | undefined;
  readonly #stopping = new AbortController();
  readonly #toolbar: Toolbar | undefined;
  readonly #menus = new HoverMenus();
  readonly #overlays = new Overlays((id) => this.send({ kind: "closed", id }));
  readonly #watcher: Watcher;
  readonly #notices = new NoticeWatcher();
  readonly #records = new RecordWatcher((message) => this.send(message));
  #lastScene = "";
  readonly #page: PageContext = {
    frameUrl: () => (window === window.top ? undefined : location.href),
    rowAround: (node) => gridRowAround(node as Element),
    lastRow: () => this.#state?.lastRow,
    typedKeys: () => this.#state?.typedKeys ?? [],
    panelsOf: (field) => openPanels(document, field as HTMLElement),
    optionsIn: (panels) => optionsIn(panels as HTMLElement[]),
    floats: (node) => lineage(node).some((outer) => isFloating(outer as Element)),
  };
  readonly #audit = new GestureAudit({ emit: (draft) => this.#emit(draft), tell: (kind) => this.send({ kind }) });
  /** The file inputs that were in the page before the last click. */
  #fileInputs: Element[] | undefined;
  /** What the person last pressed or typed in. */
  #touched: Element | undefined;
  #isPaging = false;
  /** The notice that the press at hand is in. */
  #unasked: Unasked | undefined;
  #isSwallowing = false;
  #isEnterDown = false;

  constructor(private readonly send: (message: RecorderMessage) => void) {
    this.#watcher = new Watcher(this.#page, (draft) => this.#emit(draft), `${Math.random().toString(36).slice(2, 8)}-`);
    this.#toolbar = window === window.top ? new Toolbar(send, this.#stopping.signal) : undefined;
    this.#on("pointerdown", (event, target) => this.#pointerDown(event, target));
    for (const type of ["mousedown", "pointerup", "mouseup"] as const) this.#on(type, (event) => this.#swallow(event));
    for (const type of ["pointerup", "dragend"] as const) this.#on(type, (event) => this.#release(event));
    for (const type of ["wheel", "drop"] as const) this.#on(type, (event, target) => this.#wheelOrDrop(event, target));
    this.#on("contextmenu", (event, target) => this.#rightClick(event, target));
    this.#on("click", (event, target) => this.#click(event, target));
    this.#on("dblclick", () => send({ kind: "double", hasEachChangedField: this.#audit.hasEachChangedField() }));
    this.#on("pointerover", (_event, target) => this.#menus.pointAt(target));
    this.#on("keydown", (event, target) => this.#keyDown(event, target));
    this.#on("keyup", () => {
      this.#isEnterDown = false;
    });
    // An editor that handles the keys itself cancels this, and no input event follows.
    this.#on("beforeinput", (_event, target) => {
      if (!isEditableText(target)) return;
      this.#audit.noteEditor(target);
      this.#watcher.input(target);
    });
    for (const type of ["paste", "cut"] as const) this.#on(type, (_event, target) => this.#watcher.typing(target));
    this.#on("input", (event, target) => {
      const [file] = (this.#fileInputs?.includes(target) === false && (target as HTMLInputElement).files) || [];
      if (file && event.isTrusted) send({ kind: "file", name: file.name });
      else this.#watcher.input(target);
      this.#audit.noteTyping(target);
      beginInEveryFrame(window.top ?? window);
    });
    window.addEventListener("click", (event) => roleOf(event.target as Element) === "file" && send({ kind: "chooser" }), {
      capture: true,
      signal: this.#stopping.signal,
    });
    const tick = (): void => {
      if (this.#stopping.signal.aborted) return;
      setTimeout(tick, LOOK_MS);
      if (document.body && this.#state) this.#look();
    };
    tick();
  }

  show(state: RecorderState): void {
    // What was on a page before recording began is no step's doing.
    if (!this.#state && state.steps.length === 0 && document.body) this.#reportNotices(true);
    if (this.#state && state.gestures !== this.#state.gestures) this.#overlays.noteGesture();
    this.#state = state;
    if (state.isOver) {
      this.#watcher.look();
      this.#audit.close();
      this.#stopping.abort();
    }
    if (document.documentElement) this.#toolbar?.show(state);
  }

  #on<Type extends keyof WindowEventMap>(
    type: Type,
    handle: (event: WindowEventMap[Type], target: HTMLElement) => unknown,
  ): void {
    const listener = (event: Event): void => {
      const [target] = event.composedPath();
      if (!isElementNode(target)) return;
      // A drop zone hands its files to the hidden input by script, so that event is not trusted.
      const isByPerson = event.isTrusted || (type === "input" && roleOf(target) === "file");
      if (!isByPerson || this.#toolbar?.holds(event)) return;
      if (TOUCHES.includes(type)) this.#touched = target;
      handle(event as WindowEventMap[Type], target);
    };
    window.addEventListener(type, listener, { capture: true, signal: this.#stopping.signal });
  }

  #emit(draft: Draft): void {
    // How the record stands before the page has seen the step.
    this.#records.look("row" in draft.step ? draft.step.row : undefined);
    const isIncidental = draft.isIncidental || this.#isPaging;
    this.#audit.noteDraft(this.#isPaging ? { ...draft, isIncidental: false } : draft);
    const typedIn = draft.field === undefined ? undefined : activeElement(document);
    const unasked = this.#unasked ?? (typedIn && this.#overlays.unaskedAround(typedIn));
    const around = {
      isAtLogin: showsLogin(document),
      scene: sceneOf(document),
      unasked,
      spot: spotOf(draft.step, this.#touched),
    };
    if (mayOpenDialog({ ...draft, isIncidental })) this.#overlays.noteGesture();
    this.send({ kind: "step", draft: { ...draft, isIncidental, ...around } });
  }

  #look(): void {
    this.#watcher.look();
    this.#audit.look();
    this.#menus.look();
    this.#overlays.look();
    if (this.#state) this.#toolbar?.show(this.#state);
    this.#reportNotices(false);
    this.#records.look(this.#state?.lastRow);
    if (this.#state?.isAfterPassword && window === window.top) this.#reportScene();
  }

  #reportScene(): void {
    const scene = sceneOf(document);
    if (JSON.stringify(scene) !== this.#lastScene) this.send({ kind: "scene", scene });
    this.#lastScene = JSON.stringify(scene);
  }

  #reportNotices(isStanding: boolean): void {
    for (const notice of this.#notices.takeNew()) this.send({ kind: "notice", notice, isStanding });
  }

  #swallow(event: Event): void {
    if (!this.#isSwallowing) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  #pick(target: HTMLElement, press: PointerEvent): void {
    const pick = this.#state?.pick ?? "text";
    const element = (): Draft => ({ step: { type: "click", ...subjectOf(pickedElement(target), this.#page) } });
    const pickers = { table: pickTable, text: pickText, value: () => pickValue(target, press, this.#page), element };
    const draft = pickers[pick](target);
    if (draft) this.#emit({ ...draft, isPicked: true });
    this.send(draft ? { kind: "pick" } : { kind: "pick", pick, hasMissed: true });
  }

  #pointerDown(event: PointerEvent, target: HTMLElement): void {
    this.#isSwallowing = Boolean(this.#state?.pick);
    this.#swallow(event);
    // The event's own offsets are from a web component's host, and not from the element inside it.
    const { x, y, width } = target.getBoundingClientRect();
    const scale = width / target.offsetWidth;
    const isOnScrollbar =
      target.clientWidth > 0 &&
      (event.clientX - x > scale * (target.clientWidth + 2 * target.clientLeft) ||
        event.clientY - y > scale * (target.clientHeight + 2 * target.clientTop));
    if (this.#isSwallowing) this.#pick(target, event);
    else if (event.button === 0 && !isOnScrollbar) this.#activate(target, event);
  }

  #activate(target: HTMLElement, press?: PointerEvent): void {
    this.#watcher.look();
    this.#audit.begin(target, press);
    this.#fileInputs = queryDeep(document, "input[type=file]");
    this.#menus.look();
    for (const opener of this.#menus.takeOpeners(target))
      this.#emit({ step: { type: "hover", ...subjectOf(opener, this.#page) } });
    this.#menus.clicked();
    // A row is found by its key on whatever page it is, and a table is read whole, so turning a page is no step.
    this.#isPaging = isPagerControl(pressableOf(target) as Element);
    this.#overlays.look();
    this.#unasked = this.#overlays.unaskedAround(target);
    this.#watcher.click(clickedElement(target), Boolean(underHand(target)));
    this.#isPaging = false;
    this.#unasked = undefined;
    beginInEveryFrame(window.top ?? window);
  }

  /** The field that the press has left may have taken a value, and the click may be the page's last moment. */
  #release(event: MouseEvent): void {
    this.#watcher.lookAtLeftField();
    this.#audit.release(event);
  }

  /** A button that is pressed with the keyboard gets a click and no pointer. Enter in a field clicks the form's button too. */
  #click(event: PointerEvent, target: HTMLElement): void {
    this.#swallow(event);
    if (event.detail === 0 && !isField(target) && !this.#isEnterDown) this.#activate(target);
  }

  #keyDown(event: KeyboardEvent, target: HTMLElement): void {
    if (this.#state?.pick && event.key === "Escape") return this.send({ kind: "pick" });
    this.#isSwallowing = false;
    this.#isEnterDown = event.key === "Enter" && isField(target);
    const isForInputMethod = event.isComposing || event.keyCode === IME_KEY_CODE;
    if (!isForInputMethod) this.#takeKey(event, target);
    beginInEveryFrame(window.top ?? window);
  }

  #takeKey(event: KeyboardEvent, target: HTMLElement): void {
    const shortcut = shortcutOf(event, target);
    const isInText = isTextInput(target) && !target.hasAttribute("readonly");
    const onlyTypes = isInText && !shortcut && !/^(Arrow|Page)(Up|Down)$/.test(event.key);
    this.#watcher.look();
    // What typing changes elsewhere, and what leaving a field does, a replay of the typing brings about too.
    if (onlyTypes || ["Tab", "Escape"].includes(event.key)) this.#audit.close();
    else if (!MODIFIERS.includes(event.key)) this.#audit.begin(target);
    if (shortcut || (event.key === "Enter" && target.localName === "textarea")) this.#audit.followKey(event, target);
    if (shortcut) this.#watcher.shortcut(target, shortcut);
    else if (event.key === "Enter" || event.key === "Escape") this.#watcher.key(target, event.key);
    else if (editsText(event)) this.#watcher.typing(target, event.key);
    else if (!MODIFIERS.includes(event.key)) this.#watcher.move(target, event.key);
  }

  /** The wheel may step a number. Files that are dropped on the page must become an upload, or be told of. */
  #wheelOrDrop(event: WheelEvent | DragEvent, target: HTMLElement): void {
    if (event instanceof DragEvent) {
      if (event.dataTransfer?.files.length) this.#audit.beginDrop(target);
    } else if (target.localName === "input" && target.matches(":focus")) this.#watcher.move(target, "ArrowUp");
  }

  /** It is a step only where the page opens a menu of its own. */
  #rightClick(event: MouseEvent, target: HTMLElement): void {
    const subject = subjectOf(pressableOf(target), this.#page);
    this.#watcher.look();
    setTimeout(() => event.defaultPrevented && this.#emit({ step: { type: "click", ...subject, button: "right" } }));
  }
}
