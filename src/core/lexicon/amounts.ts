// How amounts are written in cells.
import { LANGUAGES, WORDS } from "./languages.ts";
import { regex } from "./regex.ts";

const CURRENCY = /[¥￥€£₩₹]|(?:US|HK|NT)?\$|CNY|RMB|USD|EUR/;
const DIGITS = /(?<whole>[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.(?<fraction>\d+))?/;
const UNIT = regex`[%€]|${WORDS.currencyUnit}`;

export const FIGURE = regex`^(?<lead>[-−+(]?)(?<currency>${CURRENCY}[ \u00a0]?)?(?<inner>[-−]?)${DIGITS}(?<unit>[ \u00a0]?${UNIT})?(?<close>\)?)$`;

export const SCALE_EXPONENTS: Record<string, number> = Object.fromEntries(
  LANGUAGES.flatMap(({ scales }) => Object.entries(scales)),
);
export const SCALE = new RegExp(Object.keys(SCALE_EXPONENTS).join("|"));
/** `344万`. The groups are the figure and a key of `SCALE_EXPONENTS`. */
export const SCALED_FIGURE = regex`^(.*\d) ?(${SCALE})${WORDS.currencyUnit}?$`;
