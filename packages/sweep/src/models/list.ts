import { canonical, InputError } from '@noisegrid/corpus';
import { linearModels } from './linear.ts';
import type { Model, ModelChoices, ModelKind, ModelSpec } from './model.ts';
import { networks } from './network.ts';

/** Every kind of model. Results list the default models in this order. */
export const MODEL_KINDS: ModelKind[] = [linearModels, networks];

export async function openModel(spec: ModelSpec): Promise<Model> {
  return MODEL_KINDS.find(({ name }) => name === spec.kind)!.open(spec);
}

const headsOf = (choices: ModelChoices): string[] => MODEL_KINDS.flatMap((kind) => kind.heads(choices));

/** Reads a name such as `text`, `late` or `tensor:text+audio`. */
function parseModel(given: string, choices: ModelChoices): ModelSpec {
  const [head = '', inputs] = canonical(given).replaceAll(' ', '').split(':');
  const kind = MODEL_KINDS.find((known) => known.heads(choices).includes(head));
  const spec = kind?.specOf({ head, inputs: inputs?.split('+') }, choices);
  if (spec) return spec;
  throw new InputError({
    cause: `There is no model "${given}".`,
    fix: `The models are ${headsOf(choices).join(', ')}; a fusion may name its modalities, as in tensor:text+audio.`,
  });
}

/** The named models, or by default all that the usable modalities support. */
export function chooseModels(names: string[] | undefined, choices: ModelChoices): ModelSpec[] {
  const heads = headsOf(choices);
  const taken = heads.find((head, place) => heads.indexOf(head) < place);
  if (taken)
    throw new InputError({
      cause: `Your fusion "${taken}" has the name of a built-in model.`,
      fix: 'Rename it.',
    });
  const wanted = names ?? MODEL_KINDS.flatMap((kind) => kind.defaults(choices));
  const specs = wanted.map((name) => parseModel(name, choices));
  return [...new Map(specs.map((spec) => [spec.name, spec])).values()];
}
