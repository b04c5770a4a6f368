import type { Step, Trace } from "./schema.ts";
import { flatten } from "./tree.ts";

export type Values = Readonly<Record<string, string>>;

const PLACEHOLDER = /\{\{([^{}]+)\}\}/g;

export const placeholder = (name: string): string => `{{${name}}}`;

export const namesIn = (template: string): string[] => Array.from(template.matchAll(PLACEHOLDER), ([, name = ""]) => name.trim());

/** Every character that is not plainly part of a name, as a CSS escape. It then means itself in a string and in an identifier. */
const escapeCss = (value: string): string =>
  value.replace(/^\d|[^\w\u0080-\u{10ffff}]/gu, (character) => `\\${character.codePointAt(0)?.toString(16).padStart(6, "0")} `);

/** One pass, so that a value which looks like a placeholder stays as it is. */
export function fillTemplate(template: string, values: Values, encode: (value: string) => string = String): string {
  return template.replace(PLACEHOLDER, (whole, name: string) =>
    Object.hasOwn(values, name.trim()) ? encode(values[name.trim()] ?? "") : whole,
  );
}

/** Prose for people, regular expressions, names and what a server said are never templates. Inner steps are filled as they run. */
const LITERAL_FIELDS = ["label", "pattern", "signature", "into", "of", "steps", "else"];

export function mapTemplates<Value>(value: Value, change: (template: string, field: string) => string, field = ""): Value {
  if (typeof value === "string") return change(value, field) as Value;
  if (Array.isArray(value)) return value.map((item) => mapTemplates(item, change, field)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => {
    const isLiteral = LITERAL_FIELDS.includes(key) && field !== "target";
    return [key, isLiteral ? item : mapTemplates(item, change, key)];
  });
  return Object.fromEntries(entries) as Value;
}

/** The names that a step itself uses, of parameters and of values that were read. */
export function namesInStep(step: Step): string[] {
  const names: string[] = [];
  mapTemplates(step, (template) => {
    names.push(...namesIn(template));
    return template;
  });
  return names;
}

export const namesUsedBy = (steps: readonly Step[]): Set<string> => new Set(flatten(steps).flatMap(namesInStep));

/** The parameters of the task itself: those that its steps or its start page use. */
export function taskParameters({ startUrl, steps, verify = [], params = {} }: Trace): Set<string> {
  const names = [...namesIn(startUrl), ...namesUsedBy([...steps, ...verify])];
  return new Set(names.filter((name) => Object.hasOwn(params, name)));
}

/** The step with values in place of its placeholders, each encoded so that it stays data where it lands. */
export function fillStep<Filled extends Step>(step: Filled, values: Values): Filled {
  return mapTemplates(step, (template, field) => {
    if (field === "selector") return fillTemplate(template, values, escapeCss);
    const isPartOfUrl = (field === "url" || field === "href") && !/^\{\{[^{}]+\}\}$/.test(template);
    return fillTemplate(template, values, isPartOfUrl ? encodeURIComponent : String);
  });
}

export const literalUrl = (url: string): string => url.replaceAll("{{", "%7B%7B");

/** Spacing never matters where words are compared, so a space keeps two braces apart at no cost. */
export const literalWords = (words: string): string => words.replace(/\{(?=\{)/g, "{ ");

function literalSelector(selector: string): string {
  if (!selector.startsWith("xpath=")) return selector.replace(/(?<!\\)\{(?=\{)|(?<=\\\{)\{/g, "\\7b ");
  return selector.replace(/"[^"]*"|'[^']*'/g, (text) =>
    text.includes("{{") ? `concat(${text.replace(/\{(?=\{)/g, `{${text[0]},${text[0]}`)})` : text,
  );
}

/** These become the values of parameters, which are never read as templates. */
const VALUE_FIELDS = ["value", "file", "key", "item"];

/** A step taken from a page or a recording, written so that any `{{…}}` in it stays text. */
export const literalStep = (step: Step): Step =>
  mapTemplates(step, (text, field) => {
    if (!text.includes("{{") || VALUE_FIELDS.includes(field)) return text;
    return field === "selector" ? literalSelector(text) : field === "url" ? literalUrl(text) : literalWords(text);
  });
