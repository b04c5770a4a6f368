import { afterEach, setDefaultTimeout } from "bun:test";
import { cleanUp } from "./world.ts";

// Generous, so that a busy machine fails nothing: no test measures time.
setDefaultTimeout(120_000);
afterEach(cleanUp);
