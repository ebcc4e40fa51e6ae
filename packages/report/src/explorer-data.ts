import type { AxisName, Levels, Position, RunSummary } from '@noisegrid/metrics';

/** Scores in the grid are whole thousandths. Those on its edges are millionths, as in results.csv. */
export const GRID_SCALE = 1e3;
export const EDGE_SCALE = 1e6;

/**
 * Each metric's planes in the grid. The interval is stored as how far it reaches `below` the value, and how much
 * `further` above it, since these pack well. `floors` counts the floors under which the cell is safe.
 */
export const GRID_PLANES = { value: 0, below: 1, further: 2, floors: 3, count: 4 };
export const EDGE_PLANES = { value: 0, floors: 1, count: 2 };

export interface PackedResult {
  model: string;
  training: string;
  /** The last varies fastest in the packed grid. */
  axes: AxisName[];
  /** Where its planes start in the unpacked numbers. The confusion's planes follow those of the grid's metrics. */
  grid: number;
  edges: number;
}

/** What the page's explorer draws. */
export interface ExplorerData {
  /** The levels that the page shows, and all those of the run. */
  levels: Levels;
  allLevels: Levels;
  classes: string[];
  /** The metric that the study goes by: 0 is macro-F1, 1 accuracy, and 2 + c the F1 of class c. */
  lead: number;
  /** Each metric's score for always giving one answer. */
  baselines: number[];
  /** For each tolerance, the floor of each metric. */
  floors: { label: string; values: number[] }[];
  /** What is shown first. `floor` is the study's own place among `floors`. */
  first: { model: string | null; training: string | null; floor: number };
  noise: RunSummary['study']['noise'];
  /** Each real recogniser's WER, at each SNR of the audio that it was given. */
  recognisers: RunSummary['recognisers'];
  results: PackedResult[];
  /** How many numbers are packed. */
  count: number;
  /** Differences between neighbours as zigzag varints, gzipped, in base64. */
  packed: string;
}

/** The edges of a model's grid are its cells with the cleanest text or the cleanest audio. Limits come from them, so they are never thinned. */
export function edgesOf(levels: Levels, axes: AxisName[]) {
  const size = (axis: AxisName): number => (axes.includes(axis) ? levels[axis].length : 1);
  const forEachFace = size('wer') + size('snr') - 1;
  return {
    count: size('face') * forEachFace,
    positionOf(edge: number): Position {
      const step = edge % forEachFace;
      const face = Math.floor(edge / forEachFace);
      return step < size('wer') ? { wer: step, snr: 0, face } : { wer: 0, snr: step - size('wer') + 1, face };
    },
    edgeAt(position: Position): number {
      const place = (axis: AxisName): number => (axes.includes(axis) ? position[axis] : 0);
      const step = place('snr') > 0 ? size('wer') + place('snr') - 1 : place('wer');
      return place('face') * forEachFace + step;
    },
  };
}

/** How many of the tolerances' floors of a metric are at or under a score. */
export function floorsUnder(floors: ExplorerData['floors'], metric: number, score: number): number {
  let count = 0;
  for (const { values } of floors) count += Number(values[metric]! <= score);
  return count;
}
