import { InputError, type Modality } from '@noisegrid/corpus';
import { openEngine, type EngineName } from '@noisegrid/engine';
import { cellAt, cellCount, type ModelResult, type Position } from '@noisegrid/metrics';
import type { Counts } from '../jobs/models.ts';
import type { Scheduler } from '../run/scheduler.ts';
import type { Step } from '../run/task.ts';
import type { Study } from '../study/load.ts';
import { dealBlocks, designNotices, designOf, designProblems, foldsOf, type Design } from './design.ts';
import { chosenCells, splitsOf, type Split } from './requests.ts';
import { axesOf, modelPlanner, type Setup } from './models.ts';
import { hasReadyFaces, inputsOf, scopeOf, type Scope } from './scope.ts';
import { measureCorpus, openCorpus, type Survey } from './survey.ts';

/** The most confusion counts that one model may have: units × cells × classes². */
export const MAX_COUNTS = 1e9;

/** The out-of-fold predictions of one model in one cell, for one fold of one repeat. */
export interface PlannedPrediction extends Omit<ModelResult, 'surface'> {
  position: Position;
  repeat: number;
  fold: number;
  step: Step<Float32Array>;
}

export interface SweepPlan {
  survey: Survey;
  scope: Scope;
  design: Design;
  notices: string[];
  /** One for each repeat. */
  setups: Setup[];
  /** `steps` has the tasks of each repeat. */
  models: (Omit<ModelResult, 'surface'> & { steps: Step<Counts>[][] })[];
  splits: Split[];
  predictions: PlannedPrediction[];
}

/** Opens a study's corpus and checks every file. All problems are raised together, before any training. */
export async function checkCorpus(study: Study, scheduler: Scheduler): Promise<{ survey: Survey; scope: Scope }> {
  const survey = await openCorpus(study);
  const { log } = survey.corpus;
  dealBlocks(survey);
  const damaged = log.problems.length > 0;
  log.problems.push(...designProblems(survey, survey.order));
  // With files missing, a modality can look absent when it is not.
  const scope = damaged ? undefined : await log.attempt(() => scopeOf(survey));
  await measureCorpus(survey, scheduler, scope?.modalities.includes('face') && !hasReadyFaces(survey) ? scope.grid.face : undefined);
  log.stopOnProblems();
  return { survey, scope: scope! };
}

/** The sizes that a study's models will have. Audio and tracks are not read. */
export async function sizesOfStudy(study: Study) {
  const survey = await openCorpus({ ...study, noise: { ...study.noise, audio: 'white' } });
  survey.corpus.log.stopOnProblems();
  const { modalities, grid } = scopeOf(survey);
  const inputs = new Map(await Promise.all(modalities.map(async (modality) => [modality, await inputsOf(survey, modality, grid, study.seed)] as const)));
  const widths: Partial<Record<Modality, number>> = Object.fromEntries(Array.from(inputs, ([modality, { width }]) => [modality, width]));
  return { grid, widths, sentences: inputs.get('text')?.distinct, classes: survey.corpus.classes.length };
}

/** Plans every task of a sweep over `members`, without running any. */
export async function planSweep(survey: Survey, scope: Scope, engine: EngineName, members = survey.order, splits = splitsOf(survey)): Promise<SweepPlan> {
  const { study } = survey;
  const { grid } = scope;
  const design = designOf(survey, members, splits.map(({ valueOf }) => valueOf));
  const chosen = chosenCells(study, grid);
  const predictions: PlannedPrediction[] = [];
  const size = design.unitList.length * Math.max(...scope.models.map((model) => cellCount(grid, axesOf(model)))) * design.classes.length ** 2;
  if (size > MAX_COUNTS) {
    throw new InputError({ cause: `Groups × cells × classes² is ${size.toLocaleString('en')}; the limit is ${MAX_COUNTS.toLocaleString('en')}.`, fix: 'Use a coarser grid, or fewer classes.' });
  }
  const { runtime } = await openEngine(engine);
  const setups: Setup[] = [];
  for (let seed = study.seed; seed < study.seed + study.repeats; seed++) {
    const inputs: Setup['inputs'] = {};
    for (const modality of scope.modalities) inputs[modality] = await inputsOf(survey, modality, grid, seed);
    setups.push({ engine, runtime, seed, options: study.fit, grid, design, folds: foldsOf(survey, design, seed), inputs });
  }
  const models: SweepPlan['models'] = [];
  for (const model of scope.models) {
    const planners = await Promise.all(setups.map((setup) => modelPlanner(setup, model)));
    for (const training of study.training) {
      const named = { model: model.name, training, axes: axesOf(model) };
      models.push({ ...named, steps: planners.map(({ counts }) => counts(training)) });
      for (const position of new Map(chosen.map((each) => [cellAt(grid, named.axes, each), each])).values()) {
        for (const [repeat, planner] of planners.entries()) {
          predictions.push(...setups[repeat]!.folds.map((_, fold) => ({ ...named, position, repeat, fold, step: planner.predictions(training, fold, position) })));
        }
      }
    }
  }
  return { survey, scope, design, notices: [...survey.corpus.log.notices, ...designNotices(survey, design, setups[0]!.folds)], setups, models, splits, predictions };
}
