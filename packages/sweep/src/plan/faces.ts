import { FACE_COLUMNS, InputError } from '@noisegrid/corpus';
import { denseTable, faceParts, fillRows } from '@noisegrid/features';
import type { FaceLevel } from '@noisegrid/noise';
import { FIRST_LEVEL } from '../jobs/draws.ts';
import { faceVariants } from '../jobs/faces.ts';
import { keyOf } from '../run/store.ts';
import { gather } from '../run/task.ts';
import type { Inputs } from './inputs.ts';
import { faceTasks } from './measure-faces.ts';
import type { Survey } from './survey.ts';

export function faceInputs(survey: Survey, levels: FaceLevel[], seed: number): Inputs {
  const recordings = faceTasks(survey, seed, levels);
  const key = keyOf(faceTasks(survey, seed).map(({ step }) => step.key));
  const parts = faceParts(survey.study.features.face.flatMap((block) => FACE_COLUMNS[block]).length);
  const [variants, width] = [FIRST_LEVEL + levels.length, parts[0]! + parts[1]!];
  const table = gather(
    ['face', key, levels, survey.order],
    recordings.map(({ step }) => step),
    async (get) => {
      const all = survey.corpus.utterances;
      const own = denseTable(all.length, variants, parts, [parts[0]! - 1, width - 1], (at) =>
        faceVariants(all[at]!.id, levels, seed),
      );
      for (const { utterances, step } of recordings) {
        const { features, problems, broken } = await get(step);
        if (problems[0])
          throw new InputError({
            ...problems[0],
            file: all[utterances[broken[0]!]!]!.face!.file,
          });
        for (const [at, rows] of features.entries()) fillRows(own, utterances[at]!, rows);
      }
      return own;
    },
  );
  const about = {
    description: `the mean and deviation of OpenFace’s ${survey.study.features.face.join(', ').replace('-', ' ')}`,
  };
  return {
    key,
    about,
    table: () => table,
    width: width + parts.length,
    distinct: levels.length,
    measured: gather(['no measure'], [], () => []),
  };
}
