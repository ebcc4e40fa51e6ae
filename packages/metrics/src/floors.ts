import type { Estimate } from './jackknife.ts';
import { floorOf } from './limit.ts';
import { classMetric, MACRO_F1 } from './replicates.ts';
import type { ModelResult, Run, RunSummary, StudyRecord } from './results.ts';
import { argmax, constantConfusion } from './scores.ts';
import { estimateAt, metricInterval, surfaceOf } from './surface.ts';

/** How a run is judged. */
export interface Judging {
  tolerance: number;
  /** Of the lead metric. Default: from the tolerance and the best single modality. */
  floor?: number;
}

/** One metric's floor. `from` is the result that it was derived from; absent if the user set it. */
export interface Floor {
  estimate: Estimate;
  baseline: Estimate;
  from?: ModelResult;
}

/** The metric that a study's limits go by. */
export function leadOf({
  study,
  corpus,
}: {
  study: Pick<StudyRecord, 'target'>;
  corpus: { classes: string[] };
}): number {
  return study.target === undefined ? MACRO_F1 : classMetric(corpus.classes.indexOf(study.target));
}

/** The score of always giving one answer: the commonest class or, for a class's F1, that class. */
function baselineOf({ classSizes, groupClassSizes }: RunSummary['corpus'], metric: number): Estimate {
  const answer = metric < classMetric(0) ? argmax(classSizes) : metric - classMetric(0);
  const counts = groupClassSizes.map((sizes) => constantConfusion(sizes, answer));
  return estimateAt(surfaceOf([counts], { classes: classSizes.length }), 0, metric);
}

/** The best single modality in the cleanest cell, trained without noise where the run has that. */
export function referenceOf(results: ModelResult[], metric: number): ModelResult {
  const rank = ({ axes, training, surface }: ModelResult): number =>
    4 * Number(axes.length === 1) + 2 * Number(training !== 'mixed') + estimateAt(surface, 0, metric).value;
  return results.reduce((best, result) => (rank(result) > rank(best) ? result : best));
}

/** Each metric's floor. */
export function floorsOf({ summary, results }: Run, { tolerance, floor }: Judging): Floor[] {
  const { classes, lead } = results[0]!.surface;
  return Array.from({ length: classMetric(classes) }, (_, metric) => {
    const baseline = baselineOf(summary.corpus, metric);
    if (metric === lead && floor !== undefined)
      return { baseline, estimate: { value: floor, replicates: baseline.replicates.map(() => floor) } };
    const from = referenceOf(results, metric);
    return { baseline, from, estimate: floorOf(baseline, estimateAt(from.surface, 0, metric), tolerance) };
  });
}

/** Under this F1, most of a class's answers are wrong or missed, and its limits would be of no use. */
const LEAST_F1 = 0.25;

/** Whether a model's cleanest score in a metric is too low for its limits to mean anything. */
export function isTooWeak({ surface }: ModelResult, metric: number, { baseline }: Floor): boolean {
  const { value, low } = metricInterval(surface, metric, 0);
  // Guessing a class as often as it occurs scores its share. A target must also beat always answering with it.
  const share = baseline.value / (2 - baseline.value);
  if (metric >= classMetric(0))
    return value < LEAST_F1 || low <= (metric === surface.lead ? baseline.value : share);
  // Guessing each class as often as it occurs scores one over the number of classes.
  return low <= Math.max(baseline.value, 1 / surface.classes);
}
