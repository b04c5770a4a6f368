import { CLASS_HINTS } from "../../../lexicon/class-hints.ts";
import { say } from "../../../message.ts";
import { collapse } from "../../../words.ts";
import {
  cssString,
  idSelector,
  isPositional,
  type Locators,
  lastPartOf,
  MAX_ALTERNATIVES,
  MAX_LOCATOR_LENGTH,
} from "../locators.ts";
import { cannotExpress } from "../reading.ts";

/** How the IDE finds an element by its whole text, or a button by its caption. */
const BY_WORDS = /^xpath=\(?\/\/(?:\w+\[contains\((?:\.|text\(\)), ?'([^']+)'\)\]|input\[@value='([^']+)'\])(\)\[\d+\])?$/;

const xpathString = (text: string): string => (text.includes("'") ? `concat('${text.split("'").join(`',"'",'`)}')` : `'${text}'`);

function selectorOf(locator: string): string | undefined {
  if (/^\(*\.?\//.test(locator)) return `xpath=${locator}`;
  const [, strategy, value = ""] = /^(\w+)=(.*)$/s.exec(locator) ?? [];
  if (strategy && !value.trim()) return undefined;
  switch (strategy) {
    case "id":
      return idSelector(value);
    case "name":
      return `[name=${cssString(value)}]`;
    case "css":
      return value;
    case "xpath":
      return locator;
    case "partialLinkText":
      return `xpath=//a[contains(.,${xpathString(value)})]`;
    case undefined:
      // The first Selenium took a bare word for an id or a name.
      return /^[\w$:.-]+$/.test(locator) ? `[name=${cssString(locator)}], ${idSelector(locator)}` : undefined;
    default:
      return undefined;
  }
}

export const isOption = (locator: string): boolean =>
  locator.length < MAX_LOCATOR_LENGTH &&
  /^option(?![\w-])/i.test(lastPartOf(selectorOf(locator.trim())?.replace(/^(xpath=)\((.*)\)\[\d+\]$/, "$1$2") ?? ""));

/** The `id` or the `name` by which a part of a selector knows its element, as `id=a`. */
function identityIn(part: string): string | undefined {
  const [, id, attribute, value] = /^\w*(?:#([\w-]+)|\[@?(id|name)=["']?([^"'\]]+)["']?\])$/.exec(part) ?? [];
  return id ? `id=${id}` : attribute && `${attribute}=${value}`;
}

/** Whether an option's locators name a list that `list`, the locators of a `select`, plainly do not. */
export function isOfOtherList(option: readonly string[], list: readonly string[]): boolean {
  const selectorsOf = (locators: readonly string[]): string[] =>
    locators.slice(0, MAX_ALTERNATIVES).flatMap((each) => (each.length < MAX_LOCATOR_LENGTH && selectorOf(each.trim())) || []);
  const lists = selectorsOf(list).flatMap((selector) => identityIn(lastPartOf(selector)) ?? []);
  const parents = selectorsOf(option).flatMap((selector) => {
    const above = selector.slice(0, -lastPartOf(selector).length);
    const parent = lastPartOf(above);
    // Further up, an id may be the form's.
    const isList = /^select\b/i.test(parent) || (parent.startsWith("#") && /> *$/.test(above));
    return (isList && identityIn(parent)) || [];
  });
  const isRival = (parent: string): boolean => lists.some((own) => own.split("=")[0] === parent.split("=")[0]);
  return parents.some(isRival) && !parents.some((parent) => lists.includes(parent));
}

/** `targets` are the alternatives that were recorded. They count only while the target is still one of them. */
export function locatorsOf(command: string, target: string, targets: readonly string[]): Locators {
  const isRecorded = targets.includes(target);
  const all = [...new Set([target, ...(isRecorded ? targets.slice(0, MAX_ALTERNATIVES) : [])])]
    .filter((locator) => locator.length < MAX_LOCATOR_LENGTH)
    .map((locator) => locator.trim());
  const link = all.map((locator) => /^link(?:Text)?=(?:exact:)?(.+)$/s.exec(locator)?.[1]).find(Boolean);
  const selectors = all.flatMap((locator) => selectorOf(locator) ?? []);
  if (!link && selectors.length === 0)
    throw cannotExpress(command, say("has a locator that is empty or of an unknown kind", "的定位器为空或类型未知"));
  // Words identify what is pressed. Those of a field, or of a text that is checked, are its value.
  const isPressed = /click|mouse/i.test(command);
  const worded = isRecorded ? selectors.filter((selector) => BY_WORDS.test(selector)) : [];
  const [, text, caption] = (isPressed && BY_WORDS.exec(worded[0] ?? "")) || [];
  const isButton = selectors.some((selector) => CLASS_HINTS.buttonSelector.test(selector));
  const name = link ?? text ?? (isButton ? caption : undefined);
  const others = selectors.filter((selector) => !worded.includes(selector) || isPositional(selector) || (isPressed && !name));
  return {
    selectors: name || others.length > 0 ? others : selectors,
    name,
    role: link && "link",
    isNameEnough: Boolean(link) || !isPositional(worded[0] ?? ""),
  };
}

/** The choice that `select` names. */
export function optionNamed(command: string, locator: string): { value: string; by?: "value" } {
  const [, by = "label", option = locator] = /^(label|value|id|index)=(.*)$/s.exec(locator) ?? [];
  // The IDE writes a label that has odd spaces as a pattern.
  const label = option.startsWith("regexp:") ? collapse(option.slice("regexp:".length).replace(/\\s[+*]?/g, " ")) : option;
  const isPattern = label !== option && /[\\*+?|[(^$]/.test(label);
  if (by === "id" || by === "index" || isPattern)
    throw cannotExpress(
      command,
      say("chooses by position, id or pattern and not by label= or value=", "按位置、id 或模式选择，而不是按 label= 或 value="),
    );
  return { value: label, ...(by === "value" && { by }) };
}
