import { perModality, type Modality, type PerModality } from '@noisegrid/corpus';
import { countFlops, EngineError, nodesOf, sizeOf, trace, type TensorFunction } from '@noisegrid/engine';
import { joinTiles, Network, RECIPES, type Fusion } from '@noisegrid/models';
import type { InputSize, ModelCosts } from './model.ts';

/** Seconds for a floating-point operation in a matrix product. */
const FLOP = 1 / 110e9;

/** Seconds that a training step takes for each of the forward pass's ops, however few its rows. */
const OP_SECONDS = 1e-5;

/** A sparse input costs a row no more than this many dense columns. */
const SPARSE_COLUMNS = 256;

/** The best epoch is about twice the patience in, and seldom later than this. */
const USEFUL_EPOCHS = 15;

/** The floating-point operations for one row through the whole network and for one cell through its join, and the ops of the former. */
function workOf(network: Network): { row: number; cell: number; ops: number } {
  const weights = network.constants({});
  const forward: TensorFunction = (inputs, constants) => [network.forward(inputs, network.bind(constants))];
  const lengths = network.modalities.map((modality) => (modality === 'audio' ? 42 : 4));
  try {
    const graph = trace(forward, network.inputShapes(8), weights);
    const join = trace(...joinTiles(network, { count: 1, lengths }), weights);
    return {
      row: countFlops(graph) / 8,
      cell: countFlops(join) / sizeOf(lengths),
      ops: nodesOf(graph).length,
    };
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    // It has an op that only the eager engine runs.
    const flops = 2 * parametersOf(network);
    return { row: flops, cell: flops, ops: 10 * weights.length };
  }
}

const parametersOf = ({ weightShapes }: Network): number =>
  weightShapes.reduce((sum, shape) => sum + sizeOf(shape), 0);

const denseWidthOf = ({ width, isSparse }: InputSize): number =>
  isSparse ? Math.min(width, SPARSE_COLUMNS) : width;

export function networkCosts(fusion: Fusion, sizes: PerModality<InputSize>, classes: number): ModelCosts {
  const modalities = Object.keys(sizes) as Modality[];
  function networkWith(widthOf: (size: InputSize) => number): Network {
    const widths = perModality(modalities, (modality) => widthOf(sizes[modality]!));
    return new Network(fusion, widths, classes);
  }
  const parameters = parametersOf(networkWith(({ width }) => width));
  const work = workOf(networkWith(denseWidthOf));
  const inputs = Object.values(sizes).reduce((sum, size) => sum + denseWidthOf(size), 0);
  return {
    fit(classSizes, _copies, { epochs, patience, batch, recipe }) {
      if (fusion.trainedApart) return 0.05 + 8000 * work.row * FLOP;
      const { smote, schedule } = RECIPES[recipe];
      const given = classSizes.reduce((a, b) => a + b);
      const rows = smote ? Math.max(...classSizes) * classSizes.length : given;
      const steps = schedule(given, batch).passes * Math.ceil(rows / batch);
      const row = 2.6 * work.row * FLOP + inputs * 2e-9;
      const step = batch * row + parameters * 2e-9 + work.ops * OP_SECONDS;
      const run = Math.min(epochs, patience + Math.min(2 * patience, USEFUL_EPOCHS));
      return 0.03 + run * steps * step;
    },
    score(utterances, distinct, cells) {
      const branches = (distinct.reduce((a, b) => a + b) * work.row * FLOP) / distinct.length;
      const cell = fusion.additive ? 1e-8 : 1.2 * work.cell * FLOP + 2e-8;
      return 0.03 + utterances * (branches + sizeOf(distinct) * cell + cells * 2e-10);
    },
  };
}
