import { type Corner, isOverCell } from "../element/cell.ts";
import { isFigure } from "../element/moments.ts";
import {
  attribute,
  currentValue,
  hasAttribute,
  isShown,
  lineage,
  parentOf,
  tagOf,
  type UiNode,
  walk,
  wordsOf,
} from "../element/node.ts";
import { partsOfOption } from "../element/option-parts.ts";
import { isTextInput, popupOf, roleOf } from "../element/parts.ts";
import { isRequired } from "../element/required.ts";
import { LEVEL_SEPARATOR } from "../element/same-value.ts";
import { codeOf } from "../element/value.ts";
import { type Draft, secretKind } from "./draft.ts";
import { type FieldEntry, takeEntry, takeTypedInPanel } from "./entries.ts";
import { beginFocus, type Focus } from "./focus.ts";
import type { Gauge } from "./gauges.ts";
import { placesOfKeys } from "./lookups.ts";
import { severalAfter, takeLastTag, takeSeveral } from "./several.ts";
import { type PageContext, type Subject, subjectOf } from "./subject.ts";

/** A grid's cell that was clicked, and may open for editing. */
interface ClickedCell {
  node: UiNode;
  subject: Subject;
  corner?: Corner;
  words: string;
}

/** Keeps track of the field that is being worked on, and makes a draft of each value that it is seen to take. */
export class FieldWork {
  focus: Focus | undefined;
  /** What the last gesture may have set, besides a field. */
  gauges: Gauge[] = [];
  cell: ClickedCell | undefined;
  readonly #ids = new WeakMap<UiNode, string>();
  readonly #required = new WeakMap<UiNode, boolean>();
  /** A password that has been made visible is still one. */
  readonly #passwords = new WeakSet<UiNode>();
  /** A field that is come back to goes on from the choices that it had at first. */
  readonly #choices = new WeakMap<UiNode, Focus["choices"]>();
  /** The field in which something was typed that it may take only as it is left: a last tag, or the minutes of a clock. */
  #unfinished: Focus | undefined;
  #count = 0;

  constructor(
    private readonly page: PageContext,
    private readonly emit: (draft: Draft) => void,
    /** Tells this document's fields from another's. */
    private readonly prefix: string,
  ) {}

  idOf(node: UiNode): string {
    const id = this.#ids.get(node) ?? `${this.prefix}${this.#count++}`;
    this.#ids.set(node, id);
    return id;
  }

  /** It is asked at each keystroke, and found out once. */
  isRequired(node: UiNode): boolean {
    const known = this.#required.get(node) ?? isRequired(node);
    this.#required.set(node, known);
    return known;
  }

  /** Whether a step is a write is known only later, when the page has moved on. */
  keysAround(node: UiNode): Pick<Draft, "keyPlaces"> {
    const keyPlaces = placesOfKeys(node, this.page.typedKeys());
    return keyPlaces.length > 0 ? { keyPlaces } : {};
  }

  enter(node: UiNode, subject?: Subject): Focus {
    if (attribute(node, "type") === "password") this.#passwords.add(node);
    if (this.focus?.node !== node) {
      this.look();
      this.focus = this.#editCell(node) ?? this.#begin(node, this.idOf(node), subject ?? subjectOf(node, this.page));
    }
    return Object.assign(this.focus, { path: [], offered: [], pair: undefined, isLeft: false });
  }

  look(): void {
    for (const { node, takeStep } of this.gauges) {
      const step = takeStep();
      if (step) this.emit({ step, field: this.idOf(node), ...this.keysAround(node) });
    }
    const { focus } = this;
    this.finishLeftField();
    if (!focus?.via) return;
    const single = takeEntry(focus, Boolean(this.#secretOf(focus)));
    // Text in a field of tags is on its way to being one.
    const entry = takeSeveral(focus) ?? (focus.choices?.recorded ? undefined : single);
    if (entry) this.#set(focus, entry);
    if (focus.choices?.recorded && focus.via === "keys") this.#unfinished = focus;
  }

  typeInPanel(focus: Focus, text: string): void {
    focus.typed = text;
    this.#unfinished = focus;
  }

  choose(focus: Focus, option: UiNode): void {
    const list = lineage(option).find((outer) => ["ul", "dl"].includes(tagOf(outer))) ?? parentOf(option);
    const label = wordsOf(option);
    const again = focus.path.findIndex((chosen) => chosen.list === list);
    focus.path = [...focus.path.slice(0, again < 0 ? undefined : again), { list, label }];
    Object.assign(focus, { via: "option", offered: partsOfOption(option), isDue: isFigure(label), hasArrowed: false });
    const value = focus.path.map((chosen) => chosen.label).join(LEVEL_SEPARATOR);
    this.#set(focus, severalAfter(focus, label, popupOf(option)) ?? { type: "select", value });
  }

  chooseNative(focus: Focus, list: UiNode): void {
    const several = hasAttribute(list, "multiple") ? takeSeveral(focus) : undefined;
    if (several || !focus.choices?.recorded) this.#set(focus, several ?? { type: "select", value: selectedLabel(list) });
  }

  upload({ node, subject }: Focus, path: string): void {
    const file = path.replace(/.*[\\/]/, "") || "file";
    this.emit({ step: { type: "upload", ...subject, file }, isRequired: this.isRequired(node) });
  }

  finishLeftField(): void {
    const left = this.#unfinished;
    if (!left || (left === this.focus && !left.isLeft)) return;
    const entry = left.choices?.recorded ? takeLastTag(left) : takeTypedInPanel(left);
    if (!entry) return;
    this.#unfinished = undefined;
    this.#set(left, entry, true);
  }

  #begin(node: UiNode, id: string, subject: Subject): Focus {
    const focus = beginFocus(node, id, subject, this.page.panelsOf?.(node) ?? []);
    const earlier = this.#choices.get(node);
    const isAsItWasLeft = earlier?.recorded !== undefined && earlier.seen.join() === focus.choices?.seen.join();
    if (isAsItWasLeft) focus.choices = earlier;
    this.#choices.set(node, focus.choices);
    return focus;
  }

  #editCell(node: UiNode): Focus | undefined {
    const { cell } = this;
    this.cell = undefined;
    const isStillThere = cell && (isShown(cell.node) || this.page.rowAround(node)?.column === cell.subject.row?.cell);
    if (!cell || !isStillThere || !isOverCell(node, cell.node, cell.corner)) return undefined;
    const focus = this.#begin(node, this.idOf(cell.node), cell.subject);
    // The key that opened the editor may be in it already.
    return isTextInput(node) && roleOf(node) === "textbox" ? { ...focus, shown: cell.words, via: "keys" } : focus;
  }

  #secretOf({ node, subject: { target } }: Focus): Draft["secret"] {
    const words = [target.label, target.placeholder, target.field, target.id, attribute(node, "autocomplete")].join(" ");
    return secretKind(words) ?? (this.#passwords.has(node) ? "password" : undefined);
  }

  #set(focus: Focus, { type, value, spelling, several, entryKey, isTyped }: FieldEntry, isLate?: boolean): void {
    const secret = type === "fill" ? this.#secretOf(focus) : undefined;
    const spelt =
      spelling && !value.startsWith(spelling) && attribute(focus.node, "type") !== "datetime-local" ? { spelling } : {};
    this.emit({
      step: {
        type,
        ...focus.subject,
        value: secret ? "" : value,
        ...spelt,
        ...(several && { several }),
        ...(entryKey && { entryKey }),
      },
      field: focus.id,
      secret,
      isTyped,
      isLate,
      isRequired: this.isRequired(focus.node),
      code: type === "select" && !several ? codeOf(focus.node) : undefined,
      ...(secret === "password" && { typed: value }),
      ...(type === "select" && this.keysAround(focus.node)),
    });
  }
}

function selectedLabel(select: UiNode): string {
  const options = [...walk(select)].filter((node) => tagOf(node) === "option");
  const labelOf = (option: UiNode): string => (option.firstChild?.nodeValue ?? "").trim();
  const chosen = options.find(
    (option) => (hasAttribute(option, "value") ? attribute(option, "value") : labelOf(option)) === currentValue(select),
  );
  return chosen ? labelOf(chosen) : currentValue(select);
}
