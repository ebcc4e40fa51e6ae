import type { Excerpt, Span } from './corpus.ts';
import { windowOf, type Window } from './frame-clock.ts';
import type { Seating } from './seating.ts';
import { firstFrom } from './timeline.ts';
import { framesOf, type Track } from './track.ts';

/** The frames in which one person was seen during an utterance. */
export interface Sighting {
  /** Frame numbers from the start of the utterance, and the track's entry for each. */
  frames: number[];
  entries: number[];
}

/** Who was seen during an utterance that lasts `frames` frames. */
export interface Scene extends Omit<Window, 'frameAt'> {
  track: Track;
  speaker: Sighting;
  listeners: Sighting[];
  /** With no seats, every face counts as the speaker's; these are the frames that have two or more. */
  crowded: number[];
}

interface FaceExcerpt extends Excerpt {
  seat?: number;
  /** How long its audio clip lasts, if it has no times. */
  seconds?: number;
}

/** Seconds by which the picture and the sound of one clip may differ in length, with no frame lost. */
const RAGGED_END = 0.1;

/** Whether a track or video of this duration holds one utterance alone. It then starts at zero, whatever the utterance's times in the whole recording. */
export function isCutAlready({ span, alone }: Omit<Excerpt, 'file'>, duration: number): boolean {
  if (!span || !alone) return false;
  return span.end > duration + 0.5 && duration <= span.end - span.start + 0.5;
}

/** Where an utterance lies on its track's clock. */
function spanOn({ duration }: Track, { span, alone, seconds = duration }: FaceExcerpt): Span {
  if (!span) return { start: 0, end: Math.abs(seconds - duration) < RAGGED_END ? duration : seconds };
  const length = span.end - span.start;
  return isCutAlready({ span, alone }, duration) ? { start: 0, end: length } : span;
}

/** Cuts an utterance out of a track, and tells the speaker from the listeners by their seats. */
export function sceneOf(track: Track, excerpt: FaceExcerpt, seating?: Seating): Scene {
  const { frameAt, ...window } = windowOf(track.clock, spanOn(track, excerpt));
  const seatOf = seating?.seatOf.get(track);
  const people = Array.from({ length: seating?.count ?? 1 }, (): Sighting => ({ frames: [], entries: [] }));
  const crowded: number[] = [];
  const from = firstFrom(track.times, window.stamped.start);
  const to = firstFrom(track.times, window.stamped.end);
  for (const entries of framesOf(track, from, to)) {
    const frame = frameAt(track.times[entries[0]!]!);
    if (!seatOf && entries.length > 1) crowded.push(frame);
    for (const entry of entries) {
      const seat = seatOf?.[entry] ?? 0;
      if (seat < 0) continue;
      people[seat]!.frames.push(frame);
      people[seat]!.entries.push(entry);
    }
  }
  const [speaker] = people.splice(seating ? excerpt.seat! : 0, 1);
  return { ...window, track, speaker: speaker!, listeners: people, crowded };
}
