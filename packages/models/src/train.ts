import { groupBy } from '@noisegrid/corpus';
import type { Engine } from '@noisegrid/engine';
import { Random, type Seed } from '@noisegrid/noise';
import { everyCopy, packExamples, rowOf, type Example, type Examples, type Source } from './examples.ts';
import type { Fold } from './folds.ts';
import type { Network, Weights } from './network.ts';
import { optimiser } from './optimiser.ts';
import { batchesOf, predictBatches, type Fit } from './predict.ts';
import { classWeightsOf, RECIPES } from './recipes.ts';
import { smote } from './smote.ts';
import { trainable } from './step.ts';
import { adamRule } from './update-rules.ts';

export interface TrainingOptions {
  /** The most epochs. */
  epochs: number;
  /** Epochs without a better validation score before training stops. */
  patience: number;
  batch: number;
  recipe: keyof typeof RECIPES;
}

/** A study's options, with its recipe's defaults for a corpus that trains on about so many rows. */
export function trainingOptions<Given extends Partial<TrainingOptions> & Pick<TrainingOptions, 'recipe'>>(
  given: Given,
  rows: number,
): Given & Pick<TrainingOptions, 'batch' | 'patience'> {
  const recipe = RECIPES[given.recipe];
  const batch = given.batch ?? recipe.batch(rows);
  return { ...given, batch, patience: given.patience ?? recipe.schedule(rows, batch).patience };
}

export const PAPER_TRAINING: TrainingOptions = trainingOptions({ epochs: 100, recipe: 'paper' }, 0);

/** What a model learns from. */
export interface TrainingSet extends Pick<Fold, 'fit' | 'validation'> {
  sources: Source[];
  labels: ArrayLike<number>;
}

/** Each class's share of some utterances. */
export function priorOf(labels: ArrayLike<number>, utterances: number[], classes: number): number[] {
  const counts = Array.from({ length: classes }, () => 0);
  for (const utterance of utterances) counts[labels[utterance]!]!++;
  return counts.map((count) => count / utterances.length);
}

/** The weights that lie `share` of the way from one set to another. */
function blend(from: Weights, to: Weights, share: number): Weights {
  if (share === 1) return to;
  const blended = Object.entries(from).map(([name, values]) => {
    const target = to[name]!;
    const result = new Float32Array(values.length);
    for (let at = 0; at < values.length; at++) result[at] = values[at]! + share * (target[at]! - values[at]!);
    return [name, result] as const;
  });
  return Object.fromEntries(blended);
}

/** Returns a function that gives the shuffled examples of each next pass. There is one set of examples for each of the corpus's copies. */
function passesOver(
  { sources }: TrainingSet,
  examplesOf: (turn: number) => Promise<Example[]>,
  random: Random,
): () => Promise<Examples> {
  const shufflers: ReturnType<typeof packExamples>[] = [];
  let pass = 0;
  return async () => {
    const turn = pass++ % sources[0]!.variants.length;
    shufflers[turn] ??= packExamples(await examplesOf(turn));
    return shufflers[turn](random);
  };
}

/** Each utterance in one copy. Neighbours have different ones, so that every turn sees every level of noise. */
const inTurn = (utterances: number[], [source]: Source[], turn: number): Example[] =>
  utterances.map((utterance, place) => ({ utterance, copy: (turn + place) % source!.variants.length }));

/** The validation groups come in as many copies as it takes to have this many rows. */
const VALIDATION_ROWS = 3000;

function validationExamples({ validation, sources }: TrainingSet): Example[] {
  const turns = Math.min(sources[0]!.variants.length, Math.ceil(VALIDATION_ROWS / validation.length));
  return Array.from({ length: turns }, (_, turn) => inTurn(validation, sources, turn)).flat();
}

/** Returns what gives some examples' probabilities under any fit. Those with equal inputs, as copies of a sentence often have, are worked out once. */
function validator(engine: Engine, network: Network, sources: Source[], examples: Example[]) {
  const { classes } = network;
  const inputsOf = ({ utterance, copy }: Example): string =>
    sources.map((source) => rowOf(source, utterance, copy)).join();
  const alike = [...groupBy(examples.keys(), (place) => inputsOf(examples[place]!)).values()];
  const distinct = alike.map(([first]) => examples[first!]!);
  const batches = [...batchesOf(sources, distinct)];
  return async (fit: Fit): Promise<Float32Array> => {
    const known = await predictBatches(engine, network, fit, { sources, batches });
    const probabilities = new Float32Array(examples.length * classes);
    for (const [row, places] of alike.entries())
      for (const place of places)
        for (let label = 0; label < classes; label++)
          probabilities[place * classes + label] = known[row * classes + label]!;
    return probabilities;
  };
}

/** Trains a network, and returns the weights of the `epoch` that did best on the validation groups; with none, of the last. */
export async function train(
  engine: Engine,
  network: Network,
  trainingSet: TrainingSet,
  options: TrainingOptions,
  seed: Seed,
): Promise<Fit & { epoch: number }> {
  const { sources, labels, fit } = trainingSet;
  const { epochs, patience, batch } = options;
  const recipe = RECIPES[options.recipe];
  const prior = priorOf(labels, fit, network.classes);
  const classWeights = classWeightsOf(prior, recipe.balance);
  const held = validationExamples(trainingSet);
  const validate = validator(engine, network, sources, held);
  const truth = held.map(({ utterance }) => labels[utterance]!);

  const learner = optimiser(engine, network, { batch, seed, rule: recipe.rule, classWeights });
  const schedule = recipe.schedule(fit.length, batch);
  const random = new Random(...seed, 'examples');
  const examplesOf = async (turn: number): Promise<Example[]> =>
    recipe.smote ? smote(engine, sources, labels, fit, turn, random) : inTurn(fit, sources, turn);
  const nextPass = passesOver(trainingSet, examplesOf, random);

  let weights = learner.weights();
  let best = { score: -Infinity, epoch: 0, weights };
  for (let epoch = 1, improved = 0; epoch <= epochs && epoch - improved <= patience; epoch++) {
    for (let pass = 0; pass < schedule.passes; pass++)
      await learner.pass(sources, labels, await nextPass(), schedule.pace(epoch));
    weights = blend(weights, learner.weights(), Math.max(schedule.averaging, 1 / epoch));
    const probabilities = await validate({ weights, prior });
    if (probabilities.some(Number.isNaN))
      throw new Error(`Training diverged in epoch ${epoch}: the model's output is not a number.`);
    const score = held.length > 0 ? recipe.score(probabilities, truth, classWeights) : epoch;
    if (score > best.score + schedule.leastGain) improved = epoch;
    // Of equal epochs the later has learned more.
    if (score >= best.score) best = { score, epoch, weights };
  }
  return { weights: best.weights, prior, epoch: best.epoch };
}

const GATE = { steps: 60, batch: 128, rate: 0.02 };

/** Joins classifiers that were trained alone into one fit. Whatever other weights the network has are trained on the validation groups. */
export async function assemble(
  engine: Engine,
  network: Network,
  { sources, labels, validation }: TrainingSet,
  { parts, recipe }: { parts: Fit[]; recipe: TrainingOptions['recipe'] },
  seed: Seed,
): Promise<Fit> {
  const frozen = Object.assign({}, ...parts.map(({ weights }) => weights)) as Weights;
  const { prior } = parts[0]!;
  if (trainable(network, frozen).length === 0) return { weights: frozen, prior };
  // Every class is drawn equally often, so its weight makes it count as it did for the classifiers.
  const { smote: balanced, balance } = RECIPES[recipe];
  const classWeights = prior.map((share) => (balanced ? 1 : share ** (1 - balance)));
  const learner = optimiser(engine, network, {
    batch: GATE.batch,
    seed,
    rule: adamRule,
    frozen,
    classWeights,
  });
  const random = new Random(...seed, 'gate');
  const byClass = [...groupBy(everyCopy(validation, sources), ({ utterance }) => labels[utterance]).values()];
  const examples = Array.from({ length: GATE.steps * GATE.batch }, () => random.pick(random.pick(byClass)));
  await learner.pass(sources, labels, examples, GATE);
  return { weights: learner.weights(), prior };
}
