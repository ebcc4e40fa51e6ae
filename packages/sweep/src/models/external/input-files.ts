import { hash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compareText, formatExactCsv, writing } from '@noisegrid/corpus';
import type { Signal, Signals } from '@noisegrid/inputs';

/** The most bytes of test audio that one run of a command is given. */
export const MOST_TEST_BYTES = 2 ** 31;

/** Rows of a table that are formatted at one time. */
const CHUNK = 1000;

export interface DistinctInputs {
  /** In the order of their hashes, which tells neither label nor level. */
  inputs: Signal[];
  /** For each utterance, the place of its input in each variant: −1 if it is missing. */
  places: Int32Array;
}

export function distinctInputs(signals: Signals, utterances: number[], variants: number[]): DistinctInputs {
  const byHash = new Map<string, Signal>();
  const hashes = utterances.flatMap((utterance) =>
    variants.map((variant) => {
      const name = signals.nameOf(utterance, variant);
      if (name === undefined) return '';
      const digest = hash('sha256', name, 'base64');
      byHash.set(digest, { utterance, variant });
      return digest;
    }),
  );
  const sorted = [...byHash.keys()].sort(compareText);
  const placeOf = new Map(sorted.map((digest, place) => [digest, place]));
  return {
    inputs: sorted.map((digest) => byHash.get(digest)!),
    places: Int32Array.from(hashes, (digest) => placeOf.get(digest) ?? -1),
  };
}

/** Splits inputs, in their order, into batches of at most `most` bytes. Only files count. */
export function batchesOf(
  inputs: Signal[],
  bytesOf?: (utterance: number) => number,
  most = MOST_TEST_BYTES,
): Signal[][] {
  const batches: Signal[][] = [];
  let room = -1;
  for (const input of inputs) {
    const bytes = bytesOf?.(input.utterance) ?? 0;
    if (bytes > room) {
      batches.push([]);
      room = most;
    }
    batches.at(-1)!.push(input);
    room -= bytes;
  }
  return batches;
}

type Cells = (string | number)[];

export interface InputTable {
  /** The columns that come before the input's own. */
  columns: string[];
  inputs: Signal[];
  /** Each row's first cells, and the place of its input. */
  rows: { cells: Cells; place: number }[];
}

/** Writes `<stem>.csv`, and any audio into the folder `<stem>`. */
export async function writeInputs(
  stem: string,
  signals: Signals,
  table: InputTable,
  signal?: AbortSignal,
): Promise<void> {
  const { columns, inputs, rows } = table;
  const wavOf = (place: number): string => join(stem, `${place + 1}.wav`);
  const cellsAt = (place: number): Cells => signals.cellsOf?.(inputs[place]!) ?? [wavOf(place)];
  function* chunks(): Generator<string> {
    yield formatExactCsv([[...columns, ...signals.columns]]);
    for (let start = 0; start < rows.length; start += CHUNK) {
      const chunk = rows.slice(start, start + CHUNK);
      yield formatExactCsv(chunk.map(({ cells, place }) => [...cells, ...cellsAt(place)]));
    }
  }
  await writing(`${stem}.csv`, () => writeFile(`${stem}.csv`, chunks()));
  if (!signals.wavs) return;
  await mkdir(stem);
  for await (const [place, wav] of signals.wavs(inputs)) {
    signal?.throwIfAborted();
    await writing(wavOf(place), () => writeFile(wavOf(place), wav));
  }
}
