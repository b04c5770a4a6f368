// One cell of an input sheet, as a parameter's value.
import { type Message, say } from "../message.ts";
import type { SkillParam } from "../skill/params.ts";
import { isDressedFigure, PLAIN_NUMBER } from "../table/figures.ts";
import { columnName } from "../table/sheet-rules.ts";
import { saysClear } from "../trace/blanks.ts";
import { fold } from "../words.ts";
import type { SheetRow } from "./sheet-grid.ts";

export const MAX_LISTED = 10;
const MAX_QUOTED_LENGTH = 60;
const EDGES = /^[\s\p{Cf}]+|(?<![\s\p{Cf}])[\s\p{Cf}]+$/gu;

export const IS_BLANK = say("is blank. Fill it in, or delete the row", "为空。请填写，或删除该行");

const DRESSED_FIGURE = say(
  "is entered as it stands, where the task was shown with a plain number such as -1234.5. Check that the app reads it right",
  "将按原样填入，而演示时填的是 -1234.5 这样的纯数字。请确认系统能正确识别",
);

/** A code or figure typed with the input method still on, such as `ＢＸ００１`, is narrowed. Prose keeps its punctuation. */
export function tidy(cell: string): string {
  const text = cell.replace(EDGES, "").replaceAll("\r\n", "\n");
  return /^[ -~！-～\u3000\u00a0]*$/.test(text) && /[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]/.test(text) ? text.normalize("NFKC") : text;
}

export const listed = (items: (string | number)[]): string =>
  items.slice(0, MAX_LISTED).join(", ") + (items.length > MAX_LISTED ? ", …" : "");

export const addressOf = ({ row }: SheetRow, column: number): string => `${columnName(column)}${row}`;

/** Gathers what is wrong with the cells, so that one message can name it all. */
export class Findings {
  readonly errors: Message[] = [];
  /** By address, such as `B3`, what is wrong with each refused cell. */
  readonly refused = new Map<string, Message>();
  readonly #doubted = new Map<Message, string[]>();

  /** `detail` stands after the address. */
  refuse(address: string, problem: Message, detail = ""): void {
    this.refused.set(address, problem);
    this.errors.push(say(`${address}${detail} ${problem.en}.`, `${address}${detail} ${problem.zh}。`));
  }

  /** Names the cell with its column's `name` and its text. */
  refuseCell(source: SheetRow, column: number, name: string, problem: Message): void {
    const text = tidy(source.cells[column] ?? "").slice(0, MAX_QUOTED_LENGTH);
    this.refuse(addressOf(source, column), problem, ` (${name})${text && ` "${text}"`}`);
  }

  doubt(address: string, problem: Message): void {
    const addresses = this.#doubted.get(problem) ?? [];
    if (addresses.length <= MAX_LISTED) this.#doubted.set(problem, [...addresses, address]);
  }

  get warnings(): Message[] {
    return Array.from(this.#doubted, ([{ en, zh }, cells]) =>
      say(`Cell ${listed(cells)} ${en}.`, `单元格 ${listed(cells)} ${zh}。`),
    );
  }
}

/** `blank` is what a blank cell stands for, if it may be blank. */
export function cellValue(
  param: Omit<SkillParam, "required">,
  source: SheetRow,
  column: number,
  blank: string | undefined,
  findings: Findings,
): string {
  const text = tidy(source.cells[column] ?? "");
  const refuse = (problem: Message): string => {
    findings.refuseCell(source, column, param.name, problem);
    return text;
  };
  const doubt = source.doubts?.get(column);
  if (doubt?.isFatal) return refuse(doubt.problem);
  if (doubt) findings.doubt(addressOf(source, column), doubt.problem);
  if (PLAIN_NUMBER.test(param.recorded ?? param.default ?? "") && isDressedFigure(text))
    findings.doubt(addressOf(source, column), DRESSED_FIGURE);
  if (text === "") return blank ?? refuse(IS_BLANK);
  if (!param.choices || saysClear(text, param)) return text;
  const choice = param.choices.includes(text) ? text : param.choices.find((candidate) => fold(candidate) === fold(text));
  return choice ?? refuse(say(`should be one of ${listed(param.choices)}`, `应为 ${listed(param.choices)} 之一`));
}
