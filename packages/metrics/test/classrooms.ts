import { Random } from '@noisegrid/noise';
import { estimateAt, macroF1, surfaceOf } from '../src/index.ts';

const MIX = [0.047, 0.093, 0.86];

/**
 * Counts of a classifier on groups that differ in size (up to sixfold), class mix and skill. Noise is nested, as in
 * a sweep: an utterance is recognised until the share of skill that is `kept` at a level falls under its own draw.
 */
export function classroomCounts(seed, groups, kept, size = 300) {
  const random = new Random('classroom', seed);
  return Array.from({ length: groups }, () => {
    const [count, skill, trouble, frailty] = [
      size * Math.exp(random.uniform(-0.9, 0.9)),
      random.uniform(0.45, 0.8),
      Math.exp(0.3 * random.normal()),
      random.uniform(0.7, 1.3),
    ];
    const counts = new Uint32Array(kept.length * 9);
    for (let row = 0; row < count; row++) {
      const draw = random.uniform() / trouble;
      const truth = draw < MIX[0] ? 0 : draw < MIX[0] + MIX[1] ? 1 : 2;
      const [luck, guess] = [random.uniform(), random.uniform()];
      const fallback = guess < MIX[0] ? 0 : guess < MIX[0] + MIX[1] ? 1 : 2;
      for (let level = 0; level < kept.length; level++)
        counts[
          9 * level + 3 * truth + (luck < skill * (1 - frailty * (1 - kept[level])) ? truth : fallback)
        ]++;
    }
    return counts;
  });
}

export function classroomScores(seed, groups, kept, size) {
  const surface = surfaceOf([classroomCounts(seed, groups, kept, size)], { classes: 3 });
  return kept.map((_, cell) => estimateAt(surface, cell));
}

/** Macro-F1 at each level over very many groups. */
export function trueScores(kept) {
  const total = new Float64Array(kept.length * 9);
  for (const counts of classroomCounts('truth', 12_000, kept))
    counts.forEach((count, at) => (total[at] += count));
  return kept.map((_, cell) => macroF1(total, 3, 9 * cell));
}
