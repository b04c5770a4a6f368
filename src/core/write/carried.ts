// Whether a request that is about to leave carries this row's values.
import { resolveDates } from "../dates.ts";
import { type Message, say } from "../message.ts";
import type { Param } from "../trace/schema.ts";
import type { Carried, Signature, SignedRequest } from "../trace/signature-schema.ts";
import type { Values } from "../trace/template.ts";
import { cut, fold } from "../words.ts";
import type { Answer } from "./answer.ts";
import { type SentField, valuesNamed } from "./fields.ts";
import { isIdOf } from "./records.ts";
import { fitsPattern, isSafeMethod, nameRequest, type RequestLine } from "./requests.ts";
import { isSpelt } from "./spelling.ts";

/** What one run of a task is to send. */
export interface WantedValues {
  values: Values;
  params: Readonly<Record<string, Param>>;
  /** For a parameter that chose an option, the value that the page gives that option. */
  codes: Values;
  /** The same for each line of the task. */
  lines?: readonly Pick<WantedValues, "values" | "codes">[];
  /** The optional parameters that were blank, so that their fields were left alone. They are not among the values. */
  blank?: readonly string[];
  /** The last answers that brought rows. */
  lists?: readonly Answer[];
  today: string;
}

const MAX_QUOTED = 40;
const DATE_SPELLINGS: readonly Carried["as"][] = ["date", "day-first", "month-first", "instant"];

function wantedText({ param, as, end }: Carried, { values, today }: WantedValues): string {
  const value = values[param] ?? "";
  if (!DATE_SPELLINGS.includes(as)) return value;
  return (
    resolveDates(value, today)
      ?.at(end ? -1 : 0)
      ?.slice(0, "YYYY-MM-DD".length) ?? value
  );
}

/** Where the page does not say what stands for the value, all that is known is that another value has another code. */
function isRightCode(sent: string, { param, recorded }: Carried, { values, params, codes, lists = [] }: WantedValues): boolean {
  if (Object.hasOwn(codes, param)) return sent === codes[param];
  const isAsRecorded = fold(values[param] ?? "") === fold(params[param]?.recorded ?? values[param] ?? "");
  if (isAsRecorded || !sent.split(",").includes(recorded ?? "")) return sent !== "";
  // A task that was shown on a test system meets other ids on the real one.
  return isIdOf(sent, values[param] ?? "", lists);
}

function isCarried(place: Carried, fields: readonly SentField[], wanted: WantedValues): boolean {
  const text = wantedText(place, wanted);
  const sent = valuesNamed(fields, place.field);
  if (text.trim() === "") return place.as !== undefined || sent.length === 0 || sent.some((value) => value.trim() === "");
  if (place.alone && new Set(sent).size > 1) return false;
  return sent.some((value) => (place.as === "code" ? isRightCode(value, place, wanted) : isSpelt(value, text, place.as)));
}

function wrongValue(place: Carried, fields: readonly SentField[], wanted: WantedValues): Message {
  const { field, param, as, recorded } = place;
  const sent = valuesNamed(fields, field);
  const found = cut(sent.join(", "), MAX_QUOTED);
  const value = cut(wanted.values[param] ?? "", MAX_QUOTED);
  if (as === "code" && sent.includes(recorded ?? ""))
    return say(
      `its field ${field} has "${found}", as in the demonstration, though ${param} is now "${value}"`,
      `其字段 ${field} 仍是演示时的“${found}”，而${param}现在是“${value}”`,
    );
  return say(
    `its field ${field} has "${found}", but ${param} is "${value}"`,
    `其字段 ${field} 为“${found}”，而${param}是“${value}”`,
  );
}

/** The first line whose value the request lacks. Two lines that say the same need it twice. */
function missingLine(place: Carried, fields: readonly SentField[], wanted: WantedValues): WantedValues | undefined {
  const spare = fields.filter(({ name }) => name === place.field);
  for (const line of wanted.lines ?? []) {
    if (!line.values[place.param]?.trim()) continue;
    const ofLine = { ...wanted, ...line };
    const index = spare.findIndex((field) => isCarried(place, [field], ofLine));
    if (index < 0) return ofLine;
    // A text that joins the lines has them all in one field.
    if (place.as !== "part") spare.splice(index, 1);
  }
  return undefined;
}

/** The values, of the task or of one of its lines, that the request lacks in this place. */
function lackingIn(place: Carried, fields: readonly SentField[], wanted: WantedValues): WantedValues | undefined {
  const isGiven = Object.hasOwn(wanted.values, place.param);
  const isOfLines = wanted.lines?.some(({ values }) => Object.hasOwn(values, place.param));
  if (!isGiven && (isOfLines || wanted.blank?.includes(place.param))) return missingLine(place, fields, wanted);
  return isCarried(place, fields, wanted) ? undefined : wanted;
}

function flawAgainst(
  { carries = [], filled = [] }: SignedRequest,
  { fields }: RequestLine,
  wanted: WantedValues,
): Message | undefined {
  const holds = (place: Carried): boolean => !lackingIn(place, fields, wanted);
  const standsIn = (place: Carried, other: Carried): boolean =>
    Boolean(place.loose && other.loose) &&
    other.param === place.param &&
    other.end === place.end &&
    (other.as === "code") === (place.as === "code");
  const wrong = carries.find((place) => !holds(place) && !carries.some((other) => standsIn(place, other) && holds(other)));
  if (wrong) return wrongValue(wrong, fields, lackingIn(wrong, fields, wanted) ?? wanted);
  // Which fields stand for such a parameter is not known, so any of them may rightly be empty.
  const cleared = Object.keys(wanted.values).filter((name) => wanted.params[name]?.optional && wanted.values[name] === "");
  if ([...(wanted.blank ?? []), ...cleared].some((name) => !carries.some(({ param }) => param === name))) return undefined;

  // A browser sends a form's empty fields too, so one that is missing has been taken off the form. JSON leaves out what is undefined.
  const isEmpty = (name: string): boolean => {
    const sent = valuesNamed(fields, name);
    return sent.length > 0 ? sent.every((value) => value === "") : fields.some(({ isJson }) => isJson);
  };
  const empty = filled.find(isEmpty);
  return empty === undefined
    ? undefined
    : say(
        `its field ${empty} is empty, and was filled in the demonstration (if it may be empty, take it out of the step's "filled")`,
        `其字段 ${empty} 为空，而演示时有值（若允许为空，请将它从该步骤的 "filled" 中删去）`,
      );
}

/** The demonstrated requests that this one could be. A loop sends several to one path. */
export const signedAs = (request: RequestLine, signature: Signature | undefined): SignedRequest[] =>
  // The page that a write by GET is redirected to may have the same path.
  request.isRedirect && isSafeMethod(request.method)
    ? []
    : (signature?.requests.filter((signed) => fitsPattern(request, signed)) ?? []);

/** The demonstrated request whose values this one has, if any. */
export const satisfiedBy = (request: RequestLine, signature: Signature | undefined, wanted: WantedValues): SignedRequest[] =>
  signedAs(request, signature).filter((signed) => !flawAgainst(signed, request, wanted));

/** Why the request must not be sent, if it is the write's and something is wrong with it. */
export function flawOfRequest(request: RequestLine, signature: Signature | undefined, wanted: WantedValues): Message | undefined {
  const flaws = signedAs(request, signature).map((signed) => flawAgainst(signed, request, wanted));
  const [first] = flaws;
  if (!first || flaws.includes(undefined)) return undefined;
  const name = nameRequest(request);
  return say(`${name} was held back, since ${first.en}`, `${name} 已被拦下，因为${first.zh}`);
}

/** Whether any field is one of the row's values. A single digit or letter is in any request. */
export function carriesValues({ fields }: RequestLine, { values, lines = [] }: Pick<WantedValues, "values" | "lines">): boolean {
  const all = [values, ...lines.map((line) => line.values)].flatMap((own) => Object.values(own));
  const telling = new Set(all.flatMap((value) => (value.trim().length > 1 ? fold(value) : [])));
  return fields.some(({ value }) => telling.has(fold(value)));
}
