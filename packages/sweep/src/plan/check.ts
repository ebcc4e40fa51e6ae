import { perModality, type PerModality } from '@noisegrid/corpus';
import {
  hasReadyFaces,
  inputsOf,
  measureCorpus,
  openCorpus,
  type Context,
  type Inputs,
  type Measuring,
  type Survey,
} from '@noisegrid/inputs';
import type { Study } from '@noisegrid/study';
import { inline, Scheduler } from '@noisegrid/tasks';
import { designProblems } from '../design/checks.ts';
import { dealBlocks } from '../design/design.ts';
import { scopeOf, type Scope } from '../design/scope.ts';

/** A corpus that a sweep can run on, and what it can run. */
export interface Checked {
  survey: Survey;
  scope: Scope;
}

/** The checks that need no audio or track to be read. */
export async function checkTables(study: Study): Promise<Checked> {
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
  tracking: Measuring['tracking'] = 'now',
): Promise<Checked> {
  const survey = await openCorpus(study);
  const { log } = survey.corpus;
  dealBlocks(survey);
  const isDamaged = log.problems.length > 0;
  log.problems.push(...designProblems(survey));
  // With files missing, a modality can look absent when it is not.
  const scope = isDamaged ? undefined : await log.attempt(() => scopeOf(survey));
  const readsTracks = scope?.modalities.includes('face') && !hasReadyFaces(survey);
  const binsFaces = [study.within, ...(study.by ?? [])].includes('face_condition');
  const hears = scope?.modalities.includes('audio') || Object.keys(study.conditions ?? {}).length > 0;
  await measureCorpus(survey, scheduler, {
    levels: readsTracks ? scope!.grid.face : undefined,
    tracking: readsTracks || binsFaces ? tracking : 'never',
    // A plan that puts off its tracking is only an estimate.
    keepsSound: tracking !== 'later' && hears,
  });
  log.stopOnProblems();
  return { survey, scope: scope! };
}

/** The sizes that a study's models will have. Audio and tracks are not read. */
export async function sizesOfStudy(study: Study) {
  const { survey, scope } = await checkTables({
    ...study,
    folds: { ...study.folds, grouped: false },
    noise: { ...study.noise, audio: 'white' },
  });
  const { modalities, grid } = scope;
  const scheduler = new Scheduler(inline);
  const context: Context = { scheduler, engine: 'onnx', device: 'cpu', seed: study.seed, draws: false };
  const inputs: PerModality<Inputs> = {};
  for (const modality of modalities) inputs[modality] = await inputsOf(survey, modality, grid, context);
  const widths = perModality(modalities, (modality) => inputs[modality]!.width);
  return { grid, widths, sentences: inputs.text?.distinct, classes: survey.corpus.classes.length };
}
