// What the screens and the server both know.
import type { ErrorCode } from "../core/error-codes.ts";
import type { Message } from "../core/message.ts";

export const KEY_HEADER = "x-showonce-key";
export const ROWS_PER_PAGE = 50;

/** A failure, as the screens are told of it. */
export interface Problem {
  code: ErrorCode;
  text: Message;
}

export type CallAnswer<Result> = { result: Result } | { problem: Problem };
