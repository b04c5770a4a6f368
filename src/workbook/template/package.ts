import { posix } from "node:path";
import { badInput, type Failure } from "../../core/failure.ts";
import { type Message, say } from "../../core/message.ts";
import { decodeText } from "../../files/decode.ts";
import type { Template } from "../write-table.ts";
import { attributeOf, elementsIn, mapElements } from "../xml.ts";
import { damaged, isZip, unzip } from "../zip-reader.ts";
import type { Part } from "../zip-writer.ts";

const MAX_UNPACKED_BYTES = 64 * 2 ** 20;
const CONTENT_TYPES = "[Content_Types].xml";

export interface PartLink {
  id: string;
  /** The last word of the relationship's type, such as `worksheet`. */
  type: string;
  path: string;
}

const linksPathOf = (path: string): string => posix.join(posix.dirname(path), "_rels", `${posix.basename(path)}.rels`);

/** Some libraries write `<x:row>`. Making that namespace the default lets all else look for `<row>`. */
function withoutPrefix(xml: string): string {
  const prefix = /<(\w+):\w+[^<>]*\sxmlns:\1="([^"]*spreadsheetml\/(?:2006\/)?main)"/.exec(xml.slice(0, 4096));
  if (!prefix || /<\w/.exec(xml)?.index !== prefix.index) return xml;
  const plain = xml.replace(new RegExp(`(</?)${prefix[1]}:`, "g"), "$1");
  return plain.includes(` xmlns="${prefix[2]}"`) ? plain : plain.replace(/<\w+/, `$& xmlns="${prefix[2]}"`);
}

/** The parts of a template. One that is never edited is written back byte for byte. */
export class Package {
  readonly name: string;
  readonly #parts: Map<string, Part[1]>;

  constructor({ bytes, name }: Template) {
    this.name = name;
    const saveAs = "Save it as an .xlsx workbook with no password.";
    if (!isZip(bytes))
      throw this.refusal(say(`is not an .xlsx workbook. ${saveAs}`, "不是 .xlsx 工作簿。请另存为不带密码的 .xlsx。"));
    this.#parts = unzip(bytes, name, MAX_UNPACKED_BYTES);
    const types = this.#parts.has(CONTENT_TYPES) ? this.text(CONTENT_TYPES) : "";
    if (/macroEnabled\.main|vbaProject/i.test(elementsIn(types, "Override").join()))
      throw this.refusal(say(`holds macros, which an .xlsx cannot. ${saveAs}`, "含有宏，而 .xlsx 不能含宏。请另存为 .xlsx。"));
    if (!/spreadsheetml\.(?:sheet|template)\.main/.test(types))
      throw this.refusal(say(`is not an .xlsx workbook. ${saveAs}`, "不是 .xlsx 工作簿。请另存为不带密码的 .xlsx。"));
    if (types.includes("digital-signature-xmlsignature"))
      throw this.refusal(
        say("has a digital signature, which new rows would break. Remove it.", "带有数字签名，添加行会使其失效。请先移除签名。"),
      );
    this.set(CONTENT_TYPES, [types.replace("spreadsheetml.template.main", "spreadsheetml.sheet.main")]);
  }

  refusal(problem: Message): Failure {
    return badInput("bad-template", say(`The template ${this.name} ${problem.en}`, `模板 ${this.name} ${problem.zh}`));
  }

  text(path: string): string {
    const content = this.#parts.get(path);
    if (!content) throw damaged(this.name);
    if (!(content instanceof Uint8Array)) return [...content].join("");
    return withoutPrefix(decodeText(content, `${this.name}/${path}`).replace(/^(<\?xml[^>]*encoding=["'])[\w-]+/, "$1UTF-8"));
  }

  set(path: string, pieces: Iterable<string>): void {
    // Last, so that a part which depends on another can be set after it.
    if (path !== CONTENT_TYPES) this.#parts.delete(path);
    this.#parts.set(path, pieces);
  }

  edit(path: string, change: (xml: string) => string): void {
    const xml = this.text(path);
    const changed = change(xml);
    if (changed !== xml) this.set(path, [changed]);
  }

  /** The parts that `path` points to; `""` is the package itself. */
  linksOf(path: string, type?: string): PartLink[] {
    if (!this.#parts.has(linksPathOf(path))) return [];
    return elementsIn(this.text(linksPathOf(path)), "Relationship")
      .map((link) => ({
        id: attributeOf(link, "Id") ?? "",
        type: posix.basename(attributeOf(link, "Type") ?? ""),
        path: posix.resolve("/", posix.dirname(path), attributeOf(link, "Target") ?? "").slice(1),
      }))
      .filter((link) => this.#parts.has(link.path) && link.type === (type ?? link.type));
  }

  remove(owner: string, { id, path }: PartLink): void {
    const without = (name: string, key: string, value: string) => (xml: string) =>
      mapElements(xml, name, (element) => (attributeOf(element, key) === value ? "" : element));
    this.#parts.delete(path);
    this.edit(linksPathOf(owner), without("Relationship", "Id", id));
    this.edit(CONTENT_TYPES, without("Override", "PartName", `/${path}`));
  }

  get parts(): Part[] {
    return [...this.#parts];
  }
}
