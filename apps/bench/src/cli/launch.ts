import type * as api from '../index.ts';
import type { Hooks } from './run.ts';

type Printers = typeof import('./printers.ts');

/** The library is loaded only once there is work, so that --help and usage errors are instant. */
export async function run<T>(
  work: (library: typeof api, hooks: Hooks) => Promise<T>,
  printer: (printers: Printers) => (result: T) => void,
): Promise<void> {
  const [{ runCommand }, library, printers] = await Promise.all([
    import('./run.ts'),
    import('../index.ts'),
    import('./printers.ts'),
  ]);
  await runCommand((hooks) => work(library, hooks), printer(printers));
}

export type Details = { details?: boolean };

export const sweepPrinter =
  ({ details }: Details) =>
  (print: Printers) =>
  (result: api.SweepResult): void =>
    print.sweep(result, details);

export const STUDY = 'a YAML study file, or just the utterance table';
