import { clockOf, endOf, type Clock } from './frame-clock.ts';
import { readOpenFaceRows, type Detection } from './openface-rows.ts';
import type { FaceBlock } from './openface.ts';
import { isSameHead } from './places.ts';

/** The faces found in one video: an entry for each face in each frame, in time order and then from image left. */
export interface Track {
  clock: Clock;
  /** Seconds up to the end of the last frame that has a row. */
  duration: number;
  times: Float64Array;
  /** pose_Tx, pose_Ty and pose_Tz in millimetres, or NaN where the file lacks them. */
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
  /** The line of the file that each entry is on. */
  rows: Float64Array;
  /** The asked columns of each entry. One that the file lacks is 0. */
  values: Float32Array;
  width: number;
  lacking: string[];
  /** Faces with too little confidence, in time order. They are lost, and at most show where someone sits. */
  doubtful: Detection[];
}

const DEFAULT_CONFIDENCE = 0.5;

/** The entries of each frame of a track, within `from` (inclusive) and `to`. */
export function* framesOf({ times }: Track, from = 0, to = times.length): Generator<number[]> {
  for (let entry = from; entry < to;) {
    const entries = [entry++];
    while (entry < to && times[entry] === times[entries[0]!]) entries.push(entry++);
    yield entries;
  }
}

/** In a track's order. Of a face that was found twice in a frame, only the more confident fit is left. */
function distinctFaces(detections: Detection[]): Detection[] {
  const faces: Detection[] = [];
  let frameStart = 0;
  for (const face of detections.sort((a, b) => a.time - b.time || b.confidence - a.confidence || a.x - b.x)) {
    if (face.time !== faces[frameStart]?.time) frameStart = faces.length;
    let other = frameStart;
    while (other < faces.length && !isSameHead(face, faces[other]!)) other++;
    if (other === faces.length) faces.push(face);
  }
  return faces.sort((a, b) => a.time - b.time || a.x - b.x || a.row - b.row);
}

/** Reads the columns of `blocks` from an OpenFace CSV file. A face with less than this `confidence` is lost. */
export async function readTrack(
  file: string,
  blocks: readonly FaceBlock[],
  confidence = DEFAULT_CONFIDENCE,
): Promise<Track> {
  const { stamps, detections, values, width, lacking } = await readOpenFaceRows(file, blocks, confidence);
  const found = distinctFaces(detections);
  const faces = found.filter(({ doubtful }) => !doubtful);
  const ordered = new Float32Array(faces.length * width);
  faces.forEach(({ offset }, entry) => ordered.set(values.subarray(offset, offset + width), entry * width));
  const column = (cellOf: (face: Detection) => number): Float64Array => new Float64Array(faces.map(cellOf));
  const clock = clockOf(stamps);
  return {
    clock,
    duration: endOf(clock),
    times: column(({ time }) => time),
    x: column(({ x }) => x),
    y: column(({ y }) => y),
    z: column(({ z }) => z),
    rows: column(({ row }) => row),
    values: ordered,
    width,
    lacking,
    doubtful: found.filter(({ doubtful }) => doubtful),
  };
}
