// What one test starts: scratch folders, loopback servers and the product itself. All of it ends with the test.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const ROOT = join(import.meta.dir, "../..");

const cleanups = [];

export function defer(cleanup) {
  cleanups.unshift(cleanup);
}

export async function cleanUp() {
  for (const cleanup of cleanups.splice(0)) await cleanup();
}

/** The compiled binary when `$SHOWONCE_TEST_BINARY` names one, else the source. */
const program = process.env.SHOWONCE_TEST_BINARY
  ? [process.env.SHOWONCE_TEST_BINARY]
  : [process.execPath, join(ROOT, "src/main.ts")];

/** An empty folder, with its own `$SHOWONCE_HOME`, to run the product in. */
export function scratch() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "showonce-test-")));
  defer(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  const path = (name) => join(dir, name);

  function write(name, content) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content));
    return path(name);
  }

  /** `output` grows while it runs; `done` gives `{code, stdout, stderr, json}`. With `input: null`, stdin stays open. */
  function start(args, { env = {}, input = "" } = {}) {
    const child = Bun.spawn([...program, ...args], {
      cwd: dir,
      env: {
        ...process.env,
        SHOWONCE_HOME: path("home"),
        SHOWONCE_LANG: "en",
        NO_COLOR: "1",
        ...env,
      },
      stdin: input === null ? "pipe" : new Blob([input]),
      stdout: "pipe",
      stderr: "pipe",
    });
    defer(() => child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    const collect = async (name) => {
      for await (const text of child[name].pipeThrough(new TextDecoderStream())) output[name] += text;
    };
    const done = Promise.all([child.exited, collect("stdout"), collect("stderr")]).then(([code]) => ({
      code,
      ...output,
      json: args.includes("--json") && output.stdout ? JSON.parse(output.stdout) : undefined,
    }));
    return { child, output, done };
  }

  return {
    dir,
    path,
    write,
    start,
    showonce: (args, options) => start(args, options).done,
  };
}

/** Serves `fetch` on a free loopback port, and gives the origin. */
export function serve(fetch, options = {}) {
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    fetch,
    ...options,
  });
  defer(() => void server.stop(true));
  return server.url.origin;
}

export const html = (body, status = 200) =>
  new Response(`<!doctype html><html lang="zh-CN"><meta charset="utf-8">${body}`, {
    status,
    headers: { "content-type": "text/html; charset=utf-8" },
  });

/** Answers `/lib/<package>/<file>` from node_modules, and nothing else. */
export function libraryFile(request) {
  const { pathname } = new URL(request.url);
  return pathname.startsWith("/lib/")
    ? new Response(Bun.file(join(ROOT, "node_modules", pathname.slice("/lib/".length))))
    : undefined;
}

/** Polls until `probe` gives something truthy, and returns it. */
export async function until(probe, what) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await Bun.sleep(25)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${what}`);
}
