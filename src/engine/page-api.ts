import type { OriginStorage, Stored } from "../core/batch/storage.ts";
import type { EntryForm } from "../core/element/entry-form.ts";
import type { LineFacts } from "../core/element/line-choice.ts";
import type { LaterGesture, Mentions, Reading } from "../core/element/read-back.ts";
import type { Contender } from "../core/element/refusal.ts";
import type { Fit, Strictness } from "../core/element/score.ts";
import type { ReadyAnswer, WireRequest } from "../core/list/page-request.ts";
import type { Description, Expectation, Shown } from "../core/trace/schema.ts";
import type { FormOutline, Remark } from "../core/write/evidence.ts";
import type { TableApi } from "./list/table-api.ts";
import type { ValueApi } from "./value-api.ts";

/** Names an element of one document. It stops working when the element or the document goes. */
export type Ref = string;

export interface Point {
  x: number;
  y: number;
}

/** What the page's code is told of an action that begins. */
export interface ActionStart {
  /** What it causes is known by this number. */
  id: number;
  /** Requests to these paths hold nothing up. */
  background: readonly string[];
}

/**
 * How much to wait for.
 * `step`: the requests of the last action, while they are young or the page shows that it is busy; then the render.
 * `data`: those requests however long they take, and the short timers (a debounce) that the action set.
 * `brisk`: as `data`, but short timers are run at once, and no frame is waited for. Not for a write, whose messages must stay to be read.
 * `all`: also all that loading the page started, and longer timers. For when nothing seems to have come.
 * `late`: as `all`, and the long timers of actions too. For a write that has sent nothing yet, as behind an Undo.
 */
export type Patience = "step" | "data" | "brisk" | "all" | "late";

export interface Search {
  selector?: string;
  target?: Description;
  /** As a step has it. */
  frame?: number[];
  /** `field` finds what takes a value, also where a widget hides the native control. */
  kind: "any" | "field";
  strictness: Strictness;
  /** The target's captions were read by the recorder of version 1. */
  isVersion1?: boolean;
  /** Look only in these parts of a table row, and let go of the element should the row stop showing `key`. */
  row?: {
    parts: Ref[];
    key: string;
    /** The element is the cell under this header. */
    cell?: string;
  };
  /** The element has its like in every line of a form, and all of them are wanted. `beside` is the field that was set last. */
  line?: { beside?: Ref; onlyFresh?: boolean };
}

/** The facts about lines come only when the search asks for them. */
export interface Candidate extends Fit, Contender, Partial<LineFacts> {
  ref: Ref;
  isBySelector: boolean;
}

export type Obstacle = "gone" | "disabled" | "covered" | "moving";
export interface Hindrance {
  obstacle: Obstacle;
  /** The first words of what lies over the element. */
  cover?: string;
  /** A point on what holds an element that is tucked away. Pointing there may bring it out. */
  holder?: Point;
}
export type Aim = { point: Point } | Hindrance;

export interface FieldState {
  kind: "text" | "native-select" | "native-date" | "picker" | "toggle" | "slider" | "other";
  /** What it shows: one text for each input or chosen tag. */
  shown: string[];
  /** What it and the input beside it show, where they may be the two ends of a range. */
  pair: string[];
  /** The choices of a field that takes several. Only when it is read as a choice. */
  chosen?: string[];
  isChecked: boolean;
  /** The `value` attribute of a native list's chosen option, or of a radio button. */
  code?: string;
  /** The text inputs in it that can be typed in. */
  inputs: Ref[];
  /** The minus and the plus beside it. */
  steppers?: Ref[];
  isRichText?: boolean;
  /** Whether a dropdown's or a calendar's panel is showing. */
  isOpen: boolean;
}

export interface FieldReading extends Reading {
  label: string;
  isPassword: boolean;
  isInDialog: boolean;
  /** The whole widget that the element is a part of. */
  control: Ref;
  /** The same for the radio buttons of one group. */
  group?: string;
}

/** The part of the page's code that reads fields again before a write. */
export interface ReadBackApi {
  /** A field that was read once can still be read after the page has dropped it. */
  readField(ref: Ref, asChoice?: boolean): FieldReading | null;
  mentions(value: string, field: Ref): Mentions;
  /** The `value` attribute of the option that `text` names in a native list. */
  optionCode(field: Ref, text: string): string | null;
  /** What a click, or without `clicked` a key, is about to go to. `field` is the one that was set last. */
  aboutGesture(clicked?: Ref, field?: Ref): Pick<LaterGesture, "words" | "isInPanel"> & Pick<FieldReading, "group">;
  /** Takes the focus from a field, as a press of the mouse on `pressed` would. False if no field had it. */
  leave(pressed?: Ref): boolean;
}

export interface OptionSearch {
  matches: Ref[];
  /** Those that have these words as one of their parts, such as a name before a town. */
  inPart?: Ref[];
  /** Opens a closed branch of a tree. */
  branch?: Ref;
  offered: string[];
  /** The box that filters the list. */
  filter?: Ref;
}

/** What a page says about how things stand. */
export interface Signs {
  /** By the page's address and wording. */
  showsLogin: boolean;
  form?: EntryForm;
  /** Error messages that appeared since the action began. */
  errors: string[];
  openedDialog: boolean;
  hasDialog: boolean;
}

/** What a page shows that a write is judged by. It takes longer to gather than `Signs`. */
export interface Aftermath {
  /** `isOld`: this very element showed these words when the action began. */
  remarks: (Remark & { isOld: boolean; stands: "in-notice" | "alone" | "in-content" })[];
  forms: FormOutline[];
  wasInvalid: boolean;
}

/** The part of the page's code that finds elements and works forms. Arguments and results are plain JSON. */
interface ElementApi {
  /** Marks the start of an action. What follows is its doing, and what is on the page now is old. */
  begin(action: ActionStart, expectation?: Expectation): void;
  /** Waits a short while for the page to come to rest. `settled` means that it had to wait. */
  quiet(patience: Patience): Promise<"idle" | "settled" | "busy">;
  /** Runs the timers of actions now, of up to `longest` milliseconds, unless a request is out. */
  hurryTimers(longest: number): void;
  /** Ends the short ones at once. */
  skipAnimations(): void;
  /** Marks the start of a line of an `each`. What comes onto the page from now on is fresh. */
  beginLine(): void;
  /** The best few candidates; null for a selector that is not valid. */
  find(search: Search): Candidate[] | null;
  /** Scrolls the element into view, and gives a point in this frame where a click reaches it. A click that then misses is swallowed. */
  aim(ref: Ref): Aim;
  hasMissed(): boolean;
  /** `asChoice` also looks beside the field, where chips or a hidden list may hold its value. */
  fieldState(ref: Ref, asChoice?: boolean): FieldState | null;
  /** The field that has opened in a grid's cell, or over it. */
  editorOf(cell: Ref): Ref | null;
  /** Focuses the element and selects its text. A secret's field is drawn as dots from then on. */
  focus(ref: Ref, isSecret?: boolean): boolean;
  /** Focuses the element with the caret where it was, or else at the end. */
  focusForKey(ref: Ref): void;
  blur(): void;
  /** Whether the input handles this key itself, as a mask does. Such an input does not notice text that comes without keys. */
  takesKey(ref: Ref, key: string): boolean;
  breakParagraph(editor: Ref): void;
  /** Sets a native select or date input. When no single option fits, gives those on offer. */
  setNative(ref: Ref, value: string, by: "label" | "value"): true | string[];
  /** Leaves just these options chosen in a native list. When one is missing, gives those on offer. */
  setSeveral(ref: Ref, labels: string[]): true | string[];
  /** What takes the choice out of a field that shows it as a chip. */
  chipRemover(field: Ref, label: string): Ref | null;
  clearButton(field: Ref): Ref | null;
  findOption(field: Ref, label: string): OptionSearch;
  /** Scrolls the open list on by one screen; false at its end. */
  scrollOptions(field: Ref): boolean;
  /** What to click next in the open calendar, on the way to `day`. */
  calendarMove(field: Ref, day: string, end: number): { ref: Ref; isDay: boolean } | null;
  /** The same in a calendar of months. `month` is `YYYY-MM`. */
  monthMove(field: Ref, month: string): { ref: Ref; isDay: boolean } | null;
  /** In the open clock, the entry for the hour (`part` 0), the minute or the second, or the input that takes it. */
  clockPart(field: Ref, part: number, figure: number): { ref: Ref; isInput: boolean } | null;
  popupConfirmButton(field: Ref): Ref | null;
  /** The visible text of an element, with its line breaks; of the whole document without one. */
  readText(ref?: Ref): string;
  title(): string;
  /** Whether the dialog or page around the element shows these words where it should. */
  shows(shown: Shown, ref?: Ref): boolean;
  holds(expectation: Expectation): "new" | "stale" | "no";
  signs(): Signs;
  aftermath(): Aftermath;
}

/** What only a run with a browser of its own asks for. A page script is built without it. */
export interface HostApi {
  readStorage(): OriginStorage | null;
  /** Puts storage back to this, but for the login: now, and again once the page has had its last word. It is to be left next. */
  restoreStorage(session?: Stored, local?: Stored): true;
  fetchAhead(request: WireRequest, timeoutMs: number): Promise<ReadyAnswer | null>;
}

export interface CommonApi extends ElementApi, ReadBackApi, TableApi, ValueApi {}

export interface PageApi extends CommonApi, HostApi {}
