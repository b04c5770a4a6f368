// Which steps send a change. Many apps query by POST and some write by GET, so no method and no label decides alone.

import { WORDS } from "../lexicon/languages.ts";
import { soundsDone, soundsLikeSuccess } from "../lexicon/wording.ts";
import { type Message, say } from "../message.ts";
import type { Query } from "../trace/schema.ts";
import { traitsOf } from "../trace/step-kinds.ts";
import { bringsRows } from "../write/answer.ts";
import { pathOf } from "../write/fields.ts";
import { type Exchange, hasFailed, isSafeMethod, MESSAGE, nameRequest, pathPattern, verbOf } from "../write/requests.ts";
import type { Draft } from "./draft.ts";
import { addsLine } from "./lines.ts";
import {
  bringsFormParts,
  detailRequestsOf,
  holdsList,
  isAuxiliary,
  isBareAnswer,
  isNamedRecalculation,
  isPosted,
  isRecalculation,
  isSurelyWrite,
  isTracker,
  newsIn,
  sendsRecordBack,
} from "./request-nature.ts";
import { isCalled, isContinuedBy, judgeByLabel } from "./risk-by-label.ts";

export interface RiskVerdict {
  isWrite: boolean;
  because: Message;
  /** It sent something that could be a change, and nothing else shows that it was one. */
  isDoubtful?: boolean;
  /** The requests that carried the change. */
  own?: Exchange[];
}

const operationOf = ({ method, url, action }: Exchange): string => JSON.stringify([method, pathPattern(url), action]);
const dialogOf = (draft: Draft | undefined): string | undefined =>
  draft && "target" in draft.step ? draft.step.target?.dialog : undefined;
const setsField = ({ step }: Draft): boolean => traitsOf(step).sets !== "nothing";
const typedIn = ({ step, code }: Draft): string[] => [("value" in step && step.value) || [], code ?? []].flat();

/** Whether a message told of a change. One about a search or a copy does not, and nor does a green banner on a page that a link leads to. */
function toldOfSuccess(draft: Draft, requests: readonly Exchange[]): boolean {
  const page = URL.parse(draft.pageUrl ?? "")?.pathname;
  const onlyLoadsPage = requests.some(({ isDocument }) => isDocument) && requests.every(({ method }) => isSafeMethod(method));
  const isPostedForm = requests.some((request) => request.isDocument && isPosted(request));
  const hasComeBack = requests.some(({ location }) => location && pathOf(location) === page);
  const isButton = draft.step.type === "click" && draft.step.target?.role === "button";
  const sentForm =
    isButton && !isCalled(draft, WORDS.readButton) && requests.some(({ isDocument, url }) => isDocument && url.includes("?"));
  return (draft.notices ?? []).some(({ text, tone, isPlain }) => {
    if (tone === "error" || WORDS.reading.test(text)) return false;
    if (isPlain) return soundsLikeSuccess(text) && isPostedForm && !isCalled(draft, WORDS.readButton);
    if (!onlyLoadsPage) return tone === "success";
    return hasComeBack || sentForm ? tone === "success" || soundsDone(text) : soundsLikeSuccess(text);
  });
}

/** Whether the step answers "Are you sure?": a native confirm, or the first thing done in a dialog, on its button for yes. */
function isConfirmation(draft: Draft, previous: Draft | undefined): boolean {
  const { step } = draft;
  if (step.type === "dialog") return step.accept !== false && step.text !== undefined && step.value === undefined;
  const isFirstInDialog =
    dialogOf(draft) !== undefined && previous?.step.type === "click" && dialogOf(previous) !== dialogOf(draft);
  return step.type === "click" && isFirstInDialog && isCalled(draft, WORDS.confirmButton);
}

export class RiskJudge {
  /** What a page also sends by itself, with no step to cause it. */
  readonly #unprompted: Set<string>;
  /** What some step has shown to fetch details. */
  readonly #fetching: Set<string>;
  readonly #typed: string[];

  constructor(
    private readonly ambient: readonly Exchange[],
    private readonly drafts: readonly Draft[] = [],
  ) {
    this.#unprompted = new Set(ambient.map(operationOf));
    this.#fetching = new Set(drafts.flatMap(detailRequestsOf).map(operationOf));
    this.#typed = drafts.flatMap(typedIn);
  }

  #isNamedRead(request: Exchange): boolean {
    const verb = verbOf(request);
    const operation = operationOf(request);
    const fetchesDetails = this.#fetching.has(operation) && !isBareAnswer(request);
    return verb === "read" || (verb === "unknown" && (this.#unprompted.has(operation) || fetchesDetails));
  }

  /** Also one that follows click after click, whatever is clicked, and is never answered with anything. */
  #isTracker(request: Exchange, draft: Draft): boolean {
    const isSame = (other: Exchange): boolean => operationOf(other) === operationOf(request);
    const labels = this.drafts.flatMap(({ requests, step }) =>
      requests?.some(isSame) && "target" in step ? [step.target?.name ?? step.target?.label] : [],
    );
    const isEverywhere = new Set(labels).size > 1 && request.answer?.form === "none" && !isSurelyWrite(request);
    return isEverywhere || isTracker(request, this.#typed, draft.pageUrl);
  }

  /** Whether the request only brought a form, or a part of one, that later steps go on to fill in and send. That needs evidence. */
  #isRedraw(request: Exchange, draft: Draft, later: readonly Draft[]): boolean {
    const [next] = later;
    const laterRequests = later.flatMap(({ requests = [] }) => requests);
    const isFollowedBySending = later.some(({ step }) => traitsOf(step).submits);
    if (request.state !== "answered" || request.location || !next || !isFollowedBySending) return false;
    const drawsForm = bringsFormParts(request) || isRecalculation(request);
    if (!setsField(draft)) {
      const opensDialog = dialogOf(next) !== undefined && dialogOf(next) !== dialogOf(draft);
      const mayHaveChangedRecord = sendsRecordBack(request) && !isCalled(draft, WORDS.openerButton);
      const leadsOn = opensDialog || (setsField(next) && !mayHaveChangedRecord);
      const mayFillForm = isAuxiliary(request) || (isCalled(draft, WORDS.openerButton) && request.answer?.says !== "success");
      // A new line may have no more than one value to work out.
      const worksOutLine = addsLine(draft) && setsField(next) && isNamedRecalculation(request);
      const hasEvidence = drawsForm || worksOutLine || (mayFillForm && !isBareAnswer(request));
      return leadsOn && hasEvidence && !isSurelyWrite(request) && !isCalled(draft, WORDS.writeButton);
    }
    if (request.answer?.hasFields && !request.isDocument) return true;
    if (isSurelyWrite(request)) return false;
    // A field that saves itself has no need to send its value again with the form, nor what it was answered with.
    const carried = [...typedIn(draft), ...newsIn(request)];
    const isSentAgain = laterRequests
      .filter((other) => other.isDocument || operationOf(other) !== operationOf(request))
      .some(({ fields }) => fields.some(({ value }) => carried.includes(value)));
    return (drawsForm && !sendsRecordBack(request)) || isAuxiliary(request) || (isSentAgain && verbOf(request) !== "write");
  }

  /** Whether a posted request only reads, in a step that shows no sign of a write. In doubt, it does not. */
  #onlyReads(request: Exchange, draft: Draft, later: readonly Draft[]): boolean {
    if (this.#isTracker(request, draft) || this.#isRedraw(request, draft, later)) return true;
    const message = request.answer?.text ?? "";
    if (isSurelyWrite(request) && verbOf(request) !== "read") return false;
    const tellsOfChange = isBareAnswer(request) && soundsDone(message) && !WORDS.reading.test(message);
    if (tellsOfChange && !isAuxiliary(request) && !this.#unprompted.has(operationOf(request))) return false;
    if (this.#isNamedRead(request)) return true;
    if (verbOf(request) === "write" || isCalled(draft, WORDS.writeButton)) return false;
    const isOnRow = "row" in draft.step && draft.step.row !== undefined;
    const bringsList = bringsRows(request) && holdsList(request.answer?.value) && !sendsRecordBack(request);
    const onlyListsRows = bringsList && !isOnRow && later.length > 0 && !isCalled(draft, WORDS.openerButton);
    return onlyListsRows || isCalled(draft, WORDS.readButton);
  }

  /** In a step that is known to write, the requests that carry the change: those of the first kind that it has any of. */
  #carriers(requests: readonly Exchange[], draft: Draft): Exchange[] {
    const bringsData = (request: Exchange): boolean => this.#isNamedRead(request) && !isBareAnswer(request) && !request.location;
    const posted = requests.filter((request) => isPosted(request) && request.status !== 401);
    const byStep = posted.filter((request) => request.cause === "action" && !this.#isTracker(request, draft));
    const changing = byStep.filter((request) => !bringsData(request) && !isAuxiliary(request));
    // The click leaves the last field, and the form is worked out once more before it is sent.
    const sending = changing.findIndex(isSurelyWrite);
    const main = changing.filter((request, index) => index >= sending || !isNamedRecalculation(request));
    const gets = requests.filter(
      (request) => isSafeMethod(request.method) && request.cause === "action" && !this.#isTracker(request, draft),
    );
    const first = (some: readonly Exchange[], test: (request: Exchange) => boolean): Exchange[] => some.filter(test).slice(0, 1);
    const isReload = (request: Exchange): boolean =>
      !isSurelyWrite(request) && (bringsRows(request) || this.#isNamedRead(request));
    const hasTypedValue = ({ fields }: Exchange): boolean => fields.some(({ value }) => this.#typed.includes(value));
    const kinds = [
      main.filter((request, index) => index === 0 || !isReload(request)),
      first(byStep, (request) => request.isDocument || (!bringsData(request) && !hasFailed(request))),
      first(requests, ({ method, channel }) => method === MESSAGE && !channel && !requests.some(isPosted)),
      // Sent by a timer or a worker, or in a tracker's way.
      first(posted, (request) => !bringsData(request) && hasTypedValue(request)),
      first(gets, (request) => !request.channel && !bringsData(request) && !bringsRows(request)),
      first(posted, (request) => !bringsData(request) && !this.#unprompted.has(operationOf(request))),
      // As the address of a picture or a script.
      first(gets, ({ channel, url }) => channel === "resource" && url.includes("?")),
    ];
    return kinds.find(({ length }) => length > 0) ?? [];
  }

  /** The reason, where something other than its requests shows that the step wrote. */
  #signOfWrite(draft: Draft, requests: readonly Exchange[], [previous, next]: (Draft | undefined)[]): Message | undefined {
    if (toldOfSuccess(draft, requests)) return say("a message of success followed", "随后出现了成功提示");
    const mayFilter = isCalled(draft, WORDS.readButton) || (setsField(draft) && !("row" in draft.step && draft.step.row));
    // An empty line that is then filled in is the form growing. Its requests have to speak for themselves.
    const growsForm = addsLine(draft) && next !== undefined && setsField(next);
    if (draft.hasChangedRecord && !mayFilter && !growsForm) return say("its record changed", "对应的记录发生了变化");
    return isConfirmation(draft, previous) ? say("it confirmed a question", "确认了对话框中的询问") : undefined;
  }

  /** With no sign but its label: 保存 may post to /user/info, or back to List.aspx. 确定 may as well close a filter. */
  #carriersByLabel(draft: Draft, requests: readonly Exchange[], later: readonly Draft[]): Exchange[] {
    const saysWrite = isCalled(draft, WORDS.writeButton);
    const isLastOpener = isCalled(draft, WORDS.openerButton) && later.length === 0;
    if (!(saysWrite || isLastOpener) || isContinuedBy(later[0])) return [];
    const carriers = this.#carriers(requests, draft).filter(
      (request) => !this.#isNamedRead(request) && request.channel !== "resource",
    );
    const isPlainWrite = saysWrite && (!isCalled(draft, WORDS.confirmButton) || "shows" in draft.step);
    return carriers.length > 0 || !isPlainWrite ? carriers : requests.filter(isPosted).slice(0, 1);
  }

  #asMarked(draft: Draft, isWrite: boolean): RiskVerdict {
    const because = say("you marked it so", "由你标记");
    if (!isWrite) return { isWrite, because };
    const requests = (draft.requests ?? []).filter(({ isRedirect, cause }) => !isRedirect && cause === "action");
    // What was taken for a query is the write, if the step sent nothing else.
    const carriers = this.#carriers(requests, draft);
    return { isWrite, because, own: carriers.length > 0 ? carriers : [requests.find(isPosted) ?? requests[0] ?? []].flat() };
  }

  /** A doubtful step is a write. */
  judge(draft: Draft, later: readonly Draft[]): RiskVerdict {
    if (draft.step.when) return { isWrite: false, because: say("it closed a notice", "关闭了一条通知") };
    if (draft.isMarkedWrite !== undefined) return this.#asMarked(draft, draft.isMarkedWrite);
    if (!draft.requests) return judgeByLabel(draft, later);
    const requests = draft.requests.filter(
      ({ isRedirect, method, status }) => !(isRedirect && isSafeMethod(method)) && status !== 307 && status !== 308,
    );
    const sign = this.#signOfWrite(draft, requests, [this.drafts[this.drafts.indexOf(draft) - 1], later[0]]);
    const signed = sign ? this.#carriers(requests, draft) : [];
    if (sign && signed.length > 0) return { isWrite: true, own: signed, because: sign };

    const changing = requests.filter(
      (request) => isPosted(request) && request.cause === "action" && !this.#onlyReads(request, draft, later),
    );
    const carriers = changing.length > 0 ? this.#carriers(changing, draft) : this.#carriersByLabel(draft, requests, later);
    const own = carriers.length > 0 ? carriers : changing;
    const [first] = own;
    if (first)
      return {
        isWrite: true,
        isDoubtful: true,
        own,
        because: say(`it sent ${nameRequest(first)}`, `发送了 ${nameRequest(first)}`),
      };
    const query = requests.find(isPosted);
    const because = query
      ? say(`${nameRequest(query)} is a query`, `${nameRequest(query)} 是查询`)
      : say("it sent no change", "没有发送修改");
    return { isWrite: false, because };
  }

  /** The requests that are no GET and yet only read. */
  queries(drafts: readonly Draft[], verdicts: readonly RiskVerdict[]): Query[] {
    const own = verdicts.flatMap((verdict) => verdict.own ?? []);
    const changes = new Set(own.map(operationOf));
    const writes = drafts.filter(({ requests }) => requests?.some((request) => own.includes(request)));
    const requestsOf = (some: readonly Draft[]): Exchange[] => some.flatMap(({ requests = [] }) => requests);
    // A postback that reads may go to the very path of the write.
    const ofReads = requestsOf(drafts.filter((draft) => !writes.includes(draft))).filter(({ cause }) => cause === "action");
    const beside = [
      ...this.ambient.filter((request) => this.#isNamedRead(request)),
      ...requestsOf(writes).filter((request) => !isSurelyWrite(request)),
    ];
    const all = [...ofReads, ...beside.filter((request) => !changes.has(operationOf(request)))].filter(isPosted);
    const distinct = new Map(all.map((request) => [operationOf(request), request]));
    return [...distinct.values()].map(({ method, url, action }) => ({
      method,
      path: pathPattern(url),
      ...(Object.keys(action).length > 0 && { action }),
    }));
  }
}
