/** The time between two renewals is also how much sooner the lease ends here than in the database. */
const RENEWALS_A_LEASE = 6;

export interface Instant {
  steady: number;
  wall: number;
}

/** The steady clock stands still while a laptop sleeps, and the wall clock can be set back. So both are read. */
export const thisInstant = (): Instant => ({ steady: performance.now(), wall: Date.now() });

/** This machine's view of a time that the database has granted it. It ends here a little before it ends there. */
export class Lease {
  #isOver = false;
  #renewal: Promise<void> | undefined;
  readonly #timer: Timer;

  /** `askedAt` is from before the database was asked. `extend` gives false if the database says that it is too late. */
  constructor(
    private askedAt: Instant,
    private readonly ms: number,
    private readonly extend: () => Promise<boolean>,
  ) {
    this.#timer = setInterval(() => {
      this.#renewal ??= this.renew().finally(() => {
        this.#renewal = undefined;
      });
    }, ms / RENEWALS_A_LEASE);
  }

  /** It does not reject: without an answer, the clocks decide. */
  async renew(): Promise<void> {
    if (this.#isOver) return;
    const askedAt = thisInstant();
    const isGranted = await this.extend().catch(() => undefined);
    if (isGranted === false) this.end();
    else if (isGranted && askedAt.steady > this.askedAt.steady) this.askedAt = askedAt;
  }

  /** Once this has been true, it stays so. */
  get isOver(): boolean {
    const { steady, wall } = thisInstant();
    const age = Math.max(steady - this.askedAt.steady, wall - this.askedAt.wall);
    if (age > this.ms - this.ms / RENEWALS_A_LEASE) this.end();
    return this.#isOver;
  }

  end(): void {
    this.#isOver = true;
    clearInterval(this.#timer);
  }
}
