// `failed` needs proof that nothing changed, `done` needs the write's own answer, and words can only raise a doubt.

import { soundsDone } from "../lexicon/wording.ts";
import { type Message, say } from "../message.ts";
import { carriesValues, satisfiedBy, signedAs } from "./carried.ts";
import type { WriteEvidence } from "./evidence.ts";
import { describeOutcome, type RequestOutcome, requestOutcome } from "./outcome.ts";
import { type SortedRequests, sortRequests } from "./own-requests.ts";
import { ASKED_FOR_LOGIN, doubtOnPage, objectionsIn, pageSays } from "./page-doubts.ts";
import { asksForLogin, type Exchange, isSafeMethod, nameRequest } from "./requests.ts";

export type Verdict = { status: "done" } | { status: "failed" | "in-doubt"; reason: Message; needsLogin?: boolean };

const DONE: Verdict = { status: "done" };
const failed = (reason: Message, needsLogin = false): Verdict => ({ status: "failed", reason, needsLogin });
const inDoubt = (reason: Message): Verdict => ({ status: "in-doubt", reason });

/** No request is known for the write's own. */
function judgeUnsent(evidence: WriteEvidence, { possible, aside }: SortedRequests): Verdict {
  const { heldBack, expectation, remarks, wasInvalid, showsLogin, signature } = evidence;
  const [suspect] = possible;
  if (suspect) {
    const { en, zh } = describeOutcome(suspect);
    return inDoubt(say(`no request was clearly the write, though ${en}`, `没有哪个请求明确是该写入，但${zh}`));
  }
  if (heldBack) return failed(heldBack);
  if (expectation === "new" || expectation === "early" || remarks.some(({ text }) => soundsDone(text)))
    return inDoubt(say("the page tells of success, but no request stands behind it", "页面提示成功，但没有相应的请求"));
  const [objection] = objectionsIn(evidence);
  const isHeldByPage = wasInvalid || objection?.look === "field-error";
  // The demonstration has shown which requests are not the write. It cannot show what a worker was given.
  const [other] = aside.filter(({ channel }) => !signature || channel === "handover");
  const isExplained = isHeldByPage || Boolean(objection && (signature || other?.channel));
  if (other?.channel === "handover" && !isExplained) return inDoubt(describeOutcome(other));
  if (other && !isExplained) return inDoubt(say(`only ${nameRequest(other)} was sent`, `只发送了 ${nameRequest(other)}`));
  if (objection) return failed(pageSays(objection.text));
  if (wasInvalid)
    return failed(
      say("the browser found a field of the form not valid, and sent nothing", "表单中有字段未通过浏览器校验，没有发出请求"),
    );
  return showsLogin ? failed(ASKED_FOR_LOGIN, true) : failed(say("nothing was sent", "没有发出任何请求"));
}

/** Every own request was refused. */
function judgeRefused(evidence: WriteEvidence, { own, possible }: SortedRequests): Verdict {
  const [first] = own as [Exchange];
  const [objection] = objectionsIn(evidence);
  const isSilent = (first.status ?? 0) < 400 && !first.answer?.text;
  const reason = objection && isSilent ? pageSays(objection.text) : describeOutcome(first);
  const mayHaveWritten = possible.some((other) => !isSafeMethod(other.method) && requestOutcome(other, evidence) !== "refused");
  return mayHaveWritten ? inDoubt(reason) : failed(reason, asksForLogin(first));
}

/** A demonstrated request that has not been sent with this row's values. */
function missingRequest({ signature, wanted }: WriteEvidence, own: readonly Exchange[]): Message | undefined {
  const sent = new Set(own.flatMap((exchange) => satisfiedBy(exchange, signature, wanted)));
  const missing = signature?.requests.find((signed) => !sent.has(signed));
  if (!missing) return undefined;
  const name = `${missing.method ?? ""} ${missing.path}`.trim();
  return say(`something was sent, but not ${name}, as in the demonstration`, `发出了请求，但没有像演示时那样发出 ${name}`);
}

/** Own requests without those that only failed beside a write which the page has confirmed, as a tracker's may. */
function withoutBystanders(evidence: WriteEvidence, own: readonly Exchange[]): Exchange[] {
  const { signature, wanted, expectation } = evidence;
  const isCentral = (exchange: Exchange): boolean => signedAs(exchange, signature).length > 0 || carriesValues(exchange, wanted);
  const isGood = (exchange: Exchange): boolean => ["confirmed", "accepted"].includes(requestOutcome(exchange, evidence));
  const good = own.filter(isGood);
  const hasMainSuccess = good.some((exchange) => isCentral(exchange) || requestOutcome(exchange, evidence) === "confirmed");
  if (expectation !== "new" || !hasMainSuccess) return [...own];
  // A second part of the write would follow the first's answer, and its refusal would come in the app's own form.
  const { host } = new URL((good.at(-1) as Exchange).url);
  const mayBeSecondPart = ({ answer, followsAnswer, url, status }: Exchange): boolean =>
    answer?.form === "json" || (Boolean(followsAnswer) && new URL(url).host === host && status !== 404);
  return own.filter((exchange) => isGood(exchange) || isCentral(exchange) || mayBeSecondPart(exchange));
}

function whyUnsure(exchange: Exchange, evidence: WriteEvidence, onPage: Message | undefined): Message {
  const { en, zh } = describeOutcome(exchange);
  if (exchange.state !== "answered") return say(en, zh);
  if (onPage && !exchange.answer?.text) return say(`${en}, and ${onPage.en}`, `${zh}，且${onPage.zh}`);
  const isUnlike = signedAs(exchange, evidence.signature).length > 0 && requestOutcome(exchange, evidence) !== "refused";
  return isUnlike ? say(`${en}, unlike in the demonstration`, `${zh}，与演示时不同`) : say(en, zh);
}

/** The requests whose answers the verdict turns on. */
export const ownRequests = (evidence: WriteEvidence): Exchange[] => withoutBystanders(evidence, sortRequests(evidence).own);

export function judgeWrite(evidence: WriteEvidence): Verdict {
  const { expectation, heldBack, signature, openedDialog } = evidence;
  const sorted = sortRequests(evidence);
  const own = withoutBystanders(evidence, sorted.own);
  if (own.length === 0) return judgeUnsent(evidence, sorted);

  const outcomes = own.map((exchange) => requestOutcome(exchange, evidence));
  if (outcomes.every((outcome) => outcome === "refused")) return judgeRefused(evidence, { ...sorted, own });
  if (heldBack) return inDoubt(say(`${heldBack.en}, but another request had left`, `${heldBack.zh}，但已有其他请求发出`));
  const isUnsure = (outcome: RequestOutcome | undefined): boolean =>
    outcome === "unknown" || outcome === "refused" || (outcome === "needs-page" && expectation !== "new");
  const unsure = own.find((_, index) => isUnsure(outcomes[index]));
  const onPage = doubtOnPage(evidence, own, outcomes.includes("confirmed"));
  if (unsure) return inDoubt(whyUnsure(unsure, evidence, onPage));
  const doubt = missingRequest(evidence, own) ?? onPage;
  if (doubt) return inDoubt(doubt);
  if (expectation === "no" || (expectation === "stale" && !outcomes.includes("confirmed")))
    return inDoubt(say("it was sent, but what the step expects did not appear", "请求已发出，但没有出现该步骤预期的结果"));
  const isOnlyGet = !signature && !expectation && own.every(({ method }) => isSafeMethod(method));
  return isOnlyGet && openedDialog ? inDoubt(say("it only opened a dialog", "只是打开了一个对话框")) : DONE;
}
