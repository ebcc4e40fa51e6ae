import { MODALITIES, type Modality } from '@noisegrid/corpus';
import {
  addRepeat,
  cellCount,
  estimateAt,
  scoreInterval,
  type NamedScore,
  type Run,
  type RunSummary,
  type Surface,
} from '@noisegrid/metrics';
import { AXIS_OF } from '../study/grid.ts';
import type { Counts } from '../jobs/score.ts';
import { gather, type Step } from './task.ts';
import type { PlannedPrediction, SweepPlan } from '../plan/sweep.ts';
import { groupCounts, resultOf } from './counts.ts';
import { originOf } from './origin.ts';
import { identityOf, publicRecord, recordOf } from './record.ts';
import type { Scheduler } from './scheduler.ts';
import { describeCorpus, finite, levelsOf } from './summary.ts';
import { BUILD, VERSION } from './version.ts';

export const RUN_FORMAT = 2;

export interface FinishedSweep extends Run {
  /** The counts of each model, by repeat: of every cell if the scores are split, else of only the first. */
  counts: Counts[][][];
  /** The probabilities of each planned prediction. */
  predictions: Map<PlannedPrediction, Float32Array>;
  /** When the last task ended, on the performance clock. */
  finished: number;
}

/** The tasks whose outputs a sweep needs, of one repeat or of all. */
export const goalsOf = (
  { models, recognisers, predictions }: SweepPlan,
  repeat?: number,
): Step<unknown>[] => [
  ...[...models, ...recognisers.flatMap((each) => each.models)].flatMap(
    ({ steps }) => steps[repeat ?? -1] ?? steps.flat(),
  ),
  ...predictions.filter((each) => each.repeat === (repeat ?? each.repeat)).map(({ step }) => step),
];

/** The mean weight that a fusion gave each modality at each level, if it is one that weighs them. */
function meanWeights(
  repeats: Counts[][],
  utterances: number,
): RunSummary['weights'][number]['axes'] | undefined {
  const all = repeats.flat().flatMap(({ weights }) => weights ?? []);
  const mean = (modality: Modality): number[] =>
    all[0]![modality]!.map(
      (_, level) => all.reduce((sum, own) => sum + own[modality]![level]!, 0) / utterances / repeats.length,
    );
  return (
    all[0] &&
    Object.fromEntries(
      MODALITIES.filter((modality) => all[0]![modality]).map((modality) => [
        AXIS_OF[modality],
        mean(modality),
      ]),
    )
  );
}

/** A copy of the tasks' counts in the first cell alone. */
const firstCell = (tasks: Counts[], classes: number): Counts[] =>
  tasks
    .filter(({ first }) => first === 0)
    .map((own) => ({ ...own, counts: own.counts.map((all) => all.slice(0, classes ** 2)) }));

/**
 * Runs a plan's tasks, one repeat at a time so that only one seed's features are in memory. A model's counts are
 * scored and dropped as soon as they are all there, since on a fine grid they are the largest thing in a run.
 */
export async function executeSweep(plan: SweepPlan, scheduler: Scheduler): Promise<FinishedSweep> {
  const { survey, scope, design, setups, models } = plan;
  scheduler.expect(goalsOf(plan));
  const predictions = new Map<PlannedPrediction, Float32Array>();
  const outputs = new Map(
    [...models, ...plan.recognisers.flatMap((each) => each.models)].map(
      (model): [typeof model, Counts[][]] => [model, []],
    ),
  );
  const [classes, surfaces] = [design.classes.length, [] as Surface[]];
  const measured = { text: [] as number[][], audio: [] as number[][] };
  for (const [repeat, { inputs }] of setups.entries()) {
    const scored = Array.from(outputs, ([{ steps, axes }, kept], at) =>
      gather(['scored', repeat, at], steps[repeat]!, async (get) => {
        const tasks = await Promise.all(steps[repeat]!.map(get));
        kept.push(plan.splits.length > 0 ? tasks : firstCell(tasks, classes));
        const counts = groupCounts(design.unitList, cellCount(scope.grid, axes), classes, tasks);
        surfaces[at] = addRepeat(surfaces[at], counts, classes, setups.length);
      }),
    );
    const asked = plan.predictions.filter((each) => each.repeat === repeat);
    await scheduler.all<unknown>([...scored, ...asked.map(({ step }) => step)]);
    for (const each of asked) predictions.set(each, await scheduler.get(each.step));
    for (const modality of ['text', 'audio'] as const)
      if (inputs[modality]) measured[modality].push(...(await scheduler.all([inputs[modality].measured])));
    scheduler.clear();
  }
  const [counts, finished] = [models.map((model) => outputs.get(model)!), performance.now()];
  const record = publicRecord(survey);
  const summary: RunSummary = {
    format: RUN_FORMAT,
    origin: { ...originOf(survey), results: identityOf(recordOf(survey), BUILD, setups[0]!.runtime) },
    study: record.settings,
    inputs: record.inputs,
    corpus: describeCorpus(survey, design),
    versions: {
      noisegrid: VERSION,
      build: BUILD,
      node: process.versions.node,
      engine: setups[0]!.runtime,
      ...record.models,
    },
    features: Object.fromEntries(
      Object.entries(setups[0]!.inputs).map(([modality, { about }]) => [modality, about]),
    ),
    folds: Math.round(setups[0]!.folds.length / design.pools.length),
    levels: levelsOf(scope.grid, measured.text, measured.audio),
    notices: plan.notices,
    recognisers: [],
    weights: models.flatMap(({ model, training }, at) => {
      const axes = meanWeights(counts[at]!, design.members.length);
      return axes ? [{ model, training, axes }] : [];
    }),
    units: design.unitList,
    splits: plan.splits,
    bins: [],
    models: models.map(({ steps, ...model }) => ({
      ...model,
      tasks: steps.map((own) => own.map(({ key }) => key)),
    })),
    timing: {
      seconds: 0,
      workers: scheduler.workers,
      stages: scheduler.seconds,
      tasksRun: scheduler.tasks.run,
      tasksReused: scheduler.tasks.reused,
      peakMemoryMb: 0,
    },
  };
  const cleanest = (model: (typeof models)[number], keep?: Parameters<typeof resultOf>[3]): NamedScore => {
    const firsts = outputs.get(model)!.map((tasks) => firstCell(tasks, classes));
    return {
      model: model.model,
      training: model.training,
      score: scoreInterval(estimateAt(resultOf(summary, { ...model, axes: [] }, firsts, keep).surface, 0)),
    };
  };
  summary.bins = plan.bins.map((bin) => {
    const keep = ({ values }: RunSummary['units'][number]): boolean =>
      values[plan.splits.indexOf(bin.column)] === bin.value;
    return { ...bin, scores: summary.units.some(keep) ? models.map((model) => cleanest(model, keep)) : [] };
  });
  summary.recognisers = plan.recognisers.map(({ name, snr, wer, models: own }) => ({
    name,
    snr: finite(snr),
    wer,
    scores: own.map((each) => cleanest(each)),
  }));
  return {
    summary,
    counts,
    predictions,
    finished,
    results: models.map(({ model, training, axes }, at) => ({
      model,
      training,
      axes,
      surface: surfaces[at]!,
    })),
  };
}
