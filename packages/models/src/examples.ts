import { perModality, type Modality, type PerModality } from '@noisegrid/corpus';
import type { FeatureTable } from '@noisegrid/features';
import type { Random } from '@noisegrid/noise';
import { Network, type Fusion } from './network.ts';
import type { Scaler } from './scaler.ts';
import type { Scaling } from './scaling.ts';

/** Where one modality's inputs come from. */
export interface Source {
  table: FeatureTable;
  scaler: Scaler;
  /** The table's variants in use: in training one for each noisy copy of the corpus, on a grid one for each level. */
  variants: number[];
}

export type ScaledSource = Source & { scaling: Scaling };

/** An utterance in one copy; or, made by SMOTE, a point `share` of the way from it to `toward`. */
export interface Example {
  utterance: number;
  copy: number;
  toward?: number;
  share?: number;
}

/** Each utterance in each of the sources' variants. */
export const everyCopy = (utterances: number[], [source]: Source[]): Example[] =>
  utterances.flatMap((utterance) => source!.variants.map((_, copy) => ({ utterance, copy })));

/** A list of examples, or something that reads like one. */
export type Examples = Pick<Example[], 'length' | 'at'>;

/**
 * Examples held as numbers: as objects, a large corpus's would keep the garbage collector busy.
 * Returns a function that shuffles them anew.
 */
export function packExamples(examples: Example[]): (random: Random) => Examples {
  const { length } = examples;
  const numbers = new Int32Array(3 * length);
  const shares = new Float64Array(length);
  const order = Int32Array.from(examples.keys());
  for (const [place, { utterance, copy, toward = -1, share = 0 }] of examples.entries()) {
    numbers[3 * place] = utterance;
    numbers[3 * place + 1] = copy;
    numbers[3 * place + 2] = toward;
    shares[place] = share;
  }
  function exampleAt(slot: number): Example {
    const place = order[slot]!;
    const toward = numbers[3 * place + 2]!;
    return {
      utterance: numbers[3 * place]!,
      copy: numbers[3 * place + 1]!,
      toward: toward < 0 ? undefined : toward,
      share: shares[place],
    };
  }
  return (random) => {
    random.shuffle(order);
    return { length, at: exampleAt };
  };
}

export const rowOf = (
  { table, variants }: Pick<Source, 'table' | 'variants'>,
  utterance: number,
  copy: number,
): number => table.index[utterance * table.variants + variants[copy]!]!;

/** A fusion sized for these sources, which follow BRANCH_ORDER. */
export function networkFor(
  fusion: Fusion,
  modalities: Modality[],
  sources: Pick<Source, 'scaler'>[],
  classes: number,
): Network {
  const ofScalers = <T>(valueOf: (scaler: Scaler) => T): PerModality<T> =>
    perModality(modalities, (_, place) => valueOf(sources[place]!.scaler));
  const quality = { cues: ofScalers(({ cues }) => cues), shifts: ofScalers(({ shift }) => shift) };
  return new Network(
    fusion,
    ofScalers(({ width }) => width),
    classes,
    quality,
  );
}

/** Buffers for `rows` rows, laid out as `Network.inputShapes` says. */
export const inputBuffers = (sources: Source[], rows: number): Float32Array[] =>
  sources.flatMap(({ scaler }) => [new Float32Array(rows * scaler.width), new Float32Array(rows)]);

/** Writes an example into row `slot` of `inputs`. */
export function writeExample(
  sources: Source[],
  { utterance, copy, toward, share = 0 }: Example,
  inputs: Float32Array[],
  slot: number,
): void {
  for (let at = 0; at < sources.length; at++) {
    const source = sources[at]!;
    const { scaler } = source;
    const row = rowOf(source, utterance, copy);
    const out = inputs[2 * at]!;
    const present =
      toward === undefined
        ? scaler.write(row, out, slot * scaler.width)
        : scaler.blend(row, rowOf(source, toward, copy), share, out, slot * scaler.width);
    inputs[2 * at + 1]![slot] = present ? 1 : 0;
  }
}
