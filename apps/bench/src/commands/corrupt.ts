import { join } from 'node:path';
import { InputError } from '@noisegrid/corpus';
import { writeNewFolder, writeNoisyCorpus } from '@noisegrid/deploy';
import { measureCorpus, openCorpus } from '@noisegrid/inputs';
import { faceName, loadStudy, type Overrides, type StudySource } from '@noisegrid/study';
import { dealBlocks } from '@noisegrid/sweep';
import { runFolder, withScheduler, type RunOptions } from '../session.ts';

/** One level of each axis; an axis that is left out is clean. */
export interface CorruptOptions
  extends Pick<Overrides, 'wer' | 'snr' | 'face' | 'seed' | 'group' | 'noise'>, RunOptions {}

/** Writes a corpus with exactly the noise that a sweep tests in one cell, and returns the path of its study file. */
export async function corrupt(
  source: StudySource,
  { wer = 0, snr = 'clean', face = 'both', ...options }: CorruptOptions = {},
): Promise<string> {
  const study = await loadStudy(source, { ...options, wer, snr, face });
  const { levels } = study;
  if (Object.values(levels).some(({ length }) => length > 1))
    throw new InputError({
      cause: 'corrupt writes one cell.',
      fix: 'Give one level for each of --wer, --snr and --face.',
    });
  const cell = { wer: levels.wer[0]!, snr: levels.snr[0]!, face: levels.face[0]! };
  const name = `wer${cell.wer}-snr${cell.snr === Infinity ? 'clean' : cell.snr}-${faceName(cell.face).replace('/', '-')}`;
  const folder = options.out === undefined ? `${runFolder(source)}-${name}` : runFolder(source, options.out);
  await writeNewFolder(folder, (temporary) =>
    withScheduler(undefined, options, async (scheduler) => {
      const survey = await openCorpus(study);
      dealBlocks(survey);
      await measureCorpus(survey, scheduler);
      survey.corpus.log.problems.push(...survey.corpus.labelProblems);
      survey.corpus.log.stopOnProblems();
      await writeNoisyCorpus(temporary, survey, cell, scheduler);
    }),
  );
  return join(folder, 'study.yaml');
}
