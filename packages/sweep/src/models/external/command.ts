import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import { InputError } from '@noisegrid/corpus';
import type { ExternalModel } from '@noisegrid/study';

/** How much of the end of a command's output an error shows. */
const SHOWN_BYTES = 3000;

export interface CommandRun {
  name: string;
  external: ExternalModel;
  /** Added to the command's own arguments. */
  paths: string[];
  /** Takes all that the command prints. */
  log: string;
  seed: number;
  signal?: AbortSignal;
}

/** The end of what a command printed, to follow an error. */
export async function lastWords(log: string): Promise<string> {
  const { size } = await stat(log);
  const end = await text(createReadStream(log, { start: Math.max(0, size - SHOWN_BYTES) }));
  const printed = stripVTControlCharacters(end).trim();
  return printed ? `\nThe command printed:\n${printed}` : '';
}

function cannotStart({ name, external }: CommandRun, { code }: NodeJS.ErrnoException): InputError {
  const fault = code === 'ENOENT' ? 'was not found' : `could not be started (${code})`;
  return new InputError({
    cause: `external.${name}: the program "${external.command[0]}" ${fault}.`,
    fix: 'Start the command with a program on the PATH, or its path from the study’s folder, and list each argument apart: [python, classify.py].',
  });
}

/** Runs a user's command to its end, with no shell. The signal kills it. */
export async function runCommand(run: CommandRun): Promise<void> {
  const { name, external, paths, signal } = run;
  const [program, ...words] = external.command;
  const log = await open(run.log, 'w');
  let ending: unknown[];
  try {
    const child = spawn(program!, [...words, ...paths], {
      cwd: external.folder,
      env: { ...process.env, NOISEGRID_SEED: String(run.seed) },
      stdio: ['ignore', log.fd, log.fd],
      signal,
      killSignal: 'SIGKILL',
    });
    ending = await once(child, 'exit');
  } catch (error) {
    signal?.throwIfAborted();
    throw cannotStart(run, error as NodeJS.ErrnoException);
  } finally {
    await log.close();
  }
  const [code, killedBy] = ending as [number | null, string | null];
  if (code === 0) return;
  const fault = killedBy ? `was killed by ${killedBy}` : `exited with code ${code}`;
  throw new InputError({
    cause: `external.${name}: the command ${fault}.`,
    fix: `Correct it and sweep again; finished tasks are kept.${await lastWords(run.log)}`,
  });
}
