// The condition of an `if` is JavaScript, in which each `${name}` is a string. Only what a trace's `when` says too is read.
import { resolveDates } from "../../../dates.ts";
import { relativeDateNamed } from "../../../lexicon/dates.ts";
import { type Message, say } from "../../../message.ts";
import type { Condition } from "../../../trace/condition-schema.ts";
import { MAX_NESTING } from "../../../trace/limits.ts";
import { cannotExpress } from "../reading.ts";

const MAX_LENGTH = 2000;
const ANY_DAY = "2026-01-01";
const VARIABLE = String.raw`\$\{([^{}]+)\}`;
/** With no escape, and no brace: the IDE puts no value into a variable that stands inside quotes. */
const TEXT = String.raw`"([^"\\{}]*)"|'([^'\\{}]*)'`;

const sticky = (source: string): RegExp => new RegExp(String.raw`\s*(?:${source})`, "y");
const TOKENS = {
  or: sticky(String.raw`\|\|`),
  and: sticky("&&"),
  not: sticky("!(?!=)"),
  open: sticky(String.raw`\(`),
  close: sticky(String.raw`\)`),
  comparator: sticky("([=!]==?|[<>]=?)"),
  variable: sticky(VARIABLE),
  converted: sticky(String.raw`(?:Number|parseFloat)\(\s*${VARIABLE}\s*\)`),
  includes: sticky(String.raw`\.includes\(\s*(?:${TEXT})\s*\)`),
  text: sticky(TEXT),
  // A leading zero makes it octal.
  number: sticky(String.raw`(-?(?:0|[1-9]\d{0,14})(?:\.\d+)?)`),
  end: sticky(String.raw`;?\s*$`),
};

const NOT_PLAIN = say(
  "has a condition that is no plain comparison of a variable with a literal",
  "的条件不是变量与字面值的简单比较",
);
const BY_SPELLING = say(
  "orders texts by their spelling (compare with a number that has no quotes)",
  "按字符顺序比较文本（请与不带引号的数字比较）",
);
const NEVER_EQUAL = say("compares a text strictly with a number (use ==)", "对文本与数字作严格比较（请改用 ==）");
const OTHER_MEANING = say(
  "compares with a text that has spaces at its ends, or names several days",
  "比较的文本两端有空格，或表示一段日期",
);
const TOO_DEEP = say(`has a condition more than ${MAX_NESTING} levels deep`, `的条件嵌套超过 ${MAX_NESTING} 层`);

const MIRRORED: Record<string, string> = { "<": ">", ">": "<", "<=": ">=", ">=": "<=" };

/** `value` is its placeholder. */
type Variable = { value: string; isNumber: boolean };
type Operand = Variable | string | number;

class ConditionReader {
  #at = 0;

  constructor(
    private readonly command: string,
    private readonly source: string,
    private readonly placeholderOf: (variable: string) => string,
  ) {}

  whole(): Condition {
    if (this.source.length > MAX_LENGTH) this.#refuse(NOT_PLAIN);
    const condition = this.#any(0);
    return this.#take("end") === undefined ? this.#refuse(NOT_PLAIN) : condition;
  }

  #refuse(why: Message): never {
    throw cannotExpress(this.command, why);
  }

  /** What the token holds, if it comes next. */
  #take(kind: keyof typeof TOKENS): string | undefined {
    const token = TOKENS[kind];
    token.lastIndex = this.#at;
    const match = token.exec(this.source);
    if (match) this.#at = token.lastIndex;
    return match?.slice(1).join("");
  }

  #has = (kind: keyof typeof TOKENS): boolean => this.#take(kind) !== undefined;

  #any(depth: number): Condition {
    const any: [Condition] = [this.#all(depth)];
    while (this.#has("or")) any.push(this.#all(depth));
    return any.length > 1 ? { any } : any[0];
  }

  #all(depth: number): Condition {
    const all: [Condition] = [this.#single(depth, true)];
    while (this.#has("and")) all.push(this.#single(depth, true));
    return all.length > 1 ? { all } : all[0];
  }

  /** `!` binds tighter than a comparison, so none may follow it without brackets. */
  #single(depth: number, mayCompare: boolean): Condition {
    if (depth > MAX_NESTING) this.#refuse(TOO_DEEP);
    if (this.#has("not")) return { not: this.#single(depth + 1, false) };
    if (this.#has("open")) {
      const inner = this.#any(depth + 1);
      return this.#has("close") ? inner : this.#refuse(NOT_PLAIN);
    }
    const left = this.#operand();
    const comparator = mayCompare ? this.#take("comparator") : undefined;
    if (comparator && typeof left === "object") return this.#comparison(left, comparator, this.#operand());
    if (comparator) return this.#comparison(this.#operand(), MIRRORED[comparator] ?? comparator, left);
    if (typeof left !== "object" || left.isNumber) return this.#refuse(NOT_PLAIN);
    const part = this.#take("includes");
    if (part === undefined) return { value: left.value, empty: false };
    return part && part === part.trim() ? { value: left.value, contains: part } : this.#refuse(OTHER_MEANING);
  }

  #operand(): Operand {
    const converted = this.#take("converted");
    const variable = converted ?? this.#take("variable");
    if (variable !== undefined) return { value: this.placeholderOf(variable), isNumber: converted !== undefined };
    return this.#take("text") ?? Number(this.#take("number") ?? this.#refuse(NOT_PLAIN));
  }

  #comparison(variable: Operand, comparator: string, literal: Operand): Condition {
    if (typeof variable !== "object" || typeof literal === "object") return this.#refuse(NOT_PLAIN);
    const { value } = variable;
    if (/^[=!]/.test(comparator)) {
      const equality = this.#equality(variable, comparator.length === 3, literal);
      return comparator.startsWith("!") ? { not: equality } : equality;
    }
    if (typeof literal === "string") return this.#refuse(BY_SPELLING);
    const strict = [">", "<="].includes(comparator) ? { value, above: literal } : { value, below: literal };
    return comparator.endsWith("=") ? { not: strict } : strict;
  }

  #equality({ value, isNumber }: Variable, isStrict: boolean, literal: string | number): Condition {
    if (typeof literal === "number") return isStrict && !isNumber ? this.#refuse(NEVER_EQUAL) : { value, equals: literal };
    if (isNumber) return this.#refuse(NOT_PLAIN);
    if (literal === "") return { value, empty: true };
    // In a trace, a date equals `today` or a range that holds it.
    const namesDays = relativeDateNamed(literal) || resolveDates(literal, ANY_DAY)?.length === 2;
    return namesDays || literal !== literal.trim() ? this.#refuse(OTHER_MEANING) : { value, equals: literal };
  }
}

/** Or a refusal that names `command`. */
export const seleniumCondition = (command: string, source: string, placeholderOf: (variable: string) => string): Condition =>
  new ConditionReader(command, source, placeholderOf).whole();
