import { basename, join } from "node:path";

export interface ScreenFiles {
  /** Their text, by name. */
  files: Record<string, string>;
  /** The source files that went into them. */
  sources: string[];
}

/** Set by the build. From source the screens are bundled at the start, since Bun refuses macros under node_modules. */
declare const SCREEN_FILES: ScreenFiles["files"] | undefined;

const SCREENS = join(import.meta.dir, "../screens");

export async function bundleScreens(): Promise<ScreenFiles> {
  const { outputs, metafile } = await Bun.build({
    entrypoints: ["main.tsx", "style/main.css"].map((entry) => join(SCREENS, entry)),
    target: "browser",
    minify: true,
    metafile: true,
    jsx: { runtime: "automatic", importSource: "preact", development: false },
  });
  const bundled = await Promise.all(outputs.map(async (output) => [basename(output.path), await output.text()]));
  const plain = await Promise.all(
    ["index.html", "icon.svg"].map(async (name) => [name, await Bun.file(join(SCREENS, name)).text()]),
  );
  return { files: Object.fromEntries([...bundled, ...plain]), sources: Object.keys(metafile?.inputs ?? {}) };
}

export const screenFiles = async (): Promise<ScreenFiles["files"]> =>
  typeof SCREEN_FILES === "undefined" ? (await bundleScreens()).files : SCREEN_FILES;
