import {
  concat,
  findSeats,
  Log,
  readTrack,
  sceneOf,
  type FaceBlock,
  type Problem,
  type Scene,
  type Track,
  type Utterance,
} from '@noisegrid/corpus';
import { faceFeatures } from '@noisegrid/features';
import { FACE_CORNERS, rankFrames, seenShare, type FaceCondition, type FaceLevel } from '@noisegrid/noise';
import { faceName } from '../study/grid.ts';
import { drawLevels } from './draws.ts';

export type Shot = Pick<Utterance, 'id'> & { face: NonNullable<Utterance['face']> };

export interface FaceMeasure {
  /** The share of the utterance's time for which each is seen. Of several listeners, the one seen most. */
  tracked: FaceLevel;
  /** Whether speaker and listener could be told apart. If not, the shares are those of one face and of two. */
  seated: boolean;
  fileSeconds: number;
}

/** Reads one recording's tracks and cuts out each utterance's scene. A broken file gives no scenes, and a problem. */
export async function readScenes(shots: Shot[], blocks: FaceBlock[], seed: number) {
  const tracks = new Map<string, Track | undefined>();
  const log = new Log();
  const broken: number[] = [];
  for (const [at, { face }] of shots.entries()) {
    if (tracks.has(face.file)) continue;
    tracks.set(face.file, await log.attempt(() => readTrack(face.file, blocks)));
    if (!tracks.get(face.file)) broken.push(at);
  }
  const count = shots[0]!.face.seats;
  const known = count > 0 && shots.every(({ face }) => face.seat !== undefined);
  const seats = known
    ? findSeats(
        [...tracks.values()].filter((track) => track !== undefined),
        count,
      )
    : undefined;
  const scenes = shots.map(
    ({ face }): Scene | undefined => tracks.get(face.file) && sceneOf(tracks.get(face.file)!, face, seats),
  );
  const lengths = shots.map(({ id }, at) => ({
    id,
    frames: scenes[at]?.frames ?? 0,
    period: scenes[at]?.track.period ?? 1,
  }));
  const [speaker, listener] = ['speaker', 'listener'].map((role) =>
    rankFrames(lengths, [seed, 'bursts', role]),
  );
  const ranks = shots.map((_, at) => ({ speaker: speaker![at]!, listener: listener![at]! }));
  return { scenes, ranks, seats, problems: log.problems, broken };
}

const LOSSES = [FACE_CORNERS.speaker, FACE_CORNERS.listener, FACE_CORNERS.neither];

/** The face levels of one utterance's variants. Equal levels are one object. */
export const faceVariants = (id: string, levels: FaceLevel[], seed: number): FaceLevel[] => [
  FACE_CORNERS.both,
  ...drawLevels<FaceLevel>(seed, 'face', id, FACE_CORNERS.both, (random) => random.pick(LOSSES)),
  ...levels.map((level) => FACE_CORNERS[faceName(level) as FaceCondition] ?? level),
];

export interface FaceResult {
  measures: (FaceMeasure | undefined)[];
  /** For each utterance, a row of features for each distinct level of its variants. */
  features: Float32Array[];
  problems: Omit<Problem, 'file'>[];
  broken: number[];
}

/** Measures one recording's tracking and, given levels, computes its features in the same pass over its files. */
export async function faces({
  shots,
  blocks,
  levels,
  seed,
}: {
  shots: Shot[];
  blocks: FaceBlock[];
  levels?: FaceLevel[];
  seed: number;
}): Promise<FaceResult> {
  const { scenes, ranks, seats, problems, broken } = await readScenes(shots, blocks, seed);
  const measures = scenes.map((scene): FaceMeasure | undefined => {
    if (!scene) return undefined;
    const listener = seats
      ? Math.max(0, ...scene.listeners.map((each) => seenShare(each, scene)))
      : scene.crowded / scene.frames;
    return {
      tracked: { speaker: seenShare(scene.speaker, scene), listener },
      seated: Boolean(seats),
      fileSeconds: scene.track.duration,
    };
  });
  const features = scenes.map((scene, at) => {
    const distinct = scene && levels ? [...new Set(faceVariants(shots[at]!.id, levels, seed))] : [];
    return concat(distinct.map((level) => faceFeatures(scene!, level, ranks[at]!)));
  });
  return { measures, features, problems, broken };
}
