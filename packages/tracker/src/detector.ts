import type { Frame } from '@noisegrid/corpus';
import { crop, type Region } from './crop.ts';
import { openNetwork } from './network.ts';

/** The box around each face, turned so that its eyes are level, in the frame scaled to a longer side of `side` pixels. Surest first; one face may come several times. */
export type Detector = (frame: Frame, side: number) => Promise<Region[]>;

const STRIDES = [8, 16, 32];

/** Under the makers' 0.9, because the mesh has to agree too. */
const LEAST_SCORE = 0.6;

type Detection = Region & { score: number };

/** The detections in YuNet's outputs for a picture `width` pixels wide, times `scale`. */
export function readDetections(
  outputs: Record<string, Float32Array>,
  width: number,
  scale: number,
): Detection[] {
  const detections: Detection[] = [];
  for (const stride of STRIDES) {
    const classes = outputs[`cls_${stride}`]!;
    const objects = outputs[`obj_${stride}`]!;
    const columns = width / stride;
    for (let cell = 0; cell < classes.length; cell++) {
      const score = Math.sqrt(classes[cell]! * objects[cell]!);
      if (!(score >= LEAST_SCORE)) continue;
      const box = outputs[`bbox_${stride}`]!.subarray(4 * cell);
      const eyes = outputs[`kps_${stride}`]!.subarray(10 * cell);
      detections.push({
        x: ((cell % columns) + box[0]!) * stride * scale,
        y: (Math.floor(cell / columns) + box[1]!) * stride * scale,
        size: Math.exp(Math.max(box[2]!, box[3]!)) * stride * scale,
        angle: Math.atan2(eyes[3]! - eyes[1]!, eyes[2]! - eyes[0]!),
        score,
      });
    }
  }
  return detections.sort((a, b) => b.score - a.score);
}

export async function openDetector(model: Uint8Array): Promise<Detector> {
  const outputs = ['cls', 'obj', 'bbox', 'kps'].flatMap((name) =>
    STRIDES.map((stride) => `${name}_${stride}`),
  );
  const network = await openNetwork(model, outputs);
  return async (frame, side) => {
    const longer = Math.max(frame.width, frame.height);
    const scale = longer / side;
    const width = 32 * Math.ceil((frame.width * side) / longer / 32);
    const height = 32 * Math.ceil((frame.height * side) / longer / 32);
    const planes = new Float32Array(3 * width * height);
    crop(
      frame,
      { left: 0, top: 0, stepX: scale, stepY: 0 },
      { width, height, planes, order: 'bgr', white: 255 },
    );
    return readDetections(await network(planes, [1, 3, height, width]), width, scale);
  };
}
