import { CountReader, type PackedCounts } from './counts.ts';

/** Metrics go by number: macro-F1, accuracy, and then each class's F1. */
export const MACRO_F1 = 0;
export const ACCURACY = 1;
export const classMetric = (label: number): number => 2 + label;

/** Writes each class's hits, and then how often each occurs plus how often it is answered, in the confusion at `start`. */
function readMargins(counts: Int32Array, start: number, classes: number, margins: Int32Array): void {
  for (let label = 0; label < classes; label++) margins[classes + label] = 0;
  for (let truth = 0, place = start; truth < classes; truth++) {
    let occurs = 0;
    margins[truth] = counts[place + truth]!;
    for (let answer = 0; answer < classes; answer++) {
      const count = counts[place++]!;
      occurs += count;
      margins[classes + answer]! += count;
    }
    margins[classes + truth]! += occurs;
  }
}

/** Works out every metric in one cell at a time. Repeats are averaged within each group; they never add groups. */
export class CellReplicates {
  /** For each metric in turn: its value with each group left out, and then with none. */
  readonly values: Float64Array;
  /** For each repeat, the confusion of all groups together. */
  readonly pooled: Int32Array[];

  readonly #readers: CountReader[][];
  readonly #classes: number;
  readonly #groups: number;
  readonly #whole: Int32Array;
  readonly #without: Int32Array;
  #cell = -1;

  /** `repeats` has the counts of each group in each. */
  constructor(repeats: PackedCounts[][], classes: number) {
    this.#readers = repeats.map((groups) => groups.map((counts) => new CountReader(counts)));
    this.#classes = classes;
    this.#groups = repeats[0]!.length;
    this.#whole = new Int32Array(2 * classes);
    this.#without = new Int32Array(2 * classes);
    this.values = new Float64Array(classMetric(classes) * (this.#groups + 1));
    this.pooled = repeats.map(() => new Int32Array(classes ** 2));
  }

  /** Where a metric's replicates start in `values`. */
  startOf(metric: number): number {
    return metric * (this.#groups + 1);
  }

  valueOf(metric: number): number {
    return this.values[this.startOf(metric) + this.#groups]!;
  }

  moveTo(cell: number): this {
    if (cell === this.#cell) return this;
    this.#cell = cell;
    this.values.fill(0);
    for (let repeat = 0; repeat < this.pooled.length; repeat++) this.#addRepeat(repeat);
    return this;
  }

  #addRepeat(repeat: number): void {
    const readers = this.#readers[repeat]!;
    const pooled = this.pooled[repeat]!.fill(0);
    const first = this.#cell * pooled.length;
    for (const reader of readers) {
      const { plane } = reader;
      const start = reader.seek(first);
      for (let entry = 0; entry < pooled.length; entry++) pooled[entry]! += plane[start + entry]!;
    }
    readMargins(pooled, 0, this.#classes, this.#whole);
    for (let group = 0; group < readers.length; group++) {
      const reader = readers[group]!;
      readMargins(reader.plane, reader.seek(first), this.#classes, this.#without);
      this.#addMetrics(group);
    }
    this.#without.fill(0);
    this.#addMetrics(readers.length);
  }

  /** Adds one repeat's share of each metric of the whole less one group. */
  #addMetrics(group: number): void {
    const { values } = this;
    const classes = this.#classes;
    const whole = this.#whole;
    const without = this.#without;
    const share = 1 / this.pooled.length;
    let f1Sum = 0;
    let counted = 0;
    let right = 0;
    let margins = 0;
    for (let label = 0; label < classes; label++) {
      const margin = whole[classes + label]! - without[classes + label]!;
      // As in scikit-learn, a class that never occurs and is never answered does not count.
      if (margin === 0) continue;
      const hits = 2 * (whole[label]! - without[label]!);
      const f1 = hits / margin;
      values[this.startOf(classMetric(label)) + group]! += share * f1;
      f1Sum += f1;
      counted++;
      right += hits;
      margins += margin;
    }
    if (counted === 0) return;
    values[this.startOf(MACRO_F1) + group]! += (share * f1Sum) / counted;
    values[this.startOf(ACCURACY) + group]! += (share * right) / margins;
  }
}
