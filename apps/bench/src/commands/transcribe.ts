import { join } from 'node:path';
import { formatCsv } from '@noisegrid/corpus';
import { heardWords, measureCorpus, openCorpus, planCondition, werOf } from '@noisegrid/inputs';
import { finite } from '@noisegrid/metrics';
import { FACE_CORNERS } from '@noisegrid/noise';
import { checkNotInputs, replaceOurs } from '@noisegrid/outputs';
import { loadStudy, recogniserNamed, type Overrides, type StudySource } from '@noisegrid/study';
import { computeOf, runFolder, withScheduler, type RunOptions } from '../session.ts';

export interface TranscribeOptions extends Pick<Overrides, 'group' | 'language'>, RunOptions {
  /** A built-in recogniser's name, a hub id or a folder. */
  asr: string;
}

export interface TranscribeResult {
  /** A table of `id` and `text`, and the recogniser's name. */
  file: string;
  name: string;
  utterances: number;
  /** Against the corpus's transcripts; null if it has none. */
  wer: number | null;
}

/** Runs a built-in recogniser on a corpus's audio as it is. The study needs no labels, groups or transcripts. */
export async function transcribe(source: StudySource, options: TranscribeOptions): Promise<TranscribeResult> {
  const loaded = await loadStudy(source, { group: options.group });
  // The study's own recognisers may have this one's name, or files that are still to be written.
  const study = { ...loaded, corpus: { ...loaded.corpus, asr: undefined } };
  const { name, asr } = recogniserNamed(options.asr);
  const folder = runFolder(source, options.out);
  const fileName = `${name.replaceAll(/[^\w.-]/g, '-')}.csv`;
  const survey = await openCorpus(study);
  const { utterances, sources, log } = survey.corpus;
  checkNotInputs(folder, [fileName], sources);

  const texts = await withScheduler(folder, options, async (scheduler) => {
    await measureCorpus(survey, scheduler, { tracking: 'never' });
    log.stopOnProblems();
    const condition = { name, asr, language: options.language, snrs: [Infinity], face: FACE_CORNERS.both };
    const context = { ...computeOf(scheduler, options), seed: study.seed, hears: true };
    const { heard } = await planCondition(survey, condition, context);
    return (await scheduler.complete([heard!]))[0]![0]!;
  });
  for (const notice of log.notices) options.onNotice?.(notice);
  const table = formatCsv([['id', 'text'], ...utterances.map(({ id }, row) => [id, texts[row]!.trim()])]);
  await replaceOurs(folder, { [fileName]: table }, options.onNotice);
  const wer = finite(werOf(survey, heardWords(survey, texts), survey.order));
  return { file: join(folder, fileName), name, utterances: utterances.length, wer };
}
