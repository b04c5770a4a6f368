// Where each parameter stood in a demonstrated request.

import { momentsIn } from "../dates.ts";
import { ANY_ID_FIELD, OPTION_CODE_KEY, RECORD_ID_FIELD } from "../lexicon/api-words.ts";
import type { Carried } from "../trace/signature-schema.ts";
import { fold } from "../words.ts";
import { fieldName, isInBody, isInPath, leafOf, pathOf, type SentField, valuesNamed } from "../write/fields.ts";
import type { RecordsWith } from "../write/records.ts";
import { type Exchange, pathPattern, wordsInName } from "../write/requests.ts";
import { amountIn, isSpelt, type Spelling } from "../write/spelling.ts";

/** What the demonstration showed of one parameter. */
export interface ShownValue {
  param: string;
  value: string;
  kind: "text" | "choice" | "date" | "file";
  /** Whether it says which record the task is about. */
  isKey: boolean;
  /** The `name` of the field that took it. */
  field?: string;
  /** The `value` of the option that was chosen. */
  code?: string;
  /** Whether it could be in the request for another reason: it is also a button's label, or another parameter's value. */
  isCommon: boolean;
  /** Whether an earlier request has already taken it, as a search does. */
  wasSent: boolean;
  /** For a key: what stood in the markup of its row alone. */
  rowCodes: readonly string[];
  /** The fields of the addresses and requests from before it was used. What they had is not of its record. */
  earlierFields: readonly SentField[];
}

/** Such a number is a page's, a status's or a version's as often as it is the user's. */
const SHORT_NUMBER = /^-?\d{1,3}$/;
const SHORTEST_PART = 4;
const DATE_SPELLINGS: readonly Spelling[] = ["date", "day-first", "month-first", "instant"];

const namesWhere = (fields: readonly SentField[], test: (field: SentField) => boolean): string[] => [
  ...new Set(fields.filter(test).map(({ name }) => name)),
];

/** Where the form's field and the request's have one name, no other place is the value's. */
function narrowed(names: string[], { param, field, isKey }: ShownValue): { names: string[]; isByName: boolean } {
  const same = names.filter((name) => fold(leafOf(name)) === fold(field ? leafOf(fieldName(field)) : param));
  return same.length > 0 && !isKey ? { names: same, isByName: true } : { names, isByName: false };
}

function datePlaces(fields: readonly SentField[], shown: ShownValue): Carried[] {
  const days = momentsIn(shown.value).map((moment) => moment.slice(0, "YYYY-MM-DD".length));
  return days.flatMap((day, index) =>
    DATE_SPELLINGS.flatMap((as) => {
      const { names } = narrowed(
        namesWhere(fields, ({ value }) => isSpelt(value, day, as)),
        shown,
      );
      // Today's date is in many requests.
      return names.map((field): Carried => ({ param: shown.param, field, as, ...(index > 0 && { end: true }), loose: true }));
    }),
  );
}

/** A key that a list of ids had alone must be alone again, or a tick has come along that nobody set. */
const isAlone = (fields: readonly SentField[], name: string): boolean =>
  !name.includes("#") && valuesNamed(fields, name).length === 1;

function textPlaces(fields: readonly SentField[], shown: ShownValue): Carried[] {
  const { param, value, kind, isKey, isCommon, wasSent } = shown;
  const isVague = isCommon || value.length < 2 || SHORT_NUMBER.test(value);
  const isLongEnough = value.length >= SHORTEST_PART || /\p{Script=Han}{2}/u.test(value);
  const changed: Spelling[] = amountIn(value) ? ["cents"] : [];
  const spellings: Spelling[] =
    kind === "file" ? ["file"] : [undefined, ...changed, ...(isLongEnough ? (["part"] as const) : [])];
  for (const as of spellings) {
    const isThere = (field: SentField): boolean => !(as && isInPath(field)) && isSpelt(field.value, value, as);
    const { names, isByName } = narrowed(namesWhere(fields, isThere), shown);
    if (names.length === 0) continue;
    if (isVague && wasSent && !isByName && !isKey) return [];
    // With a quantity of 1, the total is the price.
    const mayBeComputed = !isKey && amountIn(value) !== undefined;
    const isLoose = names.length > 1 && (isVague || mayBeComputed || as !== undefined);
    return names.map((field) => ({
      param,
      field,
      ...(as && { as }),
      ...(isLoose && { loose: true }),
      ...(isKey && !as && isAlone(fields, field) && { alone: true }),
    }));
  }
  return [];
}

function codePlaces(fields: readonly SentField[], shown: ShownValue, recordsWith: RecordsWith): Carried[] {
  const { param, value, code, wasSent, earlierFields } = shown;
  // Such as the user's groups, which go with every call.
  const isStanding = (field: SentField): boolean =>
    earlierFields.some((other) => other.name === field.name && other.value === field.value);
  const fromAnswers = recordsWith(value).flatMap((record) => Object.entries(record).filter(([key]) => OPTION_CODE_KEY.test(key)));
  const codes = (code === undefined ? fromAnswers.map(([, found]) => String(found)) : [code]).filter(
    (found) => found !== "" && (found !== value || found === code),
  );
  return [...new Set(codes)].flatMap((recorded) => {
    const { names, isByName } = narrowed(
      namesWhere(fields, (field) => !isInPath(field) && field.value === recorded),
      shown,
    );
    if (wasSent && !isByName) return [];
    return names
      .filter((name) => isByName || !isStanding({ name, value: recorded }))
      .map((field): Carried => ({ param, field, as: "code", recorded, ...(!isByName && { loose: true }) }));
  });
}

/** The fields that name the record by something other than its key. */
function idPlaces(request: Exchange, shown: ShownValue, hasKey: boolean, recordsWith: RecordsWith): Carried[] {
  const { param, value, rowCodes, earlierFields } = shown;
  const { url, action } = request;
  const fields = request.fields.filter((field) => field.value !== "" && field.value !== value);
  const entries = recordsWith(value).flatMap((record) => Object.entries(record));
  const known = new Set(entries.flatMap(([key, id]) => (RECORD_ID_FIELD.test(key) ? String(id) : [])));
  const ofRecord = new Set([...rowCodes, ...entries.map(([, inner]) => String(inner))]);
  const isNew = ({ name, value: sent }: SentField): boolean => !valuesNamed(earlierFields, name).includes(sent);
  const pathWords = wordsInName(pathOf(url)).map((word) => word.replace(/s$/, ""));
  const stars = pathPattern(url).split("/");
  // JSON-RPC numbers its calls in a field of that name.
  const numbersCall = ({ name }: SentField): boolean =>
    name === "id" && "method" in action && request.fields.some((field) => field.name.startsWith("params"));
  const isIdField = (field: SentField): boolean => ANY_ID_FIELD.test(leafOf(field.name)) && !numbersCall(field);
  const isIdSegment = (field: SentField): boolean => isInPath(field) && stars[Number(field.name.slice(1))] === "*";
  const kinds: ((field: SentField) => boolean)[] = [
    (field) => known.has(field.value) && (isIdField(field) || isIdSegment(field)),
    (field) => rowCodes.includes(field.value) && isNew(field) && !hasKey && (isIdField(field) || isIdSegment(field)),
    (field) =>
      isIdField(field) &&
      RECORD_ID_FIELD.test(leafOf(field.name)) &&
      (hasKey ? isInBody(field) && !field.name.includes(".") : true),
    (field) => isIdField(field) && pathWords.includes(wordsInName(leafOf(field.name))[0]?.replace(/s$/, "") ?? ""),
    // Where the key is not in the request, something else in it must say which record is meant.
    (field) => !hasKey && isNew(field) && isIdSegment(field),
    (field) => !hasKey && isNew(field) && isInPath(field) && ofRecord.has(field.value),
    (field) => !hasKey && isNew(field) && isIdField(field),
    // A remote call's arguments have no names.
    (field) => !hasKey && known.has(field.value) && field.name.endsWith("[]"),
  ];
  const places = kinds.map((isOfKind) => fields.filter(isOfKind)).find(({ length }) => length > 0) ?? [];
  const single = places.filter(({ name }) => valuesNamed(request.fields, name).length === 1);
  return single.map(({ name, value: recorded }) => ({
    param,
    field: name,
    as: "code",
    recorded,
    ...(single.length > 1 && { loose: true }),
    ...(isAlone(request.fields, name) && { alone: true }),
  }));
}

/** What cannot be located is left out, and so is not demanded of a replay. */
export function placesIn(request: Exchange, values: readonly ShownValue[], recordsWith: RecordsWith): Carried[] {
  const { fields } = request;
  const keys = values.filter(({ isKey }) => isKey);
  return values.flatMap((shown) => {
    if (shown.value.trim() === "") return [];
    if (shown.kind === "date") return datePlaces(fields, shown);
    const asText = textPlaces(fields, shown);
    if (shown.kind === "choice") {
      // Draft is sent as `draft`, and yet Pending Review as `pending`.
      const asCode = codePlaces(fields, shown, recordsWith);
      return [...asText.filter(({ field }) => !asCode.some((place) => place.field === field)), ...asCode];
    }
    // With two keys, there is no telling which id is whose.
    return shown.isKey && keys.length === 1 ? [...asText, ...idPlaces(request, shown, asText.length > 0, recordsWith)] : asText;
  });
}
