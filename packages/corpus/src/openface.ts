import { eachLine, parseCells } from './number-rows.ts';
import { InputError, quoteSome } from './problems.ts';
import { HEADER_ROWS, SEPARATORS } from './table.ts';

const UNITS = [
  '01',
  '02',
  '04',
  '05',
  '06',
  '07',
  '09',
  '10',
  '12',
  '14',
  '15',
  '17',
  '20',
  '23',
  '25',
  '26',
  '45',
];
const landmarks = (axis: string): string[] => Array.from({ length: 56 }, (_, at) => `eye_lmk_${axis}_${at}`);

/** OpenFace 2's columns for each kind of face feature. */
export const FACE_COLUMNS = {
  'action-units': [
    ...UNITS.map((unit) => `AU${unit}_r`),
    ...UNITS.toSpliced(-1, 0, '28').map((unit) => `AU${unit}_c`),
  ],
  gaze: [
    ...['0_x', '0_y', '0_z', '1_x', '1_y', '1_z', 'angle_x', 'angle_y'].map((part) => `gaze_${part}`),
    ...landmarks('x'),
    ...landmarks('y'),
  ],
  pose: ['Tx', 'Ty', 'Tz', 'Rx', 'Ry', 'Rz'].map((part) => `pose_${part}`),
};
export type FaceBlock = keyof typeof FACE_COLUMNS;

/** The faces that OpenFace found in one video: an entry for each successful row, in time order. */
export interface Track {
  /** Seconds from one frame to the next. */
  period: number;
  /** Seconds up to the end of the last frame that has a row. */
  duration: number;
  times: Float64Array;
  /** pose_Tx and pose_Tz in millimetres, or NaN where the file lacks them. Negative x is image left. */
  x: Float64Array;
  z: Float64Array;
  /** The line of the file that each entry is on. */
  rows: Float64Array;
  /** The asked columns of each entry. One that the file lacks is 0. */
  values: Float32Array;
  width: number;
}

const LEADING = ['timestamp', 'frame', 'success', 'pose_Tx', 'pose_Tz'];
const AGAIN = 'Run OpenFace on the video again, or correct the row.';

export interface OpenFaceHeader {
  row: number;
  separator: string;
  names: string[];
}

/** The header of an OpenFace CSV file, or undefined if it has none. */
export async function readOpenFaceHeader(file: string): Promise<OpenFaceHeader | undefined> {
  let header: OpenFaceHeader | undefined;
  await eachLine(file, (bytes, from, to, row) => {
    for (const separator of SEPARATORS) {
      const names = bytes
        .toString('utf8', from, to)
        .split(separator)
        .map((name) => name.replaceAll('"', '').trim());
      if (['timestamp', 'success'].every((name) => names.some((own) => own.toLowerCase() === name)))
        header = { row, separator, names };
    }
    return !header && row < HEADER_ROWS;
  });
  return header;
}

/** Columns go by name. Case counts only where it must: eye_lmk_x_0 is in pixels and eye_lmk_X_0 in millimetres. */
function findColumn(names: string[], name: string): number {
  const exact = names.indexOf(name);
  return exact >= 0 ? exact : names.findIndex((own) => own.toLowerCase() === name.toLowerCase());
}

/** Rounded timestamps make single steps uneven, so average the steps that are about the usual one. */
function usualStep(times: Float64Array): number {
  const steps = times
    .map((time, at) => time - (times[at - 1] ?? time))
    .filter((step) => step > 0)
    .sort();
  const usual = steps.filter((step) => step < 1.5 * steps[steps.length >> 2]!);
  return usual.reduce((sum, step) => sum + step, 0) / usual.length;
}

type Stamp = Record<'time' | 'frame', number>;

/** From frame numbers, or NaN. A short excerpt of a long video gives a finer figure by counting from the video's first frame. */
function periodOf(first: Stamp, last: Stamp): number {
  const fromStart = last.time / (last.frame - 1);
  if (last.frame > 1 && Math.abs((first.frame - 1) * fromStart - first.time) < 1e-3) return fromStart;
  return last.frame > first.frame ? (last.time - first.time) / (last.frame - first.frame) : NaN;
}

function grow<T extends Float32Array | Float64Array>(array: T, needed: number): T {
  if (needed <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(2 * needed);
  larger.set(array);
  return larger;
}

/** Streams an OpenFace CSV file, parsing only the columns of `blocks`. Ids are slots, not people, and are ignored. */
export async function readTrack(file: string, blocks: readonly FaceBlock[]): Promise<Track> {
  const header = await readOpenFaceHeader(file);
  if (!header) {
    throw new InputError({
      file,
      cause: 'it has no OpenFace header with "timestamp" and "success".',
      fix: 'Use the CSV file that OpenFace wrote, as UTF-8 or ASCII.',
    });
  }
  const { names } = header;
  const lacking = blocks.filter((block) => FACE_COLUMNS[block].every((name) => findColumn(names, name) < 0));
  if (lacking.length > 0) {
    throw new InputError({
      file,
      row: header.row,
      cause: `it has no columns for ${quoteSome(lacking)}.`,
      fix: 'Run OpenFace with -aus -pose -gaze, or change features.face.',
    });
  }
  const features = blocks.flatMap((block) => FACE_COLUMNS[block]);
  const wanted = [...new Set([...LEADING, ...features])];
  const featureSlots = Int32Array.from(features, (name) => wanted.indexOf(name));
  const slots = new Int32Array(names.length).fill(-1);
  for (const [slot, name] of wanted.entries()) slots[findColumn(names, name)] = slot;
  const cells = Float64Array.from(wanted, (_, slot) => (slot < LEADING.length ? NaN : 0));
  const [separator, width, needed] = [
    header.separator.charCodeAt(0),
    features.length,
    names.findLastIndex(Boolean) + 1,
  ];

  let [places, values, stamps] = [new Float64Array(), new Float32Array(), new Float64Array()];
  let [count, rows] = [0, 0];
  let first = { time: Infinity, frame: NaN };
  let last = { time: -Infinity, frame: NaN };
  let blank: { row: number; name: string } | undefined;
  await eachLine(file, (bytes, from, to, row) => {
    if (row <= header.row) return;
    const found = parseCells(bytes, from, to, separator, slots, cells);
    const [time, frame, success] = [cells[0]!, cells[1]!, cells[2]!];
    if (found !== needed || !(time >= 0) || cells.includes(Infinity) || (success !== 0 && success !== 1)) {
      const texts = bytes
        .toString('utf8', from, to)
        .split(header.separator)
        .map((cell) => cell.replaceAll('"', '').trim());
      if (!texts.some(Boolean) || texts.join() === names.join()) return;
      // An OpenFace that was stopped leaves its last row unfinished, with no line ending.
      if (found < needed && to === bytes.length) return;
      if (found < needed || (found > needed && texts.slice(needed - found).some(Boolean))) {
        throw new InputError({
          file,
          row,
          cause: `it has ${found} cells under a header of ${needed}.`,
          fix: AGAIN,
        });
      }
      const bad = !(time >= 0) ? 0 : success !== 0 && success !== 1 ? 2 : cells.indexOf(Infinity);
      if (bad >= 0)
        throw new InputError({
          file,
          row,
          cause: `"${texts[slots.indexOf(bad)]}" is no value for ${wanted[bad]}.`,
          fix: AGAIN,
        });
    }
    stamps = grow(stamps, rows + 1);
    stamps[rows++] = time;
    if (time < first.time) first = { time, frame };
    if (time > last.time) last = { time, frame };
    // A failed row still holds numbers, which mean nothing.
    if (success === 0) return;
    places = grow(places, 4 * (count + 1));
    values = grow(values, width * (count + 1));
    for (let at = 0; at < width; at++) {
      const value = cells[featureSlots[at]!]!;
      if (Number.isNaN(value)) {
        const text = bytes.toString('utf8', from, to).split(header.separator)[
          slots.indexOf(featureSlots[at]!)
        ];
        if (!text?.trim()) blank ??= { row, name: features[at]! };
        return;
      }
      values[count * width + at] = value;
    }
    places[4 * count] = time;
    places[4 * count + 1] = cells[3]!;
    places[4 * count + 2] = cells[4]!;
    places[4 * count++ + 3] = row;
  });
  // A frame with a gap counts as lost, but an emptied column must not pass for a video with no faces.
  if (count === 0 && blank)
    throw new InputError({ file, row: blank.row, cause: `its column ${blank.name} is empty.`, fix: AGAIN });
  if (last.frame > first.frame && last.time === first.time)
    throw new InputError({ file, cause: 'its timestamps never advance.', fix: AGAIN });

  const period = periodOf(first, last) || usualStep(stamps.subarray(0, rows).sort()) || 1 / 30;
  const order = Uint32Array.from({ length: count }, (_, at) => at).sort(
    (a, b) => places[4 * a]! - places[4 * b]! || places[4 * a + 1]! - places[4 * b + 1]! || a - b,
  );
  const sorted = new Float32Array(count * width);
  order.forEach((from, to) => sorted.set(values.subarray(from * width, (from + 1) * width), to * width));
  const column = (offset: number): Float64Array => Float64Array.from(order, (at) => places[4 * at + offset]!);
  return {
    period,
    duration: rows > 0 ? last.time + period : 0,
    times: column(0),
    x: column(1),
    z: column(2),
    rows: column(3),
    values: sorted,
    width,
  };
}
