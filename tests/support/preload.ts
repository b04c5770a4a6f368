import { afterAll, afterEach, setDefaultTimeout } from "bun:test";
import { stopSharedChromium } from "./chromium.ts";
import { cleanUp } from "./world.ts";

// The default timeout holds for one file only, so it is set again as each is loaded.
Bun.plugin({
  name: "generous-timeout",
  setup(build) {
    build.onLoad({ filter: /\.test\.ts$/ }, async ({ path }) => {
      // Generous, so that a busy machine fails nothing: no test measures time.
      setDefaultTimeout(180_000);
      return { contents: await Bun.file(path).text(), loader: "ts" };
    });
  },
});
afterEach(cleanUp);
afterAll(stopSharedChromium);
