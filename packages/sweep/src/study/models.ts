import { canonical, InputError, MODALITIES, type Modality } from '@noisegrid/corpus';
import { DEFAULT_FUSIONS, fusions, loadFusion } from '@noisegrid/fusion';
import { classifier, type Fusion } from '@noisegrid/models';

export interface FusionModule {
  file: string;
  hash: string;
}

type Modules = Record<string, FusionModule>;

/** A model as plain data, so that it can cross to a worker and go into a key. */
export interface ModelSpec {
  name: string;
  /** Absent for a model of one modality. */
  fusion?: string;
  /** Where the fusion is the user's own. */
  module?: FusionModule;
  /** In the order text, audio, face. */
  modalities: Modality[];
}

export const fusionOf = async ({ fusion, module }: ModelSpec): Promise<Fusion> =>
  module ? loadFusion(module.file, module.hash) : fusion ? fusions[fusion]! : classifier;

export const singleModel = (modality: Modality): ModelSpec => ({ name: modality, modalities: [modality] });

/** Reads a name such as `text`, `late` or `tensor:text+audio`. A bare fusion takes the `usual` modalities. */
function parseModel(given: string, usual: readonly Modality[], modules: Modules = {}): ModelSpec {
  const [fusion = '', list] = canonical(given).replaceAll(' ', '').split(':');
  const single = MODALITIES.find((modality) => modality === fusion);
  if (single && !list) return singleModel(single);
  const named = list?.split('+') ?? usual;
  const modalities = MODALITIES.filter((modality) => named.includes(modality));
  const names = [...Object.keys(fusions), ...Object.keys(modules)];
  if (!names.includes(fusion) || modalities.length < named.length) {
    const known = [...MODALITIES, ...names].join(', ');
    throw new InputError({
      cause: `There is no model "${given}".`,
      fix: `The models are ${known}; a fusion may name its modalities, as in tensor:text+audio.`,
    });
  }
  if (modalities.length < 2) {
    throw new InputError({
      cause: `The model "${given}" fuses two or three modalities, but has only ${modalities.join() || 'none'}.`,
      fix: 'Leave it out, or add a modality.',
    });
  }
  return {
    name: list ? `${fusion}:${modalities.join('+')}` : fusion,
    fusion,
    modalities,
    ...(Object.hasOwn(modules, fusion) && { module: modules[fusion] }),
  };
}

/** The named models, or by default each usable modality and every fusion of them all. */
export function chooseModels(
  names: string[] | undefined,
  usable: Modality[],
  modules: Modules = {},
): ModelSpec[] {
  const taken = Object.keys(modules).find(
    (name) => Object.hasOwn(fusions, name) || MODALITIES.includes(name as Modality),
  );
  if (taken)
    throw new InputError({
      cause: `Your fusion "${taken}" has the name of a built-in model.`,
      fix: 'Rename it.',
    });
  const all = (
    names ?? [...usable, ...(usable.length > 1 ? [...DEFAULT_FUSIONS, ...Object.keys(modules)] : [])]
  ).map((name) => parseModel(name, usable, modules));
  return [...new Map(all.map((model) => [model.name, model])).values()];
}
