/** A confusion for each cell. On a fine grid these are large, so they are in 16 bits if they fit. */
export type CellCounts = Uint16Array | Uint32Array;

/** Room for so many counts, of which none will pass `most`. */
export const emptyCounts = (length: number, most: number): CellCounts =>
  most < 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);

/**
 * Counts cut into planes, each kept as its differences from the one before. A plane is one level of a grid's
 * outermost axis, and few answers change from one level to the next.
 */
export interface PackedCounts {
  length: number;
  planeLength: number;
  /** Pairs of how far to move on within the plane, and what to add there. */
  changes: Int8Array;
  /** Where each plane's pairs start, and then where the last one's end. */
  starts: Uint32Array;
}

const LARGEST = 127;

/** Packs counts in planes of `planeLength`, which must hold whole confusions. */
export function packCounts(counts: CellCounts, planeLength = counts.length): PackedCounts {
  const { length } = counts;
  const starts = new Uint32Array(Math.ceil(length / planeLength) + 1);
  const changes: number[] = [];
  for (let plane = 0; plane < starts.length - 1; plane++) {
    const first = plane * planeLength;
    const end = Math.min(length, first + planeLength);
    for (let place = first, last = first; place < end; place++) {
      let rest = counts[place]! - (plane > 0 ? counts[place - planeLength]! : 0);
      while (rest !== 0) {
        const move = Math.min(LARGEST, place - last);
        last += move;
        const change = last === place ? Math.max(-LARGEST, Math.min(LARGEST, rest)) : 0;
        rest -= change;
        changes.push(move, change);
      }
    }
    starts[plane + 1] = changes.length;
  }
  return { length, planeLength, changes: new Int8Array(changes), starts };
}

/** Reads packed counts one plane at a time. A move takes as long as there are changes on its way, in either direction. */
export class CountReader {
  readonly plane: Int32Array;
  readonly #packed: PackedCounts;
  #current = 0;

  constructor(packed: PackedCounts) {
    this.#packed = packed;
    this.plane = new Int32Array(packed.planeLength);
    this.#apply(0, 1);
  }

  #apply(number: number, sign: number): void {
    const { plane } = this;
    const { changes, starts } = this.#packed;
    for (let pair = starts[number]!, end = starts[number + 1]!, place = 0; pair < end; pair += 2) {
      place += changes[pair]!;
      plane[place]! += sign * changes[pair + 1]!;
    }
  }

  /** Moves to the plane that holds a count, and returns its place in `plane`. */
  seek(place: number): number {
    const { length } = this.plane;
    while (place >= (this.#current + 1) * length) this.#apply(++this.#current, 1);
    while (place < this.#current * length) this.#apply(this.#current--, -1);
    return place - this.#current * length;
  }

  /** Adds `count` counts from `first` on to `target`, from its place `start` on. */
  addTo(target: CellCounts, start: number, first = 0, count = this.#packed.length): void {
    for (let done = 0; done < count; done++) target[start + done]! += this.plane[this.seek(first + done)]!;
  }
}
