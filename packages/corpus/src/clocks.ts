import { basename } from 'node:path';
import { canonical } from './cells.ts';
import type { Span } from './corpus.ts';
import { stemOf } from './files.ts';
import { InputError, quoteSome } from './problems.ts';
import type { Recording } from './recordings.ts';
import type { LinkedMedia } from './transcripts/tier.ts';

export const shifted = ({ start, end }: Span, seconds: number): Span => ({
  start: start + seconds,
  end: end + seconds,
});

/** The origin of the linked media that `file` is, or was made from. With no file to go by, the first one's. */
function originOf(transcript: string, file: string | undefined, choices: LinkedMedia[][]): number {
  const likeliest = choices.find(({ length }) => length > 0) ?? [];
  if (!file || new Set(likeliest.map(({ origin }) => origin)).size <= 1) return likeliest[0]?.origin ?? 0;
  throw new InputError({
    file: transcript,
    cause: `it gives ${quoteSome(likeliest.map(({ name }) => name))} different offsets, and ${basename(file)} could belong to any of them.`,
    fix: 'Name the file after the linked media that it was made from.',
  });
}

const namedAlike = (media: LinkedMedia[], file = ''): LinkedMedia[] =>
  media.filter(({ name }) => canonical(stemOf(name)) === canonical(stemOf(file)));

/** The seconds to add to a transcript's times to reach the clock of its recording's audio, and of its video. */
export function clocksOf(
  transcript: string,
  media: LinkedMedia[],
  { audio: audioFile, video, openface, offset }: Partial<Recording> = {},
): { audio: number; video: number } {
  const filmed = video ?? openface;
  const sounds = media.filter(({ kind }) => kind === 'audio');
  const videos = media.filter(({ kind }) => kind === 'video');
  if (video && !audioFile && videos.length > 0) {
    const origin = originOf(transcript, video, [namedAlike(videos, video), videos]);
    return { audio: origin, video: origin };
  }
  // With no sound at all, a stated offset can only be from the transcript's own clock.
  const filmedSound = audioFile || offset === undefined ? videos : [];
  const audio = originOf(transcript, audioFile, [
    namedAlike(sounds, audioFile),
    namedAlike(filmedSound, audioFile),
    sounds,
    filmedSound,
  ]);
  if (offset !== undefined || videos.length === 0) return { audio, video: audio + (offset ?? 0) };
  return { audio, video: originOf(transcript, filmed, [namedAlike(videos, filmed), videos]) };
}
