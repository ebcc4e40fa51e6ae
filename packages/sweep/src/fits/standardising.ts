import type { Modality } from '@noisegrid/corpus';
import { CLEAN_VARIANT } from '@noisegrid/inputs';
import type { Estimate } from '@noisegrid/metrics';
import { heldOutF1, isClearlyBetter } from '@noisegrid/models';
import type { Seed } from '@noisegrid/noise';
import { gather, task, type Job, type Step } from '@noisegrid/tasks';
import { linearCosts } from '../models/linear-costs.ts';
import { sizeOfInputs, type FoldData } from '../models/model.ts';
import { linearTrainingSet } from '../models/sources.ts';
import { foldDataOf, type Setup } from './setup.ts';

/** Whether a modality is better standardised within each speaker. That also erases how speakers' class mixes differ, so it is tried on the training groups. */
export const standardiseJob = {
  name: 'standardise',
  stage: 'training',
  async run({
    data,
    modality,
    seed,
  }: {
    data: FoldData;
    modality: Modality;
    seed: Seed;
  }): Promise<{ withinSpeakers: boolean }> {
    const scoreWith = (within: boolean): Promise<Estimate> => {
      const chosen = { ...data, withinSpeakers: { [modality]: within } };
      return heldOutF1(linearTrainingSet(chosen, modality, [CLEAN_VARIANT]), seed);
    };
    // It holds up far better under noise, so it wins a tie.
    return { withinSpeakers: !isClearlyBetter(await scoreWith(false), await scoreWith(true)) };
  },
} satisfies Job;

export type Standardising = Step<{ withinSpeakers: boolean }>;

/** Plans how one modality is standardised in one fold. The choice is made on clean rows, and serves every model and training. */
export function standardisingOf(setup: Setup, modality: Modality, fold: number): Standardising {
  const { folds, options, inputs, seed, design } = setup;
  const choice = modality === 'text' ? 'corpus' : options.standardise;
  if (choice !== 'auto')
    return gather(['standardise', choice], [], () => ({ withinSpeakers: choice === 'speaker' }));
  const { trial, key, fit } = folds[fold]!;
  if (trial !== undefined) return standardisingOf(setup, modality, trial);
  const { table } = inputs[modality]!;
  const costs = linearCosts({ [modality]: sizeOfInputs(inputs[modality]!) }, design.classes.length);
  return task(standardiseJob, {
    key: [inputs[modality]!.cleanKey, key, design.speakersKey, seed, fold],
    seconds: 0.4 * costs.fit([fit.length], 1, options),
    needs: [table(fold)],
    input: async (get) => ({
      data: foldDataOf(setup, fold, { [modality]: await get(table(fold)) }, {}),
      modality,
      seed: [seed, fold],
    }),
  });
}
