import { estimateOf, gridMean, pairedInterval, recoveryOf } from './compare.ts';
import {
  conditionScores,
  otherLimits,
  pathLimits,
  type ConditionScore,
  type OtherLimit,
  type PathLimit,
} from './conditions.ts';
import { intervalOf, type Estimate, type Interval } from './jackknife.ts';
import { kneeOf, type Knee } from './knee.ts';
import { areaOf, floorOf, limitOf, type Limit } from './limit.ts';
import { curveOf, linesOf, type Line } from './lines.ts';
import { CLEANEST, positionOf, type AxisName, type ModelResult, type Run } from './results.ts';
import { argmax, constantConfusion } from './scores.ts';
import { estimateAt, scoreInterval, surfaceOf } from './surface.ts';

type Named = Pick<ModelResult, 'model' | 'training'>;

export interface ModelAnalysis extends Named {
  /** Macro-F1 in the grid's cleanest cell. */
  cleanest: Interval;
  /** False if that is not clearly above what guessing scores. */
  beatsGuessing: boolean;
  gridMean: Interval;
  lines: {
    line: Line['name'];
    /** Against the shared floor, and against the model's own cleanest score. */
    limit: Limit;
    ownLimit: Limit;
    knee?: Knee;
    area?: Interval;
  }[];
  /** For each face level that it reads: the score with the other axes at their cleanest, and the share of cells that are safe. */
  faces: { face: string; score: Interval; safeShare: number }[];
  /** The share of its cells whose interval lies wholly at or over the floor. */
  safeShare: number;
  /** For a fusion: how much of each modality's loss at its noisiest level it wins back. */
  recovery: { axis: AxisName; share: Interval }[];
}

/** The answers of a sweep. Every interval is at 95%. */
export interface Analysis {
  baseline: number;
  tolerance: number;
  /** `from` names the model that the floor was derived from; absent if the user set it. */
  floor: { value: number; from?: Named };
  models: ModelAnalysis[];
  conditions: ConditionScore[];
  paths: PathLimit[];
  otherLimits: OtherLimit[];
  /** Paired differences, `a` minus `b`, for every two models with the same training. */
  differences: { training: string; a: string; b: string; cleanest: Interval; gridMean: Interval }[];
}

/** Macro-F1 of always answering the corpus's most frequent class. */
function baselineOf({ classSizes, groupClassSizes }: Run['summary']['corpus']): Estimate {
  const counts = groupClassSizes.map((sizes) => constantConfusion(sizes, argmax(classSizes)));
  return estimateAt(surfaceOf([counts], classSizes.length), 0);
}

/** The best single modality in the cleanest cell, trained without noise where the run has that. */
function referenceOf(results: ModelResult[]): ModelResult {
  const rank = ({ axes, training, surface }: ModelResult): number =>
    4 * Number(axes.length === 1) + 2 * Number(training !== 'mixed') + surface.values[0]!;
  return results.reduce((best, result) => (rank(result) > rank(best) ? result : best));
}

/** Returns the analysis of a run under any tolerance, or any floor of the user's. */
export function analyser(run: Run): (settings: { tolerance: number; floor?: number }) => Analysis {
  const { results } = run;
  const { levels, corpus } = run.summary;
  const baseline = baselineOf(corpus);
  const reference = referenceOf(results);
  const cleanest = (result: ModelResult): Estimate => estimateAt(result.surface, 0);
  const means = results.map(({ surface }) => gridMean(surface));
  const differences = results.flatMap((a, first) =>
    results.flatMap((b, second) => {
      if (second <= first || a.training !== b.training) return [];
      return [
        {
          training: a.training,
          a: a.model,
          b: b.model,
          cleanest: pairedInterval(cleanest(a), cleanest(b)),
          gridMean: pairedInterval(means[first]!, means[second]!),
        },
      ];
    }),
  );

  const analysers = results.map((result, place) => {
    const { model, training, axes, surface } = result;
    const lows = surface.values.map((_, cell) => scoreInterval(estimateAt(surface, cell)).low);
    const faceOf = Uint16Array.from(lows, (_, cell) => positionOf(levels, axes, cell).face);
    const lines = linesOf(levels)
      .filter(({ axis }) => axes.includes(axis))
      .map((line) => {
        const curve = curveOf(levels, result, line);
        const area = areaOf(curve);
        return { curve, fixed: { line: line.name, knee: kneeOf(curve), area: area && scoreInterval(area) } };
      });
    const recovery = axes.flatMap((axis) => {
      const single = results.find((other) => other.training === training && other.axes.join() === axis);
      const noisiest = { ...CLEANEST, [axis]: levels[axis].length - 1 };
      const share =
        single &&
        axes.length > 1 &&
        recoveryOf(
          cleanest(single),
          estimateOf(levels, single, noisiest),
          estimateOf(levels, result, noisiest),
        );
      return share ? [{ axis, share }] : [];
    });

    return (floor: Estimate, tolerance: number): ModelAnalysis => {
      const safe = new Float64Array(Math.max(1, levels.face.length));
      for (let cell = 0; cell < lows.length; cell++)
        safe[faceOf[cell]!]! += Number(lows[cell]! >= floor.value) / lows.length;
      return {
        model,
        training,
        cleanest: scoreInterval(cleanest(result)),
        // Guessing each class as often as it occurs scores one over the number of classes.
        beatsGuessing: intervalOf(cleanest(result)).low > Math.max(baseline.value, 1 / corpus.classes.length),
        gridMean: scoreInterval(means[place]!),
        lines: lines.map(({ curve, fixed }) => ({
          ...fixed,
          limit: limitOf(curve, floor),
          ownLimit: limitOf(curve, floorOf(baseline, cleanest(result), tolerance)),
        })),
        faces: (axes.includes('face') ? levels.face : []).map(({ level }, face) => ({
          face: level,
          score: scoreInterval(estimateOf(levels, result, { ...CLEANEST, face })),
          safeShare: safe[face]! * levels.face.length,
        })),
        safeShare: safe.reduce((a, b) => a + b),
        recovery,
      };
    };
  });

  return ({ tolerance, floor: given }) => {
    const floor =
      given === undefined
        ? floorOf(baseline, cleanest(reference), tolerance)
        : { value: given, replicates: baseline.replicates.map(() => given) };
    const from = given === undefined ? { model: reference.model, training: reference.training } : undefined;
    return {
      baseline: baseline.value,
      tolerance,
      floor: { value: floor.value, from },
      models: analysers.map((analyse) => analyse(floor, tolerance)),
      conditions: conditionScores(run, floor),
      paths: pathLimits(run, floor),
      otherLimits: otherLimits(run, floor, (start) => floorOf(baseline, start, tolerance)),
      differences,
    };
  };
}
