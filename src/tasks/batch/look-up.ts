// Rows in doubt settle themselves where the task's `verify` steps show that their writes took effect.
import { type Entry, foundDone } from "../../core/batch/entry.ts";
import { identityText, isDueForLookUp, type PlannedRow } from "../../core/batch/plan.ts";
import type { Emit } from "../../core/events.ts";
import { type Failure, toFailure } from "../../core/failure.ts";
import { remediesOf, say } from "../../core/message.ts";
import { outputSteps } from "../../core/trace/outputs.ts";
import type { Trace } from "../../core/trace/schema.ts";
import type { Finding } from "../../engine/verify.ts";

export interface LookUp {
  trace: Trace;
  verify(row: PlannedRow): Promise<Finding>;
  /** Absent in a dry run, which leaves the journal as it is. */
  store?(entry: Entry): Promise<void>;
  emit: Emit;
}

function warnOf({ text }: Failure, emit: Emit): void {
  const { en, zh } = text;
  emit({
    type: "warning",
    text: say(`The rows in doubt could not be looked up: ${en}`, `无法查证结果不明的行：${zh}`, ...remediesOf(text)),
  });
}

/** The same rows, with those that were found to be done marked so. */
export async function lookUpDoubts(rows: readonly PlannedRow[], { trace, verify, store, emit }: LookUp): Promise<PlannedRow[]> {
  const settled = [...rows];
  const names = outputSteps(trace).map(({ into }) => into);
  for (const [index, row] of rows.entries()) {
    if (!row.earlier || !isDueForLookUp(row, trace)) continue;
    emit({ type: "action", verb: "verify", detail: identityText(row.identity) });
    // What stops one look, such as a login that has ended, would stop the others too.
    const finding = await verify(row).catch((thrown): undefined => void warnOf(toFailure(thrown), emit));
    if (!finding) break;
    if (!finding.holds) continue;
    const outputs = Object.fromEntries(Object.entries(finding.outputs ?? {}).filter(([name]) => names.includes(name)));
    const earlier = foundDone(row.earlier, outputs, new Date().toISOString());
    try {
      await store?.(earlier);
      settled[index] = { ...row, earlier };
    } catch (thrown) {
      // Another machine has looked too, and was first. What it found is taken over at the end.
      if (toFailure(thrown).code !== "job-busy") throw thrown;
    }
  }
  return settled;
}
