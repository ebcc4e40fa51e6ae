import { readFileSync } from 'node:fs';
import { compareText, groupBy, stemOf } from '@noisegrid/corpus';
import type { Survey } from '../survey/survey.ts';

/** The text of several tracks of one video as one. They are in order of time, and a frame that two share is given once. */
function* joined(tracks: string[]): Generator<string> {
  let lastFrame = 0;
  for (const [place, track] of tracks.entries()) {
    const [header, ...lines] = readFileSync(track, 'utf8').trimEnd().split('\n');
    if (place === 0) yield `${header}\n`;
    const later = lines.filter((line) => Number.parseInt(line) > lastFrame);
    if (later.length === 0) continue;
    lastFrame = Number.parseInt(later.at(-1)!);
    yield `${later.join('\n')}\n`;
  }
}

/** The text of one CSV file for each video, by a name that is the video's own if no other has it. The tracks must be made already. */
export function wholeTracks({ corpus, order, tracking }: Survey): Record<string, Iterable<string>> {
  const faceOf = (utterance: number) => corpus.utterances[utterance]!.face;
  const startOf = (utterance: number): number => faceOf(utterance)!.span?.start ?? 0;
  const filmed = order.filter(faceOf).sort((a, b) => startOf(a) - startOf(b));
  const videos = [...groupBy(filmed, (utterance) => faceOf(utterance)!.file)].sort(([a], [b]) =>
    compareText(a, b),
  );
  const files: Record<string, Iterable<string>> = {};
  for (const namesakes of groupBy(videos, ([video]) => stemOf(video).toLowerCase()).values()) {
    for (const [place, [video, utterances]] of namesakes.entries()) {
      const tracks = new Set(utterances.map((utterance) => tracking!.tracks[utterance]!.file));
      const number = namesakes.length > 1 ? ` (${place + 1})` : '';
      files[`${stemOf(video)}${number}.csv`] = joined([...tracks]);
    }
  }
  return files;
}
