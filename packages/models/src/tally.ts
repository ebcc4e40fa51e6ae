import { argmax } from '@noisegrid/metrics';
import type { Branch } from './branches.ts';

/** Where the answers go. */
export interface Tally {
  labels: ArrayLike<number>;
  /** Answers a cell in which no modality is present. */
  prior: number[];
  /** The counts to which an utterance adds its answers: a confusion for each cell. Those who share counts should come together. */
  countsOf: (utterance: number) => Uint32Array;
}

/** Pads to three axes from the front, so that one loop nest serves one, two and three modalities. */
export const three = <T>(items: T[], filler: T): [T, T, T] =>
  [filler, filler, ...items].slice(-3) as [T, T, T];

const NO_AXIS: Branch = { levels: new Int32Array(1), rows: [0], absent: [0] };

/** Moves one count for each level of the last axis from the row of cells at `end` to the row at `start`. */
function addRow(
  changes: Int32Array,
  start: number,
  end: number,
  classes: number,
  answers: Uint8Array,
  first: number,
  levels: Int32Array,
): void {
  for (let level = 0; level < levels.length; level++) {
    const at = level * classes + answers[first + levels[level]!]!;
    changes[start + at]!++;
    changes[end + at]!--;
  }
}

/**
 * Counts the answers on a grid with so many `levels` and these `strides` between cells. Its middle axis is text, whose
 * levels mostly repeat a sentence, so only the changes along that axis are noted, and summed when the counts are due.
 */
export function counter(levels: number[], strides: number[], classes: number, tally: Tally) {
  const [[lengthA, lengthB, lengthC], [strideA, strideB, strideC]] = [three(levels, 1), three(strides, 0)];
  const row = lengthC * classes;
  const changes = new Int32Array(classes * lengthA * (lengthB + 1) * row);
  const planeOf = (label: number, a: number): number => (label * lengthA + a) * (lengthB + 1) * row;
  const fallback = argmax(tally.prior);
  const labels = new Set<number>();
  let counts: Uint32Array | undefined;

  function flush(): void {
    for (const label of labels) {
      for (let a = 0; a < lengthA; a++) {
        for (let b = 0, at = planeOf(label, a); b < lengthB; b++) {
          for (let c = 0; c < lengthC; c++) {
            const target = ((a * strideA + b * strideB + c * strideC) * classes + label) * classes;
            for (let answer = 0; answer < classes; answer++, at++) {
              counts![target + answer]! += changes[at]!;
              changes[at + row]! += changes[at]!;
            }
          }
        }
      }
      changes.fill(0, planeOf(label, 0), planeOf(label + 1, 0));
    }
    labels.clear();
  }

  /** `answers` has a class for each combination of the branches' distinct inputs. */
  function add(utterance: number, branches: Branch[], answers: Uint8Array): void {
    const [label, own] = [tally.labels[utterance]!, tally.countsOf(utterance)];
    if (own !== counts) flush();
    counts = own;
    labels.add(label);
    const [first, middle, last] = three(branches, NO_AXIS);
    const rowOf = (a: number, b: number): number => (a * middle.rows.length + b) * last.rows.length;
    for (const a of first.absent)
      for (const b of middle.absent) for (const c of last.absent) answers[rowOf(a, b) + c] = fallback;
    for (let a = 0; a < lengthA; a++) {
      const plane = planeOf(label, a);
      for (let from = 0, to = 1; from < lengthB; from = to++) {
        const b = middle.levels[from]!;
        while (to < lengthB && middle.levels[to] === b) to++;
        addRow(
          changes,
          plane + from * row,
          plane + to * row,
          classes,
          answers,
          rowOf(first.levels[a]!, b),
          last.levels,
        );
      }
    }
  }

  return { add, flush };
}
