import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { BUILT_IN_TRACKER, hashFile, InputError } from '@noisegrid/corpus';
import { pinnedFile, type DownloadOptions, type Pin } from '@noisegrid/encoders';

export interface TrackerFiles {
  detector: string;
  landmarker: string;
  /** Names both files' contents, for cache keys and the manifest. */
  hash: string;
}

const DETECTOR = 'yunet_n_dynamic.onnx';
const LANDMARKER = 'face_landmarker.task';

export const MAKERS_FILES = {
  detector: {
    url: `https://raw.githubusercontent.com/ShiqiYu/libfacedetection.train/0047ac24afb1a50a0c6105001c89d1b5b805dbf1/onnx/${DETECTOR}`,
    sha256: '104ee26c71d5c270ce79a6b3dced91c91013260d29a6bf18f9296c5b8c4c2b12',
  },
  landmarker: {
    url: `https://storage.googleapis.com/mediapipe-models/face_landmarker/face_landmarker/float16/1/${LANDMARKER}`,
    sha256: '64184e229b263107bc2b804c6625db1341ff2bb731874b0bcc2fe6544e0bc9ff',
  },
};

const FOLDER_FIX = `corpus.tracker is "mediapipe", or a folder that holds ${DETECTOR} and ${LANDMARKER}.`;

async function describeFiles(detector: string, landmarker: string): Promise<TrackerFiles> {
  const hashes = await Promise.all([detector, landmarker].map(hashFile));
  return { detector, landmarker, hash: hash('sha256', hashes.join()) };
}

/** Both files from the model cache, where they are fetched to if need be. */
export async function fetchFiles(
  sources: typeof MAKERS_FILES,
  options?: DownloadOptions,
): Promise<TrackerFiles> {
  const fix = `Try again, or download ${sources.detector.url} and ${sources.landmarker.url} elsewhere, and give the folder that holds both as corpus.tracker.`;
  const pinOf = (source: typeof sources.detector): Pin => ({ ...source, setting: 'corpus.tracker', fix });
  const detector = await pinnedFile(pinOf(sources.detector), options);
  const landmarker = await pinnedFile(pinOf(sources.landmarker), options);
  return describeFiles(detector, landmarker);
}

/** `choice` is "mediapipe" for the makers' own files, or the absolute path of a folder that holds the two. */
export async function trackerFiles(choice: string, options?: DownloadOptions): Promise<TrackerFiles> {
  if (choice === BUILT_IN_TRACKER) return fetchFiles(MAKERS_FILES, options);
  if (!statSync(choice, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError({ file: choice, cause: 'there is no such folder.', fix: FOLDER_FIX });
  const detector = join(choice, DETECTOR);
  const landmarker = join(choice, LANDMARKER);
  const problems = [detector, landmarker]
    .filter((file) => !statSync(file, { throwIfNoEntry: false })?.isFile())
    .map((file) => ({ file, cause: "the tracker's model is not there.", fix: FOLDER_FIX }));
  if (problems.length > 0) throw new InputError(problems);
  return describeFiles(detector, landmarker);
}
