import type { ErrorCode } from "../core/error-codes.ts";
import { EXIT, Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { remedy } from "../core/remedy.ts";
import { pathOf } from "../core/write/fields.ts";
import { describeOutcome } from "../core/write/outcome.ts";
import { type Exchange, nameRequest } from "../core/write/requests.ts";

export const hasCode = (thrown: unknown, code: ErrorCode): thrown is Failure => thrown instanceof Failure && thrown.code === code;

export function loginNeeded(url: string): Failure {
  const origin = URL.parse(url)?.origin;
  const text = say("The site asks for a login.", "网站要求登录。", remedy("sign-in", origin));
  return new Failure("login-needed", text, EXIT.needsLogin);
}

/** The element went, or its row changed, before anything was done to it. It is safe to look for it again. */
export const elementGone = (): Failure => new Failure("element-gone", say("The element kept changing.", "该元素一直在变化。"));

export function unmarkedWrite(exchange: Exchange): Failure {
  const request = nameRequest(exchange);
  const path = pathOf(exchange.url);
  const text = say(
    `Blocked ${request}, which may change data.`,
    `已拦截 ${request}，它可能修改数据。`,
    remedy("mark-write"),
    remedy("allow-query", path),
  );
  return new Failure("unmarked-write", text);
}

export const requestFailed = (exchange: Exchange): Failure => new Failure("request-failed", describeOutcome(exchange));

export const stillLoading = (): Failure =>
  new Failure("timeout", say("The page did not finish loading.", "页面未能加载完成。", remedy("longer-timeout")));

export function blockedWhilePaging(exchange: Exchange): Failure {
  const request = nameRequest(exchange);
  const text = say(
    `Going on in the list would send ${request}, which may change data, so it was blocked.`,
    `继续读取列表会发送 ${request}，它可能修改数据，因此已被拦截。`,
    remedy("allow-query", pathOf(exchange.url)),
  );
  return new Failure("unmarked-write", text);
}

export function stillWaitingFor(exchange: Exchange): Failure {
  const request = nameRequest(exchange);
  const path = pathOf(exchange.url);
  const text = say(
    `The page is still waiting for ${request}, so it may not hold this record yet.`,
    `页面仍在等待 ${request}，可能还没有载入这条记录。`,
    remedy("ignore-request", path),
    remedy("longer-timeout"),
  );
  return new Failure("timeout", text);
}
