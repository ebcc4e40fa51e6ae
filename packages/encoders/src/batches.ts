import { groupBy } from '@noisegrid/corpus';
import type { Device } from '@noisegrid/engine';

/** Tokens or frames in one call. */
const POSITIONS = { cpu: 512, gpu: 16_384 };

/** Turns inputs into one vector each. */
export interface Encoder<Input> {
  encode(inputs: Input[]): Promise<Float32Array[]>;
  dispose(): Promise<unknown>;
}

/** The mean of each run of `length` rows. It is taken here because the runtime's own sum rounds differently with the batch. */
export function meanRows(rows: Float32Array, length: number, width: number): Float32Array {
  const means = new Float64Array(rows.length / length);
  for (let row = 0; row < rows.length / width; row++) {
    for (let column = 0, to = Math.floor(row / length) * width; column < width; column++)
      means[to + column]! += rows[row * width + column]! / length;
  }
  return new Float32Array(means);
}

/** Runs items in batches of equal length, which need no padding, and cuts each batch's output back into its items. */
export async function byEqualLength<T>(
  items: T[],
  lengthOf: (item: T) => number,
  device: Device,
  run: (batch: T[], length: number) => Promise<Float32Array>,
): Promise<Float32Array[]> {
  const outputs: Float32Array[] = [];
  for (const [length, places] of groupBy(items.keys(), (at) => lengthOf(items[at]!))) {
    const size = Math.ceil(
      places.length / Math.min(places.length, Math.ceil((places.length * length) / POSITIONS[device])),
    );
    for (let from = 0; from < places.length; from += size) {
      const batch = places.slice(from, from + size);
      const output = await run(
        batch.map((at) => items[at]!),
        length,
      );
      const width = output.length / batch.length;
      batch.forEach((at, slot) => (outputs[at] = output.slice(slot * width, (slot + 1) * width)));
    }
  }
  return outputs;
}
