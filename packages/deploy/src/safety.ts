import { cellAt, CLEANEST } from '@noisegrid/metrics';
import { isTracked, type FaceLevel } from '@noisegrid/noise';
import type { Manifest } from './format.ts';

/** What is known of an utterance's noise. NaN is unknown. */
export interface Quality {
  wer: number;
  snr: number;
  tracked: FaceLevel;
  missing: { text: boolean; audio: boolean };
}

/** An SNR this far under a level's, in dB, still counts as that level: rooms differ by more within one level. */
const SNR_SLACK = 0.5;

/** Likewise for a share of frames, since tracking drops the odd one. */
const SHARE_SLACK = 0.05;

/** Why an utterance lies outside a model's safe region, or undefined if it is inside. Noise is rounded up to the grid. */
export function unsafety(
  { axes, levels, cells }: Manifest['safe'],
  { wer, snr, tracked, missing }: Quality,
): string | undefined {
  if (axes.includes('wer') && missing.text) return 'no words';
  if (axes.includes('snr') && missing.audio) return 'no audio';
  // Corners alone ask only whether a face is tracked; finer levels ask for their share of frames.
  const finer = levels.face.some(({ speaker, listener }) => speaker % 1 > 0 || listener % 1 > 0);
  const suffices = (share: number, level: number): boolean =>
    level === 0 || (isTracked(share) && (!finer || level <= share + SHARE_SLACK));
  const places = {
    wer: levels.wer.findIndex(({ level }) => level >= wer - 1e-9),
    snr: Number.isNaN(snr)
      ? -1
      : levels.snr.findIndex(({ level, measured }) => (measured ?? level ?? Infinity) <= snr + SNR_SLACK),
    face: levels.face.findIndex(
      ({ speaker, listener }) => suffices(tracked.speaker, speaker) && suffices(tracked.listener, listener),
    ),
  };
  const names = { wer: 'WER', snr: 'SNR', face: 'face tracking' };
  const outside = axes.find((axis) => places[axis] < 0);
  if (outside)
    return outside === 'snr' && Number.isNaN(snr)
      ? 'SNR unknown'
      : `${names[outside]} beyond the tested grid`;
  const isSafe = (position: typeof places): boolean => cells[cellAt(levels, axes, position)] === '1';
  if (isSafe(places)) return undefined;
  const culprits = axes.filter((axis) => !isSafe({ ...CLEANEST, [axis]: places[axis] }));
  if (!isSafe(CLEANEST)) return 'not safe even with no noise';
  return culprits.length > 0 ? culprits.map((axis) => names[axis]).join(' and ') : 'the noises together';
}
