import { setTimeout as sleep } from "node:timers/promises";
import { Pool, type QueryConfig, type QueryResult } from "pg";
import { Failure } from "../../core/failure.ts";
import { type Message, say } from "../../core/message.ts";
import type { Attention } from "../journal.ts";
import { databasePlace } from "./address.ts";
import { databaseFailure } from "./failures.ts";
import type { Timing } from "./timing.ts";

/** A server takes 100 connections unless it is told otherwise, and a machine that runs one row at a time seldom opens a second. */
const MAX_CONNECTIONS = 3;
const CONNECT_MS = 5000;
/** A network that drops all packets gives no error. */
const ANSWER_MS = 30_000;
/** Outlasts an attempt to connect that was begun just before the database came back. */
const POLLS_TO_RETURN = 16;

/**
 * An intent must outlast a crash of the server, whatever its default is. The statements lean on `read committed`, which looks at
 * a row again after waiting for its lock. A machine that sleeps within a transaction must not keep the others waiting.
 */
const SESSION = `SET synchronous_commit = on; SET default_transaction_isolation = 'read committed';
  SET idle_in_transaction_session_timeout = '10s'`;

/**
 * Planning a statement about one row takes the server longer than running it, so such a statement is prepared, under a name.
 * One about many rows, and any of pg-boss's, must be planned for the table as it is: a plan from when it was empty reads all of it.
 */
function statement(text: string, values: readonly unknown[]): QueryConfig {
  const isAboutOneRow = values.length > 0 && !values.some(Array.isArray);
  return { text, values: [...values], name: isAboutOneRow ? Bun.hash(text).toString(36) : undefined };
}

export type SqlQuery = <Row>(sql: string, values?: readonly unknown[]) => Promise<Row[]>;

/** The connections to the team's database. Whatever it throws is a `Failure`. */
export class Database {
  readonly place: string;
  /** Without it, nothing waits for a database that has gone. */
  attention: Attention | undefined;
  readonly #pool: Pool;
  #goneSince: number | undefined;
  #backAt = Number.NEGATIVE_INFINITY;

  constructor(
    address: string,
    readonly timing: Timing,
  ) {
    this.place = databasePlace(address);
    this.#pool = new Pool({
      // Left to pg, a space would have it escape the whole address once more.
      connectionString: new URL(address).href,
      application_name: "showonce",
      max: MAX_CONNECTIONS,
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: ANSWER_MS,
      keepAlive: true,
      onConnect: (client) => {
        // An error that nobody listens for would end the process. The statement that meets it is told too.
        client.on("error", () => {});
        return client.query(SESSION);
      },
    });
    this.#pool.on("error", () => {});
  }

  async #explained<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (thrown) {
      throw databaseFailure(thrown, this.place);
    }
  }

  /** As pg-boss calls it. */
  executeSql = (sql: string, values: readonly unknown[] = []): Promise<QueryResult> =>
    this.#explained(() => this.#pool.query(sql, [...values]));

  /** One try. */
  query: SqlQuery = async (sql, values = []) => (await this.#explained(() => this.#pool.query(statement(sql, values)))).rows;

  /** Waits out an outage. The statement may then have run twice, since an answer can be lost. */
  patientQuery: SqlQuery = (sql, values) => this.patiently(() => this.query(sql, values));

  /** One try. If `work` throws, nothing of it stays. */
  async transaction<Result>(work: (query: SqlQuery) => Promise<Result>): Promise<Result> {
    const client = await this.#explained(() => this.#pool.connect());
    const query: SqlQuery = async (sql, values = []) => (await this.#explained(() => client.query(sql, [...values]))).rows;
    try {
      await query("BEGIN");
      const result = await work(query);
      await query("COMMIT");
      client.release();
      return result;
    } catch (thrown) {
      // Closing the connection rolls back, and needs no answer from a server that may have gone.
      client.release(true);
      throw thrown;
    }
  }

  /** Tries `work` again for as long as the database may come back, and nobody has asked to stop. */
  async patiently<Result>(work: () => Promise<Result>): Promise<Result> {
    // Its own, since a server whose disk is full still answers the statements of others that only read.
    let failingSince: number | undefined;
    for (let tries = 1; ; tries++)
      try {
        const result = await work();
        if (this.#goneSince !== undefined) this.#noteReturn();
        return result;
      } catch (thrown) {
        const { attention, timing } = this;
        const mayPass = thrown instanceof Failure && thrown.code === "journal-unreachable";
        if (!mayPass || !attention) throw thrown;
        // One connection that has broken is no outage.
        if (tries === 1) continue;
        if (attention.signal?.aborted) throw thrown;
        if (this.#goneSince === undefined) attention.warn(this.#waiting());
        this.#goneSince ??= performance.now();
        failingSince ??= this.#goneSince;
        if (performance.now() - failingSince > timing.outageMs) throw thrown;
        await sleep(timing.pollMs, undefined, { signal: attention.signal }).catch(() => {});
      }
  }

  #noteReturn(): void {
    this.attention?.warn(say("The team's journal is back.", "团队日志已恢复连接。"));
    this.#goneSince = undefined;
    this.#backAt = performance.now();
  }

  /** Other machines may not have noticed yet that an outage is over. */
  get isJustBack(): boolean {
    return performance.now() - this.#backAt < POLLS_TO_RETURN * this.timing.pollMs;
  }

  #waiting(): Message {
    const minutes = Math.ceil(this.timing.outageMs / 60_000);
    return say(
      `The team's journal at ${this.place} does not answer. No write is begun until it is back. Waiting for up to ${minutes} minutes.`,
      `位于 ${this.place} 的团队日志没有响应。恢复之前不会开始任何写入。最多等待 ${minutes} 分钟。`,
    );
  }

  close(): Promise<void> {
    return this.#pool.end();
  }
}
