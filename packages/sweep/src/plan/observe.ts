import type { Modality } from '@noisegrid/corpus';
import {
  decibels,
  faceCondition,
  isTracked,
  measuredSnr,
  posteriorSnr,
  type FaceCondition,
  type FaceLevel,
  type UnknownSnr,
  type WordErrors,
} from '@noisegrid/noise';
import { hasReadyFaces, hasVector, isGiven } from './scope.ts';
import type { Survey } from './survey.ts';
import { errorsWithoutFillers, recogniserErrors } from './words.ts';

/** The noise that one utterance already has. NaN and undefined are unknown. */
export interface Observation {
  /** For each recogniser. */
  errors: (WordErrors | undefined)[];
  errorsWithoutFillers: (WordErrors | undefined)[];
  snr: number;
  posteriorSnr: number;
  /** The power of the noise under it, in dB of full scale. */
  floor: number;
  /** Why it has audio but no SNR. */
  unknownSnr?: UnknownSnr | 'silent';
  tracked?: FaceLevel;
  /** "one" is a single face where speaker and listener cannot be told apart. */
  face?: FaceCondition | 'one';
  missing: Record<Modality, boolean>;
}

export function observe(survey: Survey, at: number): Observation {
  const { corpus, audio, faces } = survey;
  const powers = audio[at]?.powers;
  const ready = hasReadyFaces(survey)
    ? {
        speaker: Number(hasVector(corpus.faces.speaker, at)),
        listener: Number(hasVector(corpus.faces.listener, at)),
      }
    : undefined;
  const tracked = ready ?? faces[at]?.tracked;
  const known = Boolean(ready ?? faces[at]?.seated);
  const condition = tracked && faceCondition(tracked);
  return {
    errors: corpus.recognisers.map((_, recogniser) => recogniserErrors(survey, recogniser, at)),
    errorsWithoutFillers: corpus.recognisers.map((_, recogniser) =>
      errorsWithoutFillers(survey, recogniser, at),
    ),
    snr: powers ? measuredSnr(powers) : NaN,
    posteriorSnr: powers ? posteriorSnr(powers) : NaN,
    floor: decibels(powers?.floor ?? NaN),
    unknownSnr: audio[at] && (powers ? powers.unknown : 'silent'),
    tracked: known ? tracked : undefined,
    face: known || condition !== 'speaker' ? condition : 'one',
    missing: {
      text: !isGiven(survey, 'text', at),
      audio: corpus.vectors.audio ? !isGiven(survey, 'audio', at) : !powers,
      face: !tracked || !(isTracked(tracked.speaker) || isTracked(tracked.listener)),
    },
  };
}

/** The name of the class of this width that an SNR falls in, and its lower edge. The first and last are open. */
export function snrClass(
  snr: number,
  width: number,
  [lowest, highest] = [-10, 50],
): { name: string; from: number } {
  const edge = (value: number): number => Number((Math.floor(value / width) * width).toFixed(6));
  if (Number.isNaN(snr)) return { name: 'unknown', from: Infinity };
  if (snr < edge(lowest)) return { name: `under ${edge(lowest)} dB`, from: -Infinity };
  const from = edge(Math.min(snr, highest));
  return {
    name:
      from === edge(highest) ? `${from} dB or more` : `${from} to ${Number((from + width).toFixed(6))} dB`,
    from,
  };
}
