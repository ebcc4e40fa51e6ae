import { z } from 'zod';
import { InputError } from '../problems.ts';
import type { Tier } from './tier.ts';

// WhisperX leaves numerals without times.
const word = z.object({ word: z.string(), start: z.number().optional(), end: z.number().optional() });
const segment = z.object({
  start: z.number(),
  end: z.number(),
  text: z.string(),
  words: z.array(word).nullish(),
});
const output = z.object({ segments: z.array(segment) });

/** Whisper's JSON output: its words where they all have times, else its segments. */
export function parseWhisper(file: string, text: string): Tier[] {
  let segments;
  try {
    segments = output.parse(JSON.parse(text)).segments;
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const detail = issue ? `${issue.path.join('.')}: ${issue.message}` : (error as Error).message;
    const fix =
      'It needs "segments", each with "start", "end" and "text", as "whisper --output_format json" writes.';
    throw new InputError({ file, cause: `it is not Whisper's JSON (${detail}).`, fix });
  }
  const annotations = segments.flatMap(({ start, end, text, words }) =>
    words?.length && words.every((each) => each.start !== undefined && each.end !== undefined)
      ? words.map((each) => ({ span: { start: each.start!, end: each.end! }, text: each.word }))
      : [{ span: { start, end }, text }],
  );
  return [{ name: '', annotations }];
}
