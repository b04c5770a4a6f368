// Widgets that have no role, and keep their value in an input next to what is clicked.
import { FLAG_OFF, FLAG_ON, MINUS_SIGN, PLUS_SIGN } from "../lexicon/attributes.ts";
import { CLASS_HINTS } from "../lexicon/class-hints.ts";
import {
  attribute,
  childrenOf,
  currentValue,
  isElement,
  isShown,
  lineage,
  parentOf,
  tagOf,
  type UiNode,
  wordsOf,
} from "./node.ts";
import { isTextInput, opensMenu, roleOf } from "./parts.ts";

/** From a switch's knob to its track, and from a button to the wrapper that stands beside the input. */
const PART_DEPTH = 3;
/** Both buttons of a stepper may be on one side. */
const STEPPER_REACH = 2;
const MAX_WORDS = 20;

const elementsIn = (node: UiNode | undefined): UiNode[] => (node ? [...childrenOf(node)].filter(isElement) : []);

function neighboursOf(node: UiNode, reach: number): UiNode[] {
  const all = elementsIn(parentOf(node));
  const at = all.indexOf(node);
  return all.filter((_, index) => index !== at && Math.abs(index - at) <= reach);
}

const isFlag = (text: string): boolean => FLAG_ON.test(text) || FLAG_OFF.test(text);

/** Whether a switch that is drawn over a hidden input is on. Undefined for anything else. */
export function switchState(node: UiNode): boolean | undefined {
  const role = roleOf(node);
  const isNamedSo = CLASS_HINTS.switch.test(attribute(node, "class"));
  if (role !== "" && !(isNamedSo && ["button", "link"].includes(role))) return undefined;
  const holdsFlag = (other: UiNode): boolean =>
    tagOf(other) === "input" && attribute(other, "type") === "hidden" && isFlag(currentValue(other));
  const [flag, other] = [...elementsIn(node), ...neighboursOf(node, 1)].filter(holdsFlag);
  // Of two, either may be the next switch's.
  if (!flag || other || !isShown(node)) return undefined;
  const words = wordsOf(node, MAX_WORDS);
  return isNamedSo || words === "" || isFlag(words) ? FLAG_ON.test(currentValue(flag)) : undefined;
}

export const switchAround = (node: UiNode): UiNode | undefined =>
  lineage(node, PART_DEPTH).find((outer) => switchState(outer) !== undefined);

/** By its class alone, whether or not its state can be read. */
export const looksLikeSwitch = (node: UiNode): boolean =>
  lineage(node, PART_DEPTH).some(
    (outer) => CLASS_HINTS.switch.test(attribute(outer, "class")) && wordsOf(outer, MAX_WORDS) === "" && !opensMenu(outer),
  );

/** The minus and the plus beside an input. A lone plus may as well add a line. */
export function steppersOf(input: UiNode): [down: UiNode, up: UiNode] | undefined {
  if (tagOf(input) !== "input" || !isTextInput(input)) return undefined;
  const near = neighboursOf(input, STEPPER_REACH);
  const only = (sign: RegExp): UiNode | undefined => {
    const [found, other] = near.filter((node) => sign.test(wordsOf(node, MAX_WORDS)));
    return other ? undefined : found;
  };
  const down = only(MINUS_SIGN);
  const up = only(PLUS_SIGN);
  return down && up && [down, up];
}

/** The input whose minus or plus `node` is. */
export const inputSteppedBy = (node: UiNode): UiNode | undefined =>
  lineage(node, PART_DEPTH).flatMap((part) =>
    neighboursOf(part, STEPPER_REACH).filter((input) => steppersOf(input)?.includes(part)),
  )[0];
