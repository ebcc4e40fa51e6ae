import type { Precision } from '@noisegrid/encoders';
import { sizeOf, type Values } from '@noisegrid/engine';
import type { Settings } from './settings.ts';
import { soundShapes } from './sound-attention.ts';

/** Added to the score of a place that holds no token. */
const NEVER = -1e30;

/** The text's memory grows by this many tokens, by its own length alone, so a row's sums are the same in any batch. */
const GROWTH = 32;

/** The sound, and the keys and values of the text so far, for a batch whose rows are all at the same token. */
export class Memory {
  #rows = 0;
  #length = 0;
  #capacity = 0;
  #text: Float32Array[] = [];
  readonly #sound: { values: Values; size: number }[];
  readonly #depth: number;
  readonly #width: number;
  readonly #heads: number;

  constructor(config: Settings['config'], precision: Precision, mostRows: number) {
    this.#width = config.d_model;
    this.#heads = config.decoder_attention_heads;
    this.#depth = config.decoder_layers;
    this.#sound = soundShapes(this.#width, precision).map((shape, index) => {
      const size = sizeOf(shape);
      const Kind = precision === 'int8' && index < 2 ? Int8Array : Float32Array;
      return { values: new Kind(mostRows * size), size };
    });
  }

  /** The places for tokens in each row. */
  get capacity(): number {
    return this.#capacity;
  }

  /** Starts a batch of this many rows, with no text. */
  clear(rows: number): void {
    this.#rows = rows;
    this.#length = 0;
    this.#capacity = GROWTH;
    this.#text = Array.from({ length: 2 * this.#depth }, () => new Float32Array(rows * GROWTH * this.#width));
  }

  setSound(row: number, tensors: Float32Array[]): void {
    for (const [index, tensor] of tensors.entries())
      this.#sound[index]!.values.set(tensor, row * tensor.length);
  }

  /** Adds one token's keys and values, each `[rows, heads, head width]`. */
  append(tensors: Float32Array[]): void {
    if (this.#length === this.#capacity) this.#grow();
    const size = this.#width / this.#heads;
    for (const [index, tensor] of tensors.entries()) {
      for (let head = 0; head < this.#rows * this.#heads; head++) {
        const place = (head * this.#capacity + this.#length) * size;
        this.#text[index]!.set(tensor.subarray(head * size, (head + 1) * size), place);
      }
    }
    this.#length++;
  }

  #grow(): void {
    const before = (this.#capacity * this.#width) / this.#heads;
    this.#capacity += GROWTH;
    const after = (this.#capacity * this.#width) / this.#heads;
    this.#text = this.#text.map((tensor) => {
      const grown = new Float32Array(this.#rows * this.#heads * after);
      for (let head = 0; head < this.#rows * this.#heads; head++)
        grown.set(tensor.subarray(head * before, (head + 1) * before), head * after);
      return grown;
    });
  }

  /** Drops a row. The last one takes its place. */
  remove(row: number): void {
    const last = --this.#rows;
    if (row === last) return;
    const move = (tensor: Values, size: number): unknown =>
      tensor.copyWithin(row * size, last * size, (last + 1) * size);
    for (const tensor of this.#text) move(tensor, this.#capacity * this.#width);
    for (const { values, size } of this.#sound) move(values, size);
  }

  /** The decoder's inputs after the embedded tokens. */
  inputs(): Values[] {
    const mask = new Float32Array(this.#capacity).fill(NEVER, this.#length);
    const text = this.#text.map((tensor) => tensor.subarray(0, this.#rows * this.#capacity * this.#width));
    const sound = this.#sound.map(({ values, size }) => values.subarray(0, this.#rows * size));
    return [mask, ...text, ...sound];
  }
}
