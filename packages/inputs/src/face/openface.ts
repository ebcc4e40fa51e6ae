import { FACE_COLUMNS, InputError } from '@noisegrid/corpus';
import { denseTable, faceParts, fillRows, widthOf } from '@noisegrid/features';
import type { Grid } from '@noisegrid/study';
import { gather, keyOf } from '@noisegrid/tasks';
import type { Context, Features, Inputs } from '../planning/features.ts';
import { vectorSignals } from '../planning/signals.ts';
import { byRecording, variantCount } from '../planning/variants.ts';
import type { Survey } from '../survey/survey.ts';
import { faceVariants } from './levels.ts';
import { brokenTracks, faceTasks } from './measure.ts';

/** The names of the features that some of OpenFace's columns give. */
function featureNames(columns: string[]): string[] {
  const names = [...columns.map((name) => `${name}_mean`), ...columns.map((name) => `${name}_sd`), 'seen'];
  return ['speaker', 'listener'].flatMap((role) => names.map((name) => `${role}_${name}`));
}

function planOpenFace(survey: Survey, grid: Grid, { seed }: Context): Inputs {
  const levels = grid.face;
  const { utterances } = survey.corpus;
  const blocks = survey.study.features.face;
  const parts = faceParts(blocks.flatMap((block) => FACE_COLUMNS[block]).length);
  const width = widthOf({ parts });
  // Each part ends with the share of the time for which its face is seen.
  const cues = [parts[0]! - 1, width - 1];
  const recordings = faceTasks(survey, seed, levels);
  const steps = recordings.map(({ step }) => step);
  const key = keyOf(faceTasks(survey, seed).map(({ step }) => step.key));

  const table = gather(['face', key, levels, survey.order], steps, async (get) => {
    const levelsOf = byRecording(survey, (recording) => faceVariants(recording, levels, seed));
    const filled = denseTable(utterances.length, variantCount(levels.length), parts, cues, levelsOf);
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
    about: { description: `the mean and deviation of OpenFace’s ${blocks.join(', ').replace('-', ' ')}` },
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
