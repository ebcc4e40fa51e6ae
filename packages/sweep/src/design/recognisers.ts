import { CLEAN_VARIANT, levelVariant, recogniserErrors, type Survey } from '@noisegrid/inputs';
import { CLEANEST, type Position } from '@noisegrid/metrics';
import { poolWordErrors, wordErrorRate } from '@noisegrid/noise';
import type { Grid } from '@noisegrid/study';
import { keyOf } from '@noisegrid/tasks';
import type { Scope } from './scope.ts';

/** Where a recogniser's own output stands in the grid. */
export interface RecogniserPoint {
  name: string;
  snr: number;
  wer: number;
  /** The variants that hold its output and the audio that it heard, and a key for them. Ready-made features may lack that audio. */
  variants: { text: number; audio?: number };
  key: string;
  /** The nearest levels of the grid, for matched training. */
  position: Position;
}

/** The SNRs that audio features are needed at: the grid's, then any others at which a recogniser heard the audio. */
export function audioLevels({ corpus }: Survey, grid: Grid): number[] {
  const heard = corpus.recognisers
    .map(({ snr }) => snr)
    .filter((snr) => corpus.vectors.audio?.has(snr) ?? true);
  return [...new Set([...grid.snr, ...heard.filter(Number.isFinite)])];
}

function nearestLevel(levels: number[], level: number): number {
  const gaps = levels.map((other) => Math.abs(Math.min(other, 1000) - Math.min(level, 1000)));
  return Math.max(0, gaps.indexOf(Math.min(...gaps)));
}

function audioVariant(levels: number[], snr: number): number | undefined {
  if (snr === Infinity) return CLEAN_VARIANT;
  return levels.includes(snr) ? levelVariant(levels.indexOf(snr)) : undefined;
}

export function recogniserPoints(survey: Survey, { grid }: Scope, members: number[]): RecogniserPoint[] {
  return survey.corpus.recognisers.map(({ name, snr }, recogniser) => {
    const errors = members.flatMap((utterance) => recogniserErrors(survey, recogniser, utterance) ?? []);
    const wer = wordErrorRate(poolWordErrors(errors));
    return {
      name,
      snr,
      wer,
      position: { ...CLEANEST, wer: nearestLevel(grid.wer, wer), snr: nearestLevel(grid.snr, snr) },
      variants: {
        text: levelVariant(grid.wer.length + recogniser),
        audio: audioVariant(audioLevels(survey, grid), snr),
      },
      key: keyOf(
        snr,
        members.map((utterance) => survey.heard[recogniser]![utterance] ?? []),
      ),
    };
  });
}
