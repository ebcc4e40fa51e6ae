import type { Named, RunSummary } from '../results.ts';
import { modelTitle } from '../wording.ts';

/** The most ties, classes and conditions that the verdict names. */
export const MOST_NAMED = 8;

export const MODALITY_OF = { wer: 'text', snr: 'audio', face: 'faces' };

export const quoted = (name: string): string => `“${name}”`;

export const titleOf = ({ model, training }: Named, { study }: RunSummary): string =>
  `${modelTitle(model, study)}, trained ${training}`;
