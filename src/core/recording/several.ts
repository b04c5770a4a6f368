// Several choices or tags in one field are one step, whatever it took to make them.
import { chipsIn, chosenIn, takesSeveral } from "../element/chips.ts";
import { countUnshown, hasChoice, joinChoices, without } from "../element/choices.ts";
import { tagOf, type UiNode } from "../element/node.ts";
import { roleOf } from "../element/parts.ts";
import { listBehind, widgetOf } from "../element/widget.ts";
import type { FieldEntry } from "./entries.ts";
import type { Choices, Focus } from "./focus.ts";

/** Chips share a line with their input. The lines of a list that the input adds to do not. */
function hasChipsInLine(field: UiNode): boolean {
  const input = field.getBoundingClientRect?.();
  return [...chipsIn(widgetOf(field)).keys()].some((chip) => {
    const box = chip.getBoundingClientRect?.();
    const middle = box && box.y + box.height / 2;
    return input && middle !== undefined && middle > input.y && middle < input.y + input.height;
  });
}

/** The step adds to what the field has, unless the person took something out: another record may have other choices to keep. */
function entryOf({ node }: Focus, choices: Choices, now: string[]): FieldEntry {
  const { first, entryKey } = choices;
  choices.recorded = now;
  const added = without(now, first);
  // A plain click in a native list drops all others.
  const replaces = without(first, now).length > 0 || added.length === 0 || (tagOf(node) === "select" && first.length === 0);
  return { type: "select", value: joinChoices(replaces ? now : added), several: replaces ? "set" : "add", entryKey };
}

/** What a click on the option will make of the choices. The next look corrects it. */
export function severalAfter(focus: Focus, label: string, panel: UiNode | undefined): FieldEntry | undefined {
  const { node, choices } = focus;
  if (!choices || !(choices.recorded || takesSeveral(node, panel))) return undefined;
  const now = choices.recorded ?? choices.seen;
  return entryOf(focus, choices, hasChoice(now, label) ? without(now, [label]) : [...now, label]);
}

/** The choices, if they have changed since the last look. It notes in `focus` what it saw. */
export function takeSeveral(focus: Focus): FieldEntry | undefined {
  const { node, choices, offered, lastKey = "Enter" } = focus;
  const now = choices && chosenIn(node);
  if (!choices || !now || now.join("\n") === choices.seen.join("\n")) return undefined;
  const gained = without(now, choices.seen);
  choices.seen = now;
  // A click that added a choice cannot have emptied the field. Its chips are only out of sight.
  const isOutOfSight = now.length === 0 && focus.via === "option" && Boolean(choices.recorded?.length);
  if (countUnshown(now) > 0 || isOutOfSight) return undefined;
  const typed = focus.typed?.replace(/[,;，；]$/, "") ?? "";
  const wasTyped = hasChoice(gained, typed);
  const wasMeant = wasTyped || gained.some((label) => hasChoice(offered, label));
  const mayHoldOne = now.length === 1 && (roleOf(node) === "combobox" || listBehind(node) !== undefined);
  const isSeveral = choices.recorded || takesSeveral(node) || (wasMeant && !mayHoldOne && hasChipsInLine(node));
  if (!isSeveral) return undefined;
  if (wasTyped && focus.via !== "option") choices.entryKey = lastKey;
  return entryOf(focus, choices, now);
}

/** The choices, if the text that was left in the field has become one of them. Any other change is not the person's doing. */
export function takeLastTag(focus: Focus): FieldEntry | undefined {
  const gained = without(chosenIn(focus.node), focus.choices?.seen ?? []);
  return hasChoice(gained, focus.typed ?? "") ? takeSeveral(focus) : undefined;
}
