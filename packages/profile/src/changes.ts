import { InputError, readText } from '@noisegrid/corpus';
import { criticalValue } from '@noisegrid/metrics';
import { mean, profileSchema, squaredError, type Profile, type Timing } from './profile.ts';

export interface Change extends Pick<Timing, 'model' | 'engine' | 'work'> {
  /** The new rate over the old, with its interval. */
  ratio: number;
  low: number;
  high: number;
  verdict: 'faster' | 'slower' | 'within noise';
}

/** Two processes differ by up to this much with no change in the code, which the rounds of one cannot show. */
const BETWEEN_RUNS = 1.1;

export async function readProfile(file: string): Promise<Profile> {
  const text = await readText(file);
  try {
    return profileSchema.parse(JSON.parse(text));
  } catch {
    throw new InputError({
      file,
      cause: 'it is not a profile.',
      fix: 'Give a profile.json that "noisegrid profile" wrote.',
    });
  }
}

/** Compares the timings that two profiles share, by Welch's interval on their rounds, corrected for the number of timings. */
export function changesBetween(old: Profile, current: Profile): Change[] {
  const pairs = current.timings.flatMap((now) =>
    old.timings
      .filter(({ model, engine, work }) => model === now.model && engine === now.engine && work === now.work)
      .map((earlier) => ({ earlier, now })),
  );
  return pairs.map(({ earlier, now: { model, engine, work, rounds } }) => {
    const [before, after] = [earlier.rounds.map(Math.log), rounds.map(Math.log)];
    const [a, b] = [squaredError(before), squaredError(after)];
    const degrees =
      Math.floor((a + b) ** 2 / (a ** 2 / (before.length - 1) + b ** 2 / (after.length - 1))) || 1;
    const spread = Math.exp(criticalValue(degrees + 1, 0.05 / pairs.length) * Math.sqrt(a + b));
    const ratio = Math.exp(mean(after) - mean(before));
    const real = Math.max(ratio, 1 / ratio) > Math.max(spread, BETWEEN_RUNS);
    return {
      model,
      engine,
      work,
      ratio,
      low: ratio / spread,
      high: ratio * spread,
      verdict: real ? (ratio > 1 ? 'faster' : 'slower') : 'within noise',
    };
  });
}
