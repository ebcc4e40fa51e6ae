import type { Levels } from '../results.ts';
import { FACE_NAMES, formatDecibels, listOf } from '../wording.ts';
import type { VerdictCell } from './verdict.ts';

const FACES_FROM: Record<string, string> = {
  both: 'both faces',
  speaker: "the speaker's face",
  listener: "the listener's face",
  either: 'either face',
  neither: 'or without faces',
};

/** A level's SNR as it was measured, where that is known. */
function snrOf(levels: Levels, snr: number): string {
  const measured = levels.snr.find(({ level }) => level === snr)!.measured;
  return measured === null ? `${snr} dB of added noise` : formatDecibels(measured);
}

/** Two decimals, and never more than was tested. */
const roundedDown = (wer: number): string =>
  wer < 0.01 ? String(wer) : (Math.floor(100 * wer + 1e-9) / 100).toFixed(2);

function cornerWords(levels: Levels, { wer, snr, face }: VerdictCell): string {
  const parts: string[] = [];
  if (wer !== null) parts.push(wer === 0 ? 'clean text' : `WER up to ${roundedDown(wer)}`);
  if (snr !== null) parts.push(snr === 'Inf' ? 'no added noise' : `SNR from ${snrOf(levels, snr)}`);
  if (face === 'neither')
    return parts.length > 0 ? `${listOf(parts)}, with ${FACES_FROM.neither}` : FACES_FROM.neither!;
  if (face !== null) parts.push(FACES_FROM[face] ?? `face shares from ${face}`);
  return listOf(parts);
}

/** Each corner, to follow "with". Two that differ only in whose face is kept are said as one. */
export function cornerPhrases(levels: Levels, corners: VerdictCell[]): string[] {
  const hasTwin = ({ wer, snr }: VerdictCell, face: string): boolean =>
    corners.some((other) => other.wer === wer && other.snr === snr && other.face === face);
  return corners.flatMap((corner) => {
    if (corner.face === 'listener' && hasTwin(corner, 'speaker')) return [];
    const isEither = corner.face === 'speaker' && hasTwin(corner, 'listener');
    return cornerWords(levels, isEither ? { ...corner, face: 'either' } : corner);
  });
}

/** One cell, to follow "with". */
export function cellPhrase(levels: Levels, { wer, snr, face }: VerdictCell): string {
  const parts: string[] = [];
  if (wer !== null) parts.push(wer === 0 ? 'clean text' : `WER ${wer.toFixed(2)}`);
  if (snr !== null) parts.push(snr === 'Inf' ? 'no added noise' : `SNR ${snrOf(levels, snr)}`);
  if (face !== null) parts.push(FACE_NAMES[face] ?? `face shares ${face}`);
  return listOf(parts);
}
