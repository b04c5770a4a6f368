// A request as a flat list of named values, whatever its encoding.

export interface SentField {
  /**
   * `/2` is the second segment of the path, `?no` is in the query, and any other name is in the body: `lines[].amount`.
   * Runs of digits are `#`, since a grid numbers its fields by their row.
   */
  name: string;
  value: string;
  /** Whether the whole body is JSON. */
  isJson?: boolean;
}

const MAX_DEPTH = 24;
const MULTIPART_HEADER = /^\r\ncontent-disposition: *form-data; *name="([^"]*)"(?:; *filename="([^"]*)")?.*?\r\n\r\n/is;
const XML_LEAF = /<([\w:.-]+)[^<>]*>(?:<!\[CDATA\[([^\]]*)\]\]>|([^<]*))<\/\1>/g;

export const fieldName = (name: string): string => name.replace(/\d+/g, "#");

/** A form on a GBK page is sent in GBK, and `escape()` gives `%uXXXX`. Neither says so anywhere in the request. */
export function percentDecoded(text: string): string {
  const decodeRun = (run: string): string => {
    try {
      return decodeURIComponent(run);
    } catch {
      const bytes = Array.from(run.matchAll(/%(..)|./g), ([whole, hex]) =>
        hex ? Number.parseInt(hex, 16) : whole.charCodeAt(0),
      );
      return new TextDecoder("gb18030").decode(Uint8Array.from(bytes));
    }
  };
  return text
    .replace(/%u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/(?:%[\da-f]{2}[\w@]?)+/gi, decodeRun);
}

/** The value of JSON text, or undefined for any other text. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function* leavesOf(name: string, value: unknown, depth: number): Generator<SentField> {
  // Forms often carry JSON as the text of one field.
  const inner = typeof value === "string" && /^\s*[[{]/.test(value) ? (jsonIn(value) ?? value) : value;
  if (typeof inner !== "object" || inner === null) yield { name: fieldName(name), value: String(inner ?? "") };
  else if (depth < MAX_DEPTH)
    for (const [key, item] of Object.entries(inner)) {
      const child = Array.isArray(inner) ? `${name}[]` : name ? `${name}.${key}` : key;
      yield* leavesOf(child, item, depth + 1);
    }
}

function* formFields(text: string, prefix = ""): Generator<SentField> {
  for (const pair of text.split("&").filter(Boolean)) {
    const [name = "", ...rest] = pair.replaceAll("+", " ").split("=");
    yield* leavesOf(prefix + percentDecoded(name), percentDecoded(rest.join("=")), 0);
  }
}

function* multipartFields(body: string): Generator<SentField> {
  for (const part of body.split(body.slice(0, body.indexOf("\r\n")))) {
    const [header, name = "", filename] = MULTIPART_HEADER.exec(part) ?? [];
    if (header) yield* leavesOf(name, filename ?? part.slice(header.length, -2), 0);
  }
}

function bodyFields(body: string): Iterable<SentField> {
  if (body === "") return [];
  if (/^--.+\r\ncontent-disposition/i.test(body)) return multipartFields(body);
  if (/^\s*[[{]/.test(body) && jsonIn(body) !== undefined)
    return Array.from(leavesOf("", body, 0), (field) => ({ ...field, isJson: true }));
  if (/^\s*</.test(body))
    return Array.from(body.matchAll(XML_LEAF), ([, tag = "", data, text]) => ({
      name: fieldName(tag),
      value: data ?? text ?? "",
    }));
  return /^[^\s=&]+=\S*$/.test(body) ? formFields(body) : [{ name: "body", value: body }];
}

export const pathOf = (url: string): string => new URL(url).pathname.replace(/;jsessionid=.*/i, "");

/** The body's encoding is told by its look, since old pages send JSON under a form's content type. */
export function fieldsOf(url: string, body: string): SentField[] {
  const segments = pathOf(url).split("/");
  const inPath = segments.flatMap((segment, index) => (segment ? { name: `/${index}`, value: percentDecoded(segment) } : []));
  return [...inPath, ...formFields(new URL(url).search.slice(1), "?"), ...bodyFields(body)];
}

export const isInPath = ({ name }: SentField): boolean => name.startsWith("/");
export const isInBody = ({ name }: SentField): boolean => !/^[/?]/.test(name);

/** The last word of a field's name: `amount` for `lines[].amount`, `user[amount]` and `ctl#$amount`. */
export const leafOf = (name: string): string => /([\p{L}_#-]+)[[\]#]*$/u.exec(name.replace(/\[#\]/g, ""))?.[1] ?? "";

export const valuesNamed = (fields: readonly SentField[], name: string): string[] =>
  fields.flatMap((field) => (field.name === name ? field.value : []));
