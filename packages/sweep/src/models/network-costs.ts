import type { PerModality } from '@noisegrid/corpus';
import { countFlops, EngineError, sizeOf, trace, type TensorFunction } from '@noisegrid/engine';
import { joinTiles, Network, RECIPES, type Fusion } from '@noisegrid/models';
import type { ModelCosts } from './model.ts';

/** Seconds for a floating-point operation in a matrix product. */
const FLOP = 1 / 110e9;

/** Early stopping ends most fits at about this many epochs past the patience. */
const USEFUL_EPOCHS = 7;

/** The operations for one row through the whole network, and for one cell through its join. */
function flopsOf(network: Network, parameters: number): { row: number; cell: number } {
  const weights = network.constants({});
  const forward: TensorFunction = (inputs, constants) => [network.forward(inputs, network.bind(constants))];
  const lengths = network.modalities.map((modality) => (modality === 'audio' ? 42 : 4));
  try {
    return {
      row: countFlops(trace(forward, network.inputShapes(8), weights)) / 8,
      cell: countFlops(trace(...joinTiles(network, { count: 1, lengths }), weights)) / sizeOf(lengths),
    };
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    // It has an op that only the eager engine runs.
    return { row: 2 * parameters, cell: 2 * parameters };
  }
}

export function networkCosts(fusion: Fusion, widths: PerModality<number>, classes: number): ModelCosts {
  const network = new Network(fusion, widths, classes);
  const parameters = network.weightShapes.reduce((sum, shape) => sum + sizeOf(shape), 0);
  const flops = flopsOf(network, parameters);
  const inputs = Object.values(widths).reduce((a, b) => a + b);
  return {
    fit(classSizes, _copies, { epochs, patience, batch, recipe }) {
      if (fusion.trainedApart) return 0.1 + 8000 * flops.row * FLOP;
      const balanced = Math.max(...classSizes) * classSizes.length;
      const rows = RECIPES[recipe].smote ? balanced : classSizes.reduce((a, b) => a + b);
      const step = parameters * 2e-9 + 1e-4;
      const row = 2.6 * flops.row * FLOP + step / batch + inputs * 2e-9;
      return 0.05 + Math.min(epochs, patience + USEFUL_EPOCHS) * rows * row;
    },
    score(utterances, distinct, cells) {
      const branches = (distinct.reduce((a, b) => a + b) * flops.row * FLOP) / distinct.length;
      const cell = fusion.additive ? 1e-8 : 1.2 * flops.cell * FLOP + 2e-8;
      return 0.03 + utterances * (branches + sizeOf(distinct) * cell + cells * 2e-10);
    },
  };
}
