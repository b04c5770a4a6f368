// How the probe tells the browser's host why a request is about to be sent: by a line on the console, which needs no global of ours.
import type { RequestKind, TrackedRequest } from "./traffic.ts";

const MARK = "showonce-cause";
/** Addresses lose their line breaks when they are parsed, and so may lose them here. */
const LINE_BREAKS = /[\r\n]/g;

export interface CauseNote {
  kind: RequestKind;
  method: string;
  url: string;
  actionId?: number;
  isBackground: boolean;
  /** Of a body that is text. It tells two requests to one address apart. */
  length?: number;
}

export function noteText({ kind, method, address, base, body, cause }: TrackedRequest): string {
  const length = typeof body === "string" ? body.length : "";
  return `${MARK}\n${kind}\n${method}\n${cause.actionId ?? ""}\n${cause.isBackground}\n${length}\n${base}\n${address.replace(LINE_BREAKS, "")}`;
}

/** Undefined for any other line. */
export function readNote(text: string): CauseNote | undefined {
  if (!text.startsWith(`${MARK}\n`)) return undefined;
  const [, kind, method = "", actionId, isBackground, length, base, address = ""] = text.split("\n");
  const url = URL.parse(address, base)?.href.replace(/#.*/, "");
  if (!url || !/^(http|ws)/.test(url)) return undefined;
  return {
    kind: kind as RequestKind,
    method,
    url,
    actionId: actionId ? Number(actionId) : undefined,
    isBackground: isBackground === "true",
    length: length ? Number(length) : undefined,
  };
}

export const causeOf = ({
  actionId,
  isBackground,
}: Pick<CauseNote, "actionId" | "isBackground">): "action" | "load" | "background" =>
  isBackground ? "background" : actionId ? "action" : "load";
