import { InputError } from '@noisegrid/corpus';
import {
  editDistance,
  learnedEdits,
  learnMishearing,
  loadPronunciations,
  paperEdits,
  replayEdits,
  soundAlikeEdits,
  soundAlikeModel,
  type Editor,
  type Recognition,
  type Sentence,
} from '@noisegrid/noise';
import type { Study } from '@noisegrid/study';
import type { Survey } from '../survey/survey.ts';

/** All that a kind of word errors is made from. `taught` holds what a recogniser made of the training groups, and `replayed` of each utterance, by id. */
export type ErrorSource =
  | { kind: 'paper' | 'sound-alike' }
  | { kind: 'learned'; taught: Recognition[] }
  | { kind: 'replay'; taught: Recognition[]; replayed: [string, string[]][] };

/** Whether a study's word errors differ from fold to fold. */
export const learnsErrors = ({ noise }: Study): boolean =>
  noise.text === 'learned' || noise.text === 'replay';

/** The output of the recogniser that errors are taken from: the first that heard the recording itself. */
function teacherOutput({ corpus, study, heard }: Survey): (string[] | undefined)[] {
  const teacher = corpus.recognisers.findIndex(({ snr }) => snr === Infinity);
  if (teacher >= 0) return heard[teacher]!;
  throw new InputError({
    cause: `noise.text is "${study.noise.text}", but the corpus has no recogniser output to learn from.`,
    fix: 'Add an "asr" column or corpus.asr; "noisegrid transcribe" writes one.',
  });
}

/** The study's word errors, learning from the `taught` utterances where they learn at all. */
export function errorSourceOf(survey: Survey, taught: number[]): ErrorSource {
  const kind = survey.study.noise.text!;
  if (kind === 'paper' || kind === 'sound-alike') return { kind };
  const output = teacherOutput(survey);
  const recognitions = taught.flatMap((utterance) => {
    const heard = output[utterance];
    return heard ? { said: survey.words[utterance]!, heard } : [];
  });
  if (kind === 'learned') return { kind, taught: recognitions };
  const replayed = survey.order.map((utterance): [string, string[]] => [
    survey.corpus.utterances[utterance]!.id,
    output[utterance] ?? survey.words[utterance]!,
  ]);
  return { kind, taught: recognitions, replayed };
}

export async function editorOf(utterances: Sentence[], source: ErrorSource): Promise<Editor> {
  if (source.kind === 'learned') return learnedEdits(source.taught);
  if (source.kind === 'paper') return paperEdits(utterances);
  if (source.kind !== 'replay') return soundAlikeEdits(utterances, await loadPronunciations(utterances));
  // A recogniser that got no word wrong has nothing to teach.
  const beyond = learnMishearing(source.taught) ?? {
    model: soundAlikeModel(utterances, await loadPronunciations(utterances)),
  };
  return replayEdits(utterances, new Map(source.replayed), beyond);
}

/** The level at which a replay has made all of its recogniser's errors and no other, in as few digits as tell it. */
export function replayedWer(survey: Survey): number | undefined {
  if (survey.study.noise.text !== 'replay') return undefined;
  const output = teacherOutput(survey);
  const errors = survey.words.reduce((sum, said, row) => sum + editDistance(said, output[row] ?? said), 0);
  const words = survey.words.flat().length;
  const scale = 10 ** Math.ceil(Math.log10(words + 1));
  return Math.floor((errors * scale) / words) / scale;
}
