import {
  concat,
  findSeats,
  readTrack,
  sceneOf,
  type FaceBlock,
  type Scene,
  type Track,
  type Utterance,
} from '@noisegrid/corpus';
import { faceFeatures } from '@noisegrid/features';
import { rankFrames, seenShare, type FaceLevel } from '@noisegrid/noise';
import type { Job } from '@noisegrid/tasks';
import { attemptRead, type BrokenFile } from '../survey/blame.ts';
import type { FaceMeasure } from '../survey/survey.ts';
import { faceVariants } from './levels.ts';

export interface Shot extends Pick<Utterance, 'id'> {
  face: NonNullable<Utterance['face']>;
  /** How long its audio clip lasts, if it has no times. */
  seconds?: number;
}

/** One recording's utterances, and how to read their tracks. */
export interface Filming {
  recording: string;
  shots: Shot[];
  blocks: FaceBlock[];
  /** A face with less is lost. */
  confidence?: number;
  seed: number;
}

/** Reads one recording's tracks and cuts out each utterance's scene. A broken file gives no scenes, and a problem. */
export async function readScenes({ shots, blocks, confidence, seed }: Filming) {
  const tracks = new Map<string, Track | undefined>();
  const broken: BrokenFile[] = [];
  for (const [shot, { face }] of shots.entries()) {
    if (tracks.has(face.file)) continue;
    tracks.set(face.file, await attemptRead(() => readTrack(face.file, blocks, confidence), shot, broken));
  }
  const count = shots[0]!.face.seats;
  const known = count > 0 && shots.every(({ face }) => face.seat !== undefined);
  const readable = [...tracks.values()].filter((track) => track !== undefined);
  const seating = known ? findSeats(readable, count) : undefined;
  const scenes = shots.map(({ face, seconds }): Scene | undefined => {
    const track = tracks.get(face.file);
    return track && sceneOf(track, { ...face, seconds }, seating);
  });
  const footage = scenes.map((scene, shot) => ({
    id: shots[shot]!.id,
    frames: scene?.frames ?? 0,
    period: scene?.track.clock.period ?? 1,
    microseconds: scene?.microseconds,
  }));
  const speaker = rankFrames(footage, [seed, 'bursts', 'speaker']);
  const listener = rankFrames(footage, [seed, 'bursts', 'listener']);
  const ranks = shots.map((_, shot) => ({ speaker: speaker[shot]!, listener: listener[shot]! }));
  return { scenes, ranks, seating, broken };
}

export interface FaceResult {
  measures: (FaceMeasure | undefined)[];
  /** For each utterance, a row of features for each distinct level of its variants. */
  features: Float32Array[];
  broken: BrokenFile[];
}

function measureScene(scene: Scene, { face, seconds }: Shot, seated: boolean): FaceMeasure {
  const others = seated ? scene.listeners : [{ frames: scene.crowded }];
  const listener = Math.max(0, ...others.map((person) => seenShare(person, scene)));
  return {
    tracked: { speaker: seenShare(scene.speaker, scene), listener },
    seated,
    fileSeconds: scene.track.duration,
    lacking: scene.track.lacking,
    openEnded: !face.span && seconds === undefined,
  };
}

/** The features to compute: those of a grid's levels with the clean and training variants, or those of one level alone. */
export type FaceLevels = FaceLevel[] | FaceLevel;

/** Measures one recording's tracking and, given levels, computes its features in the same pass over its files. */
async function faces({ levels, ...filming }: Filming & { levels?: FaceLevels }): Promise<FaceResult> {
  const { shots, seed } = filming;
  const { scenes, ranks, seating, broken } = await readScenes(filming);
  const measures = scenes.map((scene, shot) => scene && measureScene(scene, shots[shot]!, Boolean(seating)));
  const variants = Array.isArray(levels)
    ? faceVariants(filming.recording, levels, seed)
    : [levels ?? []].flat();
  const distinct = [...new Set(variants)];
  const features = scenes.map((scene, shot) =>
    concat(scene ? distinct.map((level) => faceFeatures(scene, level, ranks[shot]!)) : []),
  );
  return { measures, features, broken };
}

export const facesJob = { name: 'faces', stage: 'face features', run: faces } satisfies Job;
