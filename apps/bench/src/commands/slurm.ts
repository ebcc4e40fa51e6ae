import { execFile } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { InputError, posixWord, writing } from '@noisegrid/corpus';
import { replaceOurs } from '@noisegrid/outputs';
import { loadStudy } from '@noisegrid/study';
import { checkTables } from '@noisegrid/sweep';
import { parseShard } from '@noisegrid/tasks';
import { runFolder } from '../session.ts';
import type { SweepOptions } from './sweep.ts';

export interface SlurmOptions extends SweepOptions {
  /** The number of shards. */
  slurm: number;
  /** Passed on to sbatch, such as `--partition=short`. An `--array` is for the shards alone. */
  sbatch?: string[];
}

/** The ids of the submitted jobs, and the folder with their scripts and logs. */
export interface Submission {
  array: string;
  merge: string;
  folder: string;
}

/** Takes the user's own `--array` out of their options for sbatch: it is for the shards, and would repeat the merge. */
function arrayOf(sbatch: string[], count: number): { indices: string; others: string[] } {
  const { values, tokens } = parseArgs({
    args: sbatch,
    options: { array: { type: 'string', short: 'a' } },
    strict: false,
    tokens: true,
  });
  const places = tokens.flatMap((token) => {
    if (token.kind !== 'option' || token.name !== 'array' || !/^(-a|--array)/.test(sbatch[token.index]!))
      return [];
    return token.inlineValue ? [token.index] : [token.index, token.index + 1];
  });
  const indices = places.length > 0 ? String(values.array) : `1-${count}`;
  const numbers = indices
    .replaceAll(/[%:]\d+/g, '')
    .split(/[-,]/)
    .map(Number);
  if (!numbers.every((number) => number >= 1 && number <= count))
    throw new InputError({
      cause: `--array=${indices} does not fit ${count} shards.`,
      fix: `Shards count from 1, as in --array=1-${count}%4.`,
    });
  return { indices, others: sbatch.filter((_, at) => !places.includes(at)) };
}

/** Submits a sweep to Slurm as an array of shards, and a merge that waits for them. Finished work is never done again. */
export async function submit(
  study: string,
  { slurm, sbatch = [], signal: _, ...options }: SlurmOptions,
): Promise<Submission> {
  const { count } = parseShard(`1/${slurm}`);
  const { indices, others } = arrayOf(sbatch, count);
  // A mistake in the study or its tables should show now, and not in every job's log. The heavy checks are the jobs'.
  await checkTables(await loadStudy(study, options));
  const out = runFolder(study, options.out);
  const folder = join(out, 'slurm');
  await writing(folder, () => mkdir(folder, { recursive: true }));
  const command = [
    process.execPath,
    fileURLToPath(new URL('cli.mjs', import.meta.url)),
    'sweep',
    resolve(study),
    '--options',
    JSON.stringify({ ...options, out }),
  ]
    .map(posixWord)
    .join(' ');

  async function send(name: string, flags: string, own: string[]): Promise<string> {
    const script = join(folder, `${name}.sh`);
    await replaceOurs(
      folder,
      { [`${name}.sh`]: `#!/bin/sh\nexec ${command} ${flags}\n` },
      options.onNotice,
      out,
    );
    const log = join(folder.replaceAll('%', '%%'), `${name}-${name === 'shard' ? '%A_%a' : '%j'}.log`);
    try {
      const { stdout } = await promisify(execFile)('sbatch', [
        `--job-name=noisegrid-${name}`,
        `--output=${log}`,
        ...others,
        '--parsable',
        ...own,
        script,
      ]);
      return stdout.trim().split(';')[0]!;
    } catch (error) {
      const { code, stderr } = error as { code?: string; stderr?: string };
      throw new InputError(
        code === 'ENOENT'
          ? { cause: 'sbatch is not on the PATH.', fix: "Run this on the cluster's login node." }
          : {
              cause: `sbatch refused the ${name} job: ${stderr?.trim()}.`,
              fix: 'Check the options after "--".',
            },
      );
    }
  }
  const array = await send('shard', `--shard "$SLURM_ARRAY_TASK_ID/${count}"`, [`--array=${indices}`]);
  // After any end, not only success: the merge then names the shards that failed, in place of waiting for ever.
  return {
    array,
    merge: await send('merge', `--merge ${count}`, [`--dependency=afterany:${array}`]),
    folder,
  };
}
