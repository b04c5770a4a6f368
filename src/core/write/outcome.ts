// What became of one of a write's own requests.

import { WORDS } from "../lexicon/languages.ts";
import { asksForValue, soundsDone, soundsLikeRefusal } from "../lexicon/wording.ts";
import { type Message, say } from "../message.ts";
import { containsWords } from "../words.ts";
import { signedAs } from "./carried.ts";
import type { Remark, WriteEvidence } from "./evidence.ts";
import { fieldName, isInBody, pathOf } from "./fields.ts";
import { asksForLogin, type Exchange, MESSAGE, nameRequest } from "./requests.ts";
import { compareAnswer, hasMarks, type Likeness } from "./success.ts";

/**
 * `confirmed`: answered as in the demonstration, or with an explicit success. `accepted`: answered with no objection.
 * `needs-page`: a success only if the page, having read it, says so. `refused`: proven to have changed nothing.
 */
export type RequestOutcome = "confirmed" | "accepted" | "needs-page" | "refused" | "unknown";

/** The request took too long to arrive, and may have been handled all the same. */
const REQUEST_TIMEOUT = 408;

export const isObjection = ({ look, text }: Remark): boolean => (look !== "plain" && look !== "alert") || soundsLikeRefusal(text);

/** Whether the form that sent the request is on the page again, as it is after a postback. */
export function hasFormComeBack({ url, fields }: Exchange, { forms }: WriteEvidence): boolean {
  const sent = fields.filter(isInBody).map(({ name }) => name);
  return forms.some((form) => {
    const names = new Set(form.fields.map(fieldName));
    return pathOf(form.action) === pathOf(url) && 2 * sent.filter((name) => names.has(name)).length >= sent.length;
  });
}

/** Whether a page that came as the answer refuses the request. A red line may be about anything, so it takes more than that. */
function isRefusedByPage(exchange: Exchange, evidence: WriteEvidence, isSuccessMissing: boolean): boolean {
  const isFormBack = hasFormComeBack(exchange, evidence);
  return evidence.remarks.some(({ look, text }) => {
    // A form that was emptied after its success asks for its required fields too.
    if (look === "field-error" && isFormBack) return isSuccessMissing || !asksForValue(text);
    if (!isSuccessMissing || look === "plain") return false;
    if (look === "alert") return !exchange.location && soundsLikeRefusal(text);
    return isFormBack && (!exchange.location || (look !== "red" && soundsLikeRefusal(text)));
  });
}

/** Whether the page's own script, having read the answer, showed its message as an error. */
function isShownAsError({ answer }: Exchange, { remarks }: WriteEvidence): boolean {
  const message = answer?.text;
  return (
    Boolean(message) &&
    remarks.some(({ look, text }) => look !== "plain" && look !== "alert" && containsWords(text, message ?? ""))
  );
}

/** For a script's request. "login" in the address is not enough: /issues/fix-login may be the stored record's own page. */
function hasLedToSignIn({ isDocument, location }: Exchange, { exchanges }: WriteEvidence): boolean {
  const landing = exchanges.find(({ isRedirect, url }) => isRedirect && url === location);
  const isOtherPage = landing?.status === 200 && !landing.answer?.hasPasswordField && !asksForLogin(landing);
  return !isDocument && !isOtherPage;
}

function likenessToDemonstration(exchange: Exchange, { signature, wanted }: WriteEvidence): Likeness | undefined {
  const shown = signedAs(exchange, signature).flatMap(({ answer }) => answer ?? []);
  const all = shown.map((answer) => compareAnswer(exchange, answer, Object.values(wanted.values)));
  return (["same", "differs-in-detail", "differs"] as const).find((likeness) => all.includes(likeness));
}

/** Whether the answer, which is not the demonstrated one, proves that nothing changed. */
function isRefusal(exchange: Exchange, evidence: WriteEvidence, likeness: Likeness | undefined): boolean {
  const { status = 0, answer, location } = exchange;
  const { expectation, remarks } = evidence;
  const words = [answer?.text ?? "", ...remarks.map(({ text }) => text)];
  // A fault that the app has caught may have come after the record was stored.
  if (status < 400 && words.some((text) => WORDS.serverFault.test(text))) return false;
  if (status >= 400) return !soundsDone(answer?.text ?? "");
  // 201 is Created, and 202 is Accepted.
  if (!answer || status === 201 || status === 202) return false;
  if (answer.says === "login") return !location || evidence.showsLogin || hasLedToSignIn(exchange, evidence);
  // Pages claim success without reading the answer, so a page does not speak against a refusal that gives its reason.
  if (answer.says === "refusal") return !soundsDone(answer.text ?? "");
  if (expectation === "new" || words.some(soundsDone)) return false;
  if (answer.says === "bare-refusal") return true;
  if (answer.form === "page" || location)
    return isRefusedByPage(exchange, evidence, expectation === "no" || likeness === "differs");
  const hasOtherMarks = likeness === "differs" && hasStatusChanged(exchange, evidence);
  if (hasOtherMarks) return Boolean(answer.hasWordsOfRefusal) || isShownAsError(exchange, evidence);
  return likeness === undefined && answer.says === "unclear" && isShownAsError(exchange, evidence);
}

/** Whether the answer differs from the demonstrated one in more than its words. */
function hasStatusChanged(exchange: Exchange, { signature }: WriteEvidence): boolean {
  return signedAs(exchange, signature).every(
    ({ answer }) => answer && answer.form === exchange.answer?.form && !hasMarks(exchange, answer),
  );
}

export function requestOutcome(exchange: Exchange, evidence: WriteEvidence): RequestOutcome {
  const { method, state, status = 0, answer } = exchange;
  if (state !== "answered" || status >= 500 || status === REQUEST_TIMEOUT) return "unknown";
  const isSuspect = Boolean(answer?.hasWordsOfRefusal) || !["success", "silent", "unclear"].includes(answer?.says ?? "silent");
  // Nothing ties a socket's message to the one that it answers, so it can prove no refusal.
  if (method === MESSAGE && isSuspect) return "unknown";
  if (method === MESSAGE) return answer?.says === "success" ? "confirmed" : "needs-page";

  const likeness = likenessToDemonstration(exchange, evidence);
  const isPage = answer?.form === "page" || exchange.location !== undefined;
  if (likeness === "same" && !isPage) return "confirmed";
  const isDemonstratedLogin = likeness === "same" && asksForLogin(exchange);
  if (!isDemonstratedLogin && isRefusal(exchange, evidence, likeness)) return "refused";
  if (likeness) return ({ same: "accepted", "differs-in-detail": "needs-page", differs: "unknown" } as const)[likeness];
  if (status >= 400 || isSuspect) return "unknown";
  if (answer?.says === "success") return "confirmed";
  return answer?.says === "unclear" ? "needs-page" : "accepted";
}

export function describeOutcome(exchange: Exchange): Message {
  const { state, status, method, answer, channel } = exchange;
  const name = nameRequest(exchange);
  const words = answer?.text ? `: ${answer.text}` : "";
  if (channel === "handover")
    return say("the page handed something to a worker or to its storage", "页面把内容交给了后台线程或本地存储");
  if (state !== "answered") return say(`${name} got no answer`, `${name} 没有得到响应`);
  if (method === MESSAGE) return say(`${name} got no clear reply${words}`, `${name} 没有得到明确的回复${words}`);
  return say(`${name} was answered with HTTP ${status}${words}`, `${name} 的响应为 HTTP ${status}${words}`);
}
