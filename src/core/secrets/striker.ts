import { Failure } from "../failure.ts";
import { PASSWORD_PARAMETER, SURE_PASSWORD_PARAMETER } from "../lexicon/api-words.ts";
import { regex, withFlags } from "../lexicon/regex.ts";
import type { Message } from "../message.ts";
import { base64Of, literally, spellingsOf } from "./spellings.ts";

export const STRUCK = "***";

/** In bytes. From here on, no text holds a secret by chance. */
const LONG_BYTES = 12;
/** Enough where letters are mixed with other characters. */
const LONG_MIXED_BYTES = 6;
/** A shorter word is part of our own sentences, and a shorter number is a row's or a step's. */
const MIN_WORD_LENGTH = 4;
const MIN_NUMBER_LENGTH = 6;

/** What may stand before a parameter's name, its `=` and the end of its value, also in an address within an address. */
const BEFORE_NAME = "(?:[?&;#]|%(?:25)?(?:3[fF]|26))";
const EQUALS = "(?:=|%(?:25)?3[dD])";
const VALUE_END = String.raw`(?![\w%+*~-]|[.,@]\w)|(?=%(?:25)?2[63])`;
/** Neither part of a longer word or number, nor of a path. */
const WORD_START = String.raw`(?<![\w/\\]|\w[.,@-])`;
const WORD_END = String.raw`(?![\w/\\]|[.,@-]\w)`;
const PASSWORD_BEFORE_HOST = /(?<=https?:\/\/[^\s/:@]*:)[^\s/]+(?=@)|(?<=postgres(?:ql)?:\/\/[^\s/:@]*:)\S+(?=@)/g;
const PASSWORD_IN_ADDRESS = withFlags("g", regex`(?<=[?&;#]${SURE_PASSWORD_PARAMETER}=)[^\s&#"<>，。”）]+`);

/** The fields of our own JSON that hold sentences or addresses. */
const PROSE_FIELDS = ["en", "zh", "message", "detail", "source", "url", "startUrl"];
/** Those that a program acts on, which no page has a say in. */
const OWN_FIELDS = ["type", "status", "state", "code", "mode", "path", "output_path", "report_path", "results_path", "run_id"];

/** Whether a secret is unlike any word, amount or key, so that it can be struck wherever it stands. */
export function isLong(secret: string): boolean {
  const bytes = new TextEncoder().encode(secret).length;
  const isMixed = /\p{L}/u.test(secret) && /\P{L}/u.test(secret);
  return bytes >= (isMixed ? LONG_MIXED_BYTES : LONG_BYTES);
}

const asValueOf = (name: string, secret: string): RegExp =>
  new RegExp(`(?<=${BEFORE_NAME}(?:${name})${EQUALS})${spellingsOf(secret)}(?:${VALUE_END})`, "g");

interface Patterns {
  secret: string;
  inData: RegExp;
  inAddress?: RegExp;
  asWord?: RegExp;
}

function patternsOf(secret: string, fields: readonly string[]): Patterns {
  if (isLong(secret)) return { secret, inData: new RegExp(`${spellingsOf(secret)}|${literally(base64Of(secret))}`, "g") };
  const isWord = secret.length >= (/^\d+$/.test(secret) ? MIN_NUMBER_LENGTH : MIN_WORD_LENGTH);
  return {
    secret,
    inData: asValueOf([PASSWORD_PARAMETER.source, ...fields.map(spellingsOf)].join("|"), secret),
    inAddress: asValueOf(String.raw`[^\s=&?#]{1,100}`, secret),
    asWord: isWord ? new RegExp(WORD_START + spellingsOf(secret) + WORD_END, "g") : undefined,
  };
}

/**
 * Strikes secrets from what is about to be written. A long one goes wherever it stands. A short one, such as `123456` or `admin`,
 * may as well be an amount or a name, so the place decides.
 */
export class Striker {
  #patterns: Patterns[] = [];
  readonly #spared = new Set<string>();

  get isEmpty(): boolean {
    return this.#patterns.length === 0;
  }

  /** `fields` are names under which a form may send it. */
  learn(secret: string, fields: readonly string[] = []): void {
    const isKnown = fields.length === 0 && this.#patterns.some((known) => known.secret === secret);
    if (!secret.trim() || isKnown) return;
    // The longest first, since one secret may hold another.
    this.#patterns = [...this.#patterns, patternsOf(secret, fields)].sort((a, b) => b.secret.length - a.secret.length);
  }

  /** The task's own values are named in its messages, and stay there though one may equal a short secret. */
  spare(values: Iterable<string>): void {
    for (const value of values) if (value.length < LONG_BYTES) this.#spared.add(value);
  }

  /** For cells, values and page text: a short secret goes only as the value of a parameter that is named like a password. */
  data = (text: string): string => this.#patterns.reduce((rest, { inData }) => rest.replace(inData, STRUCK), text);

  /** A short secret also goes as the value of any parameter. A password that is not known goes too, before the host or under such a name. */
  addresses = (text: string): string =>
    this.#patterns.reduce(
      (rest, { inAddress }) => (inAddress ? rest.replace(inAddress, STRUCK) : rest),
      this.data(text).replace(PASSWORD_BEFORE_HOST, STRUCK).replace(PASSWORD_IN_ADDRESS, STRUCK),
    );

  /** For messages, in which a page may echo what was typed: a short secret also goes as a word by itself. */
  prose = (text: string): string =>
    this.#patterns.reduce(
      (rest, { secret, asWord }) => (asWord && !this.#spared.has(secret) ? rest.replace(asWord, STRUCK) : rest),
      this.addresses(text),
    );

  message = (message: Message): Message => this.json(message);

  failure({ code, text, exit, fields, stack = "" }: Failure): Failure {
    return Object.assign(new Failure(code, this.message(text), exit, this.json(fields)), { stack: this.prose(stack) });
  }

  /** A copy of one of our own JSON values. Only strings change, so numbers, names of fields and the syntax are safe. */
  json<Value>(value: Value): Value {
    return mapStrings(value, (text, field, parent) => {
      // The names within `values` are the task's parameters, and say nothing of what they hold.
      if (parent === "values") return this.data(text);
      if (OWN_FIELDS.includes(field)) return text;
      return PROSE_FIELDS.includes(field) ? this.prose(text) : this.data(text);
    });
  }
}

/** A copy with each string changed. `change` is told the names of the string's field and of the field around that. */
export function mapStrings<Value>(
  value: Value,
  change: (text: string, field: string, parent: string) => string,
  field = "",
  parent = "",
): Value {
  if (typeof value === "string") return change(value, field, parent) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, field, parent)) as Value;
  const isPlainObject = typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
  if (!isPlainObject) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapStrings(item, change, name, field)])) as Value;
}
