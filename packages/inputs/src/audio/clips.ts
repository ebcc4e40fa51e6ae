import { statSync } from 'node:fs';
import { groupBy, isVideoName, rangeOf } from '@noisegrid/corpus';
import { hasSound } from '@noisegrid/noise';
import type { Clip } from '../planning/sounds.ts';
import type { Survey } from '../survey/survey.ts';
import { openRecording } from './recordings.ts';

export const clipsOf = ({ corpus, order }: Survey): Clip[] =>
  order.flatMap((utterance) => {
    const { id, group, audio } = corpus.utterances[utterance]!;
    return audio ? [{ id, group, audio, utterance }] : [];
  });

export const audibleClips = (survey: Survey): Clip[] =>
  clipsOf(survey).filter(({ utterance }) => survey.audio[utterance]?.powers);

/** What a clip's audio is, whatever its path. */
export const clipKey = ({ hashes }: Survey, { id, group, audio }: Clip): unknown => [
  id,
  group,
  { ...audio, file: hashes.get(audio.file), copy: undefined, mono: undefined },
];

/** The clips of each file and channel, so that each is decoded once. */
export const bySource = <T extends Clip>(clips: T[]): T[][] => [
  ...groupBy(clips, ({ audio }) => `${audio.channel}:${audio.file}`).values(),
];

/** The samples of each clip that has sound. */
export async function* readClips<T extends Clip>(
  clips: T[],
): AsyncGenerator<[clip: T, samples: Float32Array]> {
  for (const sameSource of bySource(clips)) {
    const recording = await openRecording(sameSource[0]!.audio);
    for (const clip of sameSource) {
      const range = rangeOf(recording.length, clip.audio);
      const samples = range && (await recording.read(range));
      if (samples && hasSound(samples)) yield [clip, samples];
    }
  }
}

/** The most files that one task decodes. */
const MOST_FILES = 40;

/** Splits a list into the fewest parts of nearly equal length that hold up to `most` items. */
export function evenParts<T>(items: T[], most: number): T[][] {
  const parts = Math.max(1, Math.ceil(items.length / most));
  const edge = (part: number): number => Math.floor((part * items.length) / parts);
  return Array.from({ length: parts }, (_, part) => items.slice(edge(part), edge(part + 1)));
}

/** Clips in batches of a second or two of work: a few dozen small files, or part of one long one. */
export function clipBatches(clips: Clip[], most = 400): Clip[][] {
  const isWholeFile = (sameSource: Clip[]): boolean => sameSource.length === 1 && sameSource[0]!.audio.alone;
  const sources = bySource(clips);
  const wholeFiles = sources.filter(isWholeFile).flat();
  const recordings = sources.filter((sameSource) => !isWholeFile(sameSource));
  return [
    ...recordings.flatMap((recording) => evenParts(recording, most)),
    ...(wholeFiles.length > 0 ? evenParts(wholeFiles, Math.min(most, MOST_FILES)) : []),
  ];
}

/** Seconds to decode so many seconds of sound, on one core of machine A in docs/speed.md. */
export const decodingSeconds = (seconds: number): number => 0.002 + seconds * 4e-4;

/** Roughly how long the files of some clips are, at 32 kB a second. A video's size says little, so its times count. */
export function fileSeconds(clips: Clip[]): number {
  function secondsOf(sameSource: Clip[]): number {
    const { file } = sameSource[0]!.audio;
    if (!isVideoName(file)) return statSync(file).size / 32e3;
    return sameSource.reduce((latest, { audio }) => Math.max(latest, audio.span?.end ?? 0), 1);
  }
  return bySource(clips).reduce((sum, sameSource) => sum + secondsOf(sameSource), 0);
}

export const speechSeconds = ({ audio }: Survey, clips: Clip[]): number =>
  clips.reduce((sum, { utterance }) => sum + audio[utterance]!.seconds, 0);
