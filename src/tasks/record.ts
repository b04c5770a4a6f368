import { BrowserRecorder } from "../browser/recorder.ts";
import { BrowserSession } from "../browser/session.ts";
import { Failure } from "../core/failure.ts";
import { type Language, say } from "../core/message.ts";
import { type Assembled, assembleTrace } from "../core/recording/assemble.ts";
import { typedKeys } from "../core/recording/lookups.ts";
import { DraftLog } from "../core/recording/merge.ts";
import { cautionsAbout, outlineOf } from "../core/recording/outline.ts";
import { mayOpenDialog } from "../core/recording/unasked.ts";
import { remedy } from "../core/remedy.ts";
import { withoutTypedPasswords } from "../core/secrets/trace.ts";
import { formatTrace } from "../core/trace/parse.ts";
import { readLogin } from "../files/logins.ts";
import { striker } from "../files/secrets.ts";
import { writeText } from "../files/write-file.ts";
import type { RecorderMessage, RecorderState } from "../injected/recording/protocol.ts";
import type { RunContext } from "./context.ts";
import { fileAccess } from "./file-access.ts";

/** How long the frames get to hand in what is still in a field. */
const HAND_IN_MS = 1000;
const PUBLISH_MS = 30;

export interface RecordRequest {
  url?: string;
  out: string;
  id: string;
  name: string;
  language: Language;
  takesPictures?: boolean;
}

export interface Recorded extends Assembled {
  path: string;
  /** By a draft's `serial`, the window at the time: a JPEG in base64. */
  pictures: ReadonlyMap<number, string>;
  /** The recording as it would be had the person marked the draft with this `serial` as a write. */
  withWrite(serial: number): Assembled;
}

/** One recording, from the first step to the saved trace. The file is rewritten after every step, so a crash keeps them. */
class RecordingSession {
  readonly stopped = Promise.withResolvers<void>();
  readonly recorder: BrowserRecorder;
  readonly #log = new DraftLog();
  readonly #pictures = new Map<number, string>();
  #picking: Pick<RecorderState, "pick" | "hasMissed"> = {};
  #place: RecorderState["place"];
  #timer: Timer | undefined;
  #saving: Promise<string | undefined> = Promise.resolve(undefined);

  constructor(
    session: BrowserSession,
    private readonly request: RecordRequest,
  ) {
    this.recorder = new BrowserRecorder(session, (message) => this.#hear(message), request.takesPictures);
  }

  #hear(message: RecorderMessage): void {
    if (message.kind === "stop") this.stopped.resolve();
    else if (message.kind === "pick") this.#picking = { pick: message.pick, hasMissed: message.hasMissed };
    else if (message.kind === "place") this.#place = message.place;
    else if (message.kind !== "ready") this.#log.add(message);
    if (message.kind === "step") this.#keepPicture();
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      const assembled = this.#assemble();
      void this.recorder.show(this.#stateOf(assembled));
      this.#save(assembled).catch(() => {});
    }, PUBLISH_MS);
  }

  /** A login's page may show its password. Each keystroke replaces a draft, so pictures of those that are gone are dropped. */
  #keepPicture(): void {
    const { drafts } = this.#log;
    const { serial, secret, isAtLogin } = drafts.at(-1) ?? {};
    const { picture } = this.recorder;
    if (!picture || serial === undefined || secret || isAtLogin || this.#pictures.has(serial)) return;
    const kept = new Set(drafts.map((draft) => draft.serial));
    for (const known of this.#pictures.keys()) if (!kept.has(known)) this.#pictures.delete(known);
    this.#pictures.set(serial, picture);
  }

  #assemble(all = this.#log.drafts): Assembled {
    const { id, name, url = "http://localhost/" } = this.request;
    const drafts = all.filter(({ pageUrl }) => /^http/.test(pageUrl ?? "") || all[0]?.pageUrl !== pageUrl);
    const assembled = assembleTrace({
      id,
      name,
      startUrl: url,
      drafts,
      ambient: this.#log.ambient,
      views: this.#log.views,
      hosts: [...this.recorder.hosts],
    });
    return withoutTypedPasswords(assembled, this.#log.passwords);
  }

  #stateOf(assembled: Assembled): RecorderState {
    return {
      language: this.request.language,
      steps: outlineOf(assembled),
      caution: cautionsAbout(assembled.drafts).at(-1),
      lastRow: this.#log.lastRow,
      typedKeys: typedKeys(this.#log.drafts),
      gestures: this.#log.drafts.filter(mayOpenDialog).length,
      isAfterPassword: this.#log.isAfterPassword,
      ...this.#picking,
      place: this.#place,
    };
  }

  #save({ trace }: Assembled): Promise<string | undefined> {
    const write = (): Promise<string> => writeText(this.request.out, formatTrace(trace));
    if (trace.steps.length > 0) this.#saving = this.#saving.then(write, write);
    return this.#saving;
  }

  async finish(): Promise<Recorded> {
    await Promise.race([this.recorder.show({ ...this.#stateOf(this.#assemble()), isOver: true }), Bun.sleep(HAND_IN_MS)]);
    clearTimeout(this.#timer);
    // No later message may start another timer.
    this.#timer = setTimeout(() => {});
    for (const { value, fields } of this.#log.passwords) striker.learn(value, fields);
    const assembled = this.#assemble();
    const path = await this.#save(assembled);
    if (!path || assembled.trace.steps.length === 0)
      throw new Failure(
        "nothing-recorded",
        say("Nothing was done, so nothing was saved.", "没有进行任何操作，因此没有保存任何内容。"),
      );
    const withWrite = (serial: number): Assembled =>
      this.#assemble(this.#log.drafts.map((draft) => (draft.serial === serial ? { ...draft, isMarkedWrite: true } : draft)));
    return { ...assembled, path, pictures: this.#pictures, withWrite };
  }
}

/** Records until the toolbar's Stop, the last window's closing or the signal. */
export async function record(request: RecordRequest, { settings, emit, signal }: RunContext): Promise<Recorded> {
  const { url } = request;
  const session = await BrowserSession.open({ ...settings, headed: true, takesOpenTab: !url, ...fileAccess(settings.folders) });
  try {
    const recording = new RecordingSession(session, request);
    if (url) await recording.recorder.open(url, readLogin(new URL(url).origin), settings.timeoutMs);
    await recording.recorder.start();
    signal?.addEventListener("abort", () => recording.stopped.resolve());
    emit({
      type: "note",
      text: say(
        "Recording. Do the task once, then press Stop in the toolbar.",
        "Recording（录制中）。请操作一遍，然后点击工具条上的“停止”。",
        remedy("stop-recording"),
      ),
    });
    if (!signal?.aborted) await recording.stopped.promise;
    return await recording.finish();
  } finally {
    await session.close();
  }
}
