import { expect, test } from "bun:test";
import { chmodSync, readdirSync } from "node:fs";
import { scratch } from "../support/world.ts";

const byName = ({ checks }) => Object.fromEntries(checks.map((check) => [check.name, check]));

test("doctor starts the browser, names the settings without their values, and leaves nothing behind", async () => {
  const world = scratch();
  world.write("showonce.toml", "timeout = 5");
  const { code, json, stdout } = await world.showonce(["doctor", "--json"], { env: { SHOWONCE_SECRET_PASSWORD: "hunter2" } });
  const { browser, home, settings, skills } = byName(json);
  expect([code, browser.status, home.status, skills.status]).toEqual([0, "ok", "ok", "ok"]);
  expect(browser.detail).toMatch(/runs \(\d+\.\d+/);
  expect(settings.detail).toMatch(/showonce\.toml \(timeout\).*SHOWONCE_SECRET_PASSWORD/);
  expect(stdout).not.toContain("hunter2");
  expect(readdirSync(world.dir)).toEqual(["showonce.toml"]);
});

const fontFiles =
  process.platform === "linux" && Bun.which("fc-list") ? Bun.spawnSync(["fc-list", "--format", "%{file}\n"]).stdout : "";
const latin = /.*(DejaVu|Liberation).*/.exec(String(fontFiles))?.[0];

test.if(Boolean(latin))("with no Chinese font and no desktop, doctor warns and passes", async () => {
  const world = scratch();
  world.write("fonts/latin.ttf", await Bun.file(latin).bytes());
  const fonts = world.write(
    "fonts.conf",
    `<fontconfig><dir>${world.path("fonts")}</dir><cachedir>${world.path("cache")}</cachedir></fontconfig>`,
  );
  const { code, json } = await world.showonce(["doctor", "--json"], {
    env: { FONTCONFIG_FILE: fonts, DISPLAY: "", WAYLAND_DISPLAY: "" },
  });
  expect(code).toBe(0);
  expect(byName(json)).toMatchObject({ fonts: { status: "warning" }, display: { status: "warning" } });
});

test("doctor reports every fault at once, each with what to do", async () => {
  const world = scratch();
  world.write("skills/broken/SKILL.toml", "[skill");
  const env = { SHOWONCE_HOME: world.write("a-file", "") };
  const { code, json } = await world.showonce(["doctor", "--browser", "no-such-browser", "--json"], { env });
  expect([code, json.error.code]).toEqual([1, "not-ready"]);
  expect(byName(json)).toMatchObject({
    browser: { status: "missing", detail: expect.stringContaining("Install Chrome") },
    home: { status: "missing", remedy: expect.stringContaining("SHOWONCE_HOME") },
    skills: { status: "warning", detail: expect.stringContaining("broken") },
  });
});

test.if(process.platform !== "win32")("a browser that cannot start is missing, with its own last words", async () => {
  const world = scratch();
  const script = world.write("chrome", "#!/bin/sh\necho 'error while loading shared libraries: libnss3.so' >&2; exit 127");
  chmodSync(script, 0o755);
  const { browser } = byName((await world.showonce(["doctor", "--browser", script, "--json"])).json);
  expect(browser).toMatchObject({ status: "missing", detail: expect.stringContaining("libnss3.so") });
  expect(browser.detail).not.toContain("showonce doctor");
});
