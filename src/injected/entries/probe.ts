// Runs in every document's own world, before the page's scripts.
import { answerQuestion, PROBE_EVENT } from "../activity/link.ts";
import { noteText } from "../activity/notes.ts";
import { Probe } from "../activity/probe.ts";
import type { TrackedRequest } from "../activity/traffic.ts";

const log = console.debug.bind(console);
const listen = window.addEventListener.bind(window);
/** The action whose hand-over has been told. A page may store something at every key. */
let handedOver: number | undefined;

function tell(request: TrackedRequest): undefined {
  const { actionId, isBackground } = request.cause;
  if (request.kind === "handover") {
    if (!actionId || isBackground || actionId === handedOver) return;
    handedOver = actionId;
  }
  log(noteText(request));
}

const onQuestion = (event: Event): void => answerQuestion(probe, event);
// `document.open()` removes a window's listeners, so ours is added again whenever there is something new to be asked about.
const keepListening = (): void => listen(PROBE_EVENT, onQuestion);
const probe = Probe.of(window, tell, keepListening);
keepListening();
