// Learns a write's signature from its demonstration.
import type { Param, Step } from "../trace/schema.ts";
import type { Carried, Signature, SignedRequest } from "../trace/signature-schema.ts";
import { isElementStep } from "../trace/steps.ts";
import { namesIn, namesInStep, placeholder } from "../trace/template.ts";
import { containsWords, fold } from "../words.ts";
import { fieldName, fieldsOf, isInPath, leafOf, type SentField, valuesNamed } from "../write/fields.ts";
import { recordsIn } from "../write/records.ts";
import { type Exchange, fitsPattern, isSafeMethod, MESSAGE, pathPattern } from "../write/requests.ts";
import { messagePattern, successOf } from "../write/success.ts";
import { placesIn, type ShownValue } from "./carried-values.ts";
import type { Draft } from "./draft.ts";

export interface Demonstration {
  /** The task's steps up to and with the write, and the draft of each. */
  steps: readonly Step[];
  drafts: readonly Draft[];
  params: ReadonlyMap<string, Param>;
  /** The requests that carried the write, and all the others of the recording. */
  own: readonly Exchange[];
  others: readonly Exchange[];
  /** For each parameter of a line, how many lines were given one. */
  lineCounts?: ReadonlyMap<string, number>;
}

/** So many of a record's fields, sent back as they came, make a request an edit of that record. */
const ECHOED_FIELDS = 4;
/** A name with a token in it is another name the next time. */
const RANDOM_NAME = /[a-f#]{12}|\w{40}/i;
const OPERATION_NAME = /^[\p{L}_.-]{1,40}$/u;
const MAX_TOLERATED = 10;

const KINDS: Partial<Record<Step["type"], ShownValue["kind"]>> = {
  date: "date",
  upload: "file",
  select: "choice",
  check: "choice",
};

function fieldsBefore(drafts: readonly Draft[], index: number): SentField[] {
  const pages = drafts.slice(0, index + 1).flatMap(({ pageUrl = "" }) => (URL.canParse(pageUrl) ? fieldsOf(pageUrl, "") : []));
  return [...pages, ...drafts.slice(0, index).flatMap(({ requests = [] }) => requests.flatMap(({ fields }) => fields))];
}

function shownValuesOf({ steps, drafts, params, own }: Demonstration): ShownValue[] {
  const elementSteps = steps.filter(isElementStep);
  const keys = new Set(
    steps.flatMap((step) =>
      [isElementStep(step) ? step.row?.key : [], step.shows?.map(({ text }) => text)]
        .flat()
        .flatMap((text) => namesIn(text ?? "")),
    ),
  );
  const labels = elementSteps.flatMap(({ target }) => target?.name ?? []);
  const earlier = drafts.flatMap(({ requests = [] }) => requests).filter((request) => !own.includes(request));
  return [...new Set(steps.flatMap(namesInStep))].flatMap((param) => {
    const value = params.get(param)?.recorded;
    if (value === undefined) return [];
    const sets = (step: Step): boolean =>
      ["value" in step && step.value, "file" in step && step.file, step.type === "check" && step.target?.name].includes(
        placeholder(param),
      );
    const index = steps.findLastIndex(sets);
    const setter = steps[index];
    // One choice may stand in the request as it is, where several will not.
    if (setter?.type === "select" && setter.several) return [];
    const code = drafts[index]?.code;
    const firstUse = steps.findIndex((step) => namesInStep(step).includes(param));
    const hasTwin = [...params].some(([name, { recorded }]) => name !== param && fold(recorded ?? "") === fold(value));
    return {
      param,
      value,
      kind: (setter && KINDS[setter.type]) ?? "text",
      isKey: keys.has(param),
      field: setter && isElementStep(setter) ? setter.target?.field : undefined,
      code,
      isCommon: hasTwin || labels.some((label) => containsWords(label, value)),
      wasSent: earlier.some(({ fields }) => fields.some((field) => !isInPath(field) && [value, code].includes(field.value))),
      rowCodes: drafts.flatMap(({ step, rowCodes = [] }) => ("row" in step && step.row?.key === value ? rowCodes : [])),
      earlierFields: fieldsBefore(drafts, firstUse),
    };
  });
}

/** The path with `*` also for each segment that is a parameter or a record's id. */
function signedPath({ url }: Exchange, carries: readonly Carried[]): string {
  const segments = pathPattern(url).split("/");
  return segments.map((segment, index) => (carries.some(({ field }) => field === `/${index}`) ? "*" : segment)).join("/");
}

const plainName = ({ name }: Pick<SentField, "name">): string => name.replace(/^\?/, "");

/** What tells the write from the recording's other requests to its path: its action fields, and more where those are not enough. */
function signedAction(
  request: Exchange,
  path: string,
  carries: readonly Carried[],
  others: readonly Exchange[],
): Record<string, string> {
  const carried = new Set(carries.map(({ field }) => plainName({ name: field })));
  const fixed = Object.entries(request.action).filter(([name]) => !carried.has(name));
  // A grid's button is named after its row's number.
  const action = Object.fromEntries(fixed.map(([name, value]) => [name, /\p{L}/u.test(value) ? fieldName(value) : value]));
  const candidates = request.fields.filter((field) => !isInPath(field) && !RANDOM_NAME.test(field.name));
  const spare = candidates.filter((field) => !carried.has(plainName(field))).toReversed();
  const bare: Exchange = { ...request, fields: [], action: {} };
  for (const other of isSafeMethod(request.method) ? [...others, bare] : others) {
    if (!fitsPattern(other, { method: request.method, path, action })) continue;
    const valuesIn = (field: SentField): string[] =>
      other.fields.flatMap(({ name, value }) => (name === field.name ? value : []));
    const absent = (field: SentField): boolean => valuesIn(field).length === 0;
    const differing = spare.find(
      (field) => !absent(field) && OPERATION_NAME.test(field.value) && !valuesIn(field).includes(field.value),
    );
    const extra = spare.find(absent) ?? (differing ? undefined : candidates.find(absent));
    if (extra) action[plainName(extra)] = "*";
    else if (differing) action[plainName(differing)] = differing.value;
  }
  return action;
}

function filledIn({ fields }: Exchange, named: ReadonlySet<string>, records: readonly Record<string, unknown>[]): string[] {
  // In an edit that sends the whole record back, another record may well have nothing where this one had something.
  const echoes = records.map((record) =>
    fields.filter(({ name, value }) => value !== "" && String(record[leafOf(name)]) === value),
  );
  const ofRecord = new Set(echoes.filter(({ length }) => length >= ECHOED_FIELDS).flat());
  const filled = fields.filter((field) => field.value !== "" && !isInPath(field) && !ofRecord.has(field));
  return [...new Set(filled.map(({ name }) => name))].filter(
    (name) => !named.has(plainName({ name })) && !RANDOM_NAME.test(name),
  );
}

/** Nothing for a write by a socket, whose messages cannot be held or matched with their replies. */
export function learnSignature(demonstration: Demonstration): Signature | undefined {
  const { own, others, drafts, lineCounts } = demonstration;
  if (own.length === 0 || own.some(({ method }) => method === MESSAGE)) return undefined;
  const shown = shownValuesOf(demonstration);
  const values = shown.map(({ value }) => value);
  const recordsWith = recordsIn(others.map(({ answer }) => answer));
  const records = shown.filter(({ isKey }) => isKey).flatMap(({ value }) => recordsWith(value));
  const { notices = [] } = drafts.at(-1) ?? {};

  const requests = own.map((request): SignedRequest => {
    // A request about one line alone, such as one that works out its price, cannot be asked for them all.
    const hasEveryLine = ({ param, field, as }: Carried): boolean =>
      as === "part" || valuesNamed(request.fields, field).length >= (lineCounts?.get(param) ?? 0);
    const carries = placesIn(request, shown, recordsWith).filter(hasEveryLine);
    const path = signedPath(request, carries);
    const action = signedAction(request, path, carries, others);
    const filled = filledIn(
      request,
      new Set([...Object.keys(action), ...carries.map(({ field }) => plainName({ name: field }))]),
      records,
    );
    // A demonstration that was refused has shown no success.
    const wasRefused = (request.status ?? 0) >= 400 || ["refusal", "login"].includes(request.answer?.says ?? "");
    const answer = wasRefused && !notices.some(({ tone }) => tone === "success") ? undefined : successOf(request, values);
    return {
      method: request.method,
      path,
      ...(Object.keys(action).length > 0 && { action }),
      ...(carries.length > 0 && { carries }),
      ...(filled.length > 0 && { filled }),
      ...(answer && { answer }),
    };
  });
  const tolerates = notices.flatMap(({ tone, text }) => (tone === "error" ? messagePattern(text, values) : []));
  return {
    requests: [...new Map(requests.map((request) => [JSON.stringify(request), request])).values()],
    ...(tolerates.length > 0 && { tolerates: [...new Set(tolerates)].slice(0, MAX_TOLERATED) }),
  };
}
