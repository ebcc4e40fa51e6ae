import { statSync } from 'node:fs';
import { bySource, type Clip } from '../jobs/clips.ts';
import type { Survey } from './survey.ts';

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
