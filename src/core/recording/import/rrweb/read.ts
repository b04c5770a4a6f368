import { attribute, tagOf } from "../../../element/node.ts";
import { type Message, say } from "../../../message.ts";
import { isElementStep } from "../../../trace/steps.ts";
import { isHttpUrl } from "../../../url.ts";
import { collapse } from "../../../words.ts";
import type { Draft } from "../../draft.ts";
import { DraftLog } from "../../merge.ts";
import { asText, badRecording, checkStepCount, type ImportedDrafts } from "../reading.ts";
import { EVENT, type RrEvent, readEvents, SOURCE } from "./events.ts";
import { eventsAfter, isFrom } from "./gestures.ts";
import { NODE, WorkBudget } from "./node.ts";
import { type ImportRemark, PageReader, type SharedState } from "./page-reader.ts";

/** Moves from node to node that describing may take: so many for any file, and more for each of its characters. */
const MOVES = { free: 40_000_000, perCharacter: 4 };
/** For how long after an action a new page or a message is taken as its answer. */
const ANSWER_MS = 15_000;
/** For how long after one page has loaded the next is taken as a redirect. */
const REDIRECT_MS = 2500;
const MAX_TITLE_LENGTH = 80;

const REMARKS: Record<ImportRemark | "navigate", (count: number) => Message> = {
  "unknown-node": (count) =>
    say(
      `Clicks on elements that the recording does not hold were left out: ${count}.`,
      `已略去 ${count} 次点击：录制中没有被点击的元素。`,
    ),
  background: (count) =>
    say(`Clicks on the page's background were left out: ${count}.`, `已略去 ${count} 次对页面空白处的点击。`),
  drag: (count) => say(`Drags and text selections were left out: ${count}.`, `已略去 ${count} 次拖动或选择文字。`),
  menu: (count) => say(`Right clicks were left out: ${count}.`, `已略去 ${count} 次右键点击。`),
  unfocused: (count) =>
    say(
      `Changes to fields without the focus were taken as the page's own doing, and left out: ${count}.`,
      `有 ${count} 次改动发生在没有焦点的字段上，视为页面自身所为，已略去。`,
    ),
  enter: (count) =>
    say(`Presses of Enter were inferred from what followed the typing: ${count}.`, `根据输入后的变化推断出 ${count} 次回车。`),
  navigate: (count) =>
    say(
      `Pages that no action led to became navigate steps: ${count}.`,
      `有 ${count} 个页面并非由操作打开，已作为 navigate 步骤。`,
    ),
};
const UNRECORDED = say(
  "rrweb records no keys, hovering or native dialogs. Where the task needs one, add a press, hover or dialog step.",
  "rrweb 不记录按键、悬停和原生对话框。如任务需要，请添加 press、hover 或 dialog 步骤。",
);

/** A row is found by its key on whatever page it is, so turning pages to reach it is no step. */
function withoutPaging(drafts: readonly Draft[]): Draft[] {
  let leadsToRow = false;
  const isKept = (draft: Draft): boolean => {
    if (draft.turnsPage) return !leadsToRow;
    leadsToRow = isElementStep(draft.step) && draft.step.row !== undefined;
    return true;
  };
  return drafts.toReversed().filter(isKept).reverse();
}

class RecordingReader {
  readonly #shared: SharedState;
  readonly #counts = new Map<keyof typeof REMARKS, number>();
  readonly #urls = new Set<string>();
  #reader: PageReader | undefined;
  #pageCount = 0;
  #startUrl: string | undefined;
  #title: string | undefined;
  /** What the events before a snapshot say of it. */
  #coming: { url?: string; isLoad?: boolean } = {};
  #loadedAt = -Infinity;
  #actedAt = -Infinity;

  constructor(budget: WorkBudget) {
    this.#shared = { log: new DraftLog(), budget, remark: (kind) => this.#remark(kind) };
  }

  take(event: RrEvent, after: () => RrEvent[]): void {
    const { type, data } = event;
    if (type === EVENT.domLoaded || type === EVENT.load) this.#coming.isLoad = true;
    else if (type === EVENT.meta) this.#coming.url = asText(data.href);
    else if (type === EVENT.snapshot) this.#snapshot(event);
    else if (this.#reader && isFrom(event, SOURCE.mutation)) {
      this.#reader.page.mutate(data);
      this.#look(this.#reader, event);
    } else if (type === EVENT.incremental) this.#reader?.take(event, after);
  }

  finish(): ImportedDrafts {
    if (!this.#reader)
      throw badRecording(
        say("It has no full snapshot of a page, so its events cannot be read.", "其中没有页面的完整快照，无法解读这些事件。"),
      );
    this.#reader.leave(false);
    const { log } = this.#shared;
    return {
      name: this.#title,
      startUrl: this.#startUrl,
      drafts: withoutPaging(log.drafts),
      passwords: log.passwords,
      urls: [...this.#urls],
      warnings: [...[...this.#counts].map(([kind, count]) => REMARKS[kind](count)), UNRECORDED],
      isStandIn: (value) => /^\*+$/.test(value.replace(/\s/g, "")),
    };
  }

  #remark(kind: keyof typeof REMARKS): void {
    this.#counts.set(kind, (this.#counts.get(kind) ?? 0) + 1);
  }

  #look(reader: PageReader, change: RrEvent): void {
    this.#actedAt = Math.max(this.#actedAt, reader.actedAt);
    reader.look(change, change.time - this.#actedAt < ANSWER_MS);
    // Only a frame whose document was recorded can hold a step.
    for (const { nodeType, host } of reader.page.touched)
      if (nodeType === NODE.document && host) this.#urls.add(attribute(host, "src") || attribute(host, "rr_src"));
  }

  #snapshot(event: RrEvent): void {
    const { data, time } = event;
    const { url = this.#reader?.url, isLoad } = this.#coming;
    this.#coming = {};
    // rrweb takes a fresh snapshot of the same page now and then.
    const reader = this.#reader && !isLoad && url === this.#reader.url ? this.#reader : this.#arrive(url, time);
    reader.page.snapshot(data.node);
    const title = reader.page.touched.find((node) => tagOf(node) === "title");
    this.#title ||= collapse(title?.firstChild?.nodeValue ?? "").slice(0, MAX_TITLE_LENGTH);
    this.#look(reader, event);
  }

  #arrive(url: string | undefined, time: number): PageReader {
    const { log } = this.#shared;
    const previous = this.#reader;
    previous?.leave(time - previous.actedAt < ANSWER_MS);
    const isCaused = time - (previous?.actedAt ?? -Infinity) < ANSWER_MS || time - this.#loadedAt < REDIRECT_MS;
    this.#actedAt = Math.max(this.#actedAt, previous?.actedAt ?? -Infinity);
    if (url && isHttpUrl(url)) {
      this.#urls.add(url);
      if (this.#startUrl === undefined && log.drafts.length === 0) this.#startUrl = url;
      else if (!isCaused && url !== previous?.url) {
        log.add({ kind: "step", draft: { step: { type: "navigate", url } } });
        checkStepCount(log.drafts.length);
        this.#remark("navigate");
      }
    }
    this.#loadedAt = time;
    this.#reader = new PageReader(this.#shared, url && isHttpUrl(url) ? url : undefined, time, `${this.#pageCount++}-`);
    return this.#reader;
  }
}

/** `size` is the length of the file's text. */
export function readRrweb(raw: readonly unknown[], size: number): ImportedDrafts {
  const { events, unpackedSize } = readEvents(raw);
  const reader = new RecordingReader(new WorkBudget(MOVES.free + MOVES.perCharacter * (size + unpackedSize)));
  for (const [index, event] of events.entries()) reader.take(event, () => eventsAfter(events, index));
  return reader.finish();
}
