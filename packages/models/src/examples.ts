import type { FeatureTable } from '@noisegrid/features';
import type { Scaler } from './scaling.ts';

/** Where one modality's inputs come from. */
export interface Source {
  table: FeatureTable;
  scaler: Scaler;
  /** The table's variants in use: in training one for each noisy copy of the corpus, on a grid one for each level. */
  variants: number[];
}

/** An utterance in one copy; or, made by SMOTE, a point `share` of the way from it to `toward`. */
export interface Example {
  utterance: number;
  copy: number;
  toward?: number;
  share?: number;
}

export const rowOf = ({ table, variants }: Pick<Source, 'table' | 'variants'>, utterance: number, copy: number): number =>
  table.index[utterance * table.variants + variants[copy]!]!;

/** Buffers for `rows` rows, laid out as `Network.inputShapes` says. */
export const inputBuffers = (sources: Source[], rows: number): Float32Array[] => sources.flatMap(({ scaler }) => [new Float32Array(rows * scaler.width), new Float32Array(rows)]);

let other = new Float32Array();

/** Writes an example into row `slot` of `inputs`. SMOTE moves only the parts that both ends have, and copies the flags. */
export function writeExample(sources: Source[], { utterance, copy, toward, share = 0 }: Example, inputs: Float32Array[], slot: number): void {
  for (let at = 0; at < sources.length; at++) {
    const [source, out] = [sources[at]!, inputs[2 * at]!];
    const { scaler } = source;
    const start = slot * scaler.width;
    const present = scaler.write(rowOf(source, utterance, copy), out, start);
    inputs[2 * at + 1]![slot] = present ? 1 : 0;
    if (toward === undefined) continue;
    if (other.length < scaler.width) other = new Float32Array(scaler.width);
    const [target, both] = [other, present & scaler.write(rowOf(source, toward, copy), other, 0)];
    for (let part = 0, from = 0; part < scaler.parts.length; from += scaler.parts[part++]!.width) {
      if (!(both & (1 << part))) continue;
      for (let column = from, end = from + scaler.parts[part]!.width; column < end; column++) out[start + column]! += share * (target[column]! - out[start + column]!);
    }
  }
}
