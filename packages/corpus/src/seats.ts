import type { Excerpt } from './corpus.ts';
import type { Track } from './openface.ts';
import { firstFrom } from './timeline.ts';

/** Where a seat's face usually is, in millimetres from the camera. */
export interface Seat {
  x: number;
  z: number;
}

/** The least distance between two people's heads, in millimetres. */
const APART = 120;

/** A face this much further back than its seat's, as a ratio, is someone passing behind. */
const BEHIND = 1.5;

export function median(values: ArrayLike<number>): number {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** The entries of each frame of a track, within `from` (inclusive) and `to`. */
function* framesOf({ times }: Track, from = 0, to = times.length): Generator<number[]> {
  for (let at = from; at < to;) {
    const entries = [at++];
    while (at < to && times[at] === times[entries[0]!]) entries.push(at++);
    yield entries;
  }
}

/**
 * The places of `count` seats from image left, learned from a recording's own tracks.
 * Undefined if they have no pose_Tx, or never show that many people apart.
 */
export function findSeats(tracks: Track[], count: number): Seat[] | undefined {
  const frames = tracks.flatMap((track) =>
    Array.from(framesOf(track), (entries) =>
      entries.map((at): Seat => ({ x: track.x[at]!, z: track.z[at]! })),
    ),
  );
  if (frames.length === 0 || frames.some((faces) => faces.some(({ x }) => Number.isNaN(x)))) return undefined;
  const depth = median(frames.map((faces) => Math.min(...faces.map(({ z }) => z))));
  const seated = frames.map((faces) =>
    faces
      .filter(({ z }) => !(z > depth * BEHIND * 1.2))
      .sort((a, b) => a.z - b.z)
      .slice(0, count),
  );
  const placeOf = (faces: Seat[]): Seat => ({
    x: median(faces.map(({ x }) => x)),
    z: median(faces.map(({ z }) => z)),
  });

  const full = seated
    .filter((faces) => faces.length === count)
    .map((faces) => faces.sort((a, b) => a.x - b.x));
  if (full.length > 0)
    return Array.from({ length: count }, (_, seat) => placeOf(full.map((faces) => faces[seat]!)));

  // Never all seen at once: split the positions at their widest gaps, if those are gaps between people.
  const all = seated.flat().sort((a, b) => a.x - b.x);
  const gaps = all
    .map(({ x }, at) => ({ at, size: x - (all[at - 1] ?? all[0]!).x }))
    .filter(({ size }) => size >= APART);
  if (gaps.length < count - 1) return undefined;
  const cuts = [
    0,
    ...gaps
      .sort((a, b) => b.size - a.size)
      .slice(0, count - 1)
      .map(({ at }) => at)
      .sort((a, b) => a - b),
    all.length,
  ];
  return cuts.slice(1).map((to, seat) => placeOf(all.slice(cuts[seat], to)));
}

/** For each seat, the entry of the face in it, or -1. Faces keep their order from left to right. */
function assign(track: Track, entries: number[], seats: Seat[]): number[] {
  const spacing = seats.length > 1 ? (seats.at(-1)!.x - seats[0]!.x) / (seats.length - 1) : 0;
  const reach = Math.max(spacing, 3 * APART);
  // The best ordered matching of faces from `face` on with seats from `seat` on; each pair scores by its closeness.
  const match = (face: number, seat: number): { score: number; taken: number[] } => {
    if (face === entries.length || seat === seats.length)
      return { score: 0, taken: seats.slice(seat).map(() => -1) };
    const [entry, { x, z }] = [entries[face]!, seats[seat]!];
    const closeness =
      track.z[entry]! > z * BEHIND
        ? -1
        : reach - Math.hypot(track.x[entry]! - x, (track.z[entry]! - z) / 2 || 0);
    const [paired, empty, skipped] = [
      match(face + 1, seat + 1),
      match(face, seat + 1),
      match(face + 1, seat),
    ];
    const options = [skipped, { score: empty.score, taken: [-1, ...empty.taken] }];
    if (closeness > 0) options.push({ score: paired.score + closeness, taken: [entry, ...paired.taken] });
    return options.reduce((best, option) => (option.score > best.score ? option : best));
  };
  return match(0, 0).taken;
}

/** The frames in which one person was seen during an utterance. */
export interface Sighting {
  /** Frame numbers from the start of the utterance, and the track's entry for each. */
  frames: number[];
  entries: number[];
}

/** Who was seen during an utterance that lasts `frames` frames. */
export interface Scene {
  track: Track;
  frames: number;
  speaker: Sighting;
  listeners: Sighting[];
  /** With no seats, every face counts as the speaker's; this is in how many frames there were two or more. */
  crowded: number;
}

/** Cuts an utterance out of a track, and tells the speaker from the listeners by their seats. */
export function sceneOf(
  track: Track,
  { span, alone, seat }: Excerpt & { seat?: number },
  seats?: Seat[],
): Scene {
  // A clip's own track starts at zero, whatever the utterance's times in the whole recording.
  const whole =
    !span || (alone && span.end > track.duration + 0.5 && track.duration <= span.end - span.start + 0.5);
  const { start, end } = whole ? { start: 0, end: span ? span.end - span.start : track.duration } : span;
  // Timestamps are rounded to the millisecond. An utterance shorter than a frame still gets one.
  const from = start - Math.min(1e-3, track.period / 4);
  const first = Math.ceil(from / track.period);
  const frames = Math.max(1, Math.ceil((from + end - start) / track.period) - first);
  const people = Array.from({ length: seats?.length ?? 1 }, (): Sighting => ({ frames: [], entries: [] }));
  let crowded = 0;
  for (const entries of framesOf(
    track,
    firstFrom(track.times, (first - 0.5) * track.period),
    firstFrom(track.times, (first + frames - 0.5) * track.period),
  )) {
    const frame = Math.round(track.times[entries[0]!]! / track.period) - first;
    if (!seats && entries.length > 1) crowded++;
    for (const [at, entry] of (seats ? assign(track, entries, seats) : entries).entries()) {
      if (entry < 0) continue;
      people[seats ? at : 0]!.frames.push(frame);
      people[seats ? at : 0]!.entries.push(entry);
    }
  }
  const [speaker] = people.splice(seats ? seat! : 0, 1);
  return { track, frames, speaker: speaker!, listeners: people, crowded };
}
