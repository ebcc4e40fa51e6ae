import { z } from 'zod';
import { extensionOf, readText } from '../files.ts';
import { InputError, Log } from '../problems.ts';
import { tiersBySpeaker } from './speaker-tiers.ts';
import type { Annotation, Tier } from './tier.ts';
import { LAYOUTS } from './whisper-layouts.ts';

/** Python writes these for a score that it could not work out, though JSON has no such numbers. */
const NOT_A_NUMBER = /(?<=": ?)(?:NaN|-?Infinity)(?=[\s,}])/g;

/** No segment of speech is as short as this many milliseconds on average, nor as long as this many seconds. */
const SHORTEST_MEAN_SEGMENT = 100;

function refusal(file: string, detail: string): InputError {
  return new InputError({
    file,
    cause: `it is not Whisper's JSON (${detail}).`,
    fix: 'It needs "segments", each with "start", "end" and "text", as "whisper --output_format json" writes.',
  });
}

/** A bare list, as scripts around faster-whisper save it, is one of segments. An empty file has none. */
function parseObject(file: string, text: string): Record<string, unknown> {
  try {
    const json: unknown = JSON.parse(text.replaceAll(NOT_A_NUMBER, 'null').trim() || '[]');
    return Array.isArray(json) ? { segments: json } : { ...(json as object) };
  } catch (error) {
    throw refusal(file, (error as Error).message);
  }
}

function layoutOf(json: Record<string, unknown>): string | undefined {
  const lists = Object.keys(LAYOUTS).filter((key) => Array.isArray(json[key]));
  return lists.find((key) => (json[key] as unknown[]).length > 0) ?? lists[0];
}

/** The segments in the JSON of Whisper or one of its kin, as a tier for each speaker, with their words' times. */
export function parseWhisper(file: string, text: string): Tier[] {
  const json = parseObject(file, text);
  const layout = layoutOf(json);
  if (!layout) throw refusal(file, 'it has no segments or words with times');
  const { data, error } = LAYOUTS[layout]!.safeParse(json);
  if (data) return tiersBySpeaker(data);
  const { path, message } = error.issues[0]!;
  throw refusal(file, `${z.core.toDotPath(path)}: ${message}`);
}

/** The text of JSON that has no times, as the API and transformers give by default. */
export function untimedText(file: string, text: string): string | undefined {
  const json = parseObject(file, text);
  return typeof json.text === 'string' && !layoutOf(json) ? json.text : undefined;
}

/** The segments of Whisper's .tsv, which has whole milliseconds and no quoting. Undefined for any other table. */
export function parseWhisperTsv(text: string): Annotation[] | undefined {
  const [header, ...lines] = text.split('\n').filter((line) => line.trim());
  if (header?.trim() !== 'start\tend\ttext') return undefined;
  const segments: Annotation[] = [];
  let milliseconds = 0;
  for (const line of lines) {
    const cells = /^(\d+)\t(\d+)(?:\t(.*))?$/s.exec(line);
    if (!cells) return undefined;
    const start = Number(cells[1]);
    const end = Number(cells[2]);
    milliseconds += end - start;
    segments.push({ span: { start: start / 1000, end: end / 1000 }, text: cells[3] ?? '' });
  }
  return milliseconds >= SHORTEST_MEAN_SEGMENT * segments.length ? segments : undefined;
}

/** Whether a file is timed output of the Whisper family: JSON in any of its layouts, or Whisper's .tsv. */
export async function isRecogniserOutput(file: string): Promise<boolean> {
  const extension = extensionOf(file);
  if (extension !== 'json' && extension !== 'tsv') return false;
  const isOutput = await new Log().attempt(async () => {
    const text = await readText(file);
    if (extension === 'tsv') return parseWhisperTsv(text) !== undefined;
    // Most other JSON is turned away here, unparsed.
    return /"(?:segments|transcription|chunks|words|start)"/.test(text) && Boolean(parseWhisper(file, text));
  });
  return isOutput ?? false;
}
