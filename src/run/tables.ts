import type { Emit } from "../core/events.ts";
import type { Table } from "../core/table/table.ts";
import type { RowOnScreen } from "../engine/locate.ts";
import type { Tab } from "../engine/tab.ts";
import type { Tables } from "../engine/task.ts";

export class TaskTables implements Tables {
  table: Table | undefined;

  constructor(
    readonly tab: Tab,
    readonly emit: Emit,
  ) {}

  read(_step?: unknown): Promise<void> {
    throw new Error("Reading tables is not built yet.");
  }

  seek(): Promise<RowOnScreen> {
    throw new Error("Finding rows is not built yet.");
  }
}
