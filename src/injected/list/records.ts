// Reads the lines of a grid: which of them are records, what their cells hold, and what is left out.
import { CLASS_HINTS } from "../../core/lexicon/class-hints.ts";
import { WORDS } from "../../core/lexicon/languages.ts";
import type { Column } from "../../core/list/columns.ts";
import { columnContent, leadToRecords, mayHoldControls } from "../../core/list/controls.ts";
import type { ListRemark } from "../../core/list/remarks.ts";
import { hasSumsLabel, kindsOfRows, type SumsLine } from "../../core/list/sums.ts";
import { readableText, TICK } from "../text.ts";
import { hasClassOrId, PRESSABLE } from "./boxes.ts";
import { asControlCell, type CellValue, readCells } from "./cell-values.ts";
import type { DomRow } from "./cells.ts";
import type { Row, RowsRead } from "./source.ts";

/** `font-weight` from here on is bold. */
const BOLD = 600;

export interface ListLine {
  row: DomRow;
  parts: HTMLElement[];
  top: number;
  /** By column key. A fixed column has copies. */
  cells: Map<string, HTMLElement[]>;
  hasSpan: boolean;
  /** It has cells for half of the columns at most, as a heading, a note or a pager has. */
  isSparse: boolean;
}

interface ReadLine {
  line: ListLine;
  /** One for each column. */
  values: (CellValue | undefined)[];
  /** The same, without the names of icons. */
  texts: string[];
}

function readValues(columns: readonly Column[], lines: readonly ListLine[]): ReadLine[] {
  const rows = readCells(lines.map(({ cells }) => columns.map(({ key }) => cells.get(key) ?? [])));
  return lines.map((line, index) => {
    const values = rows[index] ?? [];
    return { line, values, texts: values.map((value) => (value && !value.isIcons ? value.text : "")) };
  });
}

const wordsOf = ({ texts }: ReadLine): string => texts.filter(Boolean).join(" ");

/** A `blank` line says nothing of the records: it is empty, a pager, or the header over again. */
function formOf(read: ReadLine, columns: readonly Column[]): "cells" | "spanning" | "blank" {
  const { line, texts } = read;
  const first = texts.find(Boolean);
  if (!first) return "blank";
  const saysOneThing = texts.every((text) => !text || text === first);
  if (line.isSparse && WORDS.pagerRow.test(wordsOf(read)))
    return saysOneThing || line.row.element.querySelector(PRESSABLE) ? "blank" : "spanning";
  if (saysOneThing) return line.isSparse ? "spanning" : "cells";
  // A name may have its group's before it, so a cell repeats it if it has whole words of it.
  const saysOnlyNames = columns.every(({ name }, index) => !name || ` ${name} `.includes(` ${texts[index] || name} `));
  const repeatsHeader =
    saysOnlyNames && columns.filter(({ name }) => name).length > 1 && columns.some(({ name }, index) => name && texts[index]);
  return repeatsHeader ? "blank" : "cells";
}

function isBold({ element }: CellValue): boolean {
  const text = element.textContent.trim();
  const holders = [element, ...element.querySelectorAll("*")].filter((inner) => inner.textContent.trim() === text);
  return Number(getComputedStyle(holders.at(-1) ?? element).fontWeight) >= BOLD;
}

function asSumsLine({ line, values, texts }: ReadLine): SumsLine {
  return {
    texts,
    hasSpan: line.hasSpan,
    isCalledSums: () => line.parts.some((part) => hasClassOrId(part, CLASS_HINTS.sumsRow)),
    isBold() {
      const filled = values.filter((value): value is CellValue => Boolean(value?.plain));
      return filled.filter(isBold).length >= filled.length / 2;
    },
  };
}

function asRow({ line: { parts, top }, values }: ReadLine, columns: readonly Column[]): Row {
  const row = { parts, top, texts: {} as Row["texts"], values: new Map<string, CellValue>() };
  for (const [index, { key }] of columns.entries()) {
    const value = values[index];
    if (!value) continue;
    row.texts[key] = value.text;
    row.values.set(key, value);
  }
  return row;
}

function withContent(column: Column, rows: readonly Row[]): Column {
  if (!mayHoldControls(column.name)) return column;
  const cells = rows.flatMap(({ values }) => {
    const value = values?.get(column.key);
    return value?.text && value.text !== TICK && value.text !== "-" ? asControlCell(value) : [];
  });
  const content = columnContent(column.name, cells, rows.length);
  if (content === "data") return column;
  // Tick boxes and arrows that have no header are not worth a word.
  const subject = column.name || cells.find(({ isIcons }) => !isIcons)?.text;
  const isWorded = subject !== undefined && /\p{L}/u.test(subject);
  return {
    ...column,
    isControl: true,
    remark: isWorded ? { kind: content, subject } : undefined,
    leadsToRecords: leadToRecords(cells),
  };
}

/** A footer's line of figures. It may as well hold a pager, buttons or the header over again. */
function footerRemarks(foot: readonly DomRow[], columns: readonly Column[]): ListRemark[] {
  const lines = foot.map(({ element }) => readableText(element));
  const isPager = (text: string, index: number): unknown =>
    WORDS.pagerRow.test(text) || foot[index]?.element.querySelector(`${PRESSABLE},input,select`);
  const hasOwnFigure = (text: string): boolean =>
    text.split("\n").some((cell) => /\d/.test(cell) && !columns.some(({ name }) => name === cell));
  return lines
    .filter((text, index) => hasOwnFigure(text) && !isPager(text, index))
    .slice(0, 1)
    .map((subject) => ({ kind: "footer", subject }));
}

/** The records among the lines from `fromTop` on. */
export function readRecords(
  columns: readonly Column[],
  lines: readonly ListLine[],
  foot: readonly DomRow[],
  fromTop: number,
): RowsRead {
  const isWanted = ({ top }: ListLine): boolean => top >= fromTop;
  let all = readValues(columns, lines.filter(isWanted));
  // Sums are judged by the rows above them, and have to be judged alike at each look.
  const mayBeSums = (read: ReadLine): boolean =>
    formOf(read, columns) === "cells" && (hasSumsLabel(read.texts) || read.line.hasSpan || asSumsLine(read).isBold());
  if (all.length < lines.length && all.some(mayBeSums)) all = readValues(columns, lines);

  const forms = Map.groupBy(all, (read) => formOf(read, columns));
  const filled = forms.get("cells") ?? [];
  const kinds = kindsOfRows(filled.map(asSumsLine));
  const rows = filled.filter(({ line }, index) => kinds[index] !== "sums" && isWanted(line)).map((read) => asRow(read, columns));
  const remarks = filled.flatMap((read, index): ListRemark[] => {
    const kind = kinds[index] ?? "record";
    return kind === "record" ? [] : [{ kind, subject: wordsOf(read) }];
  });
  const spanning = forms.get("spanning") ?? [];
  // The one line of an empty table says that it is empty.
  for (const subject of filled.length > 0 ? spanning.map(wordsOf) : [])
    if (/\p{L}/u.test(subject) && !WORDS.loading.test(subject) && !WORDS.endNote.test(subject))
      remarks.push({ kind: "spanning", subject });
  return {
    columns: columns.map((column) => withContent(column, rows)),
    rows,
    hasBlanks: [...spanning, ...(forms.get("blank") ?? [])].some(({ line }) => isWanted(line)),
    sumsTops: filled.filter((_, index) => kinds[index] === "sums").map(({ line }) => line.top),
    remarks: [...remarks, ...footerRemarks(foot, columns)],
  };
}
