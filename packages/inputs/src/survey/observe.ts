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
import { hasReadyFaces, hasVector, isGiven } from './coverage.ts';
import type { FaceMeasure, Survey } from './survey.ts';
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

/** How much of each face is seen, and whether it is known which is the speaker's. */
function trackingOf(survey: Survey, utterance: number): Pick<FaceMeasure, 'tracked' | 'seated'> | undefined {
  if (!hasReadyFaces(survey)) return survey.faces[utterance];
  const { faces } = survey.corpus;
  const speaker = Number(hasVector(faces.speaker, utterance));
  const listener = Number(hasVector(faces.listener, utterance));
  return { tracked: { speaker, listener }, seated: true };
}

/** The shares of an utterance's time for which faces are seen. Where they cannot be told apart, they count as the speaker's first. */
export const trackedSharesOf = (survey: Survey, utterance: number): FaceLevel | undefined =>
  trackingOf(survey, utterance)?.tracked;

export function observe(survey: Survey, utterance: number): Observation {
  const { recognisers, vectors } = survey.corpus;
  const clip = survey.audio[utterance];
  const powers = clip?.powers;
  const { tracked, seated } = trackingOf(survey, utterance) ?? {};
  const condition = tracked && faceCondition(tracked);
  return {
    errors: recognisers.map((_, recogniser) => recogniserErrors(survey, recogniser, utterance)),
    errorsWithoutFillers: recognisers.map((_, recogniser) =>
      errorsWithoutFillers(survey, recogniser, utterance),
    ),
    snr: powers ? measuredSnr(powers) : NaN,
    posteriorSnr: powers ? posteriorSnr(powers) : NaN,
    floor: decibels(powers?.floor ?? NaN),
    unknownSnr: clip && (powers ? powers.unknown : 'silent'),
    tracked: seated ? tracked : undefined,
    face: condition === 'speaker' && !seated ? 'one' : condition,
    missing: {
      text: !isGiven(survey, 'text', utterance),
      audio: vectors.audio ? !isGiven(survey, 'audio', utterance) : !powers,
      face: !tracked || !(isTracked(tracked.speaker) || isTracked(tracked.listener)),
    },
  };
}

const LOWEST_CLASS = -10;
const HIGHEST_CLASS = 50;

/** The name of the class of this width that an SNR falls in, and its lower edge. The first and last are open. */
export function snrClass(snr: number, width: number): { name: string; from: number } {
  if (Number.isNaN(snr)) return { name: 'unknown', from: Infinity };
  const rounded = (value: number): number => Number(value.toFixed(6));
  const edgeUnder = (value: number): number => rounded(Math.floor(value / width) * width);
  const lowest = edgeUnder(LOWEST_CLASS);
  if (snr < lowest) return { name: `under ${lowest} dB`, from: -Infinity };
  const from = edgeUnder(Math.min(snr, HIGHEST_CLASS));
  if (from === edgeUnder(HIGHEST_CLASS)) return { name: `${from} dB or more`, from };
  return { name: `${from} to ${rounded(from + width)} dB`, from };
}
