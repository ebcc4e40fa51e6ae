import type { Modality } from '@noisegrid/corpus';
import {
  faceCondition,
  isTracked,
  measuredSnr,
  posteriorSnr,
  type FaceCondition,
  type FaceLevel,
  type WordErrors,
} from '@noisegrid/noise';
import { hasReadyFaces, hasVector, isGiven } from './scope.ts';
import type { Survey } from './survey.ts';
import { recogniserErrors } from './words.ts';

/** The noise that one utterance already has. NaN and undefined are unknown. */
export interface Observation {
  /** For each recogniser. */
  errors: (WordErrors | undefined)[];
  snr: number;
  posteriorSnr: number;
  tracked?: FaceLevel;
  /** "one" is a single face where speaker and listener cannot be told apart. */
  face?: FaceCondition | 'one';
  missing: Record<Modality, boolean>;
}

export function observe(survey: Survey, at: number): Observation {
  const { corpus, audio, faces, rooms } = survey;
  const measure = audio[at]?.powers;
  // A clip with no pause of its own has its recording's floor.
  const powers = measure && {
    ...measure,
    floor: Number.isNaN(measure.floor) ? rooms.get(corpus.utterances[at]!.recording)!.floor : measure.floor,
  };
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
    snr: powers ? measuredSnr(powers) : NaN,
    posteriorSnr: powers ? posteriorSnr(powers) : NaN,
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
