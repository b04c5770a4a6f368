import type { Expectation, Query, Step, Trace } from "../trace/schema.ts";
import type { Signature } from "../trace/signature-schema.ts";
import { isSafeMethod } from "../write/requests.ts";
import { replaceStep, stepAt } from "./step-tree.ts";

/** What the recording showed of a step, for when it is marked as a write. Empty for one that sent nothing. */
export interface AsWrite {
  signature?: Signature;
  expect?: Expectation;
}

const patternsOf = (signature: Signature | undefined): Query[] =>
  (signature?.requests ?? [])
    .filter(({ method = "POST" }) => !isSafeMethod(method))
    .map(({ method, path, action }) => ({ method, path, ...(action && { action }) }));

/** Whether a request that fits `pattern` could be let through as `query`. */
const overlaps = (query: Query, pattern: Query): boolean =>
  query.path === pattern.path &&
  Object.entries(query.action ?? {}).every(([name, value]) => [value, undefined].includes(pattern.action?.[name]));

const withQueries = (trace: Trace, queries: Query[]): Trace => ({ ...trace, queries: queries.length > 0 ? queries : undefined });

/** Its requests become queries, or no run would let them out. It keeps its signature, in case it is marked as a write again. */
export function markAsRead(trace: Trace, path: string): Trace {
  const { risk: _risk, ...step } = stepAt(trace.steps, path);
  const { queries = [] } = trace;
  const added = patternsOf(step.signature).filter((pattern) => !queries.some((query) => overlaps(query, pattern)));
  return withQueries({ ...trace, steps: replaceStep(trace.steps, path, step as Step) }, [...queries, ...added]);
}

/** The write's own request must not stay among the queries. Where nothing says which that is, they all go. */
export function markAsWrite(trace: Trace, path: string, shown: AsWrite | undefined): Trace {
  const step = stepAt(trace.steps, path);
  const marked: Step = { ...shown, ...step, risk: "write" };
  const own = patternsOf(marked.signature);
  const known = shown || marked.signature ? (trace.queries ?? []) : [];
  const queries = known.filter((query) => !own.some((pattern) => overlaps(query, pattern)));
  return withQueries({ ...trace, steps: replaceStep(trace.steps, path, marked) }, queries);
}
