import { decimal } from './numbers.ts';

/** Bytes in a piece, and the room that is kept for one more row's numbers. */
const PIECE = 1 << 20;
const SPARE = 1 << 16;

const COMMA = 0x2c;
const POINT = 0x2e;
const ZERO = 0x30;
const NEWLINE = 0x0a;

/** Writes CSV rows straight into bytes. On a fine grid, a string for each number would take most of the time. */
export class RowWriter {
  #bytes = Buffer.allocUnsafe(PIECE + SPARE);
  #length = 0;

  /** Adds cells that are formatted and encoded already. */
  cells(encoded: Uint8Array): void {
    const { length } = encoded;
    if (this.#length + length > this.#bytes.length - SPARE / 2)
      this.#bytes = Buffer.concat([this.#bytes], this.#bytes.length + length);
    const bytes = this.#bytes;
    const start = this.#length;
    for (let place = 0; place < length; place++) bytes[start + place] = encoded[place]!;
    this.#length += length;
  }

  /** Adds a comma and a number, spelled as `decimal` spells it. */
  number(value: number): void {
    const rounded = Math.round(value * 1e6);
    if (!(rounded >= 0 && rounded < 1e7)) return this.cells(Buffer.from(`,${decimal(value)}`));
    let millionths = rounded | 0;
    const bytes = this.#bytes;
    const start = this.#length;
    bytes[start] = COMMA;
    bytes[start + 2] = POINT;
    let end = start + 9;
    for (let place = end - 1; place > start + 2; place--) {
      const tens = (millionths / 10) | 0;
      bytes[place] = ZERO + millionths - 10 * tens;
      millionths = tens;
    }
    bytes[start + 1] = ZERO + millionths;
    while (bytes[end - 1] === ZERO) end--;
    this.#length = bytes[end - 1] === POINT ? end - 1 : end;
  }

  /** Ends a row, and says whether a piece is ready to be taken. */
  endRow(): boolean {
    this.#bytes[this.#length++] = NEWLINE;
    return this.#length >= PIECE;
  }

  /** The rows since the last call. */
  take(): Uint8Array {
    const piece = this.#bytes.subarray(0, this.#length);
    this.#bytes = Buffer.allocUnsafe(PIECE + SPARE);
    this.#length = 0;
    return piece;
  }
}
