import { badInput } from "../failure.ts";
import { say } from "../message.ts";
import { valuesWithLines } from "../trace/lines.ts";
import type { Trace } from "../trace/schema.ts";
import { bindValues, type GivenValues } from "../trace/values.ts";
import { ownKeyColumns } from "./carry-over.ts";
import type { BatchSheet } from "./sheet.ts";
import { tidy } from "./sheet-cells.ts";
import { headingKey, keyNames, keyOnlyColumns, rowParams } from "./sheet-columns.ts";

/** One set of values as a batch, so that the journal guards it like any row of a sheet. It may name the key's own columns too. */
export function sheetOfOneRow(trace: Trace, given: GivenValues, today: string): BatchSheet {
  const further = keyOnlyColumns(trace);
  const tidied = Object.entries(given).map(
    ([name, value]) => [name, typeof value === "string" ? tidy(value) : value.map(tidy)] as const,
  );
  const ofParams = Object.fromEntries(tidied.filter(([name]) => !further.includes(name)));
  const { values, lines } = bindValues(trace, ofParams, { useRecorded: false, today });
  const shown = {
    ...Object.fromEntries(further.map((name) => [name, tidy(String(given[name] ?? ""))])),
    ...valuesWithLines(values, lines),
  };
  const params = rowParams(trace);
  const needed = [
    ...(trace.key ?? []),
    ...params.filter(({ required, isOfLines }) => required && !isOfLines).map(({ name }) => name),
  ];
  const blank = needed.find((name) => !shown[name]);
  if (blank) throw badInput("bad-parameter", say(`${blank} is blank.`, `${blank} 为空。`));
  const columns = [...further, ...params.map(({ name }) => name)];
  const keys = ownKeyColumns(trace);
  const key = keys && trace.key?.map((name) => [further.includes(name) ? headingKey(name) : name, shown[name] ?? ""]);
  const cells = columns.map((name) => shown[name] ?? "");
  const row = { row: 1, cells, values, ...(lines.length > 0 && { lines }), ...(key && { key: Object.fromEntries(key) }) };
  return { columns, keys: keys ?? keyNames(trace), rows: [row], warnings: [] };
}
