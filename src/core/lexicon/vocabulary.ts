/**
 * Each language's patterns are joined with the others' into one, so they must stand alone: with their own anchors, and with
 * no back-references. A flag of one holds for all. "Folded" text is in lower case and has no spaces: see `fold`.
 */
export interface WordPatterns {
  // Messages, on a page or in an answer
  /** The match is what a recorded write expects to see again. */
  success: RegExp;
  refusal: RegExp;
  /** Tells of something that has been done, welcome or not, or done in part. */
  done: RegExp;
  /** The parts of a tally that count nothing: "0 failed", "0 saved". */
  noneFailed: RegExp;
  noneSucceeded: RegExp;
  /** What succeeds without changing data: a search, a login, a copy. */
  reading: RegExp;
  /** A crash or a time-out, which may have come after the change was stored. */
  serverFault: RegExp;
  valueMissing: RegExp;
  sessionOver: RegExp;
  loading: RegExp;

  // Buttons and links
  signIn: RegExp;
  /** Beside a word for signing in, these make it another button: "Log out", or a log of logins. */
  notSignIn: RegExp;
  signOut: RegExp;
  /** These send any form, a sign-in form too, and say nothing of what it does. */
  sendButton: RegExp;
  writeButton: RegExp;
  /** These open a form as often as they send one. */
  openerButton: RegExp;
  readButton: RegExp;
  /** Other things that a row offers beside a value: to copy it, to unfold it, to switch it on. */
  minorButton: RegExp;
  /** The span in "3 minutes ago", in text that is folded. */
  timeSpan: RegExp;
  /** Makes a line or a chip of what is in the fields beside it. */
  addButton: RegExp;
  /** Answers "Are you sure?". */
  confirmButton: RegExp;
  /** Closes a message. Folded. */
  dismissButton: RegExp;
  /** These close a notice and agree to nothing. For folded words. */
  noticeButton: RegExp;
  /** In a banner that asks whether cookies may be set. */
  consent: RegExp;
  /** Closes a picker's panel and keeps the choice. Folded. */
  applyButton: RegExp;
  /** Turns a button into its opposite: "Approve" and "Do not approve". */
  negation: RegExp;
  /** What a person types to agree. */
  yes: RegExp;

  // Fields
  /** What a placeholder says before the field's name. */
  placeholderPrompt: RegExp;
  /** Begins a placeholder that gives an example, or is one that names nothing. */
  sampleValue: RegExp;
  /** At the end of a caption, and no part of the field's name. */
  requiredNote: RegExp;
  /** All of a cell that asks for its field to be emptied, folded. */
  clearMark: RegExp;
  /** Anywhere in a caption or a placeholder. */
  mustBeFilled: RegExp;
  /** Gives a form one more line. */
  newLineButton: RegExp;
  /** Over or beside where a record stands in its process. */
  stateCaption: RegExp;
  /** Between a caption and its value in a sentence. */
  copula: RegExp;
  /** All the words between two fields that share a caption. */
  connector: RegExp;
  /** In a field's label, placeholder, name or selector. */
  password: RegExp;
  oneTimeCode: RegExp;
  /** In the caption of a password field. */
  newPassword: RegExp;

  // Around a record's key
  /** Says that a search has found nothing. The key in such a line is an echo. */
  noSuchRecord: RegExp;
  /** Follows a name with no space, and is never the end of one. */
  afterName: RegExp;
  /** Stands before a name, and is never the start of one. */
  beforeName: RegExp;
  /** A word in lower case that may stand between two parts of a name. */
  insideName: RegExp;
  /** Before a figure that the page has worked out. */
  sumsCaption: RegExp;
  /** Joins a name to a caption with no space between. */
  possessive: RegExp;

  // Column headers
  /** Over a code that identifies a record. */
  keyHeader: RegExp;
  nameHeader: RegExp;
  /** Over a position, a state, an amount or a date, which identify no record. */
  notKeyHeader: RegExp;
  /** Over numbers that only count the rows. */
  rowNumberHeader: RegExp;
  /** Over cells whose words a dialog uses for its own question, such as "Approve" or "Delete". */
  notDetailHeader: RegExp;
  /** Over digits that are no number: phones, postcodes, versions. */
  codeHeader: RegExp;
  /** Over each row's buttons. */
  actionsHeader: RegExp;
  /** A line under the last row that only says so. */
  endNote: RegExp;
  /** The headers of a calendar, joined by spaces. */
  weekdayHeaders: RegExp;

  // Rows of sums
  /** The label of a row of sums on a page. Folded. */
  sums: RegExp;
  /** Those of `sums` that may as well be a name. Folded. */
  nameLikeSums: RegExp;
  /** Anywhere in a label that may be one of sums or averages: "Sales subtotal". */
  sumsWord: RegExp;
  /** May stand before `sums`. */
  sumsScope: RegExp;
  /** The label in a sheet of rows to run. Folded. */
  sheetSums: RegExp;
  /** The same for the sums of some of its rows. */
  subtotal: RegExp;
  /** The label in a workbook template. */
  templateSums: RegExp;

  // Pagers
  /** The whole text of a control, folded and without arrows, as are the next four. */
  nextPage: RegExp;
  previousPage: RegExp;
  firstPage: RegExp;
  lastPage: RegExp;
  loadMore: RegExp;
  /** How a link to further rows begins. */
  onwardLink: RegExp;
  /** Folded, and with letters and digits only. */
  showAll: RegExp;
  /** Beside the dropdown that picks a page. */
  pageChoice: RegExp;
  /** All that a cell says while its value is on its way. */
  placeholder: RegExp;
  /** In place of a list's rows, and of a page that could not be made. */
  noRows: RegExp;
  serverTrouble: RegExp;
  /** May as well be a wizard's button, or lead to another article. */
  bareNext: RegExp;
  /** On a link with `rel=next` this turns the page, and does not lengthen the list. */
  bareMore: RegExp;
  /** A word for the first page that also means the site's home page. */
  homePage: RegExp;
  /** The `aria-label` of a pager. */
  pagerLabel: RegExp;
  /** On a pager's own controls, such as the box to jump to a page. */
  inPagerControl: RegExp;
  /** Shows that a "Next" or "More" outside a pager is about the list. */
  pagingOrLoading: RegExp;
  /** In a table's row that holds the pager. */
  pagerRow: RegExp;
  /** Beside the control for the page size. */
  perPage: RegExp;

  // Counts of rows and pages, in lower case. counts.ts builds sentences of them.
  /** Any text with these is read for counts. */
  countCaption: RegExp;
  /** An estimate, or a count of selected rows, with its number. */
  notATotal: RegExp;
  /** Says that so many rows are left out. */
  moreRows: RegExp;
  /** Says that only so many are shown. Each group is that number. */
  cutShort: RegExp;
  /** Shows that figures are about what is on the page. */
  showing: RegExp;
  /** Between the rows that are shown and all that there are. */
  partOf: RegExp;
  /** A figure with a word that shows it to count something else. */
  notACount: RegExp;
  /** The "to" of "1 to 10 rows of 57 pages". The next three are its other words. */
  rangeTo: RegExp;
  rangeUnit: RegExp;
  outOf: RegExp;
  rangeOfPages: RegExp;
  /** Before the number of rows. */
  totalLabel: RegExp;
  /** The same, but only in a pager: elsewhere it may stand before an amount. */
  pagerTotalLabel: RegExp;
  /** After a number, makes it a count of pages and not of rows. */
  pageUnit: RegExp;
  /** In a pager, "57 invoices" is a total, unless this follows the number. */
  notARowNoun: RegExp;
  beforePageNumber: RegExp;
  afterPageNumber: RegExp;
  beforePageCount: RegExp;
  afterPageCount: RegExp;
  /** The caption of the box to jump to a page, with the number in it. */
  goToPage: RegExp;

  // Dates and amounts
  /** Follows the number of the year, as the next two follow the month's and the day's. */
  yearMark: RegExp;
  monthMark: RegExp;
  dayMark: RegExp;
  /** What may follow the day's number where a person types it. */
  typedDayMark: RegExp;
  /** Beside a time on the 12-hour clock. */
  halfOfDay: RegExp;
  /** The later of the two. */
  afternoon: RegExp;
  /** Before a time on the 12-hour clock whose 12 is midnight to a spreadsheet, and noon to a person. */
  unclearMorning: RegExp;
  /** Between the two dates of a range that a person gives. */
  typedDateTo: RegExp;
  /** Between the two dates of a range that a field shows. */
  shownDateTo: RegExp;
  /** In a calendar's cell, in place of the day's number. */
  today: RegExp;
  /** In the title of a calendar's arrow, as are the next two. */
  forward: RegExp;
  back: RegExp;
  year: RegExp;
  /** Follows an amount. */
  currencyUnit: RegExp;
}

/** Whole phrases about a list, in lower case. The first group of each is the number. */
export interface Sentences {
  /** 共 57 条 */
  total: RegExp;
  /** "57 results", with no word for "total". It is tried last. */
  countedRows: RegExp;
  /** A total that counts only in a pager. */
  pagerTotal: RegExp;
  /** The number of the first row on the page. */
  firstRow: RegExp;
  /** The number of the page. */
  page: RegExp;
}

export type RelativeDate = "today" | "yesterday" | "tomorrow" | `${"this" | "last"}-${"week" | "month" | "quarter" | "year"}`;

export interface Vocabulary {
  words: WordPatterns;
  sentences: Sentences;
  /** Names of a button that all mean "OK". Folded. */
  confirmations: string[];
  /** Headers of a sheet's column that stand for the parameter `password`. */
  passwordHeaders: string[];
  /** What a person may give in place of a date, in lower case. */
  relativeDates: Record<RelativeDate, string>;
  /** Dates in a cell, only in orders that cannot be misread. `a`, `b` and `end` follow the first, second and third part. */
  dateShapes: RegExp[];
  /** In order, where months are written by name. */
  months: string[];
  /** From Sunday on, each with its short forms. */
  weekdays: RegExp[];
  /** The month that a calendar's heading names, from 1 to 12, or else 0. */
  monthIn(heading: string): number;
  /** Words that multiply the number before them, each with its power of ten. */
  scales: Record<string, number>;
}
