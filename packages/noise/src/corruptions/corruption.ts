/** What a corruption knows of the sound that it is given. None of it may tell one utterance's label. */
export interface Surroundings {
  /** The typical power of the recording's speech and its added noise together. */
  power: number;
  /** The study's seed, and a name for this stretch of sound. */
  seed: number;
  id: string;
}

/** Samples to as many samples, at 16 kHz and on the same clock. `test/corruptions.test.ts` holds every member to the same rules. */
export interface Corruption<Setting> {
  /** The setting that changes nothing. */
  neutral: Setting;
  apply(samples: Float32Array, setting: Setting, surroundings: Surroundings): Float32Array;
}
