import { compareText, loadCorpus, normaliseWords } from '@noisegrid/corpus';
import { termRows, type FeatureTable } from '@noisegrid/features';
import { makeFolds, type Fold } from '@noisegrid/models';
import { addWordErrors, loadPronunciations, soundAlikeEdits, type Sentence } from '@noisegrid/noise';
import { dataPath } from './data.ts';

/** The default WER axis. */
export const WERS = Array.from({ length: 101 }, (_, level) => level / 100);

export interface Icsi {
  file: string;
  sentences: Sentence[];
  labels: Int32Array;
  classes: number;
  /** Those of a sweep with the default seed. */
  folds: Fold[];
}

/** The meeting utterances in the paper's class counts. */
export async function loadIcsi(): Promise<Icsi> {
  const file = dataPath('icsi/paper-scale.csv');
  const corpus = await loadCorpus({ utterances: file }, '.');
  const utterances = corpus.utterances.toSorted((a, b) => compareText(a.id, b.id));
  const groupNames = [...new Set(utterances.map(({ group }) => group))];
  const groups = utterances.map(({ group }) => groupNames.indexOf(group));
  const labels = Int32Array.from(utterances, ({ label }) => corpus.classes.indexOf(label));
  return {
    file,
    sentences: utterances.map(({ id, text }) => ({ id, words: normaliseWords(text!) })),
    labels,
    classes: corpus.classes.length,
    folds: makeFolds(groups, labels, 5, [1]),
  };
}

/** The terms of some sentences, with a variant for each of the `levels` of sound-alike errors. */
export async function termTable(sentences: Sentence[], levels: number[]): Promise<FeatureTable> {
  const editor = soundAlikeEdits(sentences, await loadPronunciations(sentences));
  const { versions, book } = addWordErrors(sentences, levels, editor, { seed: [1] });
  const index = new Int32Array(sentences.length * levels.length);
  for (const [utterance, ofUtterance] of versions.entries()) {
    const start = utterance * levels.length;
    for (const { from, sentence } of ofUtterance) index.fill(sentence, start + from, start + levels.length);
  }
  return { rows: termRows(book.list()).rows, variants: levels.length, index };
}
