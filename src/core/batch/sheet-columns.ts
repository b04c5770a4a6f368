import { badInput, type Failure } from "../failure.ts";
import { PASSWORD_HEADERS } from "../lexicon/wording.ts";
import { type Message, remediesOf, say } from "../message.ts";
import { remedy } from "../remedy.ts";
import { type SkillParam, skillParams } from "../skill/params.ts";
import type { Table } from "../table/table.ts";
import { lineNames } from "../trace/lines.ts";
import type { Step, Trace } from "../trace/schema.ts";
import { traitsOf } from "../trace/step-kinds.ts";
import { namesIn, namesUsedBy, taskParameters, type Values } from "../trace/template.ts";
import { flatten } from "../trace/tree.ts";
import { editDistance, fold, nearest } from "../words.ts";
import { placeOf, type SheetGrid, type SheetRow } from "./sheet-grid.ts";

export interface Columns {
  grid: SheetGrid;
  header: SheetRow;
  /** The column of each parameter that has one. */
  places: Map<string, number>;
  /** Where the user has named the key: each of its columns by its name. */
  key?: Map<string, number>;
  /** Columns that name a secret. They are neither used nor passed on. */
  secret: number[];
  warnings: Message[];
}

/** What the user has said about a sheet. */
export interface SheetChoices {
  /** Values for all rows. */
  set: Values;
  /** By parameter, the header of its column. An empty header says that it has none. */
  map?: Values;
  /** The headers of the columns that identify a row. */
  key?: readonly string[];
}

/** A header of which no more than one character in this many differs from a parameter's name is taken for a slip. */
const SLIP_RATIO = 3;
const MAX_COMPARED_LENGTH = 100;
/** What people type between columns by hand. */
const UNREAD_SEPARATOR = /[，；、|｜]/;

/** People mark required columns with a star, and copy labels with their colon. */
export const headingKey = (text: string): string => fold(text).replace(/\p{Cf}|^\*|[*:]+$/gu, "");

export const badSheet = (grid: SheetGrid, text: Message): Failure =>
  badInput("bad-sheet", say(`${placeOf(grid)}: ${text.en}`, `${placeOf(grid)}：${text.zh}`, ...remediesOf(text)));

function namesInRowKeys(trace: Trace, counts: (step: Step) => boolean): string[] {
  const names = flatten(trace.steps).flatMap((step) => ("row" in step && step.row && counts(step) ? namesIn(step.row.key) : []));
  const ofLines = lineNames(trace);
  return [...new Set(names)].filter((name) => Object.hasOwn(trace.params ?? {}, name) && !ofLines.includes(name));
}

/** The parameters that say which row of a page's table a step acts on. A line's, and a value that is read, identify no task. */
export const keyNames = (trace: Trace): string[] => namesInRowKeys(trace, () => true);

/** The parameters that may differ from row to row, keys first. One login serves the whole batch, so its own are not among them. */
export function rowParams(trace: Trace): SkillParam[] {
  const ofTask = new Set([...taskParameters(trace), ...lineNames(trace)]);
  const ofLogin = namesUsedBy(trace.login?.steps ?? []);
  const keys = keyNames(trace);
  return skillParams(trace)
    .filter(({ name }) => ofTask.has(name) || !ofLogin.has(name))
    .sort((a, b) => Number(keys.includes(b.name)) - Number(keys.includes(a.name)));
}

/** The columns of the task's own key that are no parameters. */
export const keyOnlyColumns = ({ key = [], params = {} }: Trace): string[] => key.filter((name) => !Object.hasOwn(params, name));

/** As `rowParams`, and fails where there is none. */
export function sheetParams(trace: Trace): SkillParam[] {
  const params = rowParams(trace);
  if (params.length > 0) return params;
  throw badInput(
    "no-parameters",
    say(`${trace.id} has no parameter that a sheet could fill.`, `${trace.id} 没有可由表格填写的参数。`),
  );
}

/** An empty sheet with the right headers. Its columns are text, so that Excel keeps an id as it is typed. */
export function dataTemplate(trace: Trace): Table {
  const columns = [...keyOnlyColumns(trace), ...sheetParams(trace).map(({ name }) => name)];
  return { sheet_name: trace.name, columns, rows: [], types: columns.map(() => "text") };
}

function findHeader(grids: SheetGrid[], names: string[]): { grid: SheetGrid; header: SheetRow } {
  const wanted = new Set(names.map(headingKey));
  const found = grids.flatMap((grid) => {
    const header = grid.rows.find(({ cells }) => cells.some((cell) => wanted.has(headingKey(cell))));
    return header ? { grid, header } : [];
  });
  const filled = found.filter(({ grid, header }) => grid.rows.at(-1) !== header);
  const [first, second] = filled.length > 0 ? filled : found.slice(0, 1);
  if (first && !second) return first;

  const whole = grids.length === 1 && grids[0] ? grids[0] : { file: grids[0]?.file ?? "", rows: [] };
  const sheets = filled.map(({ grid }) => grid.sheet).join(", ");
  if (second)
    throw badSheet(whole, say(`several sheets fit (${sheets}).`, `有多个工作表符合（${sheets}）。`, remedy("choose-sheet")));
  const headings = grids.flatMap((grid) => grid.rows.slice(0, 5).flatMap(({ cells }) => cells));
  const hint = hintFor(names[0] ?? "", headings);
  const list = names.join(", ");
  throw badSheet(
    whole,
    say(`no row names any of the columns ${list}.${hint.en}`, `没有任何一行包含列名 ${list}。${hint.zh}`, remedy("empty-sheet")),
  );
}

const nearestHeading = (name: string, headings: string[]): string | undefined =>
  nearest(
    name,
    headings.filter((heading) => heading.trim() && heading.length <= MAX_COMPARED_LENGTH),
  )?.trim();

function hintFor(name: string, headings: string[]): Message {
  const joined = headings.find((heading) =>
    heading.split(UNREAD_SEPARATOR).some((part) => headingKey(part) === headingKey(name)),
  );
  const separator = joined?.match(UNREAD_SEPARATOR)?.[0];
  if (separator)
    return say(
      ` "${separator}" does not part columns. Use commas (,), semicolons or tabs.`,
      `“${separator}”不能用来分隔各列。请使用英文逗号（,）、分号或制表符。`,
    );
  const guess = nearestHeading(name, headings);
  const isAlike = guess && editDistance(fold(guess), fold(name)) < Math.max(fold(guess).length, fold(name).length);
  return isAlike ? say(` Is "${guess}" meant to be ${name}?`, `“${guess}”是否应为 ${name}？`) : say("", "");
}

/** Why a parameter cannot do without a column, if it cannot. */
function needOf(param: SkillParam, isKey: boolean, set: Values, spare: string[]): Message | undefined {
  const { name, fallback } = param;
  if (isKey)
    return say(
      "It says which record each row is about, so it needs one.",
      "它用于确定每行对应的记录，必须有这一列。",
      remedy("map-column", name),
    );
  if (Object.hasOwn(set, name)) return undefined;
  const guess = nearestHeading(name, spare);
  const isSlip = guess !== undefined && editDistance(fold(guess), fold(name)) * SLIP_RATIO <= fold(name).length;
  if (fallback !== undefined && !isSlip) return undefined;
  return say("Add the column.", "请添加该列。", remedy("map-column", name), remedy("one-value-for-all", name));
}

function checkMap(map: Values, names: string[], trace: Trace): void {
  const unknown = Object.keys(map).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const list = names.join(", ");
  throw badInput(
    "bad-parameter",
    say(
      `${trace.id} has no parameter ${unknown} that a column could fill. It has ${list}.`,
      `${trace.id} 没有可由表格填写的参数 ${unknown}。现有参数：${list}。`,
    ),
  );
}

/** The column with this header, if there is one. `isExact` is for names that differ only in case or width. */
function placeOfHeading({ grid, header }: Pick<Columns, "grid" | "header">, name: string, isExact = false): number | undefined {
  const fits = (cell: string): boolean => (isExact ? cell.trim() === name : headingKey(cell) === headingKey(name));
  const [place, again] = header.cells.flatMap((cell, index) => (fits(cell) ? index : []));
  if (again === undefined) return place;
  throw badSheet(
    grid,
    say(`row ${header.row} names ${name} twice. Rename one.`, `第 ${header.row} 行中 ${name} 出现了两次。请重命名其中一列。`),
  );
}

function missingHeading(
  { grid, header }: Pick<Columns, "grid" | "header">,
  name: string,
  need = say("", ""),
  spare = header.cells,
): never {
  const hint = hintFor(name, spare);
  throw badSheet(
    grid,
    say(
      `the header (row ${header.row}) has no column ${name}.${hint.en} ${need.en}`.trim(),
      `表头（第 ${header.row} 行）中没有 ${name} 列。${hint.zh}${need.zh}`,
      ...remediesOf(need),
    ),
  );
}

/** A key's column goes by the name of its parameter if it has one, so that the journal does not depend on how a header is spelt. */
function keyColumnsOf(
  found: Pick<Columns, "grid" | "header" | "places">,
  { key: headers = [], map = {} }: SheetChoices,
  trace: Trace,
): Columns["key"] {
  const { places, grid } = found;
  const byHeader = (text: string): [string, number] => {
    const place = placeOfHeading(found, text) ?? places.get(text) ?? missingHeading(found, text);
    return [[...places].find(([, own]) => own === place)?.[0] ?? headingKey(text), place];
  };
  const byName = (name: string): [string, number] => {
    const heading = Object.hasOwn(map, name) ? map[name] : name;
    const place = places.get(name) ?? (heading ? placeOfHeading(found, heading) : undefined) ?? missingHeading(found, name);
    return [places.has(name) ? name : headingKey(name), place];
  };
  const entries = headers.length > 0 ? headers.map(byHeader) : (trace.key ?? []).map(byName);
  const names = [...new Set(entries.map(([name]) => name))].sort();
  if (names.length === 0 || names.join() === keyNames(trace).sort().join()) return undefined;
  const actedOn = namesInRowKeys(trace, (step) => traitsOf(step).effect === "acts").join(", ");
  if (!actedOn) return new Map(entries);
  throw badSheet(
    grid,
    say(
      `this task knows its records by ${actedOn}, and with another key it could write one of them twice.`,
      `该任务以 ${actedOn} 标识记录，改用其他列可能会重复写入同一条记录。`,
    ),
  );
}

/** Finds the sheet, its header and each parameter's column, or fails with exit 2. */
export function mapColumns(grids: SheetGrid[], trace: Trace, choices: SheetChoices): Columns {
  const { set, map = {} } = choices;
  const params = sheetParams(trace);
  const keys = keyNames(trace);
  const names = params.map(({ name }) => name);
  checkMap(map, [...names, ...keyOnlyColumns(trace)], trace);
  const mapped = new Map(Object.entries(map));
  const found = findHeader(
    grids,
    names.map((name) => mapped.get(name) || name),
  );
  const { grid, header } = found;
  const columnsWhere = (fits: (cell: string) => boolean): number[] =>
    header.cells.flatMap((cell, index) => (fits(cell) ? index : []));

  const places = new Map<string, number>();
  for (const name of names) {
    const heading = mapped.get(name);
    if (heading === "") continue;
    const hasTwin = names.some((other) => other !== name && headingKey(other) === headingKey(name));
    const place = heading
      ? (placeOfHeading(found, heading) ?? missingHeading(found, heading))
      : placeOfHeading(found, name, hasTwin);
    if (place !== undefined) places.set(name, place);
  }

  const spare = header.cells.filter((_, index) => ![...places.values()].includes(index));
  const warnings: Message[] = [];
  for (const param of params) {
    const { name, fallback } = param;
    if (places.has(name) && Object.hasOwn(set, name))
      warnings.push(
        say(
          `${name} has a column, so the value given for all rows fills only its blank cells.`,
          `${name} 已有对应的列，为所有行指定的值只用于填充空白单元格。`,
        ),
      );
    if (places.has(name)) continue;
    const need = needOf(param, keys.includes(name), set, mapped.has(name) ? [] : spare);
    if (need) missingHeading(found, name, need, spare);
    if (!Object.hasOwn(set, name) && !mapped.has(name))
      warnings.push(
        say(`${name} has no column, so every row takes "${fallback}".`, `没有 ${name} 列，所有行都将使用“${fallback}”。`),
      );
  }

  const others = Object.entries(trace.params ?? {}).filter(([name]) => !names.includes(name));
  const secret = others.flatMap(([name, param]) => {
    const aliases = [headingKey(name), ...(param.secret && name === "password" ? PASSWORD_HEADERS : [])];
    const found = columnsWhere((cell) => spare.includes(cell) && aliases.includes(headingKey(cell)));
    if (found.length > 0) warnings.push(param.secret ? secretIgnored(name) : loginIgnored(name));
    return param.secret ? found : [];
  });
  return { grid, header, places, key: keyColumnsOf({ ...found, places }, choices, trace), secret, warnings };
}

const secretIgnored = (name: string): Message =>
  say(
    `${name} is a secret, so its column is neither used nor copied. Delete it from the sheet.`,
    `${name} 是密钥，对应的列不会被使用或复制。请从表格中删除该列。`,
  );

const loginIgnored = (name: string): Message =>
  say(
    `One login serves all rows, so the column ${name} is not used.`,
    `所有行共用一次登录，因此不使用 ${name} 列。`,
    remedy("give-value", name),
  );
