import { groupBy, MODALITIES, perModality, type PerModality } from '@noisegrid/corpus';
import type { Survey } from '@noisegrid/inputs';
import {
  finite,
  MACRO_F1,
  metricInterval,
  type Bin,
  type Levels,
  type NamedScore,
  type RunSummary,
} from '@noisegrid/metrics';
import { identityOf, originOf, publicRecord, recordOf } from '@noisegrid/outputs';
import { AXIS_OF, faceName, type Grid } from '@noisegrid/study';
import { BUILD, VERSION, type Scheduler } from '@noisegrid/tasks';
import { classSizesOf, designOf } from '../design/design.ts';
import { hasWideSnrSteps } from '../design/scope.ts';
import type { Counts } from '../fits/jobs.ts';
import type { PlannedModel, SweepPlan } from '../plan/plan.ts';
import { cleanestSurface, inBin, type UnitFilter } from './counts.ts';
import { describePoints, type PointMeasure } from './points.ts';

export const RUN_FORMAT = 2;

/** For each repeat, the noise that each level really had. */
export type MeasuredLevels = Record<'text' | 'audio', number[][]>;

/** What a plan's tasks gave. */
interface Outcome {
  counts: Map<PlannedModel, Counts[][]>;
  measured: MeasuredLevels;
  pointMeasures: PointMeasure[][];
  binWers: Bin['wers'][];
  /** For each fold of each repeat, whether a modality was standardised within each speaker. */
  standardised: PerModality<boolean[]>;
}

function levelsOf(grid: Grid, measured: MeasuredLevels): Levels {
  const meanAt = (repeats: number[][], place: number): number | null =>
    finite(repeats.reduce((sum, levels) => sum + levels[place]!, 0) / repeats.length);
  return {
    wer: grid.wer.map((level, place) => ({ level, measured: meanAt(measured.text, place) })),
    snr: grid.snr.map((level, place) => ({ level: finite(level), measured: meanAt(measured.audio, place) })),
    face: grid.face.map((level) => ({ level: faceName(level), ...level })),
  };
}

/** What a summary says of its corpus. */
export function describeCorpus(survey: Survey, design = designOf(survey)): RunSummary['corpus'] {
  const byGroup = groupBy(design.members, (member) => design.groups[member]);
  return {
    utterances: design.members.length,
    groups: design.groupNames.length,
    classes: design.classes,
    classSizes: classSizesOf(design, design.members),
    groupClassSizes: design.groupNames.map((_, group) => classSizesOf(design, byGroup.get(group)!)),
    synthetic: survey.study.corpus.synthetic ?? false,
  };
}

/** For each model that weighs its modalities, the mean weight that it gave each at each level. */
function meanWeights({ models, design }: SweepPlan, { counts }: Outcome): RunSummary['weights'] {
  return models.flatMap((planned) => {
    const repeats = counts.get(planned)!;
    const sums = repeats.flat().flatMap(({ weights }) => weights ?? []);
    if (!sums[0]) return [];
    const axes: RunSummary['weights'][number]['axes'] = {};
    for (const modality of MODALITIES) {
      const totalAt = (level: number): number =>
        sums.reduce((total, sum) => total + sum[modality]![level]!, 0);
      const means = sums[0][modality]?.map(
        (_, level) => totalAt(level) / design.members.length / repeats.length,
      );
      if (means) axes[AXIS_OF[modality]] = means;
    }
    return { model: planned.model, training: planned.training, axes };
  });
}

/** Adds each model's score in the cleanest cell of each bin. */
function withBinScores(summary: RunSummary, plan: SweepPlan, { counts, binWers }: Outcome): RunSummary {
  function firstScore(planned: PlannedModel, keep?: UnitFilter): NamedScore {
    const { model, training } = planned;
    const surface = cleanestSurface(summary, counts.get(planned)!, keep);
    return { model, training, score: metricInterval(surface, MACRO_F1, 0) };
  }
  const bins = plan.bins.map(({ members: _, ...bin }, place) => {
    const keep = inBin(summary, bin);
    const scored = summary.units.some(keep) ? plan.models : [];
    return { ...bin, wers: binWers[place], scores: scored.map((model) => firstScore(model, keep)) };
  });
  return { ...summary, bins };
}

function withTaskKeys<T extends Pick<PlannedModel, 'steps'>>({ steps, ...model }: T) {
  return { ...model, tasks: steps.map((repeat) => repeat.map(({ key }) => key)) };
}

export function summaryOf(plan: SweepPlan, outcome: Outcome, scheduler: Scheduler): RunSummary {
  const { survey, scope, design } = plan;
  const { runtime, inputs, folds, options } = plan.setups[0]!;
  const record = publicRecord(survey);
  const summary: RunSummary = {
    format: RUN_FORMAT,
    origin: { ...originOf(survey), results: identityOf(recordOf(survey), BUILD, runtime) },
    study: { ...record.settings, fit: options },
    inputs: record.inputs,
    corpus: describeCorpus(survey, design),
    versions: {
      noisegrid: VERSION,
      build: BUILD,
      node: process.versions.node,
      engine: runtime,
      ...record.models,
    },
    features: perModality(scope.modalities, (modality) => {
      const choices = outcome.standardised[modality] ?? [false];
      return { ...inputs[modality]!.about, withinSpeakers: choices.filter(Boolean).length / choices.length };
    }),
    folds: Math.round(folds.length / design.pools.length),
    levels: levelsOf(scope.grid, outcome.measured),
    notices: plan.notices,
    recognisers: [],
    hasWideSnrSteps: (plan.scope.grid.snr.length > 0 && hasWideSnrSteps(plan.survey)) || undefined,
    ...describePoints(plan, outcome.pointMeasures),
    pointModels: plan.pointModels.map(withTaskKeys),
    weights: meanWeights(plan, outcome),
    units: design.unitList,
    splits: plan.splits,
    bins: [],
    models: plan.models.map(withTaskKeys),
    timing: {
      seconds: 0,
      workers: scheduler.workers,
      stages: scheduler.seconds,
      tasksRun: scheduler.tasks.run,
      tasksReused: scheduler.tasks.reused,
      peakMemoryMb: 0,
    },
  };
  return withBinScores(summary, plan, outcome);
}
