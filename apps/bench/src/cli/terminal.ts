import { shellWord } from '@noisegrid/corpus';
import { formatScore } from '@noisegrid/metrics';
import type { Estimate, FirstScore } from '@noisegrid/sweep';
import type { Progress } from '@noisegrid/tasks';
import { SingleBar } from 'cli-progress';

export function duration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Users' names and labels must not drive the terminal. */
export const printable = (text: string): string => text.replaceAll(/(?!\n)\p{Cc}/gu, '�');

export const print = (text: string): void => void process.stdout.write(`${printable(text)}\n`);

export function formatTable(rows: (string | number)[][]): string {
  const widths = rows[0]!.map((_, column) =>
    Math.max(...rows.map((row) => String(row[column] ?? '').length)),
  );
  return rows
    .map((row) =>
      row
        .map((cell, column) => String(cell).padEnd(widths[column]!))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

const count = (value: number, noun: string): string =>
  `${value.toLocaleString('en')} ${noun}${value === 1 ? '' : 's'}`;

const formatDisk = (megabytes: number): string =>
  megabytes > 0 ? ` Temporary audio files take up to ${megabytes.toLocaleString('en')} MB of disk.` : '';

const formatGuess = (runs: number): string =>
  runs > 0 ? ` The time for ${count(runs, 'run')} of your own model is a guess.` : '';

export function formatEstimate(estimate: Estimate): string {
  const { cells, fits, tasks, workers, seconds, memoryMb, diskMb, externalRuns } = estimate;
  if (tasks === 0) return `${count(cells, 'cell')}; every task is done already.`;
  const needs = `about ${duration(seconds)} and ${memoryMb.toLocaleString('en')} MB on ${count(workers, 'worker')}`;
  return `${count(cells, 'cell')}, ${count(fits, 'fit')} to do: ${needs}.${formatDisk(diskMb)}${formatGuess(externalRuns)}`;
}

/** Progress and notices on stderr: a bar on a terminal, and a line every ten seconds in a log. */
export function reporter() {
  const bar = new SingleBar({
    format: '{bar} {percentage}%  {stage}{left}',
    barsize: 30,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    linewrap: true,
  });
  let logged = performance.now();
  const say = (text: string): void => {
    bar.stop();
    process.stderr.write(`${printable(text)}\n`);
  };
  return {
    stop: (): void => bar.stop(),
    say,
    onNotice: (notice: string): void => say(`Note: ${notice}`),
    onEstimate: (estimate: Estimate): void => say(formatEstimate(estimate)),
    onFirstScore: ({ model, training, score }: FirstScore): void =>
      say(`So far: ${model}, trained ${training}, scores ${formatScore(score)} in the cleanest cell.`),
    onSweep: (title: string, estimate: Estimate): void => say(`${title}: ${formatEstimate(estimate)}`),
    onProgress({ stage, share, secondsLeft }: Progress): void {
      const payload = {
        stage,
        left: secondsLeft === undefined ? '' : `, about ${duration(secondsLeft)} left`,
      };
      if (process.stderr.isTTY) {
        if (bar.isActive) bar.update(share, payload);
        else bar.start(1, share, payload);
      } else if (performance.now() - logged > 10_000) {
        logged = performance.now();
        say(`${Math.floor(100 * share)}%  ${stage}${payload.left}`);
      }
    },
  };
}

/** The command that is running, with any more words, as a shell takes it. */
export const thisCommand = (...more: string[]): string =>
  ['noisegrid', ...process.argv.slice(2), ...more].map((word) => shellWord(word)).join(' ');
