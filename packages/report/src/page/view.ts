import { cellAt, cellCount, type Interval, type Position } from '@noisegrid/metrics';
import {
  floorsUnder,
  GRID_PLANES,
  GRID_SCALE,
  type ExplorerData,
  type PackedResult,
} from '../explorer-data.ts';

/** The run and what the controls have chosen from it. */
export interface View {
  data: ExplorerData;
  numbers: Int32Array;
  result: PackedResult;
  /** The results with the chosen training. */
  rivals: PackedResult[];
  metric: number;
  face: number;
  floor: number;
  showsAllModels: boolean;
}

export async function unpack({ packed, count }: ExplorerData): Promise<Int32Array> {
  const text = atob(packed);
  const zipped = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) zipped[index] = text.charCodeAt(index);
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());

  const numbers = new Int32Array(count);
  let read = 0;
  let previous = 0;
  for (let index = 0; index < count; index++) {
    let zigzag = bytes[read]! & 127;
    for (let shift = 7; bytes[read++]! > 127; shift += 7) zigzag |= (bytes[read]! & 127) << shift;
    previous += (zigzag >>> 1) ^ -(zigzag & 1);
    numbers[index] = previous;
  }
  return numbers;
}

export const metricNames = ({ classes }: ExplorerData): string[] => [
  'Macro-F1',
  'Accuracy',
  ...classes.map((name) => `F1 of ${name}`),
];

export const metricName = ({ data, metric }: View): string => metricNames(data)[metric]!;

function numberAt({ data, numbers }: View, result: PackedResult, plane: number, position: Position): number {
  const { axes, grid } = result;
  return numbers[grid + plane * cellCount(data.levels, axes) + cellAt(data.levels, axes, position)]!;
}

export function scoreAt(
  view: View,
  result: PackedResult,
  position: Position,
  metric = view.metric,
): Interval {
  const read = (plane: number): number =>
    numberAt(view, result, metric * GRID_PLANES.count + plane, position);
  const value = read(GRID_PLANES.value);
  const below = read(GRID_PLANES.below);
  const high = value + below + read(GRID_PLANES.further);
  return { value: value / GRID_SCALE, low: (value - below) / GRID_SCALE, high: high / GRID_SCALE };
}

/** Whether a cell that is safe under so many floors is safe under the chosen one. That was decided before any rounding. */
export const clearsFloor = ({ data, metric, floor }: View, floors: number): boolean =>
  floors >= floorsUnder(data.floors, metric, floor);

export function isSafeAt(view: View, position: Position): boolean {
  const plane = view.metric * GRID_PLANES.count + GRID_PLANES.floors;
  return clearsFloor(view, numberAt(view, view.result, plane, position));
}

/** The chosen model's counts, with a row for each true class. */
export function confusionAt(view: View, position: Position): number[][] {
  const { classes, baselines } = view.data;
  const first = baselines.length * GRID_PLANES.count;
  return classes.map((_, label) =>
    classes.map((_, answer) =>
      numberAt(view, view.result, first + label * classes.length + answer, position),
    ),
  );
}
