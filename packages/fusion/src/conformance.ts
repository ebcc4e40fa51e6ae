import { MODALITIES, perModality, type Modality } from '@noisegrid/corpus';
import { eagerEngine, openEngine, sizeOf, type Engine, type EngineName } from '@noisegrid/engine';
import { denseTable } from '@noisegrid/features';
import {
  batchShapes,
  everyCopy,
  fitScaling,
  gradients,
  joinTiles,
  Network,
  predict,
  scalerOf,
  scoreGrid,
  type Fusion,
  type Source,
  type Weights,
} from '@noisegrid/models';
import { Random } from '@noisegrid/noise';
import { heldOutAccuracy } from './held-out.ts';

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
      scaler: scalerOf(table, fitScaling(table.rows, [...table.index])),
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

const matchesEager: Check = async (fusion, { widths, classes, seed }, engines) => {
  const network = new Network(fusion, widths, classes);
  const random = new Random(seed);
  const count = network.weights.size;
  const shapes = [...network.weightShapes, ...batchShapes(network, 3)];
  const inputs = [
    ...Object.values(livelyWeights(network, seed)),
    ...shapes.slice(count).map((shape) => values(sizeOf(shape), random)),
  ];
  const results = [];
  for (const engine of [engines.engine, engines.eager]) {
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

const gridMatchesCells: Check = async (fusion, { widths, classes, seed }, { engine }) => {
  const network = new Network(fusion, widths, classes);
  const random = new Random(seed);
  const utterances = [0, 1, 2, 3, 4];
  const levels = network.modalities.map(() => 1 + random.below(9));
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

const ignoresOtherCells: Check = async (fusion, { widths, classes, seed }, { engine }) => {
  const network = new Network(fusion, widths, classes);
  const random = new Random(seed);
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
  const trial = { widths: perModality(modalities, (_, place) => 5 + place), classes: 3, seed: 1 };
  const engines = { engine: await openEngine(engine), eager: eagerEngine('cpu') };
  const failures: FusionFailure[] = [];
  for (const { check, fatal, run } of fusionChecks)
    await run(fusion, trial, engines).catch(({ message }: Error) => failures.push({ check, message, fatal }));
  return failures;
}
