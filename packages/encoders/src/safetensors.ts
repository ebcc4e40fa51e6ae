import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '@noisegrid/corpus';
import type { Constant } from '@noisegrid/engine';
import { float16ToFloat32 } from 'npyjs';
import { z } from 'zod';
import { shardNames } from './weights.ts';

const entry = z.object({
  dtype: z.string(),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

const DECODERS: Record<string, (bytes: ArrayBuffer) => Float32Array> = {
  F32: (bytes) => new Float32Array(bytes),
  F16: (bytes) => Float32Array.from(new Uint16Array(bytes), float16ToFloat32),
  BF16: (bytes) => new Float32Array(Uint32Array.from(new Uint16Array(bytes), (half) => half << 16).buffer),
};

/** The names that one tensor goes by in checkpoints of different ages, and under a task's head. */
const plainName = (name: string): string =>
  name
    .replace(/^(bert|distilbert|roberta|wav2vec2)\./, '')
    .replace(/\.gamma$/, '.weight')
    .replace(/\.beta$/, '.bias')
    .replace('parametrizations.weight.original0', 'weight_g')
    .replace('parametrizations.weight.original1', 'weight_v');

function fail(file: string, cause: string): never {
  throw new InputError({
    file,
    cause,
    fix: 'Download the model again, and check that its config.json belongs to it.',
  });
}

/** One safetensors file. */
class Shard {
  readonly #file: string;
  readonly #descriptor: number;
  readonly #entries = new Map<string, z.infer<typeof entry>>();
  readonly #start: number;

  constructor(file: string) {
    this.#file = file;
    this.#descriptor = openSync(file, 'r');
    try {
      const length = Number(Buffer.from(this.#bytes(0, 8)).readBigUInt64LE());
      const { __metadata__: _, ...tensors } = JSON.parse(
        Buffer.from(this.#bytes(8, length)).toString(),
      ) as Record<string, unknown>;
      for (const [name, tensor] of Object.entries(tensors))
        this.#entries.set(plainName(name), entry.parse(tensor));
      this.#start = 8 + length;
    } catch {
      this.close();
      fail(this.#file, 'it is not a safetensors file.');
    }
  }

  #bytes(from: number, length: number): ArrayBuffer {
    if (from + length > fstatSync(this.#descriptor).size) fail(this.#file, 'it is cut short.');
    const bytes = new Uint8Array(length);
    readSync(this.#descriptor, bytes, 0, length, from);
    return bytes.buffer;
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  read(name: string, row?: number): Constant {
    const {
      dtype,
      shape,
      data_offsets: [from, to],
    } = this.#entries.get(name)!;
    const decode = DECODERS[dtype] ?? fail(this.#file, `its tensors are ${dtype}, not floats.`);
    if (row === undefined) return { shape, values: decode(this.#bytes(this.#start + from, to - from)) };
    if (row >= shape[0]!) fail(this.#file, `"${name}" has no row ${row}.`);
    const size = (to - from) / shape[0]!;
    return { shape: shape.slice(1), values: decode(this.#bytes(this.#start + from + row * size, size)) };
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}

/**
 * A safetensors file, or the shards that an index lists. Tensors and single rows are read on demand,
 * so a large embedding table never has to be in memory.
 */
export class Checkpoint {
  readonly #file: string;
  readonly #shards: Shard[] = [];

  constructor(file: string) {
    this.#file = file;
    const files = file.endsWith('.json') ? shardNames(file).map((name) => join(dirname(file), name)) : [file];
    try {
      for (const shard of files) this.#shards.push(new Shard(shard));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  has(name: string): boolean {
    return this.#shards.some((shard) => shard.has(name));
  }

  /** A whole tensor, or one row of it. */
  read(name: string, row?: number): Constant {
    const holder = this.#shards.find((shard) => shard.has(name));
    return holder ? holder.read(name, row) : fail(this.#file, `it has no tensor "${name}".`);
  }

  close(): void {
    for (const shard of this.#shards) shard.close();
  }
}
