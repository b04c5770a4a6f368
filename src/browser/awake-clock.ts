// A machine that wakes from sleep has answers waiting. Its deadlines must not pass before it has read them.

const TICK_MS = 1000;
/** A process that is awake ticks sooner than this, however busy it is. */
const LONGEST_TICK_MS = 3000;

let lastTick: number | undefined;
let asleepMs = 0;

/** Milliseconds, as `performance.now()` gives them, less the time for which this process stood still. */
export function awakeMs(): number {
  const now = performance.now();
  if (lastTick === undefined) setInterval(awakeMs, TICK_MS).unref();
  else if (now - lastTick > LONGEST_TICK_MS) asleepMs += now - lastTick - TICK_MS;
  lastTick = now;
  return now - asleepMs;
}
