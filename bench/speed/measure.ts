import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";

export const CHECKOUT = join(import.meta.dirname, "../..");

const SAMPLE_EVERY_MS = 100;
const TICKS_A_SECOND = 100;

type Use = { pid: number; cpu: number; megabytes: number };
export type Measured = { seconds: number; cpu: number; megabytes: number; stdout: string };

/** The seconds of CPU and the resident memory of a process and of each below it. Linux only. */
export function usesUnder(pid: number): Use[] {
  try {
    const read = (file: string) => readFileSync(`/proc/${pid}/${file}`, "utf8");
    const [user, system] = read("stat").split(") ")[1]?.split(" ").slice(11, 13) ?? [];
    const megabytes = Number(/VmRSS:\s*(\d+)/.exec(read("status"))?.[1] ?? 0) / 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => read(`task/${task}/children`).match(/\d+/g) ?? [],
    );
    const own = { pid, cpu: (Number(user) + Number(system)) / TICKS_A_SECOND, megabytes };
    return [own, ...children.map(Number).flatMap(usesUnder)];
  } catch {
    // It has just ended.
    return [];
  }
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Runs Node in a checkout, and measures it with its children. The peak is that of them all at one moment. */
export async function measure(checkout: string, args: string[], env: Record<string, string>): Promise<Measured> {
  const started = performance.now();
  const child = spawn(process.execPath, args, {
    cwd: checkout,
    env: { ...process.env, STORMDESK_ROOT: checkout, STORMDESK_ENV_FILE: "none", ...env },
  });
  const cpu = new Map<number, number>();
  let megabytes = 0;
  const sampling = setInterval(() => {
    const uses = usesUnder(child.pid ?? 0);
    for (const use of uses) cpu.set(use.pid, use.cpu);
    megabytes = Math.max(megabytes, sum(uses.map((use) => use.megabytes)));
  }, SAMPLE_EVERY_MS);
  const output = Promise.all([text(child.stdout), text(child.stderr)]);
  const [status] = await once(child, "exit");
  const seconds = (performance.now() - started) / 1000;
  clearInterval(sampling);
  const [stdout, stderr] = await output;
  // `verify` ends with 1 when it flags a sentence.
  if (status !== 0 && !stdout) throw new Error(`${args.slice(0, 2).join(" ")} failed in ${checkout}: ${stderr}`);
  return { seconds, cpu: sum([...cpu.values()]), megabytes, stdout };
}

export const shown = ({ seconds, cpu, megabytes }: Measured): string =>
  `${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, at most ${Math.round(megabytes)} MB`;
