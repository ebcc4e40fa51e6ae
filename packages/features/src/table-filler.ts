import { closeSync, openSync, writeSync } from 'node:fs';
import { writing } from '@noisegrid/corpus';
import { rowIndex, sharedFloats, widthOf, type DenseRows, type DenseTable } from './table.ts';

interface TableShape extends Pick<DenseRows, 'parts' | 'cues'> {
  utterances: number;
  variants: number;
  /** An utterance's variants share a row if they have equal names. */
  namesOf: (utterance: number) => unknown[];
}

/** Where a large table keeps the rows that only its later variants have. */
export interface Filing {
  /** So many variants stay in memory. */
  heldVariants: number;
  /** The other rows stay too, if they take no more bytes than this. */
  room: number;
  /** Makes an empty file. */
  newFile: () => string;
}

/** 1 for each row that one of the first `heldVariants` has. */
function heldRows(index: Int32Array, count: number, variants: number, heldVariants: number): Uint8Array {
  const isHeld = new Uint8Array(count);
  for (let start = 0; start < index.length; start += variants)
    for (const row of index.subarray(start, start + Math.min(variants, heldVariants))) isHeld[row] = 1;
  return isHeld;
}

/** It blocks, so that rows never arrive faster than they are written. */
function writeAt(file: string, position: number, values: Float32Array): void {
  const handle = openSync(file, 'r+');
  try {
    for (let done = 0; done < values.byteLength;)
      done += writeSync(handle, values, done, values.byteLength - done, position + done);
  } finally {
    closeSync(handle);
  }
}

/** Fills a table in any order of its utterances. Rows that are never filled are missing. */
export function tableFiller({ utterances, variants, parts, cues, namesOf }: TableShape, filing: Filing) {
  const width = widthOf({ parts });
  const { index, count } = rowIndex(utterances, variants, namesOf);
  const isHeld = heldRows(index, count, variants, filing.heldVariants);
  const others = isHeld.reduce((sum, flag) => sum - flag, count);
  const filed = 4 * width * others > filing.room ? { file: filing.newFile(), count: others } : undefined;
  const held = count - (filed?.count ?? 0);
  const rows: DenseRows = { kind: 'dense', parts, cues, values: sharedFloats(held * width).fill(NaN), filed };

  /** Each row's number once those in memory come first. */
  const numbers = new Int32Array(count);
  for (let row = 0, nextHeld = 0, nextFiled = held; row < count; row++)
    numbers[row] = isHeld[row] || !filed ? nextHeld++ : nextFiled++;
  const isWritten = new Uint8Array(count - held);

  function write(row: number, values: Float32Array): Promise<void> {
    isWritten.fill(1, row - held, row - held + values.length / width);
    const { file } = filed!;
    return writing(file, async () => writeAt(file, 4 * (row - held) * width, values));
  }

  /** Fills rows of an utterance, from that of `variant` on, in the order of their first variants. */
  async function fill(utterance: number, variant: number, values: Float32Array): Promise<void> {
    const first = index[utterance * variants + variant]!;
    const length = values.length / width;
    let split = 0;
    while (split < length && numbers[first + split]! < held) split++;
    if (split > 0) rows.values.set(values.subarray(0, split * width), numbers[first]! * width);
    if (split < length) await write(numbers[first + split]!, values.subarray(split * width));
  }

  async function finish(): Promise<DenseTable> {
    for (let from = isWritten.indexOf(0); from >= 0; from = isWritten.indexOf(0, from)) {
      let to = from;
      while (isWritten[to] === 0 && to - from < variants) to++;
      await write(held + from, new Float32Array((to - from) * width).fill(NaN));
    }
    for (let place = 0; place < index.length; place++) index[place] = numbers[index[place]!]!;
    return { rows, variants, index };
  }
  return { fill, finish };
}
