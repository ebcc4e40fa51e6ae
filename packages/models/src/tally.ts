import { argmax, type CellCounts } from '@noisegrid/metrics';
import type { Branch } from './branches.ts';

/** Where the answers go. */
export interface Tally {
  labels: ArrayLike<number>;
  /** Answers a cell in which no modality is present. */
  prior: number[];
  /** The counts to which an utterance adds its answers: a confusion for each cell. Those who share counts should come together. */
  countsOf: (utterance: number) => CellCounts;
}

/** Pads to three axes from the front, so that one loop nest serves one, two and three modalities. */
export const three = <T>(items: T[], filler: T): [T, T, T] =>
  (items.length === 3 ? items : [filler, filler, ...items].slice(-3)) as [T, T, T];

const NO_AXIS: Branch = { levels: new Int32Array(1), rows: [0], absent: [0] };

/** Where each of a branch's distinct inputs starts on its axis, and then the axis's length. */
function startsOf({ levels }: Branch): number[] {
  const starts = [0];
  for (let level = 1; level < levels.length; level++)
    if (levels[level] !== levels[level - 1]) starts.push(level);
  starts.push(levels.length);
  return starts;
}

/**
 * Counts the answers on a grid with so many `levels` and these `strides` between cells. Neighbouring cells mostly have
 * the same answer, so on the last two axes only the corners of each block of them are noted, and summed when the counts are due.
 */
export function counter(levels: number[], strides: number[], classes: number, tally: Tally) {
  const [lengthA, lengthB, lengthC] = three(levels, 1);
  const [strideA, strideB, strideC] = three(strides, 0);
  const row = lengthC * classes;
  const changes = new Int32Array(classes * lengthA * (lengthB + 1) * row);
  const planeOf = (label: number, a: number): number => (label * lengthA + a) * (lengthB + 1) * row;
  const fallback = argmax(tally.prior);
  const labels = new Set<number>();
  let counts: CellCounts | undefined;

  function addPlane(label: number, a: number, target: CellCounts): void {
    for (let b = 0; b < lengthB; b++) {
      for (let answer = 0; answer < classes; answer++) {
        let place = planeOf(label, a) + b * row + answer;
        let cell = ((a * strideA + b * strideB) * classes + label) * classes + answer;
        for (let c = 0, count = 0; c < lengthC; c++, place += classes, cell += strideC * classes * classes) {
          changes[place + row]! += changes[place]!;
          count += changes[place]!;
          target[cell]! += count;
        }
      }
    }
  }

  function flush(): void {
    for (const label of labels) {
      for (let a = 0; a < lengthA; a++) addPlane(label, a, counts!);
      changes.fill(0, planeOf(label, 0), planeOf(label + 1, 0));
    }
    labels.clear();
  }

  /** Notes that an answer starts or stops, at the same place in the row of cells at `top` and in the rows before `bottom`. */
  function note(top: number, bottom: number, place: number, change: number): void {
    changes[top + place]! += change;
    changes[bottom + place]! -= change;
  }

  /** Adds the answers along the last axis, which start at `from`, to the rows of cells from `top` up to `bottom`. */
  function addRows(top: number, bottom: number, answers: Uint8Array, from: number, starts: number[]): void {
    let current = answers[from]!;
    note(top, bottom, current, 1);
    for (let input = 1; input < starts.length - 1; input++) {
      const answer = answers[from + input]!;
      if (answer === current) continue;
      note(top, bottom, starts[input]! * classes + current, -1);
      note(top, bottom, starts[input]! * classes + answer, 1);
      current = answer;
    }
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
    const startsB = startsOf(middle);
    const startsC = startsOf(last);
    for (let a = 0; a < lengthA; a++) {
      const plane = planeOf(label, a);
      for (let b = 0; b < middle.rows.length; b++) {
        const top = plane + startsB[b]! * row;
        addRows(top, plane + startsB[b + 1]! * row, answers, rowOf(first.levels[a]!, b), startsC);
      }
    }
  }

  return { add, flush };
}
