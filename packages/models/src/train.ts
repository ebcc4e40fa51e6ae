import { groupBy } from '@noisegrid/corpus';
import type { Engine } from '@noisegrid/engine';
import { argmax, confusionOf, macroF1 } from '@noisegrid/metrics';
import { Random, type Seed } from '@noisegrid/noise';
import { everyCopy, packExamples, type Source } from './examples.ts';
import type { Fold } from './folds.ts';
import type { Network, Weights } from './network.ts';
import { optimiser } from './optimiser.ts';
import { predict, type Fit } from './predict.ts';
import { smote } from './smote.ts';
import { trainable } from './step.ts';

export interface TrainingOptions {
  /** The most epochs. */
  epochs: number;
  /** Epochs without a better validation score before training stops. */
  patience: number;
  batch: number;
}

export const PAPER_TRAINING: TrainingOptions = { epochs: 100, patience: 10, batch: 128 };

/** What a network learns from. */
export interface Lesson extends Pick<Fold, 'fit' | 'validation'> {
  sources: Source[];
  labels: ArrayLike<number>;
}

/**
 * Trains a network as the paper did, and returns the weights of the `epoch` with the best macro-F1 on the validation
 * groups; with none, of the last. With several noisy copies of the corpus, the epochs take them in turn.
 */
export async function train(
  engine: Engine,
  network: Network,
  { sources, labels, fit, validation }: Lesson,
  { epochs, patience, batch }: TrainingOptions,
  seed: Seed,
): Promise<Fit & { epoch: number }> {
  const { classes } = network;
  const prior = Array.from(
    { length: classes },
    (_, label) => fit.filter((utterance) => labels[utterance] === label).length / fit.length,
  );
  const held = everyCopy(validation, sources);
  const truth = held.map(({ utterance }) => labels[utterance]!);

  const learner = await optimiser(engine, network, batch, seed);
  const random = new Random(...seed, 'examples');
  const shufflers: ReturnType<typeof packExamples>[] = [];
  let best = { score: -1, epoch: 0, weights: learner.weights() };
  for (let epoch = 1, improved = 0; epoch <= epochs && epoch - improved <= patience; epoch++) {
    const copy = (epoch - 1) % sources[0]!.variants.length;
    shufflers[copy] ??= packExamples(await smote(engine, sources, labels, fit, copy, random));
    await learner.epoch(sources, labels, shufflers[copy](random));
    const weights = learner.weights();
    const probabilities = await predict(engine, network, { weights, prior }, sources, held);
    if (probabilities.some(Number.isNaN))
      throw new Error(`Training diverged in epoch ${epoch}: the model's output is not a number.`);
    const score = macroF1(
      confusionOf(
        truth,
        held.map((_, at) => argmax(probabilities, at * classes, classes)),
        classes,
      ),
      classes,
    );
    if (score > best.score || held.length === 0) improved = epoch;
    // Of equal epochs the later has learned more.
    if (score >= best.score) best = { score, epoch, weights };
  }
  return { weights: best.weights, prior, epoch: best.epoch };
}

const GATE = { steps: 60, batch: 128, rate: 0.02 };

/**
 * Joins classifiers that were trained alone into one fit. Whatever other weights the network has are trained on the
 * validation groups, drawing every class equally often as SMOTE does.
 */
export async function assemble(
  engine: Engine,
  network: Network,
  { sources, labels, validation }: Lesson,
  parts: Fit[],
  seed: Seed,
): Promise<Fit> {
  const [frozen, prior] = [
    Object.assign({}, ...parts.map(({ weights }) => weights)) as Weights,
    parts[0]!.prior,
  ];
  if (trainable(network, frozen).length === 0) return { weights: frozen, prior };
  const [learner, random] = [
    await optimiser(engine, network, GATE.batch, seed, frozen),
    new Random(...seed, 'gate'),
  ];
  const byClass = [...groupBy(everyCopy(validation, sources), ({ utterance }) => labels[utterance]).values()];
  await learner.epoch(
    sources,
    labels,
    Array.from({ length: GATE.steps * GATE.batch }, () => random.pick(random.pick(byClass))),
    GATE.rate,
  );
  return { weights: learner.weights(), prior };
}
