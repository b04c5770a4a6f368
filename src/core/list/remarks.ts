// What the person is told of the rows and columns that a table lacks, or has only in part.
import type { RunEvent } from "../events.ts";
import { type Message, say } from "../message.ts";
import { collapse, shortened } from "../words.ts";

const MAX_EXAMPLES = 3;
const MAX_EXAMPLE_LENGTH = 30;

/** What the page's own markup or words make certain is a note. What was judged is a warning. */
const REMARKS = {
  footer: { type: "note", text: (list) => say(`Left out the table's footer: ${list}`, `未包含表尾：${list}`) },
  controls: { type: "note", text: (list) => say(`Left out columns of buttons: ${list}`, `未包含按钮列：${list}`) },
  copies: {
    type: "note",
    text: (list) => say(`Left out columns without a header that repeat these: ${list}`, `未包含与以下列重复的无标题列：${list}`),
  },
  "likely-controls": {
    type: "warning",
    text: (list) => say(`Left out columns that seem to hold only buttons: ${list}`, `以下列似乎只有按钮，未包含：${list}`),
  },
  sums: { type: "warning", text: (list) => say(`Left out rows of totals: ${list}`, `未包含合计行：${list}`) },
  spanning: {
    type: "warning",
    text: (list) => say(`Left out headings and notes that span the table: ${list}`, `未包含横跨表格的分组标题或说明：${list}`),
  },
  doubtful: {
    type: "warning",
    text: (list) => say(`Kept rows that may be totals, and not records: ${list}`, `以下行可能是合计而非记录，已保留：${list}`),
  },
  cut: {
    type: "warning",
    text: (list) =>
      say(
        `Texts end in "…" as if cut short, and the page has no more of them, in: ${list}`,
        `以下列的文字以“…”结尾，可能被截断，页面上没有全文：${list}`,
      ),
  },
} satisfies Record<string, { type: "note" | "warning"; text(list: string): Message }>;

export interface ListRemark {
  kind: keyof typeof REMARKS;
  /** The row's words, or the column's name. */
  subject: string;
}

/** Gathers the remarks of many pages into one line of each kind. */
export class Remarks {
  readonly #subjects = new Map<ListRemark["kind"], Set<string>>();

  add(remarks: readonly ListRemark[] = []): void {
    for (const { kind, subject } of remarks) {
      const known = this.#subjects.get(kind) ?? new Set();
      const words = collapse(subject);
      const example = shortened(words, MAX_EXAMPLE_LENGTH);
      // One more than is shown, to know that there are more.
      if (known.size <= MAX_EXAMPLES) this.#subjects.set(kind, known.add(example));
    }
  }

  get events(): RunEvent[] {
    return [...this.#subjects].map(([kind, subjects]) => {
      const { type, text } = REMARKS[kind];
      return { type, text: text([...subjects].map((subject, index) => (index < MAX_EXAMPLES ? subject : "…")).join("; ")) };
    });
  }
}
