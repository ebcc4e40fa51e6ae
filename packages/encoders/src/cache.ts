import { hash, randomUUID } from 'node:crypto';
import { closeSync, existsSync, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { noisegridCache } from './environment.ts';

/** A file starts with its number of vectors, then for each a 16-byte key, its size and its CRC-32, then the vectors. */
const ENTRY = 24;

const bytesOf = (values: Float32Array): Uint8Array =>
  new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

/** The key of a sentence or a clip is a hash of the very thing that the model is given, noise included. */
export const contentKey = (input: string | Float32Array): string =>
  hash('sha256', typeof input === 'string' ? input : bytesOf(input)).slice(0, 32);

/** Vectors on disk, shared by all runs and processes. Files are only ever added, and a damaged one just misses. */
export class EmbeddingCache {
  readonly #folder: string;
  readonly #files = new Set<string>();
  readonly #places = new Map<string, { file: string; at: number; size: number; checksum: number }[]>();

  /** `name` stands for the model and all else that decides its output. */
  constructor(name: string) {
    this.#folder = join(noisegridCache(), 'embeddings', name);
  }

  #read(file: string, at: number, size: number): Buffer<ArrayBuffer> | undefined {
    let descriptor;
    try {
      descriptor = openSync(join(this.#folder, file), 'r');
      if (at + size > fstatSync(descriptor).size) return undefined;
      const bytes = Buffer.from(new ArrayBuffer(size));
      return readSync(descriptor, bytes, 0, size, at) === size ? bytes : undefined;
    } catch {
      return undefined;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** Takes in the files that were added since the last call. */
  async refresh(): Promise<this> {
    // Embeddings say something about what people said, so the folder is the user's alone.
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    for (const file of readdirSync(this.#folder)) {
      if (!file.endsWith('.bin') || this.#files.has(file)) continue;
      this.#files.add(file);
      const index =
        this.#read(file, 4, ENTRY * (this.#read(file, 0, 4)?.readUInt32LE() ?? 0)) ?? Buffer.alloc(0);
      for (let entry = 0, at = 4 + index.length; entry < index.length; entry += ENTRY) {
        const [key, size] = [index.toString('hex', entry, entry + 16), index.readUInt32LE(entry + 16)];
        this.#places.set(key, [
          ...(this.#places.get(key) ?? []),
          { file, at, size, checksum: index.readUInt32LE(entry + 20) },
        ]);
        at += size;
      }
    }
    return this;
  }

  /** Notes that all the vectors of some work are here. It serves estimates, where the inputs are not made yet. */
  async mark(work: string): Promise<void> {
    await writeFile(join(this.#folder, `${work}.done`), '');
  }

  isMarked(work: string): boolean {
    return existsSync(join(this.#folder, `${work}.done`));
  }

  has(key: string): boolean {
    return this.#places.has(key);
  }

  get(key: string): Float32Array | undefined {
    for (const { file, at, size, checksum } of this.#places.get(key) ?? []) {
      const bytes = this.#read(file, at, size);
      if (bytes && crc32(bytes) === checksum) return new Float32Array(bytes.buffer);
    }
    return undefined;
  }

  async #add(keys: string[], vectors: Float32Array[]): Promise<void> {
    const index = Buffer.alloc(4 + ENTRY * keys.length);
    index.writeUInt32LE(keys.length);
    for (const [at, vector] of vectors.entries()) {
      index.write(keys[at]!, 4 + ENTRY * at, 'hex');
      index.writeUInt32LE(vector.byteLength, 20 + ENTRY * at);
      index.writeUInt32LE(crc32(bytesOf(vector)), 24 + ENTRY * at);
    }
    const name = join(this.#folder, randomUUID());
    try {
      await writeFile(name, Buffer.concat([index, ...vectors.map(bytesOf)]));
      await rename(name, `${name}.bin`);
    } finally {
      await rm(name, { force: true });
    }
  }

  /** The vector of each input. `compute` gets the distinct ones that are not on disk, if there are any. */
  async through<T extends string | Float32Array>(
    inputs: T[],
    compute: (missing: T[]) => Promise<Float32Array[]>,
  ): Promise<Float32Array[]> {
    await this.refresh();
    const keys = inputs.map(contentKey);
    const found = new Map(keys.map((key) => [key, this.get(key)]));
    const missing = new Map(
      keys.flatMap((key, at): [string, T][] => (found.get(key) ? [] : [[key, inputs[at]!]])),
    );
    if (missing.size > 0) {
      const vectors = await compute([...missing.values()]);
      await this.#add([...missing.keys()], vectors);
      [...missing.keys()].forEach((key, at) => found.set(key, vectors[at]));
    }
    return keys.map((key) => found.get(key)!);
  }
}
