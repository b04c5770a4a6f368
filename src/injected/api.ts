import { feature } from "bun:bundle";
import { clearButtonOf, removerOf } from "../core/element/chips.ts";
import { showsKey } from "../core/element/key-place.ts";
import type { TableApi } from "../engine/list/table-api.ts";
import type { CommonApi, Ref } from "../engine/page-api.ts";
import type { ValueApi } from "../engine/value-api.ts";
import { PageActivity } from "./activity/activity.ts";
import type { ProbeLink } from "./activity/link.ts";
import { skipAnimations } from "./animations.ts";
import { calendarMove, monthMove } from "./calendar.ts";
import { editorOf } from "./cell-editor.ts";
import { clockPart } from "./clock.ts";
import { activeElement, isFrameVisible, type PageWindow, Refs } from "./dom.ts";
import { blur, fieldState, focus, focusForKey, setNative, setSeveral } from "./fields.ts";
import { find } from "./find.ts";
import { beginLine } from "./lines.ts";
import { createTableApi } from "./list/table-api.ts";
import { PageChanges } from "./page-changes.ts";
import { findOption, openPanels, popupConfirmButton, scrollOptions } from "./panels.ts";
import { Pointer } from "./pointer.ts";
import { createReadBackApi } from "./read-back.ts";
import { breakParagraph, strikeKey } from "./synthetic-input.ts";
import { visibleText } from "./text.ts";
import { createValueApi } from "./value-api.ts";

/** What the engine can ask of one document. `win` may be another frame's, so no module reaches for the global one. */
export function createPageApi(win: PageWindow, probe: ProbeLink, refs = new Refs()): CommonApi {
  const activity = new PageActivity(win, probe);
  const pointer = new Pointer(win, refs);
  const changes = new PageChanges(win);
  const panelsOf = (field: Ref): HTMLElement[] => openPanels(win.document, refs.get(field));
  const refOf = (element: Element | undefined): Ref | null => (element ? refs.of(element) : null);
  return {
    begin(action, expectation) {
      pointer.disarm();
      probe.begin(action);
      changes.mark(expectation);
    },
    quiet: (patience) => activity.quiet(patience),
    hurryTimers: (longest) => probe.hurryTimers(longest),
    skipAnimations: () => skipAnimations(win.document),
    beginLine: () => beginLine(win.document),
    find: (search) => find(win, refs, search),
    aim: (ref) => pointer.aim(refs.get(ref)),
    hasMissed: () => pointer.disarm(),
    editorOf(ref) {
      const cell = refs.get(ref);
      return refOf(cell && editorOf(cell));
    },
    fieldState(ref, asChoice) {
      const element = refs.get(ref);
      return element ? fieldState(element, refs, asChoice) : null;
    },
    focus(ref, isSecret) {
      pointer.disarm();
      const element = refs.get(ref);
      return Boolean(element && focus(element, isSecret));
    },
    focusForKey(ref) {
      pointer.disarm();
      const element = refs.get(ref);
      if (element) focusForKey(element);
    },
    blur: () => blur(win.document),
    takesKey(ref, key) {
      const input = refs.get(ref);
      return Boolean(input && strikeKey(input, key));
    },
    breakParagraph(ref) {
      const editor = refs.get(ref);
      if (editor) breakParagraph(editor);
    },
    setNative(ref, value, by) {
      const element = refs.get(ref);
      return element ? setNative(element, value, by) : [];
    },
    setSeveral(ref, labels) {
      const list = refs.get(ref);
      return list ? setSeveral(list as HTMLSelectElement, labels) : [];
    },
    chipRemover(ref, label) {
      const field = refs.get(ref);
      return refOf(field && (removerOf(field, label) as Element | undefined));
    },
    clearButton(ref) {
      const field = refs.get(ref);
      return refOf(field && (clearButtonOf(field) as Element | undefined));
    },
    findOption: (field, label) => findOption(panelsOf(field), activeElement(win.document), refs, label),
    scrollOptions: (field) => scrollOptions(panelsOf(field)),
    calendarMove(field, day, end) {
      const move = calendarMove(panelsOf(field), day, end);
      return move ? { ref: refs.of(move.element), isDay: move.isDay } : null;
    },
    monthMove(field, month) {
      const move = monthMove(panelsOf(field), month);
      return move ? { ref: refs.of(move.element), isDay: move.isDay } : null;
    },
    clockPart(field, part, figure) {
      const element = clockPart(panelsOf(field), part, figure);
      return element ? { ref: refs.of(element), isInput: element.localName === "input" } : null;
    },
    popupConfirmButton: (field) => refOf(popupConfirmButton(panelsOf(field))),
    readText(ref) {
      const element = ref ? refs.get(ref) : win.document.body;
      return element && isFrameVisible(win) ? visibleText(element) : "";
    },
    title: () => win.document.title,
    shows(shown, ref) {
      const element = ref ? refs.get(ref) : win.document.body;
      return Boolean(element && showsKey(element, shown));
    },
    holds: (expectation) => changes.holds(expectation),
    signs: () => changes.signs(),
    aftermath: () => changes.aftermath(),
    ...createReadBackApi(win.document, refs),
    ...((feature("FORMS_ONLY") ? {} : { ...createTableApi(win, refs, activity), ...createValueApi(win, refs) }) as TableApi &
      ValueApi),
  };
}
