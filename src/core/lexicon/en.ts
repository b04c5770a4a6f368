import { NO_WORDS, regex } from "./regex.ts";
import type { Vocabulary, WordPatterns } from "./vocabulary.ts";

export const ENGLISH_MONTHS = "January February March April May June July August September October November December".split(" ");
const SHORT_MONTHS = ENGLISH_MONTHS.map((name) => name.slice(0, 3).toLowerCase());
const ROWS = /(?:results?|records?|items?|entries|rows?)\b/;

const words: WordPatterns = {
  // Messages, on a page or in an answer
  success: /(?<!un|not )success|(?<!not |n't |not be |n't be )\b(saved|submitted)\b/i,
  refusal: /(?<!no )\berror|\bfail|denied|invalid|cannot|could not|not allowed|incorrect|unsuccess/i,
  done: /(?<!already |not )\b(has|have|was|were) (been )?(rejected|declined|returned|approved|cancell?ed|created|added|updated|deleted|sent|forwarded|queued|recorded)\b|^\W*(rejected|declined|returned|approved|cancell?ed)\b|\bpartial/i,
  noneFailed: /(fail(ed|ures?)|errors?)\s*[:=]?\s*0(?![\d.])|\b(0|no|without) (\w+ )?(fail(ed|ures?)|errors?)\b/i,
  noneSucceeded:
    /(?<![\d.,])\b0 (\w+ ){0,2}(succeeded|successful|saved|submitted|updated|imported)|(succeeded|success(ful)?|saved)\s*[:=]\s*0(?![\d.])/i,
  reading:
    /\b(search|query|loaded|refreshed|fetched|retrieved|logged in|signed in|login|export(ed)?|download(ed)?|copied|valid(ated)?|found|welcome)\b/i,
  serverFault:
    /(internal|unexpected|unknown|server|system) (server )?error|something went wrong|(?<!session )timed? ?out|(NullPointer|Runtime|IO)Exception/i,
  valueMissing: /required/i,
  sessionOver: /(session|token).{0,12}(expired|timed out)|not (logged|signed) in|unauthenticated/i,
  loading: /loading|processing/i,

  // Buttons and links
  signIn: /\b(log|sign)[ -]?(in|on)\b/i,
  notSignIn: /out/i,
  signOut: /^(log|sign)[ -]?(out|off)\b/i,
  sendButton: /^(submit|send|confirm|ok|yes)\W*$/i,
  writeButton:
    /^(save|submit|approve|reject|delete|remove|confirm|publish|send|pay|buy|order|place ?order|add ?to|check ?out|update|create|post|yes|ok)\b/i,
  openerButton: /^(add|new|edit|import|upload)\b/i,
  readButton: /\b(search|filter|find|view|refresh|reset|next|previous|details?|export|download)\b/i,
  minorButton:
    /^(copy|copied|(show|read|see) (more|less|all)|more|less|expand|collapse|show|hide|open|close|share|print|preview|cancel|enable|disable|(un)?follow)$/i,
  timeSpan: /\d+(sec(ond)?|min(ute)?|hour|hr|[smh])s?(?=ago|left|\d)/i,
  addButton: /\b(add|insert|append|clear)\b/i,
  confirmButton: /^(ok|yes|confirm)/i,
  dismissButton: /^(ok|close|gotit)$/,
  noticeButton:
    /^((ok,?)?gotit|(close|dismiss)(this)?(dialog|window|notice|message|banner)?|skip.{0,10}|(maybe|remindme)?later|notnow|no,?thanks|do(n.?t|not)show.{0,20})\W*$/,
  consent: /\b(uses?|using|use of|accept( all)?|allow( all)?) cookies\b|\bcookie (policy|settings|preferences|notice)/i,
  applyButton: /^(ok|apply|done)$/,
  negation: /\b(no|not|un\w+|dis\w+|cancel)\b/i,
  yes: /^(y|yes)$/i,

  // Fields
  placeholderPrompt: /^(please )?(enter|select|choose|type)( an?| the| your)? /i,
  sampleValue: /^(e\.?g\.|for example|example:|(please )?(select|choose|enter|type)( one| here)?\W*$|optional$|required$)/i,
  mustBeFilled: /(?<!not )\b(required|mandatory)\b/i,
  newLineButton: /\b(add|insert|append|new|another)\b/i,
  stateCaption: /\b(status|state|stage|result)\b/i,
  copula: /\bis\b/,
  clearMark: /^[[(<【]clear[\])>】]$/i,
  requiredNote: /\s*\((required|optional)\)$/i,
  connector: /^(to|and|until|through|x)$/i,
  password: /passw(or)?d|passcode|\b(pwd?|psw|pass)\b|\bpin\b|secret(?!ar)|api.?key/i,
  oneTimeCode: /captcha|kaptcha|\b[to]?otp\b|one.?time|(verif\w*|sms|check|valid\w*|auth|security|2fa|mfa).?code|\bvcode\b/i,
  newPassword: /new|confirm|repeat/i,

  // Around a record's key
  noSuchRecord: /\bnot found|\bno (such|results?|match\w*|records?)\b|\bno \w+ found|nothing found|(not|n't) (find|exist)/i,
  afterName: NO_WORDS,
  beforeName: /\b([Aa]pprove|[Rr]eject|[Dd]elete|[Rr]emove|[Ee]dit|[Pp]ay|Dear|To|For|From|Customer|Employee|User|M(r|rs|s)\.?)/,
  insideName: /of|and|de|van|von/,
  sumsCaption: /total|\bsum\b|balance/i,
  possessive: NO_WORDS,

  // Column headers
  keyHeader: /\b(code|no|number|key|sku|ref|reference|username|login|e-?mail)\b/i,
  nameHeader: /\b(id|name|title|subject)\b/i,
  notKeyHeader: /^(#|actions?|)$|status|amount|date|time|total|price/i,
  rowNumberHeader: /^(#|no\.?|nr\.?|pos\.?|seq\.?|(line|row)( no\.?| #)?)$/i,
  notDetailHeader: /action|operation|status|state/i,
  codeHeader: /(?:^|[^a-z])(?:id|code|phone|tel|mobile|fax|zip|postcode|sku|version)$/i,
  actionsHeader: /^(actions?|operations?|operate|options|edit|modify)$/i,
  endNote: /^\W*(no more|end of (the )?(list|results))\b/i,
  weekdayHeaders: /^(su|mo)\w* (mo|tu)\w* (tu|we)\w* (we|th)/i,

  // Rows of sums
  sums: /(grand|sub-?|page)?totals?|sum|summary/,
  nameLikeSums: /^(totals?|sum|summary)(\(.*\))?$/,
  sumsWord: /\b((grand|sub|page)?totals?|sum|summary|average|avg)\b/i,
  sumsScope: NO_WORDS,
  sheetSums: /^(?:grand)?total:?$/,
  subtotal: /^sub-?total:?$/,
  templateSums: /^\s*(?:grand |sub)?total\b/i,

  // Pagers
  nextPage: /^((goto)?next(page|\d+(?!\d|page)[a-z]{0,9})?|older(posts|entries)?)$/,
  previousPage: /^((goto)?prev(ious)?(page|\d+(?!\d|page)[a-z]{0,9})?|newer(posts|entries)?)$/,
  firstPage: /^(goto)?first(page)?$/,
  lastPage: /^(goto)?last(page)?$/,
  loadMore: /^((load|show|view|see)\d*more[a-z]{0,9}|more)$/,
  onwardLink: /^\W*(?:next|older|earlier|more|forward)\b/i,
  showAll: /^(show|view|see|load|display)all[\da-z]{0,16}$/,
  pageChoice: /\bpage\b/i,
  placeholder: /^(?:loading|fetching|please wait)(?:\.{3}|…)$/i,
  noRows: /\bno (?:more |matching |further )?(?:data|results?|records?|rows|items|entries)|nothing (?:found|to show)/i,
  serverTrouble:
    /\bbusy\b|try again|unavailable|timed out|too many requests|went wrong|(?:server|an|unexpected) error|failed to/i,
  bareNext: /^\W*next\W*$/i,
  bareMore: /^more$/i,
  homePage: NO_WORDS,
  pagerLabel: /pagin/i,
  inPagerControl: /page|go/i,
  pagingOrLoading: /page|load/i,
  pagerRow: /\b(next|previous)\b/i,
  perPage: /per page|entries|page size/i,

  // Counts of rows and pages, in lower case. counts.ts builds sentences of them.
  countCaption: /total|\b(of|results?|records?|items?|entries|rows)\b/i,
  notATotal: /(?:about|over|more than|at least) ?\d+|\d+ of \d+ [a-z() ]*selected|\d+ (?:unread|new) /,
  moreRows: /^\W*(?:and |plus |there are )?\d+ (?:more|others?|remaining)\b(?! (?:days?|hours?))|\d+ (?:[a-z]+ ){0,2}not shown/,
  cutShort:
    /(?:showing|only|displaying) (?:only )?(?:the )?(?:first|latest|last|top) (\d+)|(?:first|latest) (\d+) [a-z ]*(?:shown|displayed|only)|(?:limited|truncated|capped) (?:to|at) (?:the first )?(\d+)/,
  showing: /\b(?:show|display|list|view)(?:ing|ed|n)\b|results?|records?|rows|entries|items/,
  partOf: /(?:[a-z]+ )?(?:out )?of(?: about| over)?/,
  notACount: /(?:step|page) \d+|\d+ ?(?:m?s|sec\w*|min\w*|hours?|days?|[kmgt]b)\b|\d+ (?:[a-z]+ )?(?:per|a) page/,
  rangeTo: /to/,
  rangeUnit: ROWS,
  outOf: /of/,
  rangeOfPages: /pages/,
  totalLabel: regex`total ${ROWS}`,
  pagerTotalLabel: /total/,
  pageUnit: /page/,
  notARowNoun: /(?:of|to|per|go|next|last|prev\w*|pages?|rows|items|entries)\b/,
  beforePageNumber: /page/,
  afterPageNumber: NO_WORDS,
  beforePageCount: /of/,
  afterPageCount: /pages/,
  goToPage: NO_WORDS,

  // Dates and amounts
  yearMark: NO_WORDS,
  monthMark: NO_WORDS,
  dayMark: NO_WORDS,
  typedDayMark: /st|nd|rd|th/i,
  halfOfDay: /[ap]\.?m\.?/i,
  afternoon: /^p/i,
  unclearMorning: NO_WORDS,
  typedDateTo: /\sto\s/i,
  shownDateTo: NO_WORDS,
  today: /today/i,
  forward: /next/i,
  back: /prev/i,
  year: /year/i,
  currencyUnit: NO_WORDS,
};

export const en: Vocabulary = {
  words,
  sentences: {
    total: NO_WORDS,
    countedRows: regex`(?<!\d |[\d.]|showing |show |top |last |first )(\d+) (?:total )?${ROWS}(?! ?(?:per|/|selected|a page))`,
    pagerTotal: NO_WORDS,
    firstRow: NO_WORDS,
    page: NO_WORDS,
  },
  confirmations: ["ok", "confirm"],
  passwordHeaders: [],
  relativeDates: {
    today: "today",
    yesterday: "yesterday",
    tomorrow: "tomorrow",
    "this-week": "this-week",
    "last-week": "last-week",
    "this-month": "this-month",
    "last-month": "last-month",
    "this-quarter": "this-quarter",
    "last-quarter": "last-quarter",
    "this-year": "this-year",
    "last-year": "last-year",
  },
  dateShapes: [
    /^(?<month>[A-Z][a-z]{2,8})(?<a> )(?<day>\d\d?)(?<b>,? )(?<year>\d{4})/,
    /^(?<day>\d\d?)(?<a>[ -])(?<month>[A-Z][a-z]{2,8})(?<b>\k<a>)(?<year>\d{4})/,
  ],
  months: ENGLISH_MONTHS,
  weekdays: ["sun", "mon", "tues?", "wed(?:nes)?", "thu(?:rs?)?", "fri", "sat(?:ur)?"].map(
    (day) => new RegExp(`\\b${day}(?:day)?\\b`, "i"),
  ),
  monthIn: (heading: string): number => SHORT_MONTHS.findIndex((name) => heading.toLowerCase().includes(name)) + 1,
  scales: {},
};
