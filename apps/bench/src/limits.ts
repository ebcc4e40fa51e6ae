import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import { BASE_MEMORY } from '@noisegrid/sweep';

/** What this process may use, under its container and its cluster job. */
export interface Limits {
  cores: number;
  /** In bytes. */
  memory: number;
}

function readText(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/** The CPU quotas of this process's control group and of those above it. Node 20 counts only the cores that it may run on. */
function quotas(read: typeof readText): number[] {
  const ratio = (quota = '', period = ''): number => Math.ceil(Number(quota) / Number(period));
  const found = [
    ratio(read('/sys/fs/cgroup/cpu/cpu.cfs_quota_us'), read('/sys/fs/cgroup/cpu/cpu.cfs_period_us')),
  ];
  for (let group = /^0::(.*)$/m.exec(read('/proc/self/cgroup'))?.[1] ?? '/'; ; group = dirname(group)) {
    found.push(ratio(...read(join('/sys/fs/cgroup', group, 'cpu.max')).split(' ')));
    if (group === dirname(group)) return found;
  }
}

const least = (...values: (number | undefined)[]): number =>
  Math.min(...values.filter((value): value is number => value! > 0));

export function limitsOf(
  env = process.env,
  read = readText,
  own: Limits = { cores: availableParallelism(), memory: least(totalmem(), process.constrainedMemory()) },
): Limits {
  const cores = least(own.cores, ...quotas(read), Number(env.SLURM_CPUS_PER_TASK ?? env.SLURM_CPUS_ON_NODE));
  return {
    cores,
    memory: least(
      own.memory,
      Number(env.SLURM_MEM_PER_NODE) * 2 ** 20,
      Number(env.SLURM_MEM_PER_CPU) * cores * 2 ** 20,
    ),
  };
}

/** One worker for each core, as long as half of the memory is left for the data. */
export const defaultWorkers = ({ cores, memory }: Limits): number =>
  Math.max(1, Math.min(cores, Math.floor((memory / 2 - BASE_MEMORY.main) / BASE_MEMORY.worker)));
