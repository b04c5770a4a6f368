import type { ConnectOverCDPTransport } from "playwright-core";

interface CdpMessage {
  id?: number;
  method?: string;
  sessionId?: string;
  params?: { sessionId?: string; frameId?: string; targetInfo?: { targetId: string; type: string; openerId?: string } };
  result?: { targetId?: string };
}

/** Playwright numbers its commands from 1, and ignores an answer with this id. */
const UNANSWERED_ID = -9999;

/**
 * A connection to someone's running browser that shows Playwright only the tabs that we open, and their popups.
 * Playwright would otherwise attach to every tab, add its scripts to them, dismiss their dialogs, and hang on a frozen one.
 */
export class OwnTabsTransport implements ConnectOverCDPTransport {
  onmessage?: (message: object) => void;
  onclose?: (reason?: string) => void;
  /** Our tabs and their frames. A tab's id is that of its top frame. */
  readonly own = new Set<string>();
  readonly #creating = new Set<number>();
  /** A new tab is announced before the command that made it is answered, so it waits here to learn whose it is. */
  #held: CdpMessage[] = [];

  constructor(private readonly socket: WebSocket) {
    socket.onmessage = ({ data }): void => this.#receive(JSON.parse(String(data)));
    socket.onclose = (): void => this.onclose?.();
  }

  send(message: object): void {
    const { id, method } = message as CdpMessage;
    if (method === "Target.createTarget" && id !== undefined) this.#creating.add(id);
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  close(): void {
    this.socket.close();
  }

  #receive(message: CdpMessage): void {
    const { id, method, sessionId, params, result } = message;
    if (id !== undefined && this.#creating.delete(id)) {
      if (result?.targetId) this.own.add(result.targetId);
      for (const held of this.#held.splice(0)) this.#receive(held);
    }
    if (method === "Page.frameAttached" && params?.frameId) this.own.add(params.frameId);
    const target = params?.targetInfo;
    if (target && this.own.has(target.openerId ?? "")) this.own.add(target.targetId);
    const isForeign =
      method === "Target.attachedToTarget" && !sessionId && target && target.type !== "browser" && !this.own.has(target.targetId);
    if (!isForeign) this.onmessage?.(message);
    else if (this.#creating.size > 0) this.#held.push(message);
    else {
      this.send({ id: UNANSWERED_ID, sessionId: params?.sessionId, method: "Runtime.runIfWaitingForDebugger" });
      this.send({ id: UNANSWERED_ID, method: "Target.detachFromTarget", params: { sessionId: params?.sessionId } });
    }
  }
}
