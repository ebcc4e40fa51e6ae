import { CLEANEST, type Position } from '@noisegrid/metrics';
import { poolWordErrors, wordErrorRate } from '@noisegrid/noise';
import { FIRST_LEVEL } from '../jobs/draws.ts';
import { keyOf } from '../run/store.ts';
import type { Scope } from './scope.ts';
import type { Survey } from './survey.ts';
import { recogniserErrors } from './words.ts';

/** Where a recogniser's own output stands in the grid. */
export interface RecogniserPoint {
  name: string;
  snr: number;
  wer: number;
  /** The text variant that holds its output, and a key for that. */
  variant: number;
  key: string;
  /** The nearest WER level, for matched training, and the SNR of the audio that it heard; -1 if that is not on the grid. */
  position: Position;
}

export function recogniserPoints(survey: Survey, { grid }: Scope, members: number[]): RecogniserPoint[] {
  const { recognisers } = survey.corpus;
  return recognisers.map(({ name, snr }, at) => {
    const errors = members.flatMap((utterance) => recogniserErrors(survey, at, utterance) ?? []);
    const wer = wordErrorRate(poolWordErrors(errors));
    const gaps = grid.wer.map((level) => Math.abs(level - wer));
    const position = {
      ...CLEANEST,
      wer: Math.max(0, gaps.indexOf(Math.min(...gaps))),
      snr: grid.snr.indexOf(snr),
    };
    return {
      name,
      snr,
      wer,
      position,
      variant: FIRST_LEVEL + grid.wer.length + at,
      key: keyOf(members.map((utterance) => survey.heard[at]![utterance] ?? [])),
    };
  });
}
