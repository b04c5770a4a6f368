import type { Scene } from "../element/entry-form.ts";
import type { PageNotice } from "../element/notices.ts";
import { WORDS } from "../lexicon/languages.ts";
import { PASSWORD_FIELD } from "../lexicon/wording.ts";
import type { Shown, Step } from "../trace/schema.ts";
import type { Exchange } from "../write/requests.ts";
import type { RecordView, RowView } from "./row-change.ts";

/** A dialog or a banner that no step asked for. */
export interface Unasked {
  id: string;
  /** How many things it offers to press, besides a cross in its corner. */
  buttons: number;
  /** Its first words. */
  text: string;
  /** It has left the page since. */
  isClosed?: boolean;
}

/** What a table held when it was picked. It is shown to the person, and is no part of the trace. */
export interface TablePreview {
  columns: string[];
  firstRows: string[][];
  /** The rows that were drawn. */
  count: number;
  /** The rows of all its pages, where the page says. */
  total?: number;
}

/** Left, top, width and height, as shares of the window's width and height. */
export type Spot = [number, number, number, number];

/** A step as it was seen, with literal values, and the evidence from which the trace's meaning is inferred. */
export interface Draft {
  step: Step;
  /** Names it for as long as the recording lasts. */
  serial?: number;
  /** What the person has said of it, against the verdict. */
  isMarkedWrite?: boolean;
  table?: TablePreview;
  /** Names the field that the step sets, opens or picks for, so that all that is done to one field becomes one step. */
  field?: string;
  /** A click or a key on the way to a value, such as opening a dropdown. Dropped once its `field` gets the value. */
  isProvisional?: boolean;
  /** Dropped unless it turns out to have done something: a click that only gives a field the focus, or turns a page. */
  isIncidental?: boolean;
  /** A click on a pager, in an imported recording. */
  turnsPage?: boolean;
  /** One more choice in a list of several, where the last one stays. */
  isAdditional?: boolean;
  /** The field took the value as it was left. It corrects the field's last step, whatever has come since. */
  isLate?: boolean;
  /** Its value was typed, and not picked. */
  isTyped?: boolean;
  /** The step holds no value. A `code` is good only once. */
  secret?: "password" | "code";
  /** The `value` attribute of the option or the radio button that was chosen. For native ones only. */
  code?: string;
  /** What was typed for a password. The log takes it off the draft, and keeps it only to find it in addresses. */
  typed?: string;
  /** Where values that were typed earlier showed at the time. Only a write keeps them. */
  keyPlaces?: Shown[];
  isAtLogin?: boolean;
  /** A click of the person's led to this login, so the site would not ask for it by itself. */
  isLoginByChoice?: boolean;
  /** Its document just before the step. Only a live recording has it. */
  scene?: Scene;
  /** The top document as it was last seen after the step. It is looked at only in the wake of a password. */
  sceneAfter?: Scene;
  /** The dialog or banner that the step was taken in, if that came with no step to ask for it. */
  unasked?: Unasked;
  /** The address of the top document at the time. */
  pageUrl?: string;
  /** What it caused. Absent where the recording does not say. */
  requests?: Exchange[];
  notices?: PageNotice[];
  /** Whether the row that was last acted on showed something else afterwards, or had left its list. */
  hasChangedRecord?: boolean;
  /** The `codes` of its row, as the row stood before the step. */
  rowCodes?: string[];
  /** The records that had been seen by then, each as it was last seen. */
  views?: RecordView[];
  /** Whether the page says that its field must be filled in. Absent where that is not known. */
  isRequired?: boolean;
  /** Where its element was in the window. */
  spot?: Spot;
  /** The person pointed at the element with the toolbar, and did not act on it. */
  isPicked?: boolean;
  /** What a `read` step's value was, or how many lines an `each` had. It is shown to the person, and is no part of the trace. */
  shown?: string;
}

export type Observation =
  | { kind: "step"; draft: Draft }
  /** When a request leaves, and again when it ends. */
  | { kind: "request"; exchange: Exchange }
  | { kind: "row"; view: RowView }
  | { kind: "record"; view: RecordView }
  | { kind: "scene"; scene: Scene }
  | { kind: "closed"; id: Unasked["id"] }
  /** `isStanding`: it was there before the first step. */
  | { kind: "notice"; notice: PageNotice; isStanding?: boolean }
  /** The last click started a download, or opened a file chooser. */
  | { kind: "download" | "chooser" }
  /** The last two clicks were a double click. */
  | { kind: "double"; hasEachChangedField?: boolean }
  /** The last shortcut or click, which might have been none, did something. */
  | { kind: "taken" }
  /** The last click was the start of a drag, or set a field by where it landed. */
  | { kind: "dragged" }
  /** A file was given to the chooser that the last click opened, whose input will not be there to be found. */
  | { kind: "file"; name: string }
  | { kind: "mark"; serial: number; isWrite: boolean }
  | { kind: "undo" };

/** Whether a field with these words about it (label, placeholder, name, type, selector) takes something that must not be kept. */
export const secretKind = (words: string): Draft["secret"] =>
  WORDS.oneTimeCode.test(words) ? "code" : PASSWORD_FIELD.test(words) ? "password" : undefined;
