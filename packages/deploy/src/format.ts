import { join } from 'node:path';
import { InputError, readText, type Modality } from '@noisegrid/corpus';
import type { AxisName, Levels, Origin } from '@noisegrid/metrics';
import type { Scaling } from '@noisegrid/models';
import type { Study } from '@noisegrid/study';
import type { FamiliarWords } from './familiar-words.ts';
import { withPrecisions } from './precisions.ts';
import type { TestedSpeakers } from './speakers.ts';
import type { SpeechLevel } from './speech-level.ts';

export const MODEL_FORMAT = 2;

/** The name of a model's own copy of the speech detector that its study gave as a path. */
export const DETECTOR_FILE = 'silero_vad.onnx';

export interface ModelInput {
  modality: Modality;
  /** Of ready-made features. */
  columns?: string[];
  scaling: Scaling;
  /** The words of the scaling's vocabulary. */
  terms?: string[];
}

/** The contents of an exported model's model.json. */
export interface Manifest {
  format: number;
  noisegrid: string;
  /** Of the sweep that it comes from. */
  origin?: Origin;
  model: string;
  training: string;
  classes: string[];
  synthetic: boolean;
  features: Study['features'];
  noise: Pick<Study['noise'], 'normalise'> & { detector?: string };
  corpus: Pick<Study['corpus'], 'spellings' | 'confidence'>;
  /** Its words are not respelled. */
  asWritten?: true;
  /** The revision of each pretrained model that the features come from. */
  revisions: Record<string, string>;
  /** In the order of model.onnx's inputs. */
  inputs: ModelInput[];
  /** What the sweep's input was like. `novelty` has a limit for each level of a modality with dense features. */
  tested: {
    words?: FamiliarWords;
    level?: SpeechLevel;
    speakers?: TestedSpeakers;
    novelty: Partial<Record<Modality, number[]>>;
  };
  /** For each cell of the sweep, with the last axis varying fastest, 1 if its interval was at or over the floor. */
  safe: { floor: number; axes: AxisName[]; levels: Levels; cells: string };
}

/** Format 1 has words as written and faces of any confidence. All that it tells of its sweep's input is its vocabulary. */
function fromFormat1(manifest: Manifest): Manifest {
  const { terms, scaling } = manifest.inputs.find(({ modality }) => modality === 'text') ?? {};
  // The last feature is the share of known terms, which is no more than that of known words.
  const words = terms && {
    common: terms.filter((term) => !term.includes(' ')),
    share: scaling!.mean.at(-1)!,
  };
  return { ...manifest, asWritten: true, corpus: { confidence: 0 }, tested: { words, novelty: {} } };
}

/** A study of new recordings, read and measured as the model's own corpus was. An encoder with no recorded precision ran in float32. */
export function studyFor(manifest: Manifest, folder: string, study: Study): Study {
  const { detector = study.noise.detector, normalise } = manifest.noise;
  return {
    ...study,
    asWritten: manifest.asWritten,
    corpus: {
      ...study.corpus,
      confidence: manifest.corpus.confidence,
      spellings: { ...study.corpus.spellings, ...manifest.corpus.spellings },
    },
    features: withPrecisions(manifest.features, (modality) =>
      manifest.revisions[modality] ? 'float32' : undefined,
    ),
    noise: {
      ...study.noise,
      normalise,
      detector: manifest.noise.detector === DETECTOR_FILE ? join(folder, DETECTOR_FILE) : detector,
    },
  };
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
  return manifest.format === 1 ? fromFormat1(manifest as Manifest) : (manifest as Manifest);
}
