import type { Stamps } from './frame-numbers.ts';
import { eachLine, parseCells } from './number-rows.ts';
import {
  FACE_COLUMNS,
  findColumn,
  readOpenFaceHeader,
  type FaceBlock,
  type OpenFaceHeader,
} from './openface.ts';
import type { Place } from './places.ts';
import { InputError, quoteSome } from './problems.ts';

/** One row in which OpenFace found a face. */
export interface Detection extends Place {
  time: number;
  /** NaN where the file has none. */
  confidence: number;
  row: number;
  /** It has too little confidence to count as seen. */
  doubtful: boolean;
  /** Where its features start among the file's `values`. */
  offset: number;
}

export interface OpenFaceRows {
  /** Of every frame with a row, failed or not, in the file's order. */
  stamps: Stamps;
  detections: Detection[];
  values: Float32Array;
  width: number;
  /** The asked columns that the file lacks. */
  lacking: string[];
}

/** The columns that are always read, and the slot of each among a row's cells. */
const LEADING = ['timestamp', 'frame', 'success', 'confidence', 'pose_Tx', 'pose_Ty', 'pose_Tz'];
const SLOT = { time: 0, frame: 1, success: 2, confidence: 3, x: 4, y: 5, z: 6 };
const AGAIN = 'Run OpenFace on the video again, or correct the row.';

async function checkedHeader(file: string, blocks: readonly FaceBlock[]): Promise<OpenFaceHeader> {
  const header = await readOpenFaceHeader(file);
  if (!header) {
    throw new InputError({
      file,
      cause: 'it has no OpenFace header with "timestamp" and "success".',
      fix: 'Use the CSV file that OpenFace wrote, as UTF-8 or ASCII.',
    });
  }
  const lacking = blocks.filter((block) =>
    FACE_COLUMNS[block].every((name) => findColumn(header.names, name) < 0),
  );
  if (lacking.length > 0) {
    throw new InputError({
      file,
      row: header.row,
      cause: `it has no columns for ${quoteSome(lacking)}.`,
      fix: lacking.includes('expression')
        ? 'Expression scores come from the videos themselves: set corpus.tracker.'
        : 'Run OpenFace with -aus -pose -gaze, or change features.face.',
    });
  }
  return header;
}

/** The slot of a cell that cannot be right, or -1. */
function faultySlot(cells: Float64Array): number {
  if (!(cells[SLOT.time]! >= 0)) return SLOT.time;
  if (cells[SLOT.success] !== 0 && cells[SLOT.success] !== 1) return SLOT.success;
  return cells.indexOf(Infinity);
}

function grow(array: Float32Array, needed: number): Float32Array {
  if (needed <= array.length) return array;
  const larger = new Float32Array(2 * needed);
  larger.set(array);
  return larger;
}

/** Streams an OpenFace CSV file, parsing only the columns of `blocks`. Ids are slots, not people, and are ignored. */
export async function readOpenFaceRows(
  file: string,
  blocks: readonly FaceBlock[],
  leastConfidence: number,
): Promise<OpenFaceRows> {
  const header = await checkedHeader(file, blocks);
  const { names } = header;
  const features = blocks.flatMap((block) => FACE_COLUMNS[block]);
  const wanted = [...new Set([...LEADING, ...features])];
  const featureSlots = Int32Array.from(features, (name) => wanted.indexOf(name));
  const slots = new Int32Array(names.length).fill(-1);
  for (const [slot, name] of wanted.entries()) slots[findColumn(names, name)] = slot;
  const cells = Float64Array.from(wanted, (_, slot) => (slot < LEADING.length ? NaN : 0));
  const separator = header.separator.charCodeAt(0);
  const width = features.length;
  const needed = names.findLastIndex(Boolean) + 1;
  const judged = leastConfidence > 0 && slots.includes(SLOT.confidence);
  const slotsInUse = judged ? [SLOT.confidence, ...featureSlots] : [...featureSlots];
  const textsOf = (line: Buffer): string[] =>
    line
      .toString()
      .split(header.separator)
      .map((cell) => cell.replaceAll('"', '').trim());

  /** Whether an odd line is a row all the same. Throws if it is a faulty one. */
  function isRow(
    line: Buffer,
    { row, found, ended }: { row: number; found: number; ended: boolean },
  ): boolean {
    const texts = textsOf(line);
    if (!texts.some(Boolean) || texts.join() === names.join()) return false;
    // An OpenFace that was stopped leaves its last row unfinished, with no line ending.
    if (found < needed && !ended) return false;
    if (found < needed || (found > needed && texts.slice(needed - found).some(Boolean)))
      throw new InputError({
        file,
        row,
        cause: `it has ${found} cells under a header of ${needed}.`,
        fix: AGAIN,
      });
    const slot = faultySlot(cells);
    if (slot < 0) return true;
    const cause = `"${texts[slots.indexOf(slot)]}" is no value for ${wanted[slot]}.`;
    throw new InputError({ file, row, cause, fix: AGAIN });
  }

  const stamps: Stamps = { times: [], numbers: [] };
  const detections: Detection[] = [];
  let values: Float32Array = new Float32Array();
  let blank: { row: number; name: string } | undefined;
  await eachLine(file, (bytes, from, to, row) => {
    if (row <= header.row) return;
    const found = parseCells(bytes, from, to, separator, slots, cells);
    const odd = found !== needed || faultySlot(cells) >= 0;
    if (odd && !isRow(bytes.subarray(from, to), { row, found, ended: to < bytes.length })) return;
    const time = cells[SLOT.time]!;
    const frame = cells[SLOT.frame]!;
    if (time !== stamps.times.at(-1) || !Object.is(frame, stamps.numbers.at(-1))) {
      stamps.times.push(time);
      stamps.numbers.push(frame);
    }
    const confidence = cells[SLOT.confidence]!;
    // A failed row still holds numbers, which mean nothing.
    if (cells[SLOT.success] === 0) return;
    for (const slot of slotsInUse) {
      if (!Number.isNaN(cells[slot])) continue;
      if (!textsOf(bytes.subarray(from, to))[slots.indexOf(slot)]) blank ??= { row, name: wanted[slot]! };
      return;
    }
    const offset = detections.length * width;
    values = grow(values, offset + width);
    for (let column = 0; column < width; column++) values[offset + column] = cells[featureSlots[column]!]!;
    detections.push({
      time,
      confidence,
      x: cells[SLOT.x]!,
      y: cells[SLOT.y]!,
      z: cells[SLOT.z]!,
      row,
      doubtful: judged && confidence < leastConfidence,
      offset,
    });
  });
  // A frame with a gap counts as lost, but an emptied column must not pass for a video with no faces.
  if (detections.length === 0 && blank)
    throw new InputError({ file, row: blank.row, cause: `its column ${blank.name} is empty.`, fix: AGAIN });
  if (stamps.times.length > 1 && stamps.times.every((time) => time === stamps.times[0]))
    throw new InputError({ file, cause: 'its timestamps never advance.', fix: AGAIN });
  const lacking = features.filter((name) => findColumn(names, name) < 0);
  return { stamps, detections, values, width, lacking };
}
