import type { Emit } from "../core/events.ts";
import type { Table } from "../core/table/table.ts";
import type { StepOf } from "../core/trace/schema.ts";
import type { RowOnScreen } from "../engine/locate.ts";
import type { Tab } from "../engine/tab.ts";
import { readItems } from "../engine/table/read.ts";
import type { Tables } from "../engine/task.ts";
import { Spool } from "../store/spool.ts";

export class TaskTables implements Tables {
  table: Table | undefined;

  constructor(
    readonly tab: Tab,
    readonly emit: Emit,
  ) {}

  async read(step?: StepOf<"extract">): Promise<void> {
    if (!step?.columns) throw new Error("Reading tables unaided is not built yet.");
    const { selector = "body", columns, sheet_name = "Sheet1" } = step;
    const rows = new Spool();
    const found = await readItems(this.tab, selector, columns);
    for (const row of found) rows.push(row);
    this.emit({ type: "rows", count: found.length });
    const [names, types] = [columns.map(({ name }) => name), columns.map(({ type }) => type ?? "text")];
    this.table = { source: this.tab.url, sheet_name, columns: names, rows, types };
  }

  seek(): Promise<RowOnScreen> {
    throw new Error("Finding rows is not built yet.");
  }
}
