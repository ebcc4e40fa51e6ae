import type { Modality } from '@noisegrid/corpus';
import { DRAW_VARIANTS, levelVariant } from '@noisegrid/inputs';
import { AXIS_OF, type Training } from '@noisegrid/study';
import { task, type Get, type Job, type Step } from '@noisegrid/tasks';
import { MOST_TEST_BYTES } from '../models/external/input-files.ts';
import { openModel } from '../models/list.ts';
import type { FitRequest, FoldData, ModelSpec } from '../models/model.ts';
import type { Setup } from './setup.ts';

interface ExternalInput {
  spec: ModelSpec;
  data: FoldData;
  request: FitRequest<unknown>;
}

const externalJob = {
  name: 'external',
  stage: 'external models',
  late: true,
  waits: true,
  async run({ spec, data, request }: ExternalInput, signal?: AbortSignal): Promise<unknown> {
    const model = await openModel(spec);
    return model.fit(data, { ...request, questions: { ...request.questions!, signal } });
  },
} satisfies Job;

/** A fit as it would be planned for any other model. */
interface PlannedFit {
  training: Training;
  fold: number;
  /** The variants to train on. */
  trainedOn: number[];
  key: unknown[];
  seconds: number;
  dataOf(get: Get): Promise<FoldData>;
}

/** Every variant of a modality that is scored, each with what it holds: the axis's and the points'. */
function testedVariants({ grid, points }: Setup, modality: Modality): [number, unknown][] {
  const tested = new Map<number, unknown>();
  for (const { variants } of points)
    if (variants[modality]) tested.set(variants[modality].variant, variants[modality].name);
  for (const [place, level] of grid[AXIS_OF[modality]].entries()) tested.set(levelVariant(place), level);
  return [...tested];
}

/** The one task in which an external model trains on a fold and answers all that it will be asked there. */
export function externalFit(setup: Setup, spec: ModelSpec, planned: PlannedFit): Step<unknown> {
  const { design, folds, seed } = setup;
  const { training, fold, trainedOn } = planned;
  const { trains, reads, hash } = spec.external!;
  const plan = setup.inputs[reads]!.signals;
  const signals = plan.of(fold);
  const tested = testedVariants(setup, reads).filter(
    ([variant]) => !trains || training !== 'matched' || variant === trainedOn[0],
  );
  const variants = tested.map(([variant]) => variant);

  // A model that does not train answers at once for all the folds that have the same inputs.
  const served = trains ? [folds[fold]!] : folds.filter((_, other) => plan.of(other).key === signals.key);
  const test = served.flatMap((servedFold) => servedFold.test);
  const taught = trains ? [...folds[fold]!.fit, ...folds[fold]!.validation] : [];
  const key = trains ? planned.key : [hash, design.classes, seed];

  const bytesOf = (utterances: number[]): number =>
    utterances.reduce((sum, utterance) => sum + (plan.bytesOf?.(utterance) ?? 0), 0);
  const copies = training === 'mixed' ? DRAW_VARIANTS.length : 1;
  return task(externalJob, {
    // Answers are kept by utterance number, which changes with the order of the table's rows.
    key: [key, signals.key, tested, test],
    seconds: planned.seconds,
    fits: Number(trains),
    disk: copies * bytesOf(taught) + Math.min(MOST_TEST_BYTES, variants.length * bytesOf(test)),
    needs: [signals],
    async input(get) {
      const data = await planned.dataOf(get);
      const { classes } = design;
      const questions = { signals: await get(signals), bytesOf: plan.bytesOf, variants, classes };
      const request: FitRequest<unknown> = {
        variants: { [reads]: trainedOn },
        seed: [seed, fold],
        parts: [],
        questions,
      };
      return { spec, data: { ...data, fold: { ...data.fold, test } }, request };
    },
  });
}
