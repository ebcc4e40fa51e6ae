import { readFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '@noisegrid/corpus';
import { predictCorpus, predictionsCsv, readManifest, studyFor, type Prediction } from '@noisegrid/deploy';
import { measureCorpus, openCorpus } from '@noisegrid/inputs';
import { checkNotInputs, STALE_FILE, writeKeepingOld } from '@noisegrid/outputs';
import { loadStudy, type StudySource } from '@noisegrid/study';
import { computeOf, runFolder, withScheduler, type RunOptions } from '../session.ts';

export interface PredictOptions extends RunOptions {
  /** The word error rate that the text is expected to have, for the safe region. It cannot be measured without a reference. Default: 0. */
  wer?: number;
  /** A CSV file, or a folder for labels.csv. Default: `noisegrid-runs/<name of the study>`. */
  out?: string;
}

export interface PredictResult {
  classes: string[];
  predictions: Prediction[];
  file: string;
}

/** Earlier predictions are set aside, but a file of the user's own stays where it is. */
async function checkHoldsLabels(file: string): Promise<void> {
  const text = await readFile(file, 'utf8').catch(() => '');
  if (text && !/^\W*id\W+predicted\W/.test(text))
    throw new InputError({
      file,
      cause: 'it exists, and predict did not write it.',
      fix: 'Choose another --out.',
    });
}

/** Labels a study's utterances with an exported model. The study needs no labels or groups. */
export async function predict(
  model: string,
  source: StudySource,
  options: PredictOptions = {},
): Promise<PredictResult> {
  const { wer = 0, out, onNotice } = options;
  if (!(wer >= 0)) throw new InputError({ cause: `The WER cannot be ${wer}.`, fix: 'Give a number from 0.' });
  const manifest = await readManifest(resolve(model));
  const survey = await openCorpus(studyFor(manifest, resolve(model), await loadStudy(source)));
  const file = out && /\.csv$/i.test(out) ? resolve(out) : join(runFolder(source, out), 'labels.csv');
  checkNotInputs(dirname(file), [basename(file)], survey.corpus.sources);
  await checkHoldsLabels(file);
  const predictions = await withScheduler(undefined, options, async (scheduler) => {
    // An empty list of levels makes the clean face features in the same pass over the files.
    const readsFaces = manifest.inputs.some(({ modality }) => modality === 'face');
    await measureCorpus(survey, scheduler, readsFaces ? { levels: [] } : { tracking: 'never' });
    survey.corpus.log.stopOnProblems();
    return predictCorpus(resolve(model), manifest, survey, computeOf(scheduler, options), wer);
  });
  for (const notice of survey.corpus.log.notices) onNotice?.(notice);
  if (manifest.synthetic) onNotice?.('This model was trained on synthetic data.');
  if (options.wer === undefined && manifest.safe.axes.includes('wer'))
    onNotice?.(
      "The safe region is judged as if the text had no word errors. If it is a recogniser's, give its WER with --wer.",
    );
  const stale = await readFile(join(model, STALE_FILE), 'utf8').catch(() => '');
  if (stale) onNotice?.(stale.trim());
  await writeKeepingOld(dirname(file), { [basename(file)]: predictionsCsv(manifest, predictions) }, onNotice);
  return { classes: manifest.classes, predictions, file };
}
