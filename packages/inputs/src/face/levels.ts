import { FACE_CORNERS, type FaceCondition, type FaceLevel } from '@noisegrid/noise';
import { faceName } from '@noisegrid/study';
import { drawStream, recordingDraws, variantLevels } from '../planning/variants.ts';

const LOSSES = [FACE_CORNERS.speaker, FACE_CORNERS.listener, FACE_CORNERS.neither];

/** The face levels of one recording's variants. Equal levels are one object. */
export function faceVariants(recording: string, levels: FaceLevel[], seed: number): FaceLevel[] {
  const clean: FaceLevel = FACE_CORNERS.both;
  const draws = recordingDraws(
    drawStream(seed, 'face', recording),
    clean,
    (place) => LOSSES[Math.floor(place * LOSSES.length)]!,
  );
  const tested = levels.map((level) => FACE_CORNERS[faceName(level) as FaceCondition] ?? level);
  return variantLevels(clean, draws, tested);
}
