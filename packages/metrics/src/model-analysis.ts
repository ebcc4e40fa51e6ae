import { estimateOf, recoveryOf } from './compare.ts';
import { isTooWeak, referenceOf, type Floor } from './floors.ts';
import type { Estimate, Interval } from './jackknife.ts';
import { kneeOf, type Knee } from './knee.ts';
import { areaOf, floorOf, limitOf, type Limit } from './limit.ts';
import { curveOf, linesOf, type Line } from './lines.ts';
import { classMetric } from './replicates.ts';
import { CLEANEST, type AxisName, type ModelResult, type Named, type Run } from './results.ts';
import { estimateAt, metricInterval, scoreInterval, type Surface } from './surface.ts';

export interface LineLimit {
  line: Line['name'];
  limit: Limit;
}

export interface ClassAnalysis {
  name: string;
  /** In the cleanest cell. */
  f1: Interval;
  floor: number;
  /** The model hardly finds it, so it has no limits. */
  tooWeak: boolean;
  limits: LineLimit[];
}

/** One model under one way of training. Its scores are of the lead metric. */
export interface ModelAnalysis extends Named {
  /** In the grid's cleanest cell. */
  cleanest: Interval;
  /** False if that is too near to what guessing scores for its limits to mean anything. */
  beatsGuessing: boolean;
  gridMean: Interval;
  /** `limit` is against the shared floor, and `ownLimit` against the model's own cleanest score. */
  lines: (LineLimit & { ownLimit: Limit; knee?: Knee; area?: Interval })[];
  classes: ClassAnalysis[];
  /** For each face level that it reads: the score with the other axes at their cleanest, and the share of cells that are safe. */
  faces: { face: string; score: Interval; safeShare: number }[];
  /** The share of its cells whose interval lies wholly at or over the floor. */
  safeShare: number;
  /** For a fusion: how much of each modality's loss at its noisiest level it wins back. */
  recovery: { axis: AxisName; share: Interval }[];
}

function recoveriesOf({ summary: { levels }, results }: Run, result: ModelResult): ModelAnalysis['recovery'] {
  if (result.axes.length === 1) return [];
  return result.axes.flatMap((axis) => {
    const singles = results.filter(
      (other) => other.training === result.training && other.axes.join() === axis,
    );
    if (singles.length === 0) return [];
    const single = referenceOf(singles, result.surface.lead);
    const noisiest = { ...CLEANEST, [axis]: levels[axis].length - 1 };
    const clean = estimateAt(single.surface, 0);
    const share = recoveryOf(
      clean,
      estimateOf(levels, single, noisiest),
      estimateOf(levels, result, noisiest),
    );
    return share ? [{ axis, share }] : [];
  });
}

/** The share of each face level's cells that are safe. Faces vary fastest. */
function safeShares(surface: Surface, faces: number, floor: number): number[] {
  const { cells, lead } = surface;
  const safe = Array.from({ length: faces }, () => 0);
  for (let cell = 0; cell < cells; cell++)
    if (metricInterval(surface, lead, cell).low >= floor) safe[cell % faces]!++;
  return safe.map((count) => (count * faces) / cells);
}

/** Does what does not depend on the floor, and returns the rest. */
export function modelAnalyser(run: Run, result: ModelResult, mean: Estimate) {
  const { levels, corpus } = run.summary;
  const { model, training, axes, surface } = result;
  const { lead } = surface;
  const cleanest = estimateAt(surface, 0);
  const faces = axes.includes('face') ? levels.face : [];
  const recovery = recoveriesOf(run, result);
  const lines = linesOf(levels)
    .filter(({ axis }) => axes.includes(axis))
    .map((line) => {
      const curve = curveOf(levels, result, line);
      const area = areaOf(curve);
      const classCurves = corpus.classes.map((_, label) => curveOf(levels, result, line, classMetric(label)));
      return { line, curve, classCurves, knee: kneeOf(curve), area: area && scoreInterval(area) };
    });

  function classAnalysis(name: string, label: number, floor: Floor): ClassAnalysis {
    const metric = classMetric(label);
    const tooWeak = isTooWeak(result, metric, floor);
    const limits = (tooWeak ? [] : lines).map(({ line, classCurves }) => ({
      line: line.name,
      limit: limitOf(classCurves[label]!, floor.estimate),
    }));
    return { name, f1: metricInterval(surface, metric, 0), floor: floor.estimate.value, tooWeak, limits };
  }

  return (floors: Floor[], tolerance: number): ModelAnalysis => {
    const floor = floors[lead]!;
    const ownFloor = floorOf(floor.baseline, cleanest, tolerance);
    const shares = safeShares(surface, faces.length || 1, floor.estimate.value);
    return {
      model,
      training,
      cleanest: scoreInterval(cleanest),
      beatsGuessing: !isTooWeak(result, lead, floor),
      gridMean: scoreInterval(mean),
      lines: lines.map(({ line, curve, knee, area }) => {
        const limits = { limit: limitOf(curve, floor.estimate), ownLimit: limitOf(curve, ownFloor) };
        return { line: line.name, knee, area, ...limits };
      }),
      classes: corpus.classes.map((name, label) => classAnalysis(name, label, floors[classMetric(label)]!)),
      faces: faces.map(({ level }, face) => ({
        face: level,
        score: scoreInterval(estimateOf(levels, result, { ...CLEANEST, face })),
        safeShare: shares[face]!,
      })),
      safeShare: shares.reduce((a, b) => a + b) / shares.length,
      recovery,
    };
  };
}
