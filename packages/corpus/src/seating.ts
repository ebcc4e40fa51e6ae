import { APART } from './places.ts';
import { BEHIND, learnSeats, placesByFrame, type Seat } from './seats.ts';
import { framesOf, type Track } from './track.ts';
import { trailsOf } from './trails.ts';

/** Who sits where in one recording. */
export interface Seating {
  count: number;
  /** For each entry of each track, its seat from image left, or -1 for someone in none. */
  seatOf: Map<Track, Int32Array>;
  /** It took the faces of too little confidence to show where everyone sits. */
  needsDoubtful: boolean;
}

/** Doubtful faces for each frame with a sure one. Fewer are stray fits, and not a person. */
const STEADY_DOUBT = 0.25;

/** How well an entry fits a seat: above 0 if it is within reach. */
type Closeness = (entry: number, seat: number) => number;

function closenessIn(track: Track, seats: Seat[]): Closeness {
  const spacing = seats.length > 1 ? (seats.at(-1)!.x - seats[0]!.x) / (seats.length - 1) : 0;
  const reach = Math.max(spacing, 3 * APART);
  return (entry, seat) => {
    const { x, z } = seats[seat]!;
    if (track.z[entry]! > z * BEHIND) return -1;
    return reach - Math.hypot(track.x[entry]! - x, (track.z[entry]! - z) / 2 || 0);
  };
}

/** Seats the faces of each frame as closely as their order from left to right allows. */
function seatByPlace(track: Track, count: number, closeness: Closeness): Int32Array {
  const seatOf = new Int32Array(track.times.length).fill(-1);
  // For each face of a frame and each seat, the best score of the faces and the seats from there on.
  const scores: number[] = [];
  for (const entries of framesOf(track)) {
    const best = (face: number, seat: number): number =>
      face < entries.length && seat < count ? scores[face * count + seat]! : 0;
    for (let face = entries.length - 1; face >= 0; face--) {
      for (let seat = count - 1; seat >= 0; seat--) {
        const paired = best(face + 1, seat + 1) + closeness(entries[face]!, seat);
        scores[face * count + seat] = Math.max(best(face + 1, seat), best(face, seat + 1), paired);
      }
    }
    let seat = 0;
    for (let face = 0; face < entries.length && seat < count;) {
      if (best(face, seat) === best(face + 1, seat)) face++;
      else if (best(face, seat) === best(face, seat + 1)) seat++;
      else seatOf[entries[face++]!] = seat++;
    }
  }
  return seatOf;
}

/**
 * While a seat is empty, place alone would give it to a neighbour who leans over. So a head keeps the seat that
 * it last had with every seat taken or, until then, the seat that it comes closest to on its whole trail.
 */
function seatFaces(track: Track, seats: Seat[]): Int32Array {
  const closeness = closenessIn(track, seats);
  const seatOf = seatByPlace(track, seats.length, closeness);
  const trails = trailsOf(track);
  const homes = new Int32Array(trails.length);
  const closest = new Float64Array(trails.length);
  for (const [entry, seat] of seatOf.entries()) {
    const trail = trails[entry]!;
    const fit = seat < 0 ? 0 : closeness(entry, seat);
    if (fit <= closest[trail]!) continue;
    closest[trail] = fit;
    homes[trail] = seat;
  }
  for (const entries of framesOf(track)) {
    const seated = entries.filter((entry) => seatOf[entry]! >= 0);
    const homeOf = (entry: number): number => homes[trails[entry]!]!;
    if (seated.length === seats.length) {
      for (const entry of seated) homes[trails[entry]!] = seatOf[entry]!;
    } else if (new Set(seated.map(homeOf)).size === seated.length) {
      for (const entry of seated) seatOf[entry] = homeOf(entry);
    }
  }
  return seatOf;
}

/** Learns `count` seats from a recording's tracks and gives each face its own. Undefined if people cannot be told apart. */
export function findSeats(tracks: Track[], count: number): Seating | undefined {
  const framesWith = (doubtful: boolean): Seat[][] =>
    tracks.flatMap((track) => placesByFrame(track, doubtful));
  const sure = framesWith(false);
  let seats = learnSeats(sure, count);
  const doubts = tracks.reduce((sum, { doubtful }) => sum + doubtful.length, 0);
  const needsDoubtful = !seats && doubts > STEADY_DOUBT * sure.length;
  if (needsDoubtful) seats = learnSeats(framesWith(true), count);
  if (!seats) return undefined;
  return { count, seatOf: new Map(tracks.map((track) => [track, seatFaces(track, seats)])), needsDoubtful };
}
