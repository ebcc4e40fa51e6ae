import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { ROOT } from './peer.ts';

export interface Cost {
  seconds: number;
  /** User and system time, on all threads. */
  cpuSeconds: number;
  gigabytes: number;
}

const REPORT_USAGE = `data:text/javascript,process.on('exit', () => console.error('usage', JSON.stringify(process.resourceUsage())))`;

/** Runs a script in a folder. The time includes its start-up. */
async function timeNode(cwd: string, ...args: string[]): Promise<Cost> {
  const started = performance.now();
  const { stderr } = await promisify(execFile)(process.execPath, ['--import', REPORT_USAGE, ...args], {
    cwd,
    maxBuffer: 1 << 26,
  });
  const usage = JSON.parse(/usage (\S+)\s*$/.exec(stderr)![1]!) as NodeJS.ResourceUsage;
  return {
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    seconds: (performance.now() - started) / 1000,
    gigabytes: usage.maxRSS / 2 ** 20,
  };
}

export const timeCli = (cwd: string, ...args: string[]): Promise<Cost> =>
  timeNode(cwd, join(ROOT, 'dist', 'cli.mjs'), ...args);

/** Times a program that makes one call to the built library, such as `audit('study.yaml')`. */
export async function timeLibrary(cwd: string, call: string): Promise<Cost> {
  const library = JSON.stringify(pathToFileURL(join(ROOT, 'dist', 'index.mjs')));
  await writeFile(
    join(cwd, 'call.mjs'),
    `import * as noisegrid from ${library};\nawait noisegrid.${call};\n`,
  );
  return timeNode(cwd, 'call.mjs');
}

export async function inFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'noisegrid-bench-'));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}
