import { pairedInterval } from './compare.ts';
import {
  conditionScores,
  otherLimits,
  pathLimits,
  type ConditionScore,
  type OtherLimit,
  type PathLimit,
} from './conditions.ts';
import { floorsOf, type Judging } from './floors.ts';
import type { Estimate, Interval } from './jackknife.ts';
import { floorOf } from './limit.ts';
import { modelAnalyser, type ModelAnalysis } from './model-analysis.ts';
import type { ModelResult, Named, Run } from './results.ts';
import { subgroupsOf, type Subgroup } from './subgroups.ts';
import { estimateAt } from './surface.ts';
import { verdictOf, type Verdict } from './verdict/verdict.ts';

/** The answers of a sweep, in its lead metric. Every interval is at 95%. */
export interface Analysis {
  baseline: number;
  tolerance: number;
  /** `from` names the model that the floor was derived from; absent if the user set it. */
  floor: { value: number; from?: Named };
  /** Of each metric: macro-F1, accuracy, and then each class's F1. */
  baselines: number[];
  floors: number[];
  verdict: Verdict;
  models: ModelAnalysis[];
  conditions: ConditionScore[];
  paths: PathLimit[];
  otherLimits: OtherLimit[];
  subgroups: Subgroup[];
  /** Paired differences, `a` minus `b`, for every two models with the same training. */
  differences: { training: string; a: string; b: string; cleanest: Interval; gridMean: Interval }[];
}

function differencesOf(results: ModelResult[], means: Estimate[]): Analysis['differences'] {
  return results.flatMap((a, first) =>
    results.flatMap((b, second) => {
      if (second <= first || a.training !== b.training) return [];
      const cleanest = pairedInterval(estimateAt(a.surface, 0), estimateAt(b.surface, 0));
      const mean = pairedInterval(means[first]!, means[second]!);
      return { training: a.training, a: a.model, b: b.model, cleanest, gridMean: mean };
    }),
  );
}

/** Returns the analysis of a run under any tolerance, or any floor of the user's. */
export function analyser(run: Run): (judging: Judging) => Analysis {
  const { results } = run;
  const means = results.map(({ surface }) => surface.mean);
  const differences = differencesOf(results, means);
  const analysers = results.map((result, place) => modelAnalyser(run, result, means[place]!));

  return (judging) => {
    const { tolerance } = judging;
    const floors = floorsOf(run, judging);
    const { estimate: floor, baseline, from } = floors[results[0]!.surface.lead]!;
    const answers = {
      baseline: baseline.value,
      tolerance,
      floor: { value: floor.value, from: from && { model: from.model, training: from.training } },
      baselines: floors.map((metric) => metric.baseline.value),
      floors: floors.map(({ estimate }) => estimate.value),
      models: analysers.map((analyse) => analyse(floors, tolerance)),
      conditions: conditionScores(run, floor),
      paths: pathLimits(run, floor),
      otherLimits: otherLimits(run, floor, (start) => floorOf(baseline, start, tolerance)),
      subgroups: subgroupsOf(run, floor),
      differences,
    };
    return { verdict: verdictOf(run, answers.models, means, floor.value), ...answers };
  };
}
