// A task is mostly shown with the first row of the real sheet. That write was real, and no journal has seen it.
import { say } from "../message.ts";
import { lineNames } from "../trace/lines.ts";
import type { Trace } from "../trace/schema.ts";
import { flatten } from "../trace/tree.ts";
import { fixedValues, ownKeyColumns } from "./carry-over.ts";
import type { Entry } from "./entry.ts";
import { firstNames, rowIdentity } from "./plan.ts";
import { keyNames, rowParams } from "./sheet-columns.ts";
import { possibleWrites } from "./writes.ts";

/**
 * An entry for the row that the recording wrote. Only a recorded write has a signature.
 * Nothing where the trace does not hold all that the row is known by: it keeps one line, and no column that is only a key.
 */
export function recordedRow(trace: Trace, now: string): Entry | undefined {
  if (!flatten(trace.steps).some(({ signature }) => signature)) return undefined;
  const keyColumns = ownKeyColumns(trace);
  const keys = keyColumns ?? keyNames(trace);
  const ofLines = lineNames(trace);
  const params = rowParams(trace).filter(({ name }) => !ofLines.includes(name));
  const values = Object.fromEntries(params.map((param) => [param.name, param.recorded ?? param.default ?? ""]));
  const isKnown = keys.length > 0 ? keys.every((name) => values[name]) : ofLines.length === 0;
  if (!isKnown) return undefined;
  const of = possibleWrites(trace).length;
  const reason = say("Written while the task was recorded", "录制任务时已写入");
  const identity = rowIdentity(keys.length > 0 ? values : { ...values, ...fixedValues(trace) }, keys);
  return {
    identity,
    values,
    formerly: firstNames(trace),
    keyColumns,
    state: "done",
    made: of,
    of,
    at: now,
    reason,
    wasRecorded: true,
  };
}
