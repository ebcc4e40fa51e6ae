import { median } from '@noisegrid/corpus';
import { measuredSnr, noiseClip, noiseGain, type Bed } from '@noisegrid/noise';
import { keyOf, type Get, type Step } from '@noisegrid/tasks';
import type { Clip } from '../planning/sounds.ts';
import type { Survey } from '../survey/survey.ts';
import { NO_BEDS, noiseBeds } from './beds.ts';
import { audibleClips, clipKey, readClips } from './clips.ts';

/** What a job needs to mix some clips with their noise. */
export interface NoisyClips {
  /** With the noise gain of each distinct variant. */
  clips: (Clip & { gains: number[] })[];
  /** Empty if no variant has noise. */
  beds: Bed[];
  seed: number;
}

/** One clip's mixtures are `speech + gain × noise`. */
export interface Mixtures {
  speech: Float32Array;
  noise: Float32Array;
  gains: number[];
}

/** Each clip's place in the list, and its mixtures. */
export async function* mixturesOf({ clips, beds, seed }: NoisyClips): AsyncGenerator<[number, Mixtures]> {
  for await (const [clip, speech] of readClips(clips.map((clip, place) => ({ ...clip, place })))) {
    const { length } = speech;
    const noise = beds.length > 0 ? noiseClip(beds, clip, length, [seed]) : new Float32Array(length);
    yield [clip.place, { speech, noise, gains: clip.gains }];
  }
}

const recordingSpeechOf = ({ speech, corpus }: Survey, utterance: number): number =>
  speech.get(corpus.utterances[utterance]!.recording)!;

/** The gain of the noise that is added to an utterance at a level: its recording's. */
const gainOf = (survey: Survey, utterance: number, snr: number): number =>
  noiseGain(recordingSpeechOf(survey, utterance), snr);

/** Speech over all noise, added or not, at each level: the median over utterances. NaN if most have no known floor. */
export function measuredSnrs(survey: Survey, levels: number[]): number[] {
  const audible = audibleClips(survey);
  const known = audible.flatMap(({ utterance }) => {
    const powers = survey.audio[utterance]!.powers!;
    return powers.unknown ? [] : [{ utterance, powers }];
  });
  if (known.length < audible.length / 2) return levels.map(() => NaN);
  return levels.map((snr) =>
    median(known.map(({ utterance, powers }) => measuredSnr(powers, gainOf(survey, utterance, snr) ** 2))),
  );
}

/** How the tasks of some clips get their noise. */
export interface NoisePlan {
  beds: Step<Bed[]>;
  /** Stands for the clips and their noise, at any level. */
  keyOf(clips: Clip[]): string;
  /** The input of a job on the clips, at the SNRs that `snrsOf` gives for each. */
  input(clips: Clip[], snrsOf: (clip: Clip) => number[], get: Get): Promise<NoisyClips>;
}

export async function planNoise(survey: Survey, seed: number, addsNoise: boolean): Promise<NoisePlan> {
  const beds = addsNoise ? await noiseBeds(survey, seed) : NO_BEDS;
  return {
    beds,
    keyOf(clips) {
      const sounds = clips.map((clip) => [clipKey(survey, clip), recordingSpeechOf(survey, clip.utterance)]);
      return keyOf(sounds, beds.key, seed);
    },
    async input(clips, snrsOf, get) {
      const gainsOf = (clip: Clip): number[] =>
        snrsOf(clip).map((snr) => gainOf(survey, clip.utterance, snr));
      return { clips: clips.map((clip) => ({ ...clip, gains: gainsOf(clip) })), beds: await get(beds), seed };
    },
  };
}
