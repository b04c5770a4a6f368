import { resolveDates } from "../core/dates.ts";
import {
  type FieldFate,
  type FieldHistory,
  fateOf,
  hasWanted,
  type Mentions,
  type Wanted,
  wantedText,
} from "../core/element/read-back.ts";
import { Failure } from "../core/failure.ts";
import { type Message, say } from "../core/message.ts";
import type { ElementStep, Step } from "../core/trace/schema.ts";
import { traitsOf } from "../core/trace/step-kinds.ts";
import { isElementStep, labelOf } from "../core/trace/steps.ts";
import { cut } from "../core/words.ts";
import type { Handle } from "./driver.ts";
import { SHOW_VALUE_MS } from "./fields.ts";
import type { FilledMove } from "./filled-move.ts";
import { queryFor } from "./list/table-api.ts";
import { locateNow } from "./locate.ts";
import type { FieldReading, Search } from "./page-api.ts";
import type { Tab } from "./tab.ts";

const NO_MENTIONS: Mentions = { alone: 0, within: 0 };
const MAX_QUOTED = 80;

/** A field that a step has set. */
interface Setting extends FieldHistory {
  step: ElementStep;
  /** Inside `each`, the index of its line. */
  line?: number;
  field: Handle;
  before?: FieldReading;
  /** The address of its frame when it was last seen. */
  url: string;
  /** The value of the option that the step was about to choose. */
  code?: string;
  /** The last look at it. */
  seen?: FieldReading;
  /** How it stood when it was found to have lost its value. No later step can make up for that. */
  loss?: FieldReading;
}

function wantedBy(step: Step, today: string): Wanted | undefined {
  if (step.type === "fill") return { kind: "text", text: step.value };
  if (step.type === "select" && step.several) return { kind: "choices", text: step.value, isExact: step.several === "set" };
  if (step.type === "select") return { kind: "choice", text: step.value };
  if (step.type === "date") return { kind: "dates", moments: resolveDates(step.value, today) ?? [step.value] };
  return step.type === "check" ? { kind: "tick", isChecked: step.checked ?? true } : undefined;
}

const read = async ({ frame, ref }: Handle, { kind }: Wanted): Promise<FieldReading | undefined> =>
  (await frame.call("readField", ref, kind === "choice" || kind === "choices")) ?? undefined;

export const codeKey = (path: string, line?: number): string => (line === undefined ? path : `${path} ${line}`);

const isRowTick = ({ step }: Setting): boolean => step.type === "check" && step.row !== undefined;

function describeLoss({ wanted, loss, isSecret, before }: Setting): Message {
  if (!loss) return say("is in a row that has left the page", "所在的行已不在页面上");
  if (isSecret || before?.isPassword) return say("no longer holds the secret that was typed", "中已不是所输入的密钥");
  if (wanted.kind === "tick")
    return wanted.isChecked
      ? say("is not ticked, and should be", "未被选中，而它应当选中")
      : say("is ticked, and should not be", "已被选中，而它不应选中");
  const shown = cut(loss.shown.join(" "), MAX_QUOTED);
  const text = cut(wantedText(wanted), MAX_QUOTED);
  return say(`shows "${shown}" and not "${text}"`, `显示的是“${shown}”，而不是“${text}”`);
}

function valueLost(setting: Setting): Failure {
  const { step, before, line } = setting;
  const caption = [before?.label, step.target?.name].filter(Boolean).join(" ") || (step.selector ?? labelOf(step));
  const name = line === undefined ? caption : `${caption} #${line + 1}`;
  const { en, zh } = describeLoss(setting);
  return new Failure("value-lost", say(`The field "${name}" ${en}, so nothing was sent.`, `字段“${name}”${zh}，因此没有提交。`));
}

/**
 * The fields that were set since the last write, to be read again before the next. A field may clamp its value when it is
 * left, a redraw or a record that loads late may overwrite it, and turning a page to tick a second row may untick the first.
 */
export class FormMemory {
  #settings: Setting[] = [];
  /** The one that the running step is setting. */
  #pending: Setting | undefined;
  /** That of the last step. */
  #line: number | undefined;
  readonly #codes: Record<string, string> = {};

  constructor(
    private readonly tab: Tab,
    private readonly today: string,
  ) {}

  get isEmpty(): boolean {
    return this.#settings.length === 0;
  }

  /** By `codeKey`, the `value` attribute of the native option or the radio button that a step chose. */
  codes(): Record<string, string> {
    return { ...this.#codes };
  }

  /** Call it just before a reading step acts: only what was there before can tell what the step did. */
  async lookBefore({ step, isSecret, line }: FilledMove, element: Handle | undefined): Promise<void> {
    this.#line = line?.index;
    const wanted = wantedBy(step, this.today);
    this.#pending = undefined;
    if (step.type === "navigate") this.#settings = [];
    else if (wanted && element && isElementStep(step)) this.#pending = await this.#begin(step, element, wanted, isSecret);
    else if (traitsOf(step).submits && !this.isEmpty) await this.#addGesture(step, element);
  }

  /** Call it once a reading step has acted and the page has settled. */
  async note({ infos }: FilledMove): Promise<void> {
    const setting = this.#pending;
    this.#pending = undefined;
    if (!setting) return;
    const now = await this.#readAgain(setting);
    const code = now && hasWanted(now, setting.wanted) ? now.code : setting.code;
    if (code !== undefined && infos[0] && !setting.isSecret) this.#codes[codeKey(infos[0].path, setting.line)] = code;
    const areReplaced = await Promise.all(this.#settings.map((earlier) => this.#isReplaced(earlier, setting)));
    this.#settings = this.#settings.filter((_, index) => !areReplaced[index]);
    // A tick may move its own row to another list.
    const hasMoved = isRowTick(setting) && (!now || now.presence === "gone");
    if (!hasMoved) this.#settings.push(setting);
  }

  /** Leaves the field that has the focus, as a press of the mouse on `element` would. True if there was one. */
  async leave(element: Handle | undefined): Promise<boolean> {
    const frames = new Set(this.#settings.map(({ field }) => field.frame));
    const left = await Promise.all(
      [...frames].map((frame) => frame.call("leave", frame === element?.frame ? element.ref : undefined)),
    );
    return left.includes(true);
  }

  /** Fails unless each field has the value that was wanted, or was used up by a later step. Then forgets them. */
  async confirm(): Promise<void> {
    const isIntact = async (): Promise<boolean> => (await this.#review()) === undefined;
    const holds = (await isIntact()) || (await this.tab.poll(isIntact, SHOW_VALUE_MS));
    const lost = holds ? undefined : await this.#review();
    this.#settings = [];
    if (lost) throw valueLost(lost);
  }

  async #begin(step: ElementStep, field: Handle, wanted: Wanted, isSecret: boolean): Promise<Setting> {
    const { frame, ref } = field;
    const text = isSecret ? "" : wantedText(wanted);
    const [before, mentions, code] = await Promise.all([
      read(field, wanted),
      text ? frame.call("mentions", text, ref) : undefined,
      wanted.kind === "choice" ? frame.call("optionCode", ref, text) : undefined,
    ]);
    return {
      step,
      line: this.#line,
      field,
      wanted,
      isSecret,
      before,
      mentionsBefore: mentions ?? NO_MENTIONS,
      url: frame.url(),
      code: (wanted.kind === "tick" ? before?.code : code) ?? undefined,
      gestures: [],
      hasOutlived: false,
      isRedrawn: false,
    };
  }

  async #addGesture(step: Step, element: Handle | undefined): Promise<void> {
    const last = this.#settings.at(-1);
    const key = step.type === "press" ? step.key : undefined;
    const frame = element?.frame ?? last?.field.frame;
    const lastField = last && last.field.frame === frame ? last.field.ref : undefined;
    // While lines are being added, the older ones wait for the last review, or the work would grow with the square of their number.
    const recent =
      this.#line === undefined ? this.#settings : this.#settings.filter(({ line }) => line === undefined || line === last?.line);
    const [about] = await Promise.all([
      frame?.call("aboutGesture", key ? undefined : element?.ref, lastField),
      this.#review(recent),
    ]);
    const { words = "", isInPanel = false, group } = about ?? {};
    this.#settings = this.#settings.filter(({ seen }) => group === undefined || seen?.group !== group);
    for (const setting of this.#settings) setting.gestures.push({ key, words, isInPanel, isDirect: setting === last });
  }

  /** Whether `later` was meant to undo `earlier`: it set the same field, or another radio button of its group. */
  async #isReplaced(earlier: Setting, later: Setting): Promise<boolean> {
    if (earlier.field.frame !== later.field.frame) return false;
    // The same step sets another field in each line, unless one set of fields serves them all.
    if (earlier.line !== undefined && later.line !== undefined && earlier.line !== later.line)
      return earlier.field.ref === later.field.ref;
    const now = await this.#readAgain(earlier);
    const namesOf = ({ step }: Setting): string => JSON.stringify([step.selector, step.target, step.row, step.frame]);
    const isSameElement = earlier.field.ref === later.field.ref || namesOf(earlier) === namesOf(later);
    // A list of several choices keeps the earlier one.
    if (now?.presence === "shown" && hasWanted(now, earlier.wanted)) return isSameElement && later.step.type !== "select";
    const isSameControl = now !== undefined && now.control === later.seen?.control;
    const isSameGroup = now?.group !== undefined && now.group === later.before?.group;
    // Unticking one row unticks "select all".
    const isPartUndone =
      earlier.wanted.kind === "tick" && !earlier.step.row && later.wanted.kind === "tick" && !later.wanted.isChecked;
    return isSameElement || isSameControl || isSameGroup || isPartUndone;
  }

  /** The field that the page has drawn in place of the one that was set. No page is turned for it, and nothing is waited for. */
  async #findAgain({ step, line, field: { frame }, gestures, url }: Setting): Promise<Handle | undefined> {
    // Its like may be another line's.
    if (line !== undefined && !step.row) return undefined;
    // A field of the same name on the next page is another field.
    if (gestures.length > 0 && frame.url() !== url) return undefined;
    const search: Search = { selector: step.selector, target: step.target, kind: "field", strictness: "choice" };
    if (!step.row) return locateNow(this.tab, search, frame);
    const [parts] = (await frame.call("showRow", queryFor(step.row), step.row)) ?? [];
    return parts && locateNow(this.tab, { ...search, row: { parts, key: step.row.key, cell: step.row.cell } }, frame);
  }

  async #readAgain(setting: Setting): Promise<FieldReading | undefined> {
    setting.seen = await read(setting.field, setting.wanted);
    if (!setting.seen || setting.seen.presence === "gone") {
      const field = await this.#findAgain(setting);
      const found = field && (await read(field, setting.wanted));
      const isSameField = found && (setting.step.row || found.label === setting.before?.label);
      if (field && isSameField) Object.assign(setting, { field, seen: found, isRedrawn: true });
    }
    if (setting.seen?.presence === "shown") setting.url = setting.field.frame.url();
    return setting.seen;
  }

  async #fateOf(setting: Setting): Promise<FieldFate> {
    const now = await this.#readAgain(setting);
    const { field, wanted, gestures, isSecret } = setting;
    const isInDoubt = now && !isSecret && !hasWanted(now, wanted);
    const mentions = isInDoubt ? await field.frame.call("mentions", wantedText(wanted), field.ref) : undefined;
    const fate = fateOf(now, mentions ?? NO_MENTIONS, setting);
    if (fate === "kept") Object.assign(setting, { loss: undefined, hasOutlived: gestures.length > 0 });
    if (fate === "lost") setting.loss = now;
    // A ticked row that has left the page is not known to be ticked.
    const isUnaccountedFor = fate === "absent" && isRowTick(setting) && gestures.length === 0;
    if (setting.loss || isUnaccountedFor) return "lost";
    // A dialog that opens again is about something else.
    const hasClosed = setting.before?.isInDialog && gestures.length > 0 && fate === "absent";
    return hasClosed ? "used" : fate;
  }

  /** Reads every field, forgets those that were used up, and gives the first that has lost its value. */
  async #review(settings = this.#settings): Promise<Setting | undefined> {
    const fates = await Promise.all(settings.map((setting) => this.#fateOf(setting)));
    const used = new Set(settings.filter((_, index) => fates[index] === "used"));
    this.#settings = this.#settings.filter((setting) => !used.has(setting));
    return settings[fates.indexOf("lost")];
  }
}
