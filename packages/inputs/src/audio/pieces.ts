import { groupBy, type Span } from '@noisegrid/corpus';
import type { Clip, Piece } from '../planning/sounds.ts';
import type { Survey } from '../survey/survey.ts';
import { audibleClips, bySource, evenParts, speechSeconds } from './clips.ts';

/** A piece ends at the first pause after this many seconds, and at twice that even in mid-talk. */
const LENGTH = 240;

/** Seconds. A longer stretch with no utterance is left out, but for a margin on each side. */
const LONGEST_GAP = 30;
const MARGIN = 2;

const spanOf = ({ audio }: Clip): Span => audio.span!;

/** Cuts the timed clips of one file and channel into pieces. */
function cutRecording(clips: Clip[]): Omit<Piece, 'power'>[] {
  const runs: { span: Span; clips: Clip[] }[] = [];
  for (const clip of clips.toSorted((a, b) => spanOf(a).start - spanOf(b).start)) {
    const { start, end } = spanOf(clip);
    const run = runs.at(-1);
    const gap = start - (run?.span.end ?? -Infinity);
    const length = start - (run?.span.start ?? 0);
    if (!run || gap > LONGEST_GAP || length > (gap >= 0 ? LENGTH : 2 * LENGTH)) {
      runs.push({ span: { start, end }, clips: [clip] });
      continue;
    }
    run.span.end = Math.max(run.span.end, end);
    run.clips.push(clip);
  }
  const marginIn = (gap: number): number => Math.max(0, Math.min(MARGIN, gap / 2));
  return runs.map(({ span, clips: members }, place) => {
    const start = span.start - marginIn(span.start - (runs[place - 1]?.span.end ?? -Infinity));
    const end = span.end + marginIn((runs[place + 1]?.span.start ?? Infinity) - span.end);
    return { span: { start: Math.max(0, start), end }, clips: members };
  });
}

export function piecesOf(survey: Survey): Piece[] {
  const recordingOf = ({ utterance }: Clip): string => survey.corpus.utterances[utterance]!.recording;
  const isWhole = ({ audio }: Clip): boolean => audio.alone || !audio.span;
  const audible = audibleClips(survey);
  const timed = bySource(audible.filter((clip) => !isWhole(clip)));
  const pieces = [
    ...timed.flatMap((clips) => [...groupBy(clips, recordingOf).values()]).flatMap(cutRecording),
    ...audible.filter(isWhole).map((clip) => ({ clips: [clip] })),
  ];
  return pieces.map((piece) => ({ ...piece, power: survey.speech.get(recordingOf(piece.clips[0]!))! }));
}

export const pieceSeconds = (survey: Survey, { span, clips }: Piece): number =>
  span ? span.end - span.start : speechSeconds(survey, clips);

/** Pieces in batches of a task's worth: a piece of a recording alone, or up to `most` clips. */
export function pieceBatches(pieces: Piece[], most: number): Piece[][] {
  const whole = pieces.filter(({ span }) => !span);
  const ofRecordings = pieces.filter(({ span }) => span).map((piece) => [piece]);
  return [...ofRecordings, ...(whole.length > 0 ? evenParts(whole, most) : [])];
}
