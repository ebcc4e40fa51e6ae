import { z } from 'zod';
import { groupBy } from '../corpus.ts';
import { firstFrom } from '../timeline.ts';
import type { Spoken } from './speaker-tiers.ts';
import type { Annotation } from './tier.ts';
import { fillTimes, joinWords, timeWords } from './word-times.ts';

/** Whisper hears this many seconds at a time, so no segment is longer. */
const WINDOW = 30;

/** The pace of ordinary talk, for a last segment that has no end. */
const SECONDS_PER_WORD = 0.4;

const time = z.number().nullish();
const speaker = z
  .union([z.string(), z.number().transform(String)])
  .nullish()
  // whisper.cpp writes "?" where it cannot tell.
  .transform((name) => (name && name !== '?' ? name : undefined));

// whisper-timestamped has "text" where the others have "word".
const listedWord = z.union([
  z
    .object({ word: z.string(), start: time, end: time })
    .transform(({ word, ...times }) => ({ text: word, ...times })),
  z.object({ text: z.string(), start: time, end: time }),
]);

const segment = z
  .object({
    start: z.number(),
    end: z.number(),
    text: z.string(),
    speaker,
    words: z.array(listedWord).nullish(),
  })
  .transform(({ start, end, text, speaker, words }): Spoken => {
    const span = { start, end };
    if (!words?.length) return { span, text, speaker };
    const listed = fillTimes(words, span);
    return { span, text, speaker, words: timeWords(text, listed) ?? listed };
  });

const timedWord = z
  .object({ word: z.string(), start: z.number(), end: z.number() })
  .transform(({ word, start, end }): Annotation => ({ text: word, span: { start, end } }));

/** Gives each segment the words that are said during it, from a list for the whole file. */
function shareWords(segments: Spoken[], words: Annotation[]): Spoken[] {
  const ends = segments.map(({ span }) => span.end);
  const wordsOf = groupBy(words, ({ span }) => firstFrom(ends, (span.start + span.end) / 2));
  return segments.map((spoken, place) => ({
    ...spoken,
    words: spoken.words ?? timeWords(spoken.text, wordsOf.get(place) ?? []),
  }));
}

/** transformers and whisper.cpp can be asked for a segment for each word. */
function joinIfWords(segments: Spoken[]): Spoken[] {
  const seconds = segments.reduce((sum, { span }) => sum + span.end - span.start, 0);
  const areWords = segments.every(({ text, speaker }) => !speaker && !/\s/.test(text.trim()));
  return areWords && seconds < segments.length ? joinWords(segments) : segments;
}

const chunk = z.object({ text: z.string(), timestamp: z.tuple([time, time]), speaker });

/** transformers gives no end to a chunk that the audio, or Whisper's window, cut off. */
function timeChunks(chunks: z.infer<typeof chunk>[]): Spoken[] {
  let previousEnd = 0;
  return chunks.map(({ text, timestamp, speaker }, place) => {
    const start = timestamp[0] ?? previousEnd;
    const end = timestamp[1] ?? chunks[place + 1]?.timestamp[0];
    previousEnd = end ?? start;
    if (typeof end === 'number') return { text, speaker, span: { start, end } };
    const span = { start, end: start + SECONDS_PER_WORD * text.trim().split(/\s+/).length };
    return { text, speaker, span, words: [{ text, span: { start, end: start + WINDOW } }] };
  });
}

const runsForward = (segments: Spoken[]): boolean =>
  segments.every(({ span }, place) => span.start > (segments[place - 1]?.span.end ?? 0) - WINDOW / 2);

const cppSegment = z
  .object({ offsets: z.object({ from: z.number(), to: z.number() }), text: z.string(), speaker })
  .transform(({ offsets, text, speaker }): Spoken => {
    return { text, speaker, span: { start: offsets.from / 1000, end: offsets.to / 1000 } };
  });

/** How each layout becomes segments, by the key of the list that marks it. The first that a file fills is its layout. */
export const LAYOUTS: Record<string, z.ZodType<Spoken[]>> = {
  // Whisper, its API, WhisperX, whisper-timestamped, faster-whisper and stable-ts
  segments: z
    .object({ segments: z.array(segment), words: z.array(timedWord).nullish() })
    .transform(({ segments, words }) => shareWords(segments, words ?? [])),
  // whisper.cpp. The times of its tokens are rough, and on another clock when it skips silence, so they are not used.
  transcription: z
    .object({ transcription: z.array(cppSegment) })
    .transform(({ transcription }) => joinIfWords(transcription)),
  // transformers
  chunks: z
    .object({
      chunks: z
        .array(chunk)
        .transform(timeChunks)
        .refine(runsForward, 'the times start again partway, so they are not those of the recording'),
    })
    .transform(({ chunks }) => joinIfWords(chunks)),
  // The API, asked for words alone
  words: z
    .object({ text: z.string().default(''), words: z.array(timedWord) })
    .transform(({ text, words }) => joinWords(timeWords(text, words) ?? words)),
};
