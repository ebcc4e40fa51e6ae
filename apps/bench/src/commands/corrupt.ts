import { join } from 'node:path';
import { InputError } from '@noisegrid/corpus';
import { writeNewFolder, writeNoisyCorpus } from '@noisegrid/deploy';
import { measureCorpus, openCorpus, type Survey } from '@noisegrid/inputs';
import { faceName, loadStudy, type Overrides, type Study, type StudySource } from '@noisegrid/study';
import { dealBlocks } from '@noisegrid/sweep';
import type { Scheduler } from '@noisegrid/tasks';
import { runFolder, withScheduler, type RunOptions } from '../session.ts';

/** One level of each axis; an axis that is left out is clean. */
export interface CorruptOptions
  extends Pick<Overrides, 'wer' | 'snr' | 'face' | 'seed' | 'group' | 'noise'>, RunOptions {}

type Cell = Parameters<typeof writeNoisyCorpus>[2];

function onlyCell({ levels }: Study): Cell {
  if (Object.values(levels).some(({ length }) => length > 1))
    throw new InputError({
      cause: 'corrupt writes one cell.',
      fix: 'Give one level for each of --wer, --snr and --face.',
    });
  return { wer: levels.wer[0]!, snr: levels.snr[0]!, face: levels.face[0]! };
}

/** A cell as part of a folder's name. */
function cellName({ wer, snr, face }: Cell): string {
  const snrName = snr === Infinity ? 'clean' : snr;
  return `wer${wer}-snr${snrName}-${faceName(face).replace('/', '-')}`;
}

/** Reads and checks every file, but does not ask that the corpus be large enough to train on. */
async function surveyOf(study: Study, scheduler: Scheduler): Promise<Survey> {
  const survey = await openCorpus(study);
  const { log, labelProblems } = survey.corpus;
  dealBlocks(survey);
  await measureCorpus(survey, scheduler);
  log.problems.push(...labelProblems);
  log.stopOnProblems();
  return survey;
}

/** Writes a corpus with exactly the noise that a sweep tests in one cell, and returns the path of its study file. */
export async function corrupt(
  source: StudySource,
  { wer = 0, snr = 'clean', face = 'both', ...options }: CorruptOptions = {},
): Promise<string> {
  const study = await loadStudy(source, { ...options, wer, snr, face });
  const cell = onlyCell(study);
  const folder =
    options.out === undefined ? `${runFolder(source)}-${cellName(cell)}` : runFolder(source, options.out);
  await writeNewFolder(folder, (temporary) =>
    withScheduler(undefined, options, async (scheduler) => {
      const survey = await surveyOf(study, scheduler);
      await writeNoisyCorpus(temporary, survey, cell, scheduler);
    }),
  );
  return join(folder, 'study.yaml');
}
