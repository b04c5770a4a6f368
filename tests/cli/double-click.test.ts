import { expect, test } from "bun:test";
import { isAtDesktop } from "../../src/cli/double-click.ts";

const DESKTOP = { DISPLAY: ":0" };

test.each([
  ["a console on Windows", true, { platform: "win32", hasTerminal: true }],
  ["a pipe on Windows", false, { platform: "win32" }],
  ["SSH to a Mac", false, { platform: "darwin", hasTerminal: true, variables: { SSH_CONNECTION: "a" } }],
  ["a Linux terminal with no desktop", false, { hasTerminal: true }],
  ["a Linux file manager", true, { variables: DESKTOP, parentName: "dde-file-manage\n" }],
  ["GNOME's launcher", true, { variables: { ...DESKTOP, GIO_LAUNCHED_DESKTOP_FILE_PID: "7" } }],
  ["a program that GNOME's launcher started", false, { variables: { ...DESKTOP, GIO_LAUNCHED_DESKTOP_FILE_PID: "6" } }],
])("a start from %s opens the app: %p", (_, expected, start) => {
  expect(isAtDesktop({ platform: "linux", variables: {}, pid: 7, hasTerminal: false, parentName: "node", ...start })).toBe(
    expected,
  );
});
