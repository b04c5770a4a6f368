// How long to go on watching a write.
import type { WriteEvidence } from "./evidence.ts";
import { isObjection, requestOutcome } from "./outcome.ts";
import { judgeWrite, ownRequests } from "./verdict.ts";

/** Whether a write that looks done can have no further part to come, so that its page's timers need not be waited for. */
export function isWholeStory(evidence: WriteEvidence): boolean {
  const isConfirmed = ownRequests(evidence).some((exchange) => requestOutcome(exchange, evidence) === "confirmed");
  return isConfirmed && (evidence.signature !== undefined || evidence.expectation === "new");
}

/** Which of the page's timers may still bring the write, or its next part. */
export function patienceFor(evidence: WriteEvidence): "data" | "all" | "late" {
  const { heldBack, wasInvalid, remarks, signature, expectation } = evidence;
  if (heldBack) return "data";
  const own = ownRequests(evidence);
  if (own.length === 0) return wasInvalid || remarks.some(isObjection) ? "all" : "late";
  const isPartMissing = signature !== undefined && own.length < signature.requests.length;
  return (isPartMissing || expectation === "early") && judgeWrite(evidence).status !== "failed" ? "all" : "data";
}

/** Whether the page is at rest with the write in doubt, and yet a reply, a worker or a push may still settle it. */
export function mayStillTurnOut(evidence: WriteEvidence): boolean {
  const { expectation, remarks, heldBack, exchanges } = evidence;
  if (judgeWrite(evidence).status !== "in-doubt" || heldBack || remarks.some(isObjection)) return false;
  const own = ownRequests(evidence);
  if (own.length === 0)
    return expectation === "early" || expectation === "new" || exchanges.some(({ channel }) => channel === "handover");
  return expectation === "no" && own.every((exchange) => !["unknown", "refused"].includes(requestOutcome(exchange, evidence)));
}
