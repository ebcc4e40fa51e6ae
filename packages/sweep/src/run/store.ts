import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Encoder } from 'cbor-x';
import writeFileAtomic from 'write-file-atomic';

// structuredClone keeps one copy of an array that several variants share.
const cbor = new Encoder({ useRecords: false, mapsAsObjects: true, structuredClone: true, copyBuffers: true });

/** A name for everything that a result depends on. */
export const keyOf = (...inputs: unknown[]): string =>
  hash('sha256', JSON.stringify(inputs, (_, value: unknown) => (typeof value === 'number' && !Number.isFinite(value) ? String(value) : value))).slice(0, 24);

/** Writes a file whole or not at all. */
export const saveFile = (file: string, contents: string | Uint8Array): Promise<void> =>
  writeFileAtomic(file, typeof contents === 'string' ? contents : Buffer.from(contents.buffer, contents.byteOffset, contents.byteLength));

/** Saves a task's output as gzipped CBOR. Floats do not shrink, so for them gzip only adds its checksum. */
export const saveTask = (file: string, output: unknown, compress: boolean): Promise<void> => saveFile(file, gzipSync(cbor.encode(output), { level: Number(compress) }));

/** A saved output, or undefined if the file is absent or fails its checksum. */
export async function loadTask<T>(file: string): Promise<T | undefined> {
  try {
    return cbor.decode(gunzipSync(await readFile(file), { chunkSize: 1 << 20 })) as T;
  } catch {
    return undefined;
  }
}
