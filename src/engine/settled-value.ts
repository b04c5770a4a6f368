// When a value may be read. A page shows `0.00`, or its last record, until the data has come.
import { inlineValue } from "../core/element/inline-value.ts";
import type { StepOf } from "../core/trace/schema.ts";
import { checkPageIsWhole, settleFully } from "./conditions.ts";
import type { FilledMove } from "./filled-move.ts";
import { candidatesFor, type Located, locatedAs } from "./locate.ts";
import { searchFor } from "./prepare.ts";
import { soleCaptionOf, valuesBeside } from "./read-value.ts";
import type { Tab } from "./tab.ts";

/** The step's element with what it shows, if that is on the page right now. */
async function readIfThere(tab: Tab, move: FilledMove, step: StepOf<"read">): Promise<Located | undefined> {
  const caption = soleCaptionOf(step);
  if (caption) {
    const [value, other] = await valuesBeside(tab, caption, step.target?.section);
    return value && !other ? { frame: value.frame, ref: value.ref, shown: value.text, match: { how: "exact" } } : undefined;
  }
  const [found, rival] = (await candidatesFor(tab, searchFor(step, move))).filter(({ isBySelector }) => isBySelector);
  const shown = found && !rival ? (await found.frame.call("readValue", found.ref))?.text : undefined;
  return found && shown ? { ...locatedAs(found), shown } : undefined;
}

function inMessage(tab: Tab, step: StepOf<"read">, said = ""): Located | undefined {
  const caption = soleCaptionOf(step);
  const value = caption ? inlineValue(said, caption) : undefined;
  const [frame] = tab.driver.frames();
  return frame && value?.kind === "within" ? { frame, ref: "", shown: value.text, match: { how: "exact" } } : undefined;
}

/** Finds what a `read` step reads, once the page has settled. The message that follows a write may go meanwhile, so it is read first. */
export async function locateValue(
  tab: Tab,
  move: FilledMove,
  afterWrite: { said?: string } | undefined,
  locate: () => Promise<Located | undefined>,
): Promise<Located | undefined> {
  const step = move.step as StepOf<"read">;
  const mayGo = afterWrite && !step.row && !step.attribute && !move.line;
  const fleeting = mayGo ? ((await readIfThere(tab, move, step)) ?? inMessage(tab, step, afterWrite.said)) : undefined;
  // A row that `verify` finds has come with its list.
  if (!(move.looksOnce && step.row)) await settleFully(tab);
  if (fleeting && !(await readIfThere(tab, move, step))) return fleeting;
  await checkPageIsWhole(tab);
  return locate();
}
