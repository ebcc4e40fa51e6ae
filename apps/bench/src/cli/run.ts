import { printable, reporter, thisCommand } from './terminal.ts';

/** The callbacks and signal that a command's options take. */
export type Hooks = Omit<ReturnType<typeof reporter>, 'stop' | 'say'> & { signal: AbortSignal };

/** Runs a command with progress on stderr. Bad input exits with 2; Ctrl-C lets the running tasks finish, then exits with 130. */
export async function runCommand<T>(
  work: (hooks: Hooks) => Promise<T>,
  show: (result: T) => void | Promise<void>,
): Promise<void> {
  const { stop, say, ...callbacks } = reporter();
  // A reader such as `head` may close its pipe early.
  for (const stream of [process.stdout, process.stderr])
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    });
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => {
      // Exiting while a worker is in the runtime would abort, so a second signal kills outright. Saved tasks are safe.
      if (interrupt.signal.aborted) process.kill(process.pid, 'SIGKILL');
      say('Stopping once the running tasks are saved. Press Ctrl-C again to stop now.');
      interrupt.abort();
    });
  }
  try {
    const result = await work({ ...callbacks, signal: interrupt.signal });
    stop();
    await show(result);
  } catch (error) {
    stop();
    if (interrupt.signal.aborted) {
      say(`Stopped. To resume:\n  ${thisCommand()}`);
      process.exitCode = 130;
    } else if (error instanceof Error && ['InputError', 'EngineError'].includes(error.name)) {
      process.stderr.write(`noisegrid: ${printable(error.message)}\n`);
      process.exitCode = 2;
    } else throw error;
  }
}
