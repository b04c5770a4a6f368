// What the benchmarks share: how a cost is measured, and how a comparison is printed.
import { readFileSync } from "node:fs";

export interface Cost {
  seconds: number;
  /** Peak resident memory of the measured process, without a browser's. */
  megabytes?: number;
}

/** One line of the table. */
export interface Comparison {
  task: string;
  size: string;
  peer: string;
  ours: Cost;
  /** Absent where the peer cannot do this size. */
  theirs?: Cost;
}

/** `scale` shrinks the sizes, for a quick look. */
export type Benchmark = (scale: number) => Promise<Comparison[]>;

export interface ProcessCost {
  seconds: number;
  cpuSeconds: number;
  stdout: string;
}

/** Runs a command to its end. */
export async function costOf(command: string[], options: { cwd?: string; env?: object } = {}): Promise<ProcessCost> {
  const started = performance.now();
  const child = Bun.spawn(command, {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [exit, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
  if (exit !== 0) throw new Error(`${command.join(" ")} exited with ${exit}\n${stderr}`);
  const { cpuTime } = child.resourceUsage();
  return { seconds: (performance.now() - started) / 1000, cpuSeconds: Number(cpuTime.total) / 1e6, stdout };
}

/** Of a running process, on Linux. What is reported of a finished one may be its browser's peak, or its parent's. */
export function peakMegabytes(pid: number): number | undefined {
  const kilobytes = process.platform === "linux" && /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
  return kilobytes ? Number(kilobytes) / 1024 : undefined;
}

/** A worker's last act. */
export const reportOwnCost = (seconds?: number): void =>
  console.log(JSON.stringify({ seconds, megabytes: peakMegabytes(process.pid) ?? process.resourceUsage().maxRSS / 1024 }));

/** Runs a benchmark's own file as a worker, so that each side has its own peak memory. Unless it reports a time, that is the whole process's. */
export async function costOfWorker(file: string, ...args: (string | number)[]): Promise<Cost> {
  const { seconds, stdout } = await costOf([process.execPath, file, ...args.map(String)]);
  return { seconds, ...JSON.parse(stdout) };
}

/** Taking turns, and keeping each side's fastest run, evens out other load on the machine. */
export async function fastest<Side extends string>(
  sides: readonly Side[],
  rounds: number,
  measure: (side: Side) => Promise<Cost>,
): Promise<Record<Side, Cost>> {
  const best = {} as Record<Side, Cost>;
  for (let round = 0; round < rounds; round++)
    for (const side of sides) {
      const cost = await measure(side);
      if (!best[side] || cost.seconds < best[side].seconds) best[side] = cost;
    }
  return best;
}

/** Compares at a size and at ten times that. The larger is long enough to need only one round. */
export async function atTwoSizes(
  size: number,
  rounds: number,
  compare: (size: number, rounds: number) => Promise<Comparison[]>,
): Promise<Comparison[]> {
  const small = Math.max(2, Math.round(size));
  return [...(await compare(small, rounds)), ...(await compare(10 * small, 1))];
}

export const counted = (count: number, unit: string): string => `${count.toLocaleString("en")} ${unit}`;

const time = (cost?: Cost): string =>
  !cost ? "-" : cost.seconds < 1 ? `${(1000 * cost.seconds).toFixed(1)} ms` : `${cost.seconds.toFixed(2)} s`;
const memory = (cost?: Cost): string => (cost?.megabytes ? `${Math.round(cost.megabytes)} MB` : "-");
const ratio = (ours?: number, theirs?: number): string => (ours && theirs ? `${(ours / theirs).toFixed(2)}×` : "-");
const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;

const HEADER = ["task", "size", "peer", "time", "peer's", "time ratio", "peak memory", "peer's", "memory ratio"];
export const TABLE_HEAD = `${line(HEADER)}\n${line(HEADER.map((_, index) => (index < 3 ? "---" : "--:")))}`;

export const tableLine = ({ task, size, peer, ours, theirs }: Comparison): string =>
  line([
    ...[task, size, peer],
    ...[time(ours), time(theirs), ratio(ours.seconds, theirs?.seconds)],
    ...[memory(ours), memory(theirs), ratio(ours.megabytes, theirs?.megabytes)],
  ]);
