import { compareText, hashFile, loadCorpus, type Corpus } from '@noisegrid/corpus';
import type { ClipMeasure } from '../jobs/audio.ts';
import type { FaceMeasure } from '../jobs/faces.ts';
import type { Study } from '../study/load.ts';
import { wordsOfCorpus, type CorpusWords } from './words.ts';

/** A corpus whose every file has been read once, with what that showed. Lists follow `corpus.utterances`. */
export interface Survey extends CorpusWords {
  study: Study;
  corpus: Corpus;
  /** Utterance numbers in order of id, so that the order of the table's rows changes nothing. */
  order: number[];
  /** SHA-256 of every input file, by path. */
  hashes: Map<string, string>;
  /** The revision or hash of each pretrained model in use. */
  models: Record<string, string>;
  audio: (ClipMeasure | undefined)[];
  /** The typical speech power of each recording that has sound. */
  speech: Map<string, number>;
  faces: (FaceMeasure | undefined)[];
}

/** Reads the tables and, if `hashed`, hashes every file. Audio and tracks are measured by `measureCorpus`. */
export async function openCorpus(study: Study, hashed = true): Promise<Survey> {
  const corpus = await loadCorpus(study.corpus, study.folder);
  const { utterances } = corpus;
  const media = utterances.flatMap(({ audio, face }) => [audio?.file, face?.file]);
  const hashes = new Map<string, string>();
  for (const file of new Set([...corpus.sources, ...media])) {
    // A file that cannot be read is reported by whatever reads it.
    if (file && hashed) hashes.set(file, await hashFile(file).catch(() => ''));
  }
  const order = [...utterances.keys()].sort((a, b) => compareText(utterances[a]!.id, utterances[b]!.id));
  const words = wordsOfCorpus(corpus, study);
  return { study, corpus, order, hashes, models: {}, ...words, audio: [], speech: new Map(), faces: [] };
}
