/** A table of a FlatBuffers file. Fields go by their place in the schema, and one that is absent is zero or empty. */
export class Table {
  private readonly bytes: Buffer;
  private readonly start: number;

  /** `pointer` is where the offset to the table is stored: 0 for a file's root. */
  constructor(bytes: Buffer, pointer = 0) {
    this.bytes = bytes;
    this.start = pointer + bytes.readUInt32LE(pointer);
  }

  byte(field: number): number {
    const position = this.positionOf(field);
    return position ? this.bytes.readInt8(position) : 0;
  }

  integer(field: number): number {
    const position = this.positionOf(field);
    return position ? this.bytes.readInt32LE(position) : 0;
  }

  table(field: number): Table | undefined {
    const position = this.positionOf(field);
    return position ? new Table(this.bytes, position) : undefined;
  }

  integers(field: number): number[] {
    return [...new Int32Array(this.copy(field, 4))];
  }

  tables(field: number): Table[] {
    const { first } = this.vector(field);
    return this.integers(field).map((_, index) => new Table(this.bytes, first + 4 * index));
  }

  /** The bytes of a vector whose elements take `width` bytes each. */
  copy(field: number, width = 1): ArrayBuffer {
    const { first, length } = this.vector(field);
    return new Uint8Array(this.bytes.subarray(first, first + width * length)).buffer;
  }

  private positionOf(field: number): number {
    const layout = this.start - this.bytes.readInt32LE(this.start);
    const entry = 4 + 2 * field;
    const offset = entry < this.bytes.readUInt16LE(layout) ? this.bytes.readUInt16LE(layout + entry) : 0;
    return offset ? this.start + offset : 0;
  }

  private vector(field: number): { first: number; length: number } {
    const position = this.positionOf(field);
    if (!position) return { first: 0, length: 0 };
    const start = position + this.bytes.readUInt32LE(position);
    return { first: start + 4, length: this.bytes.readUInt32LE(start) };
  }
}
