import type { Modality } from '@noisegrid/corpus';
import { cellAt, CLEANEST, type Levels, type Position } from '@noisegrid/metrics';
import { isTracked, type FaceLevel } from '@noisegrid/noise';
import { AXIS_OF } from '@noisegrid/study';
import type { Manifest } from './format.ts';

/** What is known of an utterance's input. */
export interface Quality {
  wer: number;
  snr: number;
  tracked: FaceLevel;
  /** For each modality, why its noise is not known or it is unlike what was tested. */
  doubts: Partial<Record<Modality, string>>;
  /** For each modality with dense features, how far they lie from the training mean. */
  novelty: Partial<Record<Modality, number>>;
}

/** An SNR this far under a level's, in dB, still counts as that level: rooms differ by more within one level. */
const SNR_SLACK = 0.5;

/** Likewise for a share of frames, since tracking drops the odd one. */
const SHARE_SLACK = 0.05;

const NAMES = { wer: 'WER', snr: 'SNR', face: 'face tracking' };

/** The nearest tested level of each axis with at least this noise, or −1. */
function positionOf(levels: Levels, { wer, snr, tracked }: Quality): Position {
  // Corners alone ask only whether a face is tracked; finer levels ask for their share of frames.
  const finer = levels.face.some(({ speaker, listener }) => speaker % 1 > 0 || listener % 1 > 0);
  const suffices = (share: number, level: number): boolean =>
    level === 0 || (isTracked(share) && (!finer || level <= share + SHARE_SLACK));
  return {
    wer: levels.wer.findIndex(({ level }) => level >= wer - 1e-9),
    snr: levels.snr.findIndex(({ level, measured }) => (measured ?? level ?? Infinity) <= snr + SNR_SLACK),
    face: levels.face.findIndex(
      ({ speaker, listener }) => suffices(tracked.speaker, speaker) && suffices(tracked.listener, listener),
    ),
  };
}

/** Why an utterance is not safe, or undefined if it is. Noise is rounded up to the grid. */
export function unsafety(
  { safe, tested }: Pick<Manifest, 'safe' | 'tested'>,
  quality: Quality,
): string | undefined {
  const { axes, levels, cells } = safe;
  const modalities = (Object.keys(AXIS_OF) as Modality[]).filter((modality) =>
    axes.includes(AXIS_OF[modality]),
  );
  const doubted = modalities.find((modality) => quality.doubts[modality]);
  if (doubted) return quality.doubts[doubted];

  const position = positionOf(levels, quality);
  const outside = axes.find((axis) => position[axis] < 0);
  if (outside) return `${NAMES[outside]} beyond the tested grid`;
  const novel = modalities.find((modality) => {
    const limit = tested.novelty[modality]?.[position[AXIS_OF[modality]]] ?? Infinity;
    return (quality.novelty[modality] ?? 0) > limit;
  });
  if (novel) return `${novel} unlike any that was tested`;

  const isSafe = (cell: Position): boolean => cells[cellAt(levels, axes, cell)] === '1';
  if (isSafe(position)) return undefined;
  if (!isSafe(CLEANEST)) return 'not safe even with no noise';
  const culprits = axes.filter((axis) => !isSafe({ ...CLEANEST, [axis]: position[axis] }));
  return culprits.length > 0 ? culprits.map((axis) => NAMES[axis]).join(' and ') : 'the noises together';
}
