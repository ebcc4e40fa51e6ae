import { join } from 'node:path';
import { InputError } from '@noisegrid/corpus';
import { writeNewFolder, writeNoisyCorpus } from '@noisegrid/deploy';
import { measureCorpus, openCorpus, planCondition, type Survey } from '@noisegrid/inputs';
import {
  conditionNamed,
  faceName,
  loadStudy,
  type Condition,
  type Overrides,
  type Study,
  type StudySource,
} from '@noisegrid/study';
import { dealBlocks } from '@noisegrid/sweep';
import type { Scheduler } from '@noisegrid/tasks';
import { computeOf, runFolder, withScheduler, type RunOptions } from '../session.ts';

/** One level of each axis; an axis that is left out is clean. */
export interface CorruptOptions
  extends Pick<Overrides, 'wer' | 'snr' | 'face' | 'seed' | 'group' | 'noise'>, RunOptions {
  /** One of the study's conditions, in place of the levels. `snr` picks among its SNRs. */
  condition?: string;
}

type Cell = Parameters<typeof writeNoisyCorpus>[2];

function onlyCell({ levels }: Study): Cell {
  if (Object.values(levels).some(({ length }) => length > 1))
    throw new InputError({
      cause: 'corrupt writes one cell.',
      fix: 'Give one level for each of --wer, --snr and --face.',
    });
  return { wer: levels.wer[0]!, snr: levels.snr[0]!, face: levels.face[0]! };
}

/** A condition at one of its SNRs. */
function atOneSnr(condition: Condition, asked?: number): Condition {
  const snrs = condition.snrs.filter((snr) => snr === (asked ?? snr));
  if (snrs.length === 1) return { ...condition, snrs };
  throw new InputError({
    cause: `corrupt writes one SNR of the condition "${condition.name}".`,
    fix: `Give --snr as one of ${condition.snrs.map(snrName).join(', ')}.`,
  });
}

const snrName = (snr: number): string => (snr === Infinity ? 'clean' : String(snr));

/** A cell or a condition as part of a folder's name. */
function nameOf({ wer, snr, face }: Cell, condition?: Condition): string {
  if (condition) return `${condition.name.replaceAll(/[^\w.-]/g, '-')}-snr${snrName(snr)}`;
  return `wer${wer}-snr${snrName(snr)}-${faceName(face).replace('/', '-')}`;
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

/** The user's own recogniser may not have heard this sound yet: it is written for that. */
function withoutMissingOutput({ corpus }: Survey, condition: Condition): Condition {
  const outputs = corpus.recognisers.filter(({ name }) => name === condition.asr);
  const isMissing = outputs.length > 0 && !outputs.some(({ snr }) => snr === condition.snrs[0]);
  return isMissing ? { ...condition, asr: undefined } : condition;
}

/** Writes a corpus with exactly the noise that a sweep tests in one cell or condition, and returns the path of its study file. */
export async function corrupt(source: StudySource, options: CorruptOptions = {}): Promise<string> {
  const { wer = 0, snr = 'clean', face = 'both' } = options;
  const study = await loadStudy(source, { ...options, wer, snr, face });
  const asked = onlyCell(study);
  const named = options.condition === undefined ? undefined : conditionNamed(study, options.condition);
  const condition = named && atOneSnr(named, options.snr === undefined ? undefined : asked.snr);
  const cell = condition ? { wer: 0, snr: condition.snrs[0]!, face: condition.face } : asked;
  const folder =
    options.out === undefined
      ? `${runFolder(source)}-${nameOf(cell, condition)}`
      : runFolder(source, options.out);
  await writeNewFolder(folder, (temporary) =>
    withScheduler(undefined, options, async (scheduler) => {
      const survey = await surveyOf(study, scheduler);
      const context = { ...computeOf(scheduler, options), seed: study.seed, hears: true };
      const planned =
        condition && (await planCondition(survey, withoutMissingOutput(survey, condition), context));
      await writeNoisyCorpus(temporary, survey, { ...cell, planned }, scheduler);
    }),
  );
  return join(folder, 'study.yaml');
}
