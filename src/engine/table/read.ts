import { Failure } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import { namedCell } from "../../core/table/named-cell.ts";
import type { Cell } from "../../core/table/table.ts";
import type { ExtractColumn } from "../../core/trace/schema.ts";
import type { Tab } from "../tab.ts";

export async function readItems(tab: Tab, selector: string, columns: readonly ExtractColumn[]): Promise<Cell[][]> {
  const read = await tab.poll(async () =>
    (await tab.everyFrame("readItems", selector, columns)).find(({ result }) => result.fault ?? result.rows.length),
  );
  const { rows = [], fault } = read?.result ?? {};
  if (fault?.kind === "invalid")
    throw new Failure("bad-selector", say(`${fault.selector} is not a valid selector.`, `${fault.selector} 不是有效的选择器。`));
  if (fault)
    throw new Failure(
      "ambiguous",
      say(`${fault.selector} matches several elements in one item.`, `${fault.selector} 在同一条目中匹配到多个元素。`),
    );
  const absent = rows.length ? columns.find((_, index) => rows.every((row) => row[index] === null)) : { selector };
  if (absent) throw new Failure("not-found", say(`Cannot find ${absent.selector}.`, `找不到 ${absent.selector}。`));
  return rows.map((row) => columns.map((column, index) => namedCell(row[index] ?? null, column)));
}
