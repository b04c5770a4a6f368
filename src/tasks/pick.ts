// The person points at one thing on the site, for a step of a task that exists.
import { BrowserRecorder } from "../browser/recorder.ts";
import { BrowserSession } from "../browser/session.ts";
import type { Picked } from "../core/editing/repick.ts";
import { DraftLog } from "../core/recording/merge.ts";
import { readLogin } from "../files/logins.ts";
import type { PickMode, RecorderMessage, RecorderState } from "../injected/recording/protocol.ts";
import type { RunContext } from "./context.ts";
import { fileAccess } from "./file-access.ts";

export type { PickMode };

/** How long the frames get to take the toolbar away. */
const LEAVE_MS = 1000;

/** Opens a window at `url`. Gives nothing if the person cancels. `picture` is a JPEG in base64. */
export async function pickOnSite(
  url: string,
  mode: PickMode,
  { settings, signal, language = "en" }: RunContext,
): Promise<(Picked & { picture?: string }) | undefined> {
  const session = await BrowserSession.open({ ...settings, headed: true, ...fileAccess(settings.folders) });
  const outcome = Promise.withResolvers<Awaited<ReturnType<typeof pickOnSite>>>();
  // What is done on the way tells which record is open.
  const log = new DraftLog();
  let state: RecorderState = { language, steps: [], gestures: 0, onlyPick: mode };
  function hear(message: RecorderMessage): void {
    if (message.kind === "stop") outcome.resolve(undefined);
    else if (message.kind === "pick") state = { ...state, pick: message.pick, hasMissed: message.hasMissed };
    else if (message.kind === "place") state = { ...state, place: message.place };
    else if (message.kind === "step" && message.draft.isPicked)
      outcome.resolve({ draft: message.draft, lastRow: log.lastRow, picture: recorder.picture });
    else if (message.kind === "step") log.add(message);
    else if (message.kind !== "ready") return;
    void recorder.show({ ...state, lastRow: log.lastRow });
  }
  const recorder = new BrowserRecorder(session, hear, true);
  try {
    await recorder.open(url, readLogin(new URL(url).origin), settings.timeoutMs);
    await recorder.start();
    signal?.addEventListener("abort", () => outcome.resolve(undefined));
    const picked = signal?.aborted ? undefined : await outcome.promise;
    await Promise.race([recorder.show({ ...state, isOver: true }), Bun.sleep(LEAVE_MS)]);
    return picked;
  } finally {
    await session.close();
  }
}
