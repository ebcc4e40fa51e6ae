import { MODALITIES, perModality, type Modality } from '@noisegrid/corpus';
import {
  eagerEngine,
  openEngine,
  sizeOf,
  type Engine,
  type EngineName,
  type Program,
  type TensorFunction,
} from '@noisegrid/engine';
import {
  batchShapes,
  everyCopy,
  gradients,
  joinTiles,
  Network,
  predict,
  scoreGrid,
  type Fusion,
} from '@noisegrid/models';
import { Random } from '@noisegrid/noise';
import { heldOutAccuracy } from './held-out.ts';
import { livelyWeights, normalValues, randomSources } from './trial-data.ts';

/** The sizes and seed of one trial of a check. */
export interface Case {
  widths: Partial<Record<Modality, number>>;
  classes: number;
  seed: number;
}

/** `engine` is the one that is checked, and `eager` the one that it is held to. */
type Check = (fusion: Fusion, trial: Case, engines: { engine: Engine; eager: Engine }) => Promise<void>;

function demand(holds: boolean, message: string): void {
  if (!holds) throw new Error(message);
}

function demandClose(actual: Float32Array, expected: Float32Array, what: string): void {
  const scale = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-2);
  const gap = expected.reduce((most, value, index) => Math.max(most, Math.abs(value - actual[index]!)), 0);
  const isClose = actual.length === expected.length && gap < 1e-3 * scale;
  demand(isClose, `${what} differs by ${gap}, on a scale of ${scale}`);
}

async function runOnce(compiling: Promise<Program>, inputs: Float32Array[]): Promise<Float32Array[]> {
  const program = await compiling;
  const outputs = await program.run(inputs);
  await program.dispose();
  return outputs;
}

const matchesEager: Check = async (fusion, { widths, classes, seed }, { engine, eager }) => {
  const network = new Network(fusion, widths, classes);
  const random = new Random(seed);
  const batchSizes = batchShapes(network, 3);
  const shapes = [...network.weightShapes, ...batchSizes];
  const inputs = [
    ...Object.values(livelyWeights(network, seed)),
    ...batchSizes.map((shape) => normalValues(sizeOf(shape), random)),
  ];
  const outputAndGradients: TensorFunction = (tensors) => {
    const weights = tensors.slice(0, network.weights.size);
    const batch = tensors.slice(network.weights.size);
    return [network.forward(batch, network.bind(weights)), ...gradients(network, weights, batch)];
  };
  const actual = await runOnce(engine.compile(outputAndGradients, shapes), inputs);
  const expected = await runOnce(eager.compile(outputAndGradients, shapes), inputs);
  const names = ['the output', ...Array.from(network.weights.keys(), (name) => `the gradient of ${name}`)];
  for (const [index, name] of names.entries()) demandClose(actual[index]!, expected[index]!, name);
};

/** `confusion` counts one utterance of the first class, so the place of its 1 is the grid's answer. */
function demandSameAnswer(confusion: Uint32Array, probabilities: Float32Array, cell: number): void {
  const total = probabilities.reduce((a, b) => a + b);
  demand(Math.abs(total - 1) < 1e-4, 'the probabilities do not add up to 1');
  const isCountedOnce = confusion.reduce((a, b) => a + b) === 1;
  const isLikeliest = probabilities[confusion.indexOf(1)]! > Math.max(...probabilities) - 1e-4;
  demand(isCountedOnce && isLikeliest, `cell ${cell} of the grid differs from that cell scored alone`);
}

const gridMatchesCells: Check = async (fusion, { widths, classes, seed }, { engine }) => {
  const network = new Network(fusion, widths, classes);
  const random = new Random(seed);
  const utterances = [0, 1, 2, 3, 4];
  const levels = network.modalities.map(() => 1 + random.below(9));
  const sources = randomSources(network, utterances.length, levels, random);
  const weights = livelyWeights(network, seed);
  const prior = Array.from({ length: classes }, (_, label) => Number(label === 1));
  const strides = levels.map((_, axis) => sizeOf(levels.slice(axis + 1)));
  const counts = utterances.map(() => new Uint32Array(sizeOf(levels) * classes ** 2));
  const axes = sources.map((source, axis) => ({
    segments: [{ ...source, network, weights }],
    stride: strides[axis]!,
  }));
  await scoreGrid(engine, axes, utterances, {
    labels: utterances.map(() => 0),
    prior,
    countsOf: (utterance) => counts[utterance]!,
  });

  const fit = { weights, prior };
  for (let cell = 0; cell < sizeOf(levels); cell++) {
    const alone = sources.map((source, axis) => {
      const level = Math.floor(cell / strides[axis]!) % levels[axis]!;
      return { ...source, variants: [level] };
    });
    const predicted = await predict(engine, network, fit, alone, everyCopy(utterances, alone));
    for (const utterance of utterances) {
      const probabilities = predicted.subarray(utterance * classes, (utterance + 1) * classes);
      const confusion = counts[utterance]!.subarray(cell * classes ** 2, (cell + 1) * classes ** 2);
      demandSameAnswer(confusion, probabilities, cell);
    }
  }
};

const ignoresOtherCells: Check = async (fusion, { widths, classes, seed }, { engine }) => {
  const network = new Network(fusion, widths, classes);
  const random = new Random(seed);
  const constants = network.constants(livelyWeights(network, seed));
  const lastBranches = network.branchWidths.flat().map((width) => normalValues(width, random));

  /** The scores of a grid's last cell, whose branches are always the same while all others are random. */
  async function lastScores(count: number, lengths: number[]): Promise<string> {
    const [join, shapes] = joinTiles(network, { count, lengths });
    const inputs = shapes.map((shape) => normalValues(sizeOf(shape), random));
    for (const [index, branch] of lastBranches.entries()) {
      const input = inputs[index]!;
      input.set(branch, input.length - branch.length);
    }
    const [scores] = await runOnce(engine.compile(join, shapes, constants), inputs);
    return scores!.slice(-classes).join();
  }

  const utterances = 1 + random.below(4);
  const manyLevels = network.modalities.map(() => 2 + random.below(12));
  const twoLevels = network.modalities.map(() => 2);
  const amongFew = await lastScores(1, twoLevels);
  const amongMany = await lastScores(utterances, manyLevels);
  demand(amongFew === amongMany, "a cell's scores change with the other cells that are asked for");
};

const learns: Check = async (fusion, { widths, classes, seed }, { engine }) => {
  const random = new Random(seed);
  const labels = Array.from({ length: 400 }, () => random.below(classes));
  const rowsOf = (): number[][] =>
    labels.map((label) =>
      Array.from({ length: classes }, (_, column) => random.normal() + (column === label ? 3 : 0)),
    );
  const features = perModality(Object.keys(widths) as Modality[], rowsOf);
  const accuracy = await heldOutAccuracy(engine, fusion, { features, labels, seed });
  demand(accuracy > 0.85, `it reaches accuracy ${accuracy} on a task that any model should solve`);
};

/** What every fusion must do, the user's own included. A check throws an error that says what failed; a `fatal` one means wrong numbers. */
export const fusionChecks = [
  { check: 'its output and gradients, compiled, equal eager tfjs', fatal: true, run: matchesEager },
  { check: 'the broadcast grid equals each cell scored alone', fatal: true, run: gridMatchesCells },
  {
    check: 'a cell has the same bytes whatever other cells are asked for',
    fatal: false,
    run: ignoresOtherCells,
  },
  { check: 'it learns a plain signal', fatal: false, run: learns },
];

export interface FusionFailure {
  check: string;
  message: string;
  /** The fusion would give wrong numbers. */
  fatal: boolean;
}

/** Runs every check on a fusion, and returns what failed. */
export async function checkFusion(
  fusion: Fusion,
  modalities: readonly Modality[] = MODALITIES,
  engine: EngineName = 'onnx',
): Promise<FusionFailure[]> {
  await import('./tfjs.ts');
  const trial = { widths: perModality(modalities, (_, place) => 5 + place), classes: 3, seed: 1 };
  const engines = { engine: await openEngine(engine), eager: eagerEngine('cpu') };
  const failures: FusionFailure[] = [];
  for (const { check, fatal, run } of fusionChecks) {
    try {
      await run(fusion, trial, engines);
    } catch (error) {
      failures.push({ check, message: (error as Error).message, fatal });
    }
  }
  return failures;
}
