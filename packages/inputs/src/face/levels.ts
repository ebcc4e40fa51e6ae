import { FACE_CORNERS, type FaceCondition, type FaceLevel } from '@noisegrid/noise';
import { faceName } from '@noisegrid/study';
import { drawLevels, drawStream, variantLevels } from '../planning/variants.ts';

const LOSSES = [FACE_CORNERS.speaker, FACE_CORNERS.listener, FACE_CORNERS.neither];

/** The face levels of one utterance's variants. Equal levels are one object. */
export function faceVariants(id: string, levels: FaceLevel[], seed: number): FaceLevel[] {
  const clean: FaceLevel = FACE_CORNERS.both;
  const draws = drawLevels(drawStream(seed, 'face', id), clean, (random) => random.pick(LOSSES));
  const tested = levels.map((level) => FACE_CORNERS[faceName(level) as FaceCondition] ?? level);
  return variantLevels(clean, draws, tested);
}
