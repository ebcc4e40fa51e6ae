import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { InputError } from '../problems.ts';
import { pathArgument } from '../shell.ts';

const INSTALL =
  'Install it with "brew install ffmpeg", "winget install ffmpeg" or "apt install ffmpeg", then open a new terminal.';

/** The arguments that open a file. It is never taken for an option or an address, nor may it name one, as a playlist can. */
export const inputOf = (file: string): string[] => ['-protocol_whitelist', 'file', '-i', `file:${file}`];

export interface Ending {
  failed: boolean;
  /** The last error that it printed, or an empty string. Damage that it can read past is printed too. */
  complaint: string;
}

export interface Running {
  output: Readable;
  ending: Promise<Ending>;
  stop: () => void;
}

/** Starts one of ffmpeg's programs from PATH, on behalf of `file`. */
export async function startProgram(
  program: 'ffmpeg' | 'ffprobe',
  file: string,
  options: string[],
  input?: Readable,
): Promise<Running> {
  const child = spawn(program, ['-v', 'error', ...options], { stdio: [input ?? 'ignore', 'pipe', 'pipe'] });
  try {
    await once(child, 'spawn');
  } catch {
    throw new InputError({
      file,
      cause: `reading it needs ffmpeg, and ${program} is not on PATH.`,
      fix: INSTALL,
    });
  }
  const ending = Promise.all([once(child, 'exit'), text(child.stderr)]).then(([[code], errors]) => {
    const lastLine = errors.trim().split('\n').at(-1)!;
    return { failed: code !== 0, complaint: lastLine.replace(/^\[.*?\] /, '').replace(`file:${file}: `, '') };
  });
  return { output: child.stdout, ending, stop: () => child.kill('SIGKILL') };
}

export const undecodable = (file: string, { complaint }: Ending): InputError =>
  new InputError({
    file,
    cause: `ffmpeg cannot read it (${complaint || 'it gave no reason'}).`,
    fix: 'It may be cut short, or no recording at all. Copy it from the recorder again.',
  });

/** Seconds by which a stream may end before the length that its file states. */
export const RAGGED = 0.5;

export const cutShort = (file: string, holds: number, stated: number): InputError =>
  new InputError({
    file,
    cause: `it is cut short: it should last ${stated.toFixed(1)} s, but breaks off at about ${holds.toFixed(1)} s.`,
    fix: `Copy it again, or keep what is there: ffmpeg -i ${pathArgument(file)} -c copy ${pathArgument(file.replace(/(\.\w+)?$/, '.mended$1'))}`,
  });
