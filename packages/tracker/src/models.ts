import { readFile } from 'node:fs/promises';
import { InputError } from '@noisegrid/corpus';
import { openDetector, type Detector } from './detector.ts';
import type { TrackerFiles } from './files.ts';
import { openLandmarker, type Landmarker } from './landmarker.ts';

export interface Models extends Landmarker {
  detect: Detector;
}

async function openFile<T>(file: string, model: string, open: (bytes: Uint8Array) => Promise<T>): Promise<T> {
  try {
    return await open(await readFile(file));
  } catch (error) {
    throw new InputError({
      file,
      cause: `it cannot be read as ${model} (${(error as Error).message}).`,
      fix: 'Download it again, or set corpus.tracker to "mediapipe".',
    });
  }
}

async function openModels(files: TrackerFiles): Promise<Models> {
  const landmarker = await openFile(files.landmarker, "MediaPipe's face landmarker", openLandmarker);
  return { ...landmarker, detect: await openFile(files.detector, 'YuNet', openDetector) };
}

const opened = new Map<string, Promise<Models>>();

/** This thread's models, which are opened once. */
export function modelsOf(files: TrackerFiles): Promise<Models> {
  if (!opened.has(files.hash)) opened.set(files.hash, openModels(files));
  return opened.get(files.hash)!;
}
