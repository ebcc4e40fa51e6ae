import { FACE_COLUMNS, InputError } from '@noisegrid/corpus';
import { denseTable, faceParts, fillRows, widthOf } from '@noisegrid/features';
import type { Grid } from '@noisegrid/study';
import { gather, keyOf } from '@noisegrid/tasks';
import type { Context, Features, Inputs } from '../planning/features.ts';
import { vectorSignals } from '../planning/signals.ts';
import { byRecording, levelVariant, variantCount } from '../planning/variants.ts';
import type { Survey } from '../survey/survey.ts';
import { faceVariants } from './levels.ts';
import { brokenTracks, faceTasks } from './measure.ts';

/** The names of the features that some of a track's columns give. */
function featureNames(columns: string[]): string[] {
  const names = [...columns.map((name) => `${name}_mean`), ...columns.map((name) => `${name}_sd`), 'seen'];
  return ['speaker', 'listener'].flatMap((role) => names.map((name) => `${role}_${name}`));
}

function describe({ study }: Survey): string {
  const blocks = study.features.face;
  if (!blocks.includes('expression'))
    return `the mean and deviation of ${study.corpus.tracker ? 'MediaPipe’s' : 'OpenFace’s'} ${blocks.join(', ').replace('-', ' ')}`;
  const pose = blocks.includes('pose') ? ' and head pose' : '';
  return `the mean and deviation of MediaPipe’s 52 blendshape scores (which are not action units)${pose}, in faces found by YuNet`;
}

function planOpenFace(survey: Survey, grid: Grid, { seed, extras }: Context): Inputs {
  const levels = grid.face;
  const { utterances } = survey.corpus;
  const blocks = survey.study.features.face;
  const parts = faceParts(blocks.flatMap((block) => FACE_COLUMNS[block]).length);
  const width = widthOf({ parts });
  // Each part ends with the share of the time for which its face is seen.
  const cues = [parts[0]! - 1, width - 1];
  const recordings = faceTasks(survey, seed, levels);
  const cameras = extras?.cameras ?? [];
  const steps = [recordings, ...cameras].flat().map(({ step }) => step);
  const key = keyOf(faceTasks(survey, seed).map(({ step }) => step.key));

  const table = gather(['face', steps.map((step) => step.key), survey.order], steps, async (get) => {
    const levelsOf = byRecording(survey, (recording) => [
      ...faceVariants(recording, levels, seed),
      ...cameras,
    ]);
    const variants = variantCount(levels.length + cameras.length);
    const filled = denseTable(utterances.length, variants, parts, cues, levelsOf);
    for (const [place, camera] of cameras.entries()) {
      const variant = levelVariant(levels.length + place);
      for (const { step, utterances: members } of camera) {
        for (const [shot, row] of (await get(step)).features.entries())
          filled.rows.values.set(row, filled.index[members[shot]! * variants + variant]! * width);
      }
    }
    for (const recording of recordings) {
      const { features, broken } = await get(recording.step);
      if (broken.length > 0) throw new InputError(brokenTracks(survey, recording.utterances, broken));
      for (const [shot, rows] of features.entries()) fillRows(filled, recording.utterances[shot]!, rows);
    }
    return filled;
  });
  return {
    key,
    cleanKey: key,
    about: { description: describe(survey) },
    table: () => table,
    signals: vectorSignals(table, featureNames(blocks.flatMap((block) => FACE_COLUMNS[block]))),
    width: width + parts.length,
    distinct: levels.length,
    measured: gather(['no measure'], [], () => []),
  };
}

export const openFaceFeatures: Features = {
  name: 'openface',
  modality: 'face',
  isChosen: () => true,
  jobs: [],
  plan: planOpenFace,
};
