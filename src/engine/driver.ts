import type { Failure } from "../core/failure.ts";
import type { ReadyAnswer } from "../core/list/page-request.ts";
import type { Message } from "../core/message.ts";
import type { Exchange } from "../core/write/requests.ts";
import type { PageApi, Point, Ref } from "./page-api.ts";

export type PageResult<Name extends keyof PageApi> = Awaited<ReturnType<PageApi[Name]>>;

/** One frame. The same object stands for it across page loads. */
export interface Frame {
  url(): string;
  /** Gives undefined while the frame is between documents, and once it is gone. */
  call<Name extends keyof PageApi>(name: Name, ...args: Parameters<PageApi[Name]>): Promise<PageResult<Name> | undefined>;
}

export interface Handle {
  frame: Frame;
  ref: Ref;
}

export interface NativeDialog {
  kind: string;
  message: string;
}

export interface DialogReply {
  accept: boolean;
  value?: string;
}

export interface DriverListener {
  /** Awaited before `request`, by a driver that can hold a request. */
  beforeRequest?(exchange: Exchange): Promise<void>;
  /** Called before a request leaves. It is sent only if this gives true. */
  request(exchange: Exchange): boolean;
  /** Called when a request ends, and for what cannot be held: a socket's message, a hand-over. */
  report(exchange: Exchange): void;
  /** An answer that is at hand for a request that may leave. The server is then not asked. */
  answerFor?(exchange: Exchange): ReadyAnswer | undefined;
  /** Whether a write is being judged. Then pictures, scripts and the bodies of documents are reported too. */
  wantsDetail(): boolean;
  dialog(dialog: NativeDialog): DialogReply;
}

export interface DownloadName {
  /** In place of the name that the site gives. */
  file?: string;
  /** Goes in front, to tell it from the downloads of a batch's other rows. */
  rowName?: string;
}

export interface ClickOptions {
  button?: "left" | "right";
  double?: boolean;
}

/** The engine's hands and eyes on one tab and its popups. It decides nothing. */
export interface Driver {
  listen(listener: DriverListener): void;
  now(): number;
  pause(ms: number): Promise<void>;
  /** The top frame first. */
  frames(): Frame[];
  /** Whether a document, a script or a popup is on its way. */
  isLoading(): boolean;
  /** What has gone wrong outside the page since it was last asked: a blocked host, or a browser that is gone. */
  takeFault(): Failure | undefined;
  /** What the browser kept the page from doing since this was last asked. It stops nothing, but may be why something failed. */
  takeRemark?(): Message | undefined;
  /** Whether the tab has closed or crashed. Absent where the engine would have gone with it. */
  readonly isGone?: boolean;
  navigate(url: string): Promise<void>;
  click(element: Handle, point: Point, options: ClickOptions): Promise<void>;
  hover(element: Handle, point: Point): Promise<void>;
  /** Replaces the selection in the focused element. */
  insertText(element: Handle, text: string): Promise<void>;
  /** Types with a key for each character. */
  typeKeys(text: string): Promise<void>;
  press(key: string): Promise<void>;
  /** Gives the file to the element, or to the file chooser that `openChooser` opens. */
  upload(element: Handle, file: string, openChooser?: () => Promise<void>): Promise<void>;
  /** Saves the download that `trigger` starts, and gives its path. */
  download(trigger: () => Promise<void>, name: DownloadName): Promise<string>;
  switchTab(index: number): Promise<void>;
  closeTab(): Promise<void>;
  screenshot(): Promise<Uint8Array | undefined>;
}
