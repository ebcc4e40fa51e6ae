import { compareText, hashFile, loadCorpus, type Corpus } from '@noisegrid/corpus';
import type { FaceLevel, Powers } from '@noisegrid/noise';
import type { Study } from '@noisegrid/study';
import type { Tracking } from './tracking.ts';
import { wordsOfCorpus, type CorpusWords } from './words.ts';

export interface ClipMeasure {
  /** Absent if the clip is silent or too short. */
  powers?: Powers;
  seconds: number;
  /** Of the whole file. */
  fileSeconds: number;
  /** Its times lie past the end of the file. */
  outside: boolean;
}

export interface FaceMeasure {
  /** The share of the utterance's time for which each is seen. Of several listeners, the one seen most. */
  tracked: FaceLevel;
  /** Whether speaker and listener could be told apart. If not, the shares are those of one face and of two. */
  seated: boolean;
  /** Absent for a video that does not state its length. */
  fileSeconds?: number;
  /** The asked columns that its file lacks. */
  lacking: string[];
  /** It has neither times nor audio, so the shares leave out any time after the track's last row. */
  openEnded?: boolean;
}

/** A corpus whose every file has been read once, with what that showed. Lists follow `corpus.utterances`. */
export interface Survey extends CorpusWords {
  /** With its kind of word errors filled in. */
  study: Study;
  /** Where neither the study nor a recogniser decides the kind of word errors: a second kind, under which limits are given too. */
  otherErrors?: 'paper';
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
  /** Absent where faces come from OpenFace files. */
  tracking?: Tracking;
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
  const hasRecogniser = corpus.recognisers.some(({ snr }) => snr === Infinity);
  const text = study.noise.text ?? (hasRecogniser ? 'replay' : 'sound-alike');
  return {
    study: { ...study, noise: { ...study.noise, text } },
    otherErrors: study.noise.text || hasRecogniser ? undefined : 'paper',
    corpus,
    order,
    hashes,
    models: {},
    ...words,
    audio: [],
    speech: new Map(),
    faces: [],
  };
}
