// One Markdown table of ratios, with every peer measured in the same run: `bun run bench [name…] [--scale 0.1]`.
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { BINARY, bun } from "../scripts/project.ts";
import { type Benchmark, costOf, TABLE_HEAD, tableLine } from "./measure.ts";

const NAMES = ["startup", "replay", "extract", "batch", "export", "import"];

const { positionals, values } = parseArgs({ options: { scale: { type: "string", default: "1" } }, allowPositionals: true });
const scale = Number(values.scale);
if (positionals.some((name) => !NAMES.includes(name)) || !(scale > 0)) {
  console.error(`Usage: bun run bench [${NAMES.join("|")}]… [--scale FACTOR]`);
  process.exit(2);
}

// Whatever runs the command line runs this binary, so it must be today's.
if (!process.env.SHOWONCE_TEST_BINARY) {
  await costOf(bun(`${import.meta.dir}/../build.ts`));
  process.env.SHOWONCE_TEST_BINARY = BINARY;
}

const machine = `${navigator.hardwareConcurrency} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${machine}, ${process.platform}, Bun ${Bun.version}. A ratio is showonce's over the peer's: below 1 is better.\n`);
console.log(TABLE_HEAD);
for (const name of positionals.length > 0 ? positionals : NAMES) {
  const benchmark: Benchmark = (await import(`./${name}.ts`)).default;
  for (const comparison of await benchmark(scale)) console.log(tableLine(comparison));
}
