import { concat } from '@noisegrid/corpus';
import { mix } from '@noisegrid/noise';
import type { Job } from '@noisegrid/tasks';
import { namesBuiltIn, type Features } from '../planning/features.ts';
import { mixturesIn, type AudioInput } from './mixtures.ts';
import type { Mixtures } from './noise.ts';
import { audioTable } from './table.ts';

/** Features that are computed from a clip's samples. */
export interface AudioFeatureSet {
  /** What `features.audio` calls it: one word. */
  name: string;
  /** For the methods paragraph. */
  description: string;
  width: number;
  /** The vector of one clip at 16 kHz. NaN is a missing value. */
  vector(samples: Float32Array): ArrayLike<number> | Promise<ArrayLike<number>>;
  /** A faster way to the vectors of all of a clip's mixtures, one after another. */
  vectors?(mixtures: Mixtures): Promise<Float32Array>;
  /** The columns that tell how noisy a clip is. */
  cues?: number[];
  /** The time to compute one second of speech in so many mixtures, for estimates. */
  seconds?(mixtures: number): number;
  /** Other names, each for some of the columns. They share this set's work. */
  subsets?: { name: string; description: string; columns: number[] }[];
}

/** Mixtures in one task. Its output is copied several times on its way, so it is kept to a few MB. */
const TASK_MIXTURES = 8000;

async function vectorsOf(set: AudioFeatureSet, mixtures: Mixtures): Promise<Float32Array> {
  if (set.vectors) return set.vectors(mixtures);
  const { speech, noise, gains } = mixtures;
  const vectors: Float32Array[] = [];
  for (const gain of gains) vectors.push(Float32Array.from(await set.vector(mix(speech, noise, gain))));
  return concat(vectors);
}

/** A set and its subsets, as members of the list of features. */
export function audioFeatures(set: AudioFeatureSet): Features[] {
  const job = {
    name: `${set.name}Features`,
    stage: 'audio features',
    async run(input: AudioInput): Promise<Float32Array[]> {
      const rows: Float32Array[] = [];
      for await (const [place, mixtures] of mixturesIn(input))
        rows[place] = concat([rows[place] ?? new Float32Array(), await vectorsOf(set, mixtures)]);
      return rows;
    },
  } satisfies Job;
  const { cues = [] } = set;

  const choice = (name: string, description: string, columns?: number[]): Features => ({
    name,
    modality: 'audio',
    isChosen: (survey) => namesBuiltIn(survey, 'audio', name),
    jobs: [job],
    async plan(survey, grid, context) {
      const inputs = await audioTable(survey, grid.snr, context, {
        job,
        extra: {},
        name: set.name,
        draws: context.draws,
        batchSize: (mixtures) => Math.min(400, Math.ceil(TASK_MIXTURES / mixtures)),
        cost: (seconds, mixtures) => ({ seconds: seconds * (set.seconds?.(mixtures) ?? mixtures * 1e-3) }),
        columns,
        cues: columns ? cues.map((cue) => columns.indexOf(cue)).filter((place) => place >= 0) : cues,
      });
      return { ...inputs, about: { description }, width: (columns?.length ?? set.width) + 1 };
    },
  });
  const subsets = set.subsets?.map(({ name, description, columns }) => choice(name, description, columns));
  return [choice(set.name, set.description), ...(subsets ?? [])];
}
