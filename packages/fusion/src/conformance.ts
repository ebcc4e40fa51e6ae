import { MODALITIES, type Modality } from '@noisegrid/corpus';
import { eagerEngine, openEngine, sizeOf, type Engine } from '@noisegrid/engine';
import { denseTable } from '@noisegrid/features';
import { argmax } from '@noisegrid/metrics';
import {
  assemble,
  networkFor,
  batchShapes,
  classifier,
  everyCopy,
  fitScaling,
  gradients,
  joinTiles,
  Network,
  predict,
  scalerOf,
  scoreGrid,
  train,
  type Fusion,
  type Source,
  type Weights,
} from '@noisegrid/models';
import * as tf from '@tensorflow/tfjs';
import { Random } from '@noisegrid/noise';

/** The sizes and seed of one trial of a check. */
export interface Case {
  widths: Partial<Record<Modality, number>>;
  classes: number;
  seed: number;
}

type Check = (fusion: Fusion, trial: Case, eager?: Engine) => Promise<void>;

function demand(holds: boolean, message: string): void {
  if (!holds) throw new Error(message);
}

function demandClose(actual: Float32Array, expected: Float32Array, what: string): void {
  const scale = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-2);
  const gap = expected.reduce((most, value, at) => Math.max(most, Math.abs(value - actual[at]!)), 0);
  demand(
    actual.length === expected.length && gap < 1e-3 * scale,
    `${what} differs by ${gap}, on a scale of ${scale}`,
  );
}

const values = (length: number, random: Random): Float32Array =>
  Float32Array.from({ length }, () => random.normal());

/** Random features at `levels` levels, of which some are missing and some repeat the level before. */
function randomSources(network: Network, utterances: number, levels: number[], random: Random): Source[] {
  return network.modalities.map((modality, axis) => {
    const [count, width] = [levels[axis]!, network.widths[modality]! - 1];
    const table = denseTable(utterances, count, [width]);
    for (let row = 0; row < utterances * count; row++) {
      if (random.uniform() < 0.7) table.rows.values.set(values(width, random), row * width);
      if (row % count > 0 && random.uniform() < 0.3) table.index[row] = table.index[row - 1]!;
    }
    return {
      table,
      variants: Array.from({ length: count }, (_, level) => level),
      scaler: scalerOf(table.rows, fitScaling(table.rows, [...table.index])),
    };
  });
}

/** Starting weights are so small that one class always wins, which would hide most faults. */
const livelyWeights = (network: Network, seed: number): Weights =>
  Object.fromEntries(
    Object.entries(network.initialWeights([seed])).map(([name, own]) => [
      name,
      own.map((value, at) => (name.endsWith('bias') ? value / 4 : 2.5 * value || 0.2 * Math.sin(at + 1))),
    ]),
  );

const matchesEager: Check = async (fusion, { widths, classes, seed }, eager = eagerEngine('cpu')) => {
  // Keeps tfjs from advising, on the console, that this tiny check would run faster on tfjs-node.
  tf.env().set('PROD', true);
  const [network, random] = [new Network(fusion, widths, classes), new Random(seed)];
  const count = network.weights.size;
  const shapes = [...network.weightShapes, ...batchShapes(network, 3)];
  const inputs = [
    ...Object.values(livelyWeights(network, seed)),
    ...shapes.slice(count).map((shape) => values(sizeOf(shape), random)),
  ];
  const results = [];
  for (const engine of [await openEngine('onnx'), eager]) {
    const program = await engine.compile(
      (all) => [
        network.forward(all.slice(count), network.bind(all.slice(0, count))),
        ...gradients(network, all.slice(0, count), all.slice(count)),
      ],
      shapes,
    );
    results.push(await program.run(inputs));
    await program.dispose();
  }
  const names = ['the output', ...Array.from(network.weights.keys(), (name) => `the gradient of ${name}`)];
  for (const [at, name] of names.entries()) demandClose(results[0]![at]!, results[1]![at]!, name);
};

const gridMatchesCells: Check = async (fusion, { widths, classes, seed }) => {
  const [engine, network, random] = [
    await openEngine('onnx'),
    new Network(fusion, widths, classes),
    new Random(seed),
  ];
  const [utterances, levels] = [[0, 1, 2, 3, 4], network.modalities.map(() => 1 + random.below(9))];
  const sources = randomSources(network, utterances.length, levels, random);
  const fit = {
    weights: livelyWeights(network, seed),
    prior: Array.from({ length: classes }, (_, label) => Number(label === 1)),
  };
  const strides = levels.map((_, axis) => sizeOf(levels.slice(axis + 1)));
  const counts = utterances.map(() => new Uint32Array(sizeOf(levels) * classes ** 2));
  const axes = sources.map((source, axis) => ({
    segments: [{ ...source, network, weights: fit.weights }],
    stride: strides[axis]!,
  }));
  await scoreGrid(engine, axes, utterances, {
    labels: utterances.map(() => 0),
    prior: fit.prior,
    countsOf: (utterance) => counts[utterance]!,
  });

  for (let cell = 0; cell < sizeOf(levels); cell++) {
    const alone = sources.map((source, axis) => ({
      ...source,
      variants: [Math.floor(cell / strides[axis]!) % levels[axis]!],
    }));
    const probabilities = await predict(engine, network, fit, alone, everyCopy(utterances, alone));
    for (const utterance of utterances) {
      const own = probabilities.subarray(utterance * classes, (utterance + 1) * classes);
      const confusion = counts[utterance]!.subarray(cell * classes ** 2, (cell + 1) * classes ** 2);
      demand(Math.abs(own.reduce((a, b) => a + b) - 1) < 1e-4, 'the probabilities do not add up to 1');
      demand(
        confusion.reduce((a, b) => a + b) === 1 && own[confusion.indexOf(1)]! > Math.max(...own) - 1e-4,
        `cell ${cell} of the grid differs from that cell scored alone`,
      );
    }
  }
};

const ignoresOtherCells: Check = async (fusion, { widths, classes, seed }) => {
  const [engine, network, random] = [
    await openEngine('onnx'),
    new Network(fusion, widths, classes),
    new Random(seed),
  ];
  const lasts = network.branchWidths.flat().map((width) => values(width, random));
  const results = [];
  for (const tiling of [
    { count: 1, lengths: network.modalities.map(() => 2) },
    { count: 1 + random.below(4), lengths: network.modalities.map(() => 2 + random.below(12)) },
  ]) {
    const [join, shapes] = joinTiles(network, tiling);
    const inputs = shapes.map((shape) => values(sizeOf(shape), random));
    inputs.forEach((input, at) => input.set(lasts[at]!, input.length - lasts[at]!.length));
    const program = await engine.compile(join, shapes, network.constants(livelyWeights(network, seed)));
    results.push((await program.run(inputs))[0]!.slice(-classes).join());
    await program.dispose();
  }
  demand(results[0] === results[1], "a cell's scores change with the other cells that are asked for");
};

/** Trains a fusion on the first 80% of some rows and returns its accuracy on the rest. */
export async function heldOutAccuracy(
  fusion: Fusion,
  features: Partial<Record<Modality, number[][]>>,
  labels: number[],
  seed: number,
): Promise<number> {
  const engine = await openEngine('onnx');
  const rows = [...labels.keys()];
  const [fit, validation, test] = [
    [0, 0.65],
    [0.65, 0.8],
    [0.8, 1],
  ].map(([from, to]) => rows.slice(from! * rows.length, to! * rows.length)) as [number[], number[], number[]];
  const classes = Math.max(...labels) + 1;
  const network = new Network(
    fusion,
    Object.fromEntries(Object.entries(features).map(([modality, own]) => [modality, own[0]!.length + 1])),
    classes,
  );
  const sources = network.modalities.map((modality): Source => {
    const table = denseTable(rows.length, 1, [network.widths[modality]! - 1]);
    table.rows.values.set(features[modality]!.flat());
    return { table, variants: [0], scaler: scalerOf(table.rows, fitScaling(table.rows, fit)) };
  });
  const [lesson, options] = [
    { sources, labels, fit, validation },
    { epochs: 40, patience: 10, batch: 32, recipe: 'steady' } as const,
  ];
  const parts = [];
  for (const [at, modality] of fusion.trainedApart ? network.modalities.entries() : []) {
    parts.push(
      await train(
        engine,
        networkFor(classifier, [modality], [sources[at]!], classes),
        { ...lesson, sources: [sources[at]!] },
        options,
        [seed],
      ),
    );
  }
  const trained = await (fusion.trainedApart
    ? assemble(engine, network, lesson, { parts, recipe: options.recipe }, [seed])
    : train(engine, network, lesson, options, [seed]));
  const probabilities = await predict(engine, network, trained, sources, everyCopy(test, sources));
  return (
    test.filter((row, at) => argmax(probabilities, at * classes, classes) === labels[row]).length /
    test.length
  );
}

const learns: Check = async (fusion, { widths, classes, seed }) => {
  const random = new Random(seed);
  const labels = Array.from({ length: 400 }, () => random.below(classes));
  const rowsOf = (): number[][] =>
    labels.map((label) =>
      Array.from({ length: classes }, (_, column) => random.normal() + (column === label ? 3 : 0)),
    );
  const accuracy = await heldOutAccuracy(
    fusion,
    Object.fromEntries(Object.keys(widths).map((modality) => [modality, rowsOf()])),
    labels,
    seed,
  );
  demand(accuracy > 0.85, `it reaches accuracy ${accuracy} on a task that any model should solve`);
};

/** What every fusion must do, the user's own included. Each check throws an error that says what failed. */
export const fusionChecks: Record<string, Check> = {
  'its output and gradients, compiled, equal eager tfjs': matchesEager,
  'the broadcast grid equals each cell scored alone': gridMatchesCells,
  'a cell has the same bytes whatever other cells are asked for': ignoresOtherCells,
  'it learns a plain signal': learns,
};

/** Runs every check on a fusion, and returns what failed. */
export async function checkFusion(
  fusion: Fusion,
  modalities: readonly Modality[] = MODALITIES,
): Promise<{ check: string; message: string }[]> {
  const trial = {
    widths: Object.fromEntries(modalities.map((modality, at) => [modality, 5 + at])),
    classes: 3,
    seed: 1,
  };
  const failures: { check: string; message: string }[] = [];
  for (const [check, run] of Object.entries(fusionChecks))
    await run(fusion, trial).catch(({ message }: Error) => failures.push({ check, message }));
  return failures;
}
