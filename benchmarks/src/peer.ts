import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Bench } from 'tinybench';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PEERS = join(ROOT, 'benchmarks', 'peers');

/** $PYTHON, or a virtual environment that is made on first use. */
function python(): string {
  if (process.env.PYTHON) return process.env.PYTHON;
  const folder = join(ROOT, '.cache', 'peers');
  if (!existsSync(join(folder, 'ready'))) {
    execFileSync('python3', ['-m', 'venv', folder], { stdio: 'inherit' });
    execFileSync(join(folder, 'bin', 'pip'), ['install', '-q', '-r', join(PEERS, 'requirements.txt')], {
      stdio: 'inherit',
    });
    writeFileSync(join(folder, 'ready'), '');
  }
  return join(folder, 'bin', 'python');
}

/** Runs a script of `peers` to its end, so that it never shares a core with our side. */
export function askPeer<T>(script: string, request: object): T {
  const output = execFileSync(python(), [join(PEERS, script)], {
    input: JSON.stringify(request),
    encoding: 'utf8',
    stdio: ['pipe', 'pipe', 'inherit'],
    maxBuffer: 1 << 28,
  });
  return JSON.parse(output.trim().split('\n').at(-1)!) as T;
}

/** The CPU time that this process has used so far, on all of its threads. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** The median CPU time of `work`, measured as the peers' harness does. */
export async function medianSeconds(work: () => unknown): Promise<number> {
  const bench = new Bench({
    time: 1000,
    iterations: 3,
    warmupIterations: 1,
    warmupTime: 0,
    throws: true,
    now: () => 1000 * cpuSeconds(),
  });
  const [task] = await bench.add('ours', async () => await work(), { async: true }).run();
  return task!.result.state === 'completed' ? task!.result.latency.p50 / 1000 : NaN;
}

/** One line of the results. `ours` and `peer` are in `unit`; lower is better. */
export interface Ratio {
  work: string;
  unit: string;
  ours: number;
  peer: number;
}
