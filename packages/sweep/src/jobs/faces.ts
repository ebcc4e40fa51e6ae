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

export interface Shot extends Pick<Utterance, 'id'> {
  face: NonNullable<Utterance['face']>;
  /** How long its audio clip lasts, if it has no times. */
  seconds?: number;
}

/** One recording's utterances, and how to read their tracks. */
export interface Filming {
  shots: Shot[];
  blocks: FaceBlock[];
  /** A face with less is lost. */
  confidence?: number;
  seed: number;
}

export interface FaceMeasure {
  /** The share of the utterance's time for which each is seen. Of several listeners, the one seen most. */
  tracked: FaceLevel;
  /** Whether speaker and listener could be told apart. If not, the shares are those of one face and of two. */
  seated: boolean;
  fileSeconds: number;
  /** The asked columns that its file lacks. */
  lacking: string[];
  /** It has neither times nor audio, so the shares leave out any time after the track's last row. */
  openEnded?: boolean;
}

/** Reads one recording's tracks and cuts out each utterance's scene. A broken file gives no scenes, and a problem. */
export async function readScenes({ shots, blocks, confidence, seed }: Filming) {
  const tracks = new Map<string, Track | undefined>();
  const log = new Log();
  const broken: number[] = [];
  for (const [shot, { face }] of shots.entries()) {
    if (tracks.has(face.file)) continue;
    tracks.set(face.file, await log.attempt(() => readTrack(face.file, blocks, confidence)));
    if (!tracks.get(face.file)) broken.push(shot);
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
  return { scenes, ranks, seating, problems: log.problems, broken };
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

/** Measures one recording's tracking and, given levels, computes its features in the same pass over its files. */
export async function faces({ levels, ...filming }: Filming & { levels?: FaceLevel[] }): Promise<FaceResult> {
  const { shots, seed } = filming;
  const { scenes, ranks, seating, problems, broken } = await readScenes(filming);
  const measures = scenes.map((scene, shot) => scene && measureScene(scene, shots[shot]!, Boolean(seating)));
  const features = scenes.map((scene, shot) => {
    const distinct = scene && levels ? [...new Set(faceVariants(shots[shot]!.id, levels, seed))] : [];
    return concat(distinct.map((level) => faceFeatures(scene!, level, ranks[shot]!)));
  });
  return { measures, features, problems, broken };
}
