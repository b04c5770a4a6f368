import { join } from "node:path";
import { bundleScreens } from "../src/app/server/screen-files.ts";
import { PAGE_BUNDLE_NAMES, pageBundle } from "../src/browser/page-bundles.ts";
import { portablePlaywright } from "./portable-playwright.ts";
import { ROOT } from "./project.ts";

/** The library's build for browsers uses the runtime's own decoders, and so has no tables to set up at every start. */
const nativeDecoders: Bun.BunPlugin = {
  name: "native-decoders",
  setup(build) {
    const path = join(ROOT, "node_modules/@exodus/bytes/encoding-browser.browser.js");
    build.onResolve({ filter: /^@exodus\/bytes\/encoding\.js$/ }, () => ({ path }));
  },
};

/** Makes one executable, by default for this system, and gives the paths of the source files that went into it. */
export async function compile(outfile: string, target?: Bun.Build.CompileTarget): Promise<string[]> {
  process.chdir(ROOT);
  const bundles = PAGE_BUNDLE_NAMES.map((name) => [name, pageBundle(name)]);
  const screens = await bundleScreens();
  const { metafile } = await Bun.build({
    entrypoints: ["src/main.ts"],
    format: "esm",
    minify: true,
    bytecode: true,
    splitting: true,
    metafile: true,
    external: ["chromium-bidi"],
    plugins: [portablePlaywright(), nativeDecoders],
    define: { PAGE_BUNDLES: JSON.stringify(Object.fromEntries(bundles)), SCREEN_FILES: JSON.stringify(screens.files) },
    // Without the last two, the binary would run the current folder's bunfig.toml and read its .env.
    compile: {
      outfile,
      ...(target && { target }),
      assets: ["skills"],
      autoloadDotenv: false,
      autoloadBunfig: false,
    } as Bun.CompileBuildOptions,
  });
  return [...Object.keys(metafile?.inputs ?? {}), ...screens.sources].map((path) => join(ROOT, path));
}
