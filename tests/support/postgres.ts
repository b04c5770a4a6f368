// A PostgreSQL server on loopback, for the tests of one file or for a benchmark.
import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "pg";
import { postgresPrograms } from "../../scripts/find-postgres.ts";
import { defer } from "./world.ts";

const NOBODY = 65_534;
export const DATABASE_PASSWORD = "Team-Pass-4471";

const programs = postgresPrograms();
export const hasPostgres = programs !== undefined;

function freePort() {
  const listener = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } });
  const { port } = listener;
  listener.stop(true);
  return port;
}

/** Runs statements on a connection of their own, and gives the rows. */
export async function ask(address, sql) {
  const client = new Client(address);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

/**
 * Its user `team` needs no password, which would cost each connection 4,096 rounds of hashing. `guarded` needs one.
 * Unless it `isDurable`, it does not wait for the disk, which only a power cut would tell.
 */
export function startPostgres({ isDurable = false } = {}) {
  const dir = mkdtempSync(join(tmpdir(), "showonce-postgres-"));
  // PostgreSQL does not run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(dir, NOBODY, NOBODY);
  const run = (name, ...args) =>
    execFileSync(join(programs, name), ["-D", "data", ...args], { cwd: dir, stdio: "ignore", ...user });
  const port = freePort();
  const options = `-h 127.0.0.1 -p ${port} -k ${dir} -c fsync=${isDurable ? "on" : "off"}`;
  const start = () => run("pg_ctl", "start", "--wait", "--log=log", "-o", options);
  const crash = () => run("pg_ctl", "stop", "--mode=immediate");
  run("initdb", "--username=team", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync");
  writeFileSync(join(dir, "data/pg_hba.conf"), "host all guarded 127.0.0.1/32 scram-sha-256\nhost all team 127.0.0.1/32 trust\n");
  start();
  const address = `postgres://team@127.0.0.1:${port}/postgres`;
  return {
    address,
    dir,
    start,
    crash,
    async newDatabase() {
      const name = `db_${crypto.randomUUID().slice(0, 8)}`;
      await ask(address, `CREATE DATABASE ${name}`);
      return address.replace(/postgres$/, name);
    },
    stop() {
      if (existsSync(join(dir, "data/postmaster.pid"))) crash();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

/** As if every machine had been silent for longer than its lease. */
export const letLeasesEnd = (address) =>
  ask(
    address,
    `UPDATE showonce.rows SET held_until = now() WHERE held_until > now();
    UPDATE showonce.members SET present_until = now()`,
  );

/** One machine's way to the database, which can be cut. */
export async function networkTo(address) {
  const url = new URL(address);
  const port = Number(url.port);
  const sockets = new Set<{ destroy(): void }>();
  let isCut = false;
  let fatalText: string | undefined;
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    let losesAnswer = false;
    const close = () => {
      for (const socket of [near, far]) socket.destroy();
    };
    for (const socket of [near, far]) sockets.add(socket.on("error", close).on("close", close).setNoDelay(true));
    near.on("data", (bytes) => {
      if (fatalText && bytes.includes(fatalText)) [losesAnswer, fatalText] = [true, undefined];
      far.write(bytes);
    });
    far.on("data", (bytes) => {
      // "Z" is ReadyForQuery, which follows the commit.
      if (!losesAnswer) near.write(bytes);
      else if (bytes.includes("Z\0\0\0\x05")) close();
    });
    if (isCut) close();
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  url.port = String((server.address() as { port: number }).port);
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  defer(() => {
    cut();
    server.close();
  });
  return {
    address: url.href,
    cut,
    mend() {
      isCut = false;
    },
    /** The next statement with this text in it is carried out, and its answer is lost. */
    loseAnswerTo(text) {
      fatalText = text;
    },
    hasLostAnswer: () => fatalText === undefined,
  };
}
