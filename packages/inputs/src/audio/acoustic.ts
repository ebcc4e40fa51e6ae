import { ACOUSTIC_FEATURES, ACOUSTIC_SETS, acousticFeatures, SNR_CUE } from '@noisegrid/features';
import type { AudioFeatureSet } from './feature-set.ts';

export const acoustic: AudioFeatureSet = {
  name: 'acoustic',
  description: 'statistics of 25 eGeMAPS-style descriptors',
  width: ACOUSTIC_FEATURES.length,
  vector: (samples) => acousticFeatures(samples, new Float32Array(samples.length), [0]),
  vectors: ({ speech, noise, gains }) => acousticFeatures(speech, noise, gains),
  cues: [SNR_CUE],
  seconds: (mixtures) => 1.8e-3 + mixtures * 0.8e-4,
  subsets: (['loudness', 'pitch', 'mfcc'] as const).map((name) => ({
    name,
    description: `statistics of the ${name} eGeMAPS-style descriptors`,
    columns: ACOUSTIC_SETS[name],
  })),
};
