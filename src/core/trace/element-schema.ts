// How a trace names an element, a row, and the place where a record's key shows.
import * as v from "valibot";

export const text = v.optional(v.string());
export const filledText = v.pipe(v.string(), v.regex(/\S/, "text that is not blank"));

/** What a person would notice about an element. Every field is evidence; none decides alone. */
export const descriptionSchema = v.strictObject({
  role: text,
  tag: text,
  /** Its own words: text, value of a button, `aria-label`, `alt` or `title`. */
  name: text,
  /** The caption of the form field that it is, or is part of. */
  label: text,
  placeholder: text,
  id: text,
  /** The `name` attribute. */
  field: text,
  testId: text,
  inputType: text,
  href: text,
  classes: v.optional(v.array(v.string())),
  /** The words around it. */
  near: text,
  /** The title of the dialog that holds it; empty for a dialog without one. */
  dialog: text,
  /** Among namesakes: the title of a panel that holds it. */
  section: text,
  /** The numbers in `name` count something, and may differ while `href` and `id` stay the same. */
  hasCounter: v.optional(v.boolean()),
  /** The URL path of its frame; absent in the top document. */
  frame: text,
  /** From version 1, which had no `row.list`: the words that its card must show, and how many levels above it the card is. */
  item: text,
  itemDepth: v.optional(v.number()),
  /** Tags from the root down. Only ever a tie-breaker among elements that already fit. */
  path: text,
  /** x, y, width and height. */
  box: v.optional(v.tuple([v.number(), v.number(), v.number(), v.number()])),
});

/** A list that is no table. */
export const itemListSchema = v.strictObject({
  /** The selector of its items. */
  items: filledText,
  /** The selector, within an item, of the element whose text is the key. */
  key: filledText,
  /** The caption that the text begins with. */
  after: text,
  /** The key is one word of that text, and not all of it. */
  part: v.optional(v.boolean()),
});

/** The table row whose cell under `column` is exactly `key`. In a `list`, the item with that key, and `column` only names it. */
export const rowSchema = v.strictObject({
  column: filledText,
  key: filledText,
  /** The key may also be the link or the line that the cell begins with. */
  lead: v.optional(v.boolean()),
  list: v.optional(itemListSchema),
  /** The header over the cell that the step edits in place. */
  cell: v.optional(filledText),
});

/** Words that must be on the page before the step acts: `text`, standing after the words `after` or in the field so labelled. */
export const shownSchema = v.strictObject({
  text: filledText,
  /** Empty where `text` begins its line. A `…` in front stands for any words. */
  after: text,
  /** The word that followed `text` in the demonstration, which is thus no part of it. Empty where nothing did. */
  before: text,
  field: text,
  /** The field is one that cannot be typed in, so the search box of the same name will not do. */
  readOnly: v.optional(v.boolean()),
  /** In how many different places it must show so. */
  times: v.optional(v.pipe(v.number(), v.integer("a whole number"), v.minValue(1))),
  /** It may be behind the element's dialog, or in another frame. */
  anywhere: v.optional(v.boolean()),
});
