import type { TeamRowState } from "../../core/batch/team.ts";
import { notAlone, type Terms, traceHasChanged } from "../../core/batch/terms.ts";
import type { Message } from "../../core/message.ts";
import type { Team } from "../journal.ts";
import { Membership } from "./membership.ts";
import type { RowQueue } from "./queue.ts";
import { ENTRY_COLUMNS, entryIn, IS_HELD, isoTime, type JobTables, keyOf, type StoredRow } from "./rows.ts";

const ROWS_A_STATEMENT = 10_000;

type StoredState = StoredRow & { isHeld: boolean; isClaimed: boolean; ending: string | null; endedAt: string };

export class PostgresTeam implements Team {
  readonly place: string;
  readonly mark: string;
  readonly pollMs: number;
  readonly #membership: Membership;
  #identities: readonly string[] = [];
  #queue: Promise<RowQueue> | undefined;

  constructor(private readonly tables: JobTables) {
    this.place = tables.database.place;
    this.mark = tables.mark;
    this.pollMs = tables.database.timing.pollMs;
    this.#membership = new Membership(tables);
  }

  async join(terms: Terms, startsOver: boolean): Promise<Message | undefined> {
    const predecessor = await this.#membership.join(terms, startsOver ? notAlone : undefined);
    this.#identities = terms.rows.map(({ identity }) => identity);
    return predecessor === undefined ? undefined : traceHasChanged(predecessor);
  }

  /** pg-boss is loaded, and makes its tables, when there is first a row to hand out. */
  #openQueue(): Promise<RowQueue> {
    this.#queue ??= import("./queue.ts").then(({ RowQueue }) => RowQueue.open(this.tables, this.#identities));
    return this.#queue;
  }

  async offer(identities: readonly string[]): Promise<void> {
    await (await this.#openQueue()).offer(identities);
  }

  async next(): Promise<string | undefined> {
    const identity = await (await this.#openQueue()).next();
    await this.#membership.rejoinIfAbsent();
    return identity;
  }

  async rowStates(identities: readonly string[]): Promise<Map<string, TeamRowState>> {
    const { database, id, since } = this.tables;
    const sql = `SELECT ${ENTRY_COLUMNS}, ${IS_HELD} AS "isHeld", claim IS NOT NULL AS "isClaimed",
      CASE WHEN ended_at >= $3 THEN ending END AS ending,
      ${isoTime("ended_at")} AS "endedAt" FROM showonce.rows WHERE job = $1 AND key = ANY($2::uuid[])`;
    const states = new Map<string, TeamRowState>();
    for (let from = 0; from < identities.length; from += ROWS_A_STATEMENT) {
      const keys = identities.slice(from, from + ROWS_A_STATEMENT).map(keyOf);
      for (const row of await database.patientQuery<StoredState>(sql, [id, keys, since])) {
        const ending = row.ending === null ? undefined : { ...JSON.parse(row.ending), at: row.endedAt };
        // An outage ends every lease. The machines that it kept waiting get a moment to store their outcomes.
        const isHeld = row.isHeld || (row.isClaimed && database.isJustBack);
        states.set(row.identity, { entry: entryIn(row), isHeld, ending });
      }
    }
    return states;
  }

  /** What cannot be cleared away now runs out, or is dropped by the next run. */
  async leave(): Promise<void> {
    const isLast = await this.#membership.leave().catch(() => false);
    await this.#queue?.then((queue) => queue.close(isLast)).catch(() => {});
  }
}
