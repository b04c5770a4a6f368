import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/** Debian keeps the server's programs off the path, in a folder for each version. */
const DEBIAN = "/usr/lib/postgresql";

/** The folder of `initdb` and `pg_ctl`, if the tests can start a PostgreSQL server here. */
export function postgresPrograms(): string | undefined {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const candidates = [...versions.map((version) => join(DEBIAN, version, "bin/initdb")), Bun.which("initdb")];
  const initdb = candidates.find((path) => path && existsSync(path));
  return initdb && process.platform !== "win32" ? dirname(realpathSync(initdb)) : undefined;
}
