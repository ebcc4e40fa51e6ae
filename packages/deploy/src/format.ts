import { join } from 'node:path';
import { InputError, readText, type Modality } from '@noisegrid/corpus';
import type { AxisName, Levels } from '@noisegrid/metrics';
import type { Scaling } from '@noisegrid/models';
import type { Study } from '@noisegrid/sweep';

export const MODEL_FORMAT = 1;

/** The contents of an exported model's model.json. */
export interface Manifest {
  format: number;
  noisegrid: string;
  model: string;
  training: string;
  classes: string[];
  synthetic: boolean;
  features: Study['features'];
  noise: Pick<Study['noise'], 'normalise'>;
  /** The revision of each pretrained model that the features come from. */
  revisions: Record<string, string>;
  /** In the order of model.onnx's inputs. `terms` are the vocabulary's words, and `columns` those of ready-made features. */
  inputs: { modality: Modality; columns?: string[]; scaling: Scaling; terms?: string[] }[];
  /** For each cell of the sweep, with the last axis varying fastest, 1 if its interval was at or over the floor. */
  safe: { floor: number; axes: AxisName[]; levels: Levels; cells: string };
}

export async function readManifest(folder: string): Promise<Manifest> {
  const file = join(folder, 'model.json');
  const text = await readText(file);
  let manifest: Partial<Manifest> | undefined;
  try {
    manifest = JSON.parse(text) as Manifest;
  } catch {}
  if (!manifest?.format || !manifest.inputs)
    throw new InputError({
      file,
      cause: 'it does not describe an exported model.',
      fix: 'Name a folder that "noisegrid export" wrote.',
    });
  if (manifest.format > MODEL_FORMAT)
    throw new InputError({
      file,
      cause: `its format is ${manifest.format}, and this release reads up to ${MODEL_FORMAT}.`,
      fix: 'Upgrade noisegrid.',
    });
  return manifest as Manifest;
}
