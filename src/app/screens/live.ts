// Keeps the screens in step with the app. They ask twice a second, since a stream for each tab would use up the browser's connections.
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../protocol.ts";
import { CallFailed, type InputOf, problemOf, type QueryName, query, type ResultOf } from "./api.ts";
import { language } from "./words.ts";

const POLL_MS = 500;
/** A colleague, or the command line, changes things without telling the app. */
const REFRESH_MS = 15_000;
/** One lost answer is no sign that the app has gone. */
const MISSES_TO_GIVE_UP = 2;

export const status = signal<ResultOf<"status"> | undefined>(undefined);
export const isCutOff = signal(false);
/** This page asked it to. It may be gone before it can say that it is quitting. */
export const wasToldToQuit = signal(false);
/** Grows with every change, and so with each row of a job. */
const everyChange = signal(0);
/** Leaves out the progress of jobs. */
const largerChange = signal(0);

let misses = 0;
let refreshedAt = 0;

async function poll(isAfterAction = false): Promise<void> {
  const now = await query("status", {}).catch(() => undefined);
  misses = now ? 0 : misses + 1;
  isCutOff.value = misses >= MISSES_TO_GIVE_UP;
  const before = status.peek();
  if (!now || (before && now.version < before.version)) return;
  const hasChanged = now.version !== before?.version;
  const outline = (one: typeof before): string => JSON.stringify([one?.running, one?.activity]);
  const isLarger = hasChanged && (now.running.length === 0 || outline(now) !== outline(before));
  if (hasChanged) status.value = now;
  if (hasChanged) everyChange.value++;
  language.value = now.language;
  if (!isLarger && !isAfterAction && Date.now() - refreshedAt < REFRESH_MS) return;
  refreshedAt = Date.now();
  largerChange.value++;
}

export async function keepInStep(): Promise<never> {
  for (;;) {
    await poll();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

export interface Loaded<Data> {
  data?: Data;
  problem?: Problem;
}

/** Asks again after each change. The last answer stays on the screen meanwhile, and only one question is out at a time. */
export function useQuery<Name extends QueryName>(
  name: Name,
  input: InputOf<Name>,
  pace: "larger" | "every" = "larger",
): Loaded<ResultOf<Name>> {
  const [loaded, setLoaded] = useState<Loaded<ResultOf<Name>>>({});
  const asking = useRef({ input, isOut: false, isStale: false }).current;
  const change = (pace === "every" ? everyChange : largerChange).value;
  asking.input = input;

  async function ask(): Promise<void> {
    asking.isStale = asking.isOut;
    if (asking.isOut) return;
    asking.isOut = true;
    try {
      setLoaded({ data: await query(name, asking.input) });
    } catch (thrown) {
      if (!(thrown instanceof CallFailed && thrown.isCutOff)) setLoaded({ problem: problemOf(thrown) });
    }
    asking.isOut = false;
    if (asking.isStale) await ask();
  }
  useEffect(() => void ask(), [change, JSON.stringify(input)]);
  return loaded;
}

export interface Doing {
  isBusy: boolean;
  problem?: Problem;
  /** Does `work`, unless something is being done already, and gives whether it went well. */
  run(work: () => unknown): Promise<boolean>;
}

/** `onProblem` takes a failure that has no place of its own on the screen. */
export function useAction(onProblem?: (problem: Problem) => void): Doing {
  const [state, setState] = useState<Pick<Doing, "isBusy" | "problem">>({ isBusy: false });
  const isAtWork = useRef(false);
  async function run(work: () => unknown): Promise<boolean> {
    if (isAtWork.current) return false;
    isAtWork.current = true;
    setState({ isBusy: true });
    let problem: Problem | undefined;
    try {
      await work();
    } catch (thrown) {
      problem = problemOf(thrown);
      onProblem?.(problem);
    }
    await poll(true);
    isAtWork.current = false;
    setState({ isBusy: false, problem });
    return !problem;
  }
  return { ...state, run };
}
