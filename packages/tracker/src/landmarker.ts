import { EXPRESSIONS, type Frame } from '@noisegrid/corpus';
import { encodeModel } from '@noisegrid/engine';
import { unzipSync } from 'fflate';
import { crop, placementOf, type Placement, type Region } from './crop.ts';
import { EXPRESSION_POINTS } from './expression-points.ts';
import { openNetwork, type Network } from './network.ts';
import { headPose, readCanonicalFace, type Vector } from './pose.ts';
import { readTflite } from './tflite/read.ts';
import { translate } from './tflite/translate.ts';

export interface Mesh {
  /** In the frame's pixels: x to the right, y down and z away from the camera. */
  points: Vector[];
  /** The box around the points, turned so that the eyes are level. */
  region: Region;
  /** That there is a face, from 0 to 1. */
  confidence: number;
}

export interface Landmarker {
  /** The mesh of a face that is thought to fill `region`. */
  mesh(frame: Frame, region: Region): Promise<Mesh>;
  expression(points: Vector[]): Promise<Float32Array>;
  pose(points: Vector[], frame: Frame): number[];
}

/** The mesh model reads a square of this many pixels, which is this many times the face. */
const SIDE = 256;
const MARGIN = 1.5;

const POINTS = 478;

/** The outer corners of the eyes, as they lie in the picture. */
const LEFT_CORNER = 33;
const RIGHT_CORNER = 263;

function regionOf(points: Vector[]): Region {
  const xs = points.map((point) => point[0]);
  const ys = points.map((point) => point[1]);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  const width = Math.max(...xs) - left;
  const height = Math.max(...ys) - top;
  const angle = Math.atan2(ys[RIGHT_CORNER]! - ys[LEFT_CORNER]!, xs[RIGHT_CORNER]! - xs[LEFT_CORNER]!);
  return { x: left + width / 2, y: top + height / 2, size: Math.max(width, height), angle };
}

function pointsInFrame(inCrop: Float32Array, { left, top, stepX, stepY }: Placement): Vector[] {
  const scale = Math.hypot(stepX, stepY);
  return Array.from({ length: POINTS }, (_, point) => {
    const x = inCrop[3 * point]!;
    const y = inCrop[3 * point + 1]!;
    return [left + x * stepX - y * stepY, top + x * stepY + y * stepX, inCrop[3 * point + 2]! * scale];
  });
}

/** Opens a TFLite model whose input and first outputs hold these numbers of values. Its other outputs are not computed. */
function openTflite(file: Uint8Array, sizes: Record<string, number>): Promise<Network> {
  const ports = Object.keys(sizes);
  const graph = readTflite(file);
  const outputs = graph.outputs.slice(0, ports.length - 1);
  const found = [graph.input, ...outputs].map(({ shape }) => shape.reduce((count, size) => count * size, 1));
  if (found.join() !== Object.values(sizes).join()) throw new Error('a model has other inputs or outputs');
  return openNetwork(encodeModel(translate({ ...graph, outputs }), ports), ports.slice(1));
}

/** Opens MediaPipe's face_landmarker.task, which is a zip. */
export async function openLandmarker(task: Uint8Array): Promise<Landmarker> {
  const members = unzipSync(task);
  function member(name: string): Uint8Array {
    if (!members[name]) throw new Error(`it holds no ${name}`);
    return members[name];
  }
  const meshNetwork = await openTflite(member('face_landmarks_detector.tflite'), {
    picture: 3 * SIDE * SIDE,
    points: 3 * POINTS,
    presence: 1,
  });
  const expressionNetwork = await openTflite(member('face_blendshapes.tflite'), {
    points: 2 * EXPRESSION_POINTS.length,
    scores: EXPRESSIONS.length,
  });
  const canonical = readCanonicalFace(member('geometry_pipeline_metadata_landmarks.binarypb'));
  // Followers may take turns in mid-frame, so a crop's planes are its own until the model has read them.
  const sparePlanes: Float32Array[] = [];

  return {
    async mesh(frame, region) {
      const placement = placementOf({ ...region, size: MARGIN * region.size }, SIDE);
      const planes = sparePlanes.pop() ?? new Float32Array(3 * SIDE * SIDE);
      crop(frame, placement, { width: SIDE, height: SIDE, planes, order: 'rgb', white: 1 });
      const outputs = await meshNetwork(planes, [1, 3, SIDE, SIDE]);
      sparePlanes.push(planes);
      const points = pointsInFrame(outputs.points!, placement);
      return { points, region: regionOf(points), confidence: 1 / (1 + Math.exp(-outputs.presence![0]!)) };
    },
    async expression(points) {
      const chosen = Float32Array.from(EXPRESSION_POINTS.flatMap((point) => points[point]!.slice(0, 2)));
      const outputs = await expressionNetwork(chosen, [1, EXPRESSION_POINTS.length, 2]);
      return outputs.scores!;
    },
    pose: (points, frame) => headPose(points, canonical, frame),
  };
}
