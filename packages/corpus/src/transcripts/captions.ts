import { parseText, tokenizeVTTCue, type VTTNode } from 'media-captions';
import { groupBy } from '../corpus.ts';
import { InputError } from '../problems.ts';
import type { Tier } from './tier.ts';

const SPEAKER_PREFIX = /^([^:\n]{1,60}):\s+/;

const wordsOf = (nodes: VTTNode[]): string =>
  nodes.map((node) => (node.type === 'text' ? node.data : wordsOf(node.children))).join('');

/** WebVTT or SRT cues, as a tier for each speaker: named by `<v Name>` or, as Zoom does, by "Name: ". */
export async function parseCaptions(file: string, text: string, type: 'vtt' | 'srt'): Promise<Tier[]> {
  const fail = (cause: string, row?: number): never => {
    const sample =
      type === 'vtt'
        ? '00:01:02.500 --> 00:01:04.000, after a first line "WEBVTT"'
        : '00:01:02,500 --> 00:01:04,000';
    throw new InputError({
      file,
      row,
      cause,
      fix: `Each cue follows an empty line and has times such as ${sample}.`,
    });
  };
  const lines = text.split('\n').map((line) => line.trim());
  const rows = lines.flatMap((line, at) => (line.includes('-->') ? [at + 1] : []));
  if (rows.length === 0 && !/^(WEBVTT|$)/.test(text.trim())) fail('it holds no cues.');
  const { cues, errors } = await parseText(`${lines.join('\n')}\n\n`, { type, errors: true }).catch(
    (error: Error) => fail(`it cannot be read (${error.message}).`),
  );
  if (errors[0]) fail(`${errors[0].message}.`, errors[0].line);
  if (cues.length !== rows.length) fail(`only ${cues.length} of its ${rows.length} cues can be read.`);

  const parsed = cues.map((cue, at) => {
    const nodes = tokenizeVTTCue(cue);
    const voice = nodes.find((node) => node.type === 'v')?.voice;
    return {
      span: { start: cue.startTime, end: cue.endTime },
      text: wordsOf(nodes),
      row: rows[at],
      speaker: voice,
    };
  });
  // A colon in the odd sentence names nobody; a name in front of most cues does.
  if (parsed.filter((cue) => !cue.speaker && SPEAKER_PREFIX.test(cue.text)).length > parsed.length / 2) {
    for (const cue of parsed) {
      cue.speaker ??= SPEAKER_PREFIX.exec(cue.text)?.[1];
      cue.text = cue.text.replace(SPEAKER_PREFIX, '');
    }
  }
  return [...groupBy(parsed, (cue) => cue.speaker)].map(([speaker, annotations]) => ({
    name: speaker ?? '',
    speaker,
    annotations,
  }));
}
