import { didYouMean, InputError, quoteSome } from '@noisegrid/corpus';
import type { Compute, Survey } from '@noisegrid/inputs';
import { cellAt, cellCount, type ModelResult, type PointResult, type Position } from '@noisegrid/metrics';
import type { Study, Training } from '@noisegrid/study';
import type { Step } from '@noisegrid/tasks';
import { designNotices } from '../design/checks.ts';
import { designOf, foldsOf, type Design } from '../design/design.ts';
import { chosenCells } from '../design/requests.ts';
import type { Scope } from '../design/scope.ts';
import { binsOf, splitsOf, TOO_SMALL, type MemberBin, type Split } from '../design/splits.ts';
import type { Counts } from '../fits/jobs.ts';
import { modelPlanner, type ModelPlanner } from '../fits/planner.ts';
import { setupOf, type Setup } from '../fits/setup.ts';
import { openModel } from '../models/list.ts';
import { axesOf, type ModelSpec } from '../models/model.ts';
import type { Checked } from './check.ts';

/** The most confusion counts that one model may have: units × cells × classes². */
const MAX_COUNTS = 1e9;

type Named = Omit<ModelResult, 'surface'>;

/** One model under one way of training. `steps` has the tasks of each repeat. */
export type PlannedModel = Named & { steps: Step<Counts>[][] };

export type PlannedPoints = Omit<PointResult, 'surface'> & Pick<PlannedModel, 'steps'>;

/** The out-of-fold predictions of one model in one cell, for one fold of one repeat. */
export interface PlannedPrediction extends Named {
  position: Position;
  repeat: number;
  fold: number;
  step: Step<Float32Array>;
}

export interface SweepPlan extends Checked {
  design: Design;
  notices: string[];
  /** One for each repeat. */
  setups: Setup[];
  models: PlannedModel[];
  /** The same models at the setups' points. */
  pointModels: PlannedPoints[];
  splits: string[];
  bins: MemberBin[];
  predictions: PlannedPrediction[];
}

/** The tasks whose outputs a sweep needs, of one repeat or of all. */
export function goalsOf(plan: SweepPlan, repeat?: number): Step<unknown>[] {
  const isWanted = (other: number): boolean => repeat === undefined || other === repeat;
  const counts = [...plan.models, ...plan.pointModels].flatMap(({ steps }) =>
    steps.filter((_, other) => isWanted(other)).flat(),
  );
  const predictions = plan.predictions.filter((prediction) => isWanted(prediction.repeat));
  return [...counts, ...predictions.map(({ step }) => step)];
}

/** The design of a sweep over some utterances, and the bins that split its scores. */
function divide(
  survey: Survey,
  utterances: number[],
): { design: Design; splits: Split[]; bins: MemberBin[] } {
  const { within } = survey.study;
  const splits = splitsOf(survey);
  const trainedWithin = within ? binsOf(survey, splits[0]!, utterances) : [];
  const large = trainedWithin.filter(({ tooSmall }) => !tooSmall);
  if (within && large.length === 0)
    throw new InputError({
      cause: `Every bin of ${within} has ${TOO_SMALL}.`,
      fix: 'Use wider bins, or "by" in place of "within".',
    });
  const pools = within ? large.map(({ members }) => members) : [utterances];
  const design = designOf(survey, pools, splits);
  const others = splits.slice(within ? 1 : 0).flatMap((split) => binsOf(survey, split, design.members));
  return { design, splits, bins: [...trainedWithin, ...others] };
}

function smallBinNotices({ within }: Study, bins: MemberBin[]): string[] {
  const small = bins.filter(({ tooSmall }) => tooSmall).map(({ column, value }) => `${column} ${value}`);
  if (small.length === 0) return [];
  const fate = within ? ', and those to train within are left out' : '';
  return [`These bins are too small to score (${TOO_SMALL})${fate}: ${quoteSome(small, 12)}.`];
}

function checkTarget({ target }: Study, { classes }: Design): void {
  if (target === undefined || classes.includes(target)) return;
  throw new InputError({ cause: `The target "${target}" is not a class.`, fix: didYouMean(target, classes) });
}

function checkSize({ models, grid }: Scope, { unitList, classes }: Design): void {
  const cells = Math.max(...models.map((model) => cellCount(grid, axesOf(model))));
  const size = unitList.length * cells * classes.length ** 2;
  if (size <= MAX_COUNTS) return;
  throw new InputError({
    cause: `Groups × cells × classes² is ${size.toLocaleString('en')}; the limit is ${MAX_COUNTS.toLocaleString('en')}.`,
    fix: 'Use a coarser grid, or fewer classes.',
  });
}

/** Adds the tasks of one model under one way of training. `planners` has one for each repeat. */
function addModel(
  plan: SweepPlan,
  spec: ModelSpec,
  training: Training,
  { planners, asked }: { planners: ModelPlanner[]; asked: Position[] },
): void {
  const axes = axesOf(spec);
  const named = { model: spec.name, training, axes };
  plan.models.push({ ...named, steps: planners.map((planner) => planner.counts(training)) });

  const points = [...plan.setups[0]!.points.entries()].flatMap(([number, { kind, variants }]) => {
    const isServed = spec.modalities.every((modality) => variants[modality]);
    // Other errors would double the fits of matched training.
    const isWanted = kind !== 'other errors' || (axes.includes('wer') && training !== 'matched');
    return isServed && isWanted ? number : [];
  });
  if (points.length > 0) {
    const cellsIn = (setup: Setup) => points.map((number) => setup.points[number]!.variants);
    const steps = planners.map((planner, repeat) =>
      planner.countsOn(training, cellsIn(plan.setups[repeat]!)),
    );
    plan.pointModels.push({ model: spec.name, training, points, steps });
  }

  const cells = new Map(asked.map((position) => [cellAt(plan.scope.grid, axes, position), position]));
  for (const position of cells.values()) {
    for (const [repeat, planner] of planners.entries()) {
      for (const fold of plan.setups[repeat]!.folds.keys()) {
        const step = planner.predictions(training, fold, position);
        plan.predictions.push({ ...named, position, repeat, fold, step });
      }
    }
  }
}

/** Plans every task of a sweep over some utterances, without running any. */
export async function planSweep(
  survey: Survey,
  scope: Scope,
  compute: Compute,
  utterances = survey.order,
): Promise<SweepPlan> {
  const { study, corpus } = survey;
  const { design, splits, bins } = divide(survey, utterances);
  const asked = chosenCells(study, scope.grid);
  checkSize(scope, design);
  checkTarget(study, design);
  const setups: Setup[] = [];
  for (let seed = study.seed; seed < study.seed + study.repeats; seed++)
    setups.push(
      await setupOf(survey, scope, compute, { design, seed, folds: foldsOf(survey, design, seed) }),
    );

  const plan: SweepPlan = {
    survey,
    scope,
    design,
    notices: [
      ...corpus.log.notices,
      ...designNotices(survey, design, setups[0]!.folds),
      ...smallBinNotices(study, bins),
    ],
    setups,
    models: [],
    pointModels: [],
    splits: splits.map(({ name }) => name),
    bins,
    predictions: [],
  };
  for (const spec of scope.models) {
    const model = await openModel(spec);
    plan.notices.push(...((await model.check?.(compute.engine)) ?? []));
    const planners = await Promise.all(plan.setups.map((setup) => modelPlanner(setup, spec)));
    for (const training of study.training) addModel(plan, spec, training, { planners, asked });
  }
  return plan;
}
