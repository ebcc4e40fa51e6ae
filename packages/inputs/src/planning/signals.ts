import { RowFinder, type DenseRows, type FeatureTable } from '@noisegrid/features';
import { gather, type Step } from '@noisegrid/tasks';

/** One modality's noisy inputs before they become features, for a model that makes its own. For the main thread only. */
export interface Signals {
  /** The names of an input's cells in a table. */
  columns: string[];
  /** Equal inputs, and only they, have equal names, which follow from their contents. Undefined if the input is missing. */
  nameOf(utterance: number, variant: number): string | undefined;
  /** An input's cells, where it fits in a table. */
  cellsOf?(input: Signal): (string | number)[];
  /** Where it does not, each input is a WAV file. */
  wavs?(inputs: Signal[]): AsyncIterable<[place: number, wav: Uint8Array]>;
}

export interface Signal {
  utterance: number;
  variant: number;
}

export interface SignalPlan {
  of(fold: number): Step<Signals>;
  /** Of inputs that are files: the size of each of an utterance's. */
  bytesOf?: (utterance: number) => number;
}

/** Whether a table holds anything of an utterance in a variant. */
export function hasFeatures(
  { rows, index, variants }: FeatureTable,
  { utterance, variant }: Signal,
): boolean {
  const row = index[utterance * variants + variant]!;
  if (rows.kind === 'terms') return rows.offsets[row + 1]! > rows.offsets[row]!;
  return new RowFinder(rows).valuesOf(row).some((value) => !Number.isNaN(value));
}

/** Nine digits give back the very same 32-bit number. */
const cellOf = (value: number): string | number => (Number.isNaN(value) ? '' : Number(value.toPrecision(9)));

/** A dense table's own rows, where there is no signal behind them to give. */
export function vectorSignals(step: Step<FeatureTable>, columns: string[]): SignalPlan {
  const signals = gather(['signals', step.key, columns], [step], async (get): Promise<Signals> => {
    const table = await get(step);
    const finder = new RowFinder(table.rows as DenseRows);
    function cellsOf({ utterance, variant }: Signal): (string | number)[] {
      return Array.from(finder.valuesOf(table.index[utterance * table.variants + variant]!), cellOf);
    }
    function nameOf(utterance: number, variant: number): string | undefined {
      const input = { utterance, variant };
      return hasFeatures(table, input) ? cellsOf(input).join() : undefined;
    }
    return { columns, nameOf, cellsOf };
  });
  return { of: () => signals };
}
