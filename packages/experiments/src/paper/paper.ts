import { MODALITIES } from '@noisegrid/corpus';
import type { Experiment } from './experiment.ts';
import { noiseFigure } from './figures.ts';
import { fusionTable } from './fusion-table.ts';
import { rankFeatures } from './ranking.ts';
import type { PaperContext } from './runner.ts';

/** Runs every experiment of the paper that the corpus can support. `pretrained` lets encoders into the ranking. */
export async function paperExperiments(context: PaperContext, pretrained: boolean): Promise<Experiment[]> {
  const { ranking, features } = await rankFeatures(context, pretrained);
  const figures = [];
  for (const modality of MODALITIES) figures.push(await noiseFigure(context, modality, features));
  return [ranking, ...figures, await fusionTable(context, features)];
}
