import { didYouMean, InputError } from '@noisegrid/corpus';
import type { FaceLevel } from '@noisegrid/noise';
import { parseGrid, type Grid } from './grid.ts';
import type { StudySettings } from './schema.ts';

/** A whole set-up, in which every model is scored. */
export interface Condition extends Omit<NonNullable<StudySettings['conditions']>[string], 'snr' | 'face'> {
  name: string;
  /** Cleanest first. Infinity is no added noise. */
  snrs: number[];
  face: FaceLevel;
}

/** The SNRs at which `--asr` tries a recogniser. */
export const RECOGNISER_SNRS = ['clean', 20, 10, 5, 0];

const MAX_POINTS = 200;

function levelsOf(name: string, levels: Parameters<typeof parseGrid>[0]): Grid {
  try {
    return parseGrid({ wer: 0, ...levels });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.problems.map(({ cause, fix }) => ({ cause: `conditions.${name}: ${cause}`, fix })),
    );
  }
}

export function conditionsOf({ conditions = {} }: StudySettings): Condition[] {
  const all = Object.entries(conditions).map(([name, { snr = 'clean', face = 'both', ...others }]) => {
    const levels = levelsOf(name, { snr, face });
    if (levels.face.length > 1)
      throw new InputError({
        cause: `conditions.${name} has several face levels.`,
        fix: 'Give each a condition of its own.',
      });
    return { ...others, name, snrs: levels.snr, face: levels.face[0]! };
  });
  const points = all.flatMap(({ snrs }) => snrs).length;
  if (points <= MAX_POINTS) return all;
  throw new InputError({
    cause: `The conditions have ${points} SNRs in all; the limit is ${MAX_POINTS}.`,
    fix: 'Use fewer.',
  });
}

/** One of a study's conditions, by name. */
export function conditionNamed(study: StudySettings, name: string): Condition {
  const conditions = conditionsOf(study);
  const found = conditions.find((condition) => condition.name === name);
  if (found) return found;
  const names = conditions.map((condition) => condition.name);
  throw new InputError({
    cause: `The study has no condition "${name}".`,
    fix: names.length > 0 ? didYouMean(name, names) : 'Add it under "conditions".',
  });
}
