import { statSync } from 'node:fs';
import {
  compareText,
  groupBy,
  hashFile,
  loadCorpus,
  quoteSome,
  shortPath,
  type Corpus,
  type Problem,
  type Utterance,
} from '@noisegrid/corpus';
import { findSilero } from '@noisegrid/encoders';
import {
  countWordErrors,
  type WordErrors,
  normaliseWords,
  recordingPowers,
  splitWords,
  type FaceLevel,
  type Powers,
} from '@noisegrid/noise';
import type { ClipMeasure } from '../jobs/audio.ts';
import { bySource, type Clip } from '../jobs/clips.ts';
import type { FaceMeasure, FaceResult, Shot } from '../jobs/faces.ts';
import type { Scheduler } from '../run/scheduler.ts';
import { task, type Step } from '../run/task.ts';
import type { Study } from '../study/load.ts';
import { costs } from './costs.ts';

const MAX_WORDS = 2000;

/** A corpus whose every file has been read once, with what that showed. Lists follow `corpus.utterances`. */
export interface Survey {
  study: Study;
  corpus: Corpus;
  /** Utterance numbers in order of id, so that the order of the table's rows changes nothing. */
  order: number[];
  /** SHA-256 of every input file, by path. */
  hashes: Map<string, string>;
  /** The revision or hash of each pretrained model in use. */
  models: Record<string, string>;
  words: string[][];
  audio: (ClipMeasure | undefined)[];
  /** By recording. */
  rooms: Map<string, Powers>;
  faces: (FaceMeasure | undefined)[];
}

export const wordsOf = (study: Pick<Study, 'noise'>, text = ''): string[] =>
  study.noise.normalise ? normaliseWords(text) : splitWords(text);

/** A recogniser's errors on one utterance. Undefined without both a transcript and its output. */
export function recogniserErrors(
  { study, corpus, words }: Survey,
  recogniser: number,
  at: number,
): WordErrors | undefined {
  const { text, heard } = corpus.utterances[at]!;
  return text === undefined || heard[recogniser] === undefined
    ? undefined
    : countWordErrors(words[at]!, wordsOf(study, heard[recogniser]));
}

export type NumberedClip = Clip & { utterance: number };

export const clipsOf = ({ corpus, order }: Survey): NumberedClip[] =>
  order.flatMap((utterance) => {
    const { id, group, audio } = corpus.utterances[utterance]!;
    return audio ? [{ id, group, audio, utterance }] : [];
  });

/** What a clip's audio is, whatever its path. */
export const clipKey = ({ hashes }: Survey, { id, group, audio }: Clip): unknown => [
  id,
  group,
  { ...audio, file: hashes.get(audio.file) },
];

/** Clips in batches of a second or two of work: a few dozen small files, or part of one long one. */
export function batches(clips: NumberedClip[], most = 400): NumberedClip[][] {
  const all: NumberedClip[][] = [];
  let files = Infinity;
  for (const own of bySource(clips)) {
    if (own.length > 1 || !own[0]!.audio.alone) {
      const parts = Math.max(1, Math.ceil(own.length / most));
      for (let part = 0; part < parts; part++)
        all.push(
          own.slice(Math.floor((part * own.length) / parts), Math.floor(((part + 1) * own.length) / parts)),
        );
      files = Infinity;
    } else if (files++ < Math.min(most, 40)) all.at(-1)!.push(own[0]!);
    else [all[all.length], files] = [own, 1];
  }
  return all;
}

/** Roughly how long the files of some clips are, at 32 kB a second. */
export const fileSeconds = (clips: Clip[]): number =>
  bySource(clips).reduce((sum, [first]) => sum + statSync(first!.audio.file).size / 32e3, 0);

export const shotsOf = ({ corpus }: Survey, utterances: number[]): Shot[] =>
  utterances.map((at) => ({ id: corpus.utterances[at]!.id, face: corpus.utterances[at]!.face! }));

/** One task for each recording with OpenFace files, and the utterances that it covers. */
export function faceTasks(
  survey: Survey,
  seed: number,
  levels?: FaceLevel[],
): { utterances: number[]; step: Step<FaceResult> }[] {
  const { corpus, order, hashes, study } = survey;
  const filmed = order.filter((utterance) => corpus.utterances[utterance]!.face);
  return [...groupBy(filmed, (utterance) => corpus.utterances[utterance]!.recording).values()].map(
    (utterances) => {
      const shots = shotsOf(survey, utterances);
      const bytes = [...new Set(shots.map(({ face }) => face.file))].reduce(
        (sum, file) => sum + statSync(file).size,
        0,
      );
      const blocks = study.features.face;
      const step = task('faces', {
        key: [
          shots.map(({ id, face }) => [id, { ...face, file: hashes.get(face.file) }]),
          blocks,
          levels,
          seed,
        ],
        seconds: costs.faces(bytes, shots.length),
        input: () => ({ shots, blocks, levels, seed }),
      });
      return { utterances, step };
    },
  );
}

/** Reads the tables and, if `hashed`, hashes every file. Audio and tracks are measured by `measureCorpus`. */
export async function openCorpus(study: Study, hashed = true): Promise<Survey> {
  const corpus = await loadCorpus(study.corpus, study.folder);
  const { utterances, log } = corpus;
  const hashes = new Map<string, string>();
  for (const file of new Set([
    ...corpus.sources,
    ...utterances.flatMap(({ audio, face }) => [audio?.file, face?.file]),
  ])) {
    // A file that cannot be read is reported by whatever reads it.
    if (file && hashed) hashes.set(file, await hashFile(file).catch(() => ''));
  }
  const words = utterances.map(({ text, file, row }) => {
    const own = wordsOf(study, text);
    if (own.length > MAX_WORDS)
      log.problems.push({
        file,
        row,
        cause: `it has ${own.length} words; the limit is ${MAX_WORDS}.`,
        fix: 'Give each utterance a row of its own.',
      });
    return own;
  });
  const order = [...utterances.keys()].sort((a, b) => compareText(utterances[a]!.id, utterances[b]!.id));
  return { study, corpus, order, hashes, models: {}, words, audio: [], rooms: new Map(), faces: [] };
}

function noteGaps({ corpus: { utterances, log }, audio, faces }: Survey): void {
  const silent = utterances.filter((_, at) => audio[at] && !audio[at].powers && !audio[at].outside);
  if (silent.length > 0)
    log.notices.push(
      `${silent.length} audio clips are silent or under 80 ms, and count as missing: ${quoteSome(
        silent.map(({ id }) => id),
        3,
      )}.`,
    );

  const pooled = new Set(
    utterances
      .filter(
        (_, at) =>
          faces[at]?.seated === false &&
          (faces[at].tracked.listener > 0 ||
            (utterances[at]!.face!.seats > 1 && faces[at].tracked.speaker > 0)),
      )
      .map(({ recording }) => recording),
  );
  if (pooled.size > 0) {
    log.notices.push(
      `Speaker and listener cannot be told apart in ${quoteSome(pooled, 3)}: that needs seats, pose_Tx and everyone in view at some time. All faces there are pooled as the speaker's.`,
    );
  }
  const uneven = new Map<string, string>();
  for (const [at, { face, span }] of utterances.entries()) {
    const [track, sound] = [faces[at]?.fileSeconds, audio[at]?.fileSeconds];
    if (!face?.span || face.alone || track === undefined) continue;
    const expected =
      sound !== undefined && !utterances[at]!.audio!.alone
        ? sound + face.span.start - span!.start
        : face.span.end;
    if (track < 0.95 * expected)
      uneven.set(
        face.file,
        `${shortPath(face.file)} lasts ${track.toFixed(1)} s, but its recording lasts ${expected.toFixed(1)} s`,
      );
  }
  for (const text of uneven.values())
    log.notices.push(`${text}. Faces count as lost after the track ends; check its frame rate and offset.`);
}

/**
 * Decodes every audio file and reads every track, on the pool, adding what is wrong to the corpus's log.
 * With face `levels`, the same pass computes the face features of the study's first seed.
 */
export async function measureCorpus(
  survey: Survey,
  scheduler: Scheduler,
  levels?: FaceLevel[],
): Promise<void> {
  const { utterances, log } = survey.corpus;
  const { noise, folder } = survey.study;
  const silero =
    noise.detector === 'built-in' ? undefined : await findSilero(noise.detector, folder, scheduler.downloads);
  const detector = silero && (await hashFile(silero));
  if (detector) survey.models[noise.detector] = detector;
  const audio = batches(clipsOf(survey), Infinity).map((clips) => ({
    clips,
    step: task('measureAudio', {
      key: [clips.map((clip) => clipKey(survey, clip)), detector],
      seconds: costs.decode(fileSeconds(clips)),
      input: () => ({ clips, silero }),
    }),
  }));
  const faces = faceTasks(survey, survey.study.seed, levels);
  const steps = [...audio, ...faces].map(({ step }): Step<unknown> => step);
  scheduler.expect(steps);
  await scheduler.all(steps);

  const blame = (problem: Omit<Problem, 'file'>, { file, row }: Utterance, path: string): void => {
    log.problems.push({
      ...problem,
      file: path,
      cause: `${problem.cause.slice(0, -1)} (first used by ${shortPath(file)}, row ${row}).`,
    });
  };
  for (const { clips, step } of audio) {
    const result = await scheduler.get(step);
    result.problems.forEach((problem, at) =>
      blame(
        problem,
        utterances[clips[result.broken[at]!]!.utterance]!,
        clips[result.broken[at]!]!.audio.file,
      ),
    );
    for (const [
      at,
      {
        utterance,
        audio: { file: path, span },
      },
    ] of clips.entries()) {
      const measure = (survey.audio[utterance] = result.clips[at]);
      if (!measure?.outside) continue;
      const { file, row } = utterances[utterance]!;
      const cause = `it ends at ${span!.end} s, but ${shortPath(path)} lasts ${measure.fileSeconds.toFixed(1)} s.`;
      log.problems.push({ file, row, cause, fix: 'Times are seconds from the start of the audio file.' });
    }
  }
  for (const { utterances: own, step } of faces) {
    const result = await scheduler.get(step);
    result.problems.forEach((problem, at) =>
      blame(problem, utterances[own[result.broken[at]!]!]!, utterances[own[result.broken[at]!]!]!.face!.file),
    );
    own.forEach((utterance, at) => (survey.faces[utterance] = result.measures[at]));
  }
  const heard = survey.order.filter((utterance) => survey.audio[utterance]?.powers);
  for (const [recording, own] of groupBy(heard, (utterance) => utterances[utterance]!.recording)) {
    survey.rooms.set(recording, recordingPowers(own.map((utterance) => survey.audio[utterance]!.powers!)));
  }
  if (audio.length > 0 && heard.length === 0 && log.problems.length === 0) {
    log.problems.push({
      file: audio[0]!.clips[0]!.audio.file,
      cause: 'every audio clip is silent or under 80 ms.',
      fix: 'Check the channels, and that times are in seconds.',
    });
  }
  noteGaps(survey);
}
