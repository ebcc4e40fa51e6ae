import { InputError, quoteSome, type Modality } from '@noisegrid/corpus';
import { checkFusion } from '@noisegrid/fusion';
import { fusionOf, type ModelSpec } from '../study/models.ts';
import { openEngine } from '@noisegrid/engine';
import { cellAt, cellCount, type Bin, type ModelResult, type Position } from '@noisegrid/metrics';
import type { Counts } from '../jobs/score.ts';
import type { Machinery } from './inputs.ts';
import { audioLevels, recogniserPoints, type RecogniserPoint } from './recognisers.ts';
import { inline, Scheduler } from '../run/scheduler.ts';
import type { Step } from '../run/task.ts';
import type { Study } from '../study/load.ts';
import { dealBlocks, designNotices, designOf, designProblems, foldsOf, type Design } from './design.ts';
import { chosenCells } from './requests.ts';
import { binsOf, splitsOf, TOO_SMALL } from './splits.ts';
import { axesOf, modelPlanner, type Setup } from './models.ts';
import { hasReadyFaces, inputsOf, scopeOf, type Scope } from './scope.ts';
import { measureCorpus } from './measure.ts';
import { openCorpus, type Survey } from './survey.ts';

/** The most confusion counts that one model may have: units × cells × classes². */
const MAX_COUNTS = 1e9;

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
  /** `models` has the tasks that score each model on the recogniser's output, by repeat. */
  recognisers: (RecogniserPoint & { models: SweepPlan['models'] })[];
  splits: string[];
  bins: Omit<Bin, 'scores'>[];
  predictions: PlannedPrediction[];
}

/** The checks that need no audio or track to be read. */
export async function checkTables(study: Study): Promise<{ survey: Survey; scope: Scope }> {
  const survey = await openCorpus(study, false);
  dealBlocks(survey);
  survey.corpus.log.problems.push(...designProblems(survey));
  survey.corpus.log.stopOnProblems();
  return { survey, scope: scopeOf(survey) };
}

/** Opens a study's corpus and checks every file. All problems are raised together, before any training. */
export async function checkCorpus(
  study: Study,
  scheduler: Scheduler,
): Promise<{ survey: Survey; scope: Scope }> {
  const survey = await openCorpus(study);
  const { log } = survey.corpus;
  dealBlocks(survey);
  const damaged = log.problems.length > 0;
  log.problems.push(...designProblems(survey));
  // With files missing, a modality can look absent when it is not.
  const scope = damaged ? undefined : await log.attempt(() => scopeOf(survey));
  await measureCorpus(
    survey,
    scheduler,
    scope?.modalities.includes('face') && !hasReadyFaces(survey) ? scope.grid.face : undefined,
  );
  log.stopOnProblems();
  return { survey, scope: scope! };
}

/** The sizes that a study's models will have. Audio and tracks are not read. */
export async function sizesOfStudy(study: Study) {
  const context = {
    scheduler: new Scheduler(inline),
    engine: 'onnx',
    device: 'cpu',
    seed: study.seed,
    draws: false,
  } as const;
  const {
    survey,
    scope: { modalities, grid },
  } = await checkTables({
    ...study,
    folds: { ...study.folds, grouped: false },
    noise: { ...study.noise, audio: 'white' },
  });
  const inputs = new Map(
    await Promise.all(
      modalities.map(
        async (modality) => [modality, await inputsOf(survey, modality, grid, context)] as const,
      ),
    ),
  );
  const widths: Partial<Record<Modality, number>> = Object.fromEntries(
    Array.from(inputs, ([modality, { width }]) => [modality, width]),
  );
  return { grid, widths, sentences: inputs.get('text')?.distinct, classes: survey.corpus.classes.length };
}

/** One seed's features and folds. */
export async function setupOf(
  survey: Survey,
  { grid, modalities, draws }: Scope,
  machinery: Machinery,
  design: Design,
  seed: number,
  folds = foldsOf(survey, design, seed),
): Promise<Setup> {
  const inputs: Setup['inputs'] = {};
  for (const modality of modalities)
    inputs[modality] = await inputsOf(
      survey,
      modality,
      { ...grid, snr: audioLevels(survey, grid) },
      {
        ...machinery,
        seed,
        draws,
        training: { design, folds },
      },
    );
  return {
    engine: machinery.engine,
    runtime: (await openEngine(machinery.engine)).runtime,
    seed,
    options: survey.study.fit,
    grid,
    design,
    folds,
    inputs,
  };
}

/** Refuses a user's fusion that would give wrong numbers, and returns notices about its lesser faults. */
async function vetFusion(model: ModelSpec): Promise<string[]> {
  const failures = await checkFusion(await fusionOf(model), model.modalities);
  const describe = ({ check, message }: (typeof failures)[number]): string =>
    `the fusion "${model.name}" fails the check that ${check}: ${message.replace(/\.$/, '')}.`;
  const fatal = failures.find(({ check }) => /eager|scored alone/.test(check));
  if (fatal)
    throw new InputError({
      file: model.module!.file,
      cause: describe(fatal),
      fix: 'See "Your own fusion" in docs/models.md.',
    });
  return failures.map((failure) => `Careful: ${describe(failure)}`);
}

/** Plans every task of a sweep over `members`, without running any. */
export async function planSweep(
  survey: Survey,
  scope: Scope,
  machinery: Machinery,
  chosenRows = survey.order,
): Promise<SweepPlan> {
  const { study } = survey;
  const { grid } = scope;
  const splits = splitsOf(survey);
  const own = study.within ? binsOf(survey, splits[0]!, chosenRows) : [];
  const pools = study.within
    ? own.filter(({ tooSmall }) => !tooSmall).map((bin) => bin.members)
    : [chosenRows];
  if (pools.length === 0)
    throw new InputError({
      cause: `Every bin of ${study.within} has ${TOO_SMALL}.`,
      fix: 'Use wider bins, or "by" in place of "within".',
    });
  const design = designOf(survey, pools, splits);
  const { members } = design;
  const bins = [
    ...own,
    ...splits.slice(study.within ? 1 : 0).flatMap((split) => binsOf(survey, split, members)),
  ];
  const small = bins.filter(({ tooSmall }) => tooSmall).map(({ column, value }) => `${column} ${value}`);
  const notices =
    small.length > 0
      ? [
          `These bins are too small to score (${TOO_SMALL})${study.within ? ', and those to train within are left out' : ''}: ${quoteSome(small, 12)}.`,
        ]
      : [];
  const chosen = chosenCells(study, grid);
  const predictions: PlannedPrediction[] = [];
  const size =
    design.unitList.length *
    Math.max(...scope.models.map((model) => cellCount(grid, axesOf(model)))) *
    design.classes.length ** 2;
  if (size > MAX_COUNTS) {
    throw new InputError({
      cause: `Groups × cells × classes² is ${size.toLocaleString('en')}; the limit is ${MAX_COUNTS.toLocaleString('en')}.`,
      fix: 'Use a coarser grid, or fewer classes.',
    });
  }
  const setups: Setup[] = [];
  for (let seed = study.seed; seed < study.seed + study.repeats; seed++)
    setups.push(await setupOf(survey, scope, machinery, design, seed));
  const heard = scope.modalities.includes('text') && !survey.corpus.vectors.text;
  const recognisers: SweepPlan['recognisers'] = (heard ? recogniserPoints(survey, scope, members) : []).map(
    (point) => ({ ...point, models: [] }),
  );
  const models: SweepPlan['models'] = [];
  for (const model of scope.models) {
    if (model.module && machinery.engine === 'onnx') notices.push(...(await vetFusion(model)));
    const planners = await Promise.all(setups.map((setup) => modelPlanner(setup, model)));
    for (const training of study.training) {
      const named = { model: model.name, training, axes: axesOf(model) };
      models.push({ ...named, steps: planners.map((planner) => planner.counts(training)) });
      for (const { position, variants, key, models: own } of named.axes.includes('wer') ? recognisers : []) {
        if (variants.audio !== undefined || !named.axes.includes('snr'))
          own.push({
            ...named,
            axes: [],
            steps: planners.map((planner) => planner.countsOn(training, position, variants, key)),
          });
      }
      for (const position of new Map(chosen.map((each) => [cellAt(grid, named.axes, each), each])).values()) {
        for (const [repeat, planner] of planners.entries()) {
          predictions.push(
            ...setups[repeat]!.folds.map((_, fold) => ({
              ...named,
              position,
              repeat,
              fold,
              step: planner.predictions(training, fold, position),
            })),
          );
        }
      }
    }
  }
  return {
    survey,
    scope,
    design,
    notices: [...survey.corpus.log.notices, ...designNotices(survey, design, setups[0]!.folds), ...notices],
    setups,
    models,
    recognisers,
    splits: splits.map(({ name }) => name),
    bins: bins.map(({ members: _, ...bin }) => bin),
    predictions,
  };
}
