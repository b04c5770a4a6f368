export interface Timing {
  /** How long a machine may be silent before it loses its rows. */
  leaseMs: number;
  /** Between two looks at the rows that others have, and two tries to reach the database. */
  pollMs: number;
  /** How long a batch waits for a database that has gone. */
  outageMs: number;
}

export const TIMING: Timing = { leaseMs: 30_000, pollMs: 500, outageMs: 15 * 60_000 };
