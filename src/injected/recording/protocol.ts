import type { SeenKey } from "../../core/element/key-place.ts";
import type { Language, Message } from "../../core/message.ts";
import type { Observation } from "../../core/recording/draft.ts";
import type { OutlineStep } from "../../core/recording/outline.ts";
import type { Place } from "../../core/recording/toolbar-place.ts";
import type { RowBinding } from "../../core/trace/schema.ts";

/** A function on the window that takes a `RecorderMessage` as JSON. */
export const RECORDER_BINDING = "__showonceRecord";
/** A function on the window that takes a `RecorderState`. */
export const RECORDER_UPDATE = "__showonceShow";

/** What the next click picks, in place of acting on the page. */
export type PickMode = "table" | "value" | "text" | "element";

export type RecorderMessage =
  | Observation
  | { kind: "ready" }
  | { kind: "stop" }
  | { kind: "pick"; pick?: PickMode; hasMissed?: boolean }
  /** The person has dragged the toolbar there. */
  | { kind: "place"; place: Place };

export interface RecorderState {
  language: Language;
  steps: OutlineStep[];
  /** Set where no task is being shown, and the person is only to pick one thing. */
  onlyPick?: PickMode;
  caution?: Message;
  lastRow?: RowBinding;
  typedKeys?: SeenKey[];
  /** How many steps, in any frame, may have opened a dialog. */
  gestures: number;
  isAfterPassword?: boolean;
  pick?: PickMode;
  /** The last click found nothing to pick. */
  hasMissed?: boolean;
  place?: Place;
  isOver?: boolean;
}
