// Starts the app, or finds the one that is running.
import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { badInput, Failure, reasonOf } from "../../core/failure.ts";
import { say } from "../../core/message.ts";
import { MAX_RECORDING_BYTES } from "../../core/recording/import/reading.ts";
import { remedy } from "../../core/remedy.ts";
import { homeFolder } from "../../files/home.ts";
import { takeLock } from "../../files/lock.ts";
import { readStored, store } from "../../files/stored.ts";
import { databasePlace } from "../../journal/postgres/address.ts";
import { App, type AppOptions } from "../app.ts";
import { KEY_HEADER } from "../protocol.ts";
import { answer } from "./answer.ts";
import { screenFiles } from "./screen-files.ts";

/** How long a second start waits for the first one to listen, or to finish quitting. */
const PATIENCE_MS = 30_000;
const LOOK_MS = 100;

const addressFile = (): string => join(homeFolder("app"), "address.json");

export interface Started {
  /** With the key. */
  url: string;
  /** Absent where another process is the app. */
  app?: App;
  /** Resolves once the app has quit. */
  ended: Promise<void>;
}

const placeOfJournal = ({ journal }: AppOptions): string | undefined => journal && databasePlace(journal);

/** A person who asked for the team's journal must not be given a window that writes past it. */
const otherJournal = (): Failure =>
  badInput(
    "other-journal",
    say(
      "showonce is running already, with another journal. Quit it on its screen, and start it again.",
      "showonce 已在运行，且使用的是另一个日志。请先在其页面上退出，再重新启动。",
    ),
  );

async function runningAddress(journal: string | undefined): Promise<string | undefined> {
  const running = readStored(addressFile(), v.object({ url: v.string(), journal: v.optional(v.string()) }));
  const url = running?.url;
  if (!url) return undefined;
  const headers = { [KEY_HEADER]: new URL(url).hash.slice(1) };
  const response = await fetch(new URL("/api/status?input={}", url), { headers }).catch(() => undefined);
  if (!response?.ok) return undefined;
  if (journal && journal !== running.journal) throw otherJournal();
  return url;
}

function listen(port: number, fetch: (request: Request) => Response | Promise<Response>): Bun.Server<undefined> {
  try {
    return Bun.serve({
      hostname: "127.0.0.1",
      port,
      idleTimeout: 0,
      maxRequestBodySize: 2 * MAX_RECORDING_BYTES,
      development: false,
      fetch,
    });
  } catch (error) {
    const reason = reasonOf(error);
    throw badInput(
      "port-in-use",
      say(`Cannot serve on port ${port} (${reason}).`, `无法使用端口 ${port}（${reason}）。`, remedy("other-port")),
    );
  }
}

async function serve(options: AppOptions, port: number, unlock: () => void): Promise<Started> {
  const key = randomBytes(24).toString("hex");
  const screens = await screenFiles();
  const app = new App(options);
  const server: Bun.Server<undefined> = listen(port, (request) => answer(request, { url: server.url, key, screens }, app));
  // Windows' Explorer, which opens the address, stumbles over an equals sign.
  const url = `${server.url.href}#${key}`;
  store(addressFile(), { url, journal: placeOfJournal(options) });
  app.begin();
  const ended = app.ended.then(async () => {
    rmSync(addressFile(), { force: true });
    await server.stop(true);
    unlock();
  });
  return { url, app, ended };
}

/** One app serves a home folder, since two would each run its schedules. */
export async function startApp(options: AppOptions, port: number): Promise<Started> {
  const journal = placeOfJournal(options);
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await Bun.sleep(LOOK_MS)) {
    const unlock = takeLock(join(homeFolder("app"), "app.lock"), 0);
    if (unlock) return serve(options, port, unlock);
    const url = await runningAddress(journal);
    if (url) return { url, ended: Promise.resolve() };
  }
  throw new Failure("job-busy", say("showonce is running already, and does not answer.", "showonce 已在运行，但没有响应。"));
}
