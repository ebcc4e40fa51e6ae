import type { PlayedPieces } from '../planning/sounds.ts';
import { mixturesOf, type Mixtures, type NoisyClips } from './noise.ts';
import { playedMixtures } from './played.ts';

/** What a job on audio is given: clips with added noise, or pieces in a condition. */
export type AudioInput = NoisyClips | PlayedPieces;

/** Each clip's place among a job's clips, and its mixtures. A clip may come several times, each with its next mixtures. */
export const mixturesIn = (input: AudioInput): AsyncGenerator<[number, Mixtures]> =>
  'pieces' in input ? playedMixtures(input) : mixturesOf(input);
