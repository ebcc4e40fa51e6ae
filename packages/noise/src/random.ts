import { hash } from 'node:crypto';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

/** What a random stream is for: the study's seed, then a purpose, then ids. */
export type Seed = readonly (string | number)[];

/** Four bytes of a binary text, the lowest first. */
function intAt(bytes: string, start: number): number {
  let value = 0;
  for (let place = start + 3; place >= start; place--) value = (value << 8) | bytes.charCodeAt(place);
  return value;
}

/** A stream that depends only on its seed, so work can be done in any order on any thread. */
export class Random {
  readonly #generator;

  constructor(...seed: Seed) {
    // As text, since a sweep makes tens of thousands of streams and a buffer takes longer to allocate than to fill.
    const digest = hash('sha256', JSON.stringify(seed), 'binary');
    this.#generator = xoroshiro128plusFromState([0, 4, 8, 12].map((start) => intAt(digest, start)));
  }

  /** 32 random bits. */
  bits(): number {
    return this.#generator.next();
  }

  /** Uniform between `low` and `high`, and never either of them. */
  uniform(low = 0, high = 1): number {
    return low + ((high - low) * ((this.bits() >>> 0) + 0.5)) / 2 ** 32;
  }

  /** A whole number from 0 up to, but not including, `count`. */
  below(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  exponential(mean: number): number {
    return -mean * Math.log(this.uniform());
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)]!;
  }

  /** Shuffles in place. */
  shuffle<T extends { length: number; [at: number]: unknown }>(items: T): T {
    for (let at = items.length - 1; at > 0; at--) {
      const other = this.below(at + 1);
      [items[at], items[other]] = [items[other], items[at]];
    }
    return items;
  }
}
