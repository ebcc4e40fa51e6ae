import { constants, gzipSync } from 'node:zlib';
import {
  cellAt,
  cellCount,
  classMetric,
  metricInterval,
  positionOf,
  replicatesAt,
  type AxisName,
  type Levels,
  type ModelResult,
  type Run,
} from '@noisegrid/metrics';
import {
  EDGE_PLANES,
  EDGE_SCALE,
  edgesOf,
  floorsUnder,
  GRID_PLANES,
  GRID_SCALE,
  type ExplorerData,
} from './explorer-data.ts';

/** The most numbers that a page has. Past it, the page shows every second level, or third; the CSV files keep all. */
const MOST_NUMBERS = 8e6;
const MOST_LEVELS = 120;

/** For each axis, the places of the levels that the page shows. */
type Places = Record<AxisName, number[]>;

interface Packing {
  levels: Levels;
  places: Places;
  classes: number;
  floors: ExplorerData['floors'];
}

const planeCount = (classes: number): number => GRID_PLANES.count * classMetric(classes) + classes ** 2;

function thin({ summary: { levels, corpus }, results }: Run): Places {
  for (let most = MOST_LEVELS; ; most = Math.floor(0.8 * most)) {
    const keep = (all: unknown[]): number[] => {
      const step = Math.ceil(all.length / most);
      return [...all.keys()].filter((place) => place < 2 || place === all.length - 1 || place % step === 0);
    };
    const places = { wer: keep(levels.wer), snr: keep(levels.snr), face: keep(levels.face) };
    const cells = results.reduce((sum, { axes }) => sum + cellCount(places, axes), 0);
    if (most < 8 || cells * planeCount(corpus.classes.length) <= MOST_NUMBERS) return places;
  }
}

/** A score of results.csv, rounded to three decimals as `toFixed` would, which is too slow to call for every cell. */
function thousandths(score: number): number {
  const written = Math.round(score * EDGE_SCALE);
  const isHalfway = written % 1000 === 500;
  return Math.round(
    GRID_SCALE * (isHalfway ? Number((written / EDGE_SCALE).toFixed(3)) : written / EDGE_SCALE),
  );
}

function gridPlanes(
  { levels, places, classes, floors }: Packing,
  { axes, surface }: ModelResult,
): Int32Array {
  const cells = cellCount(places, axes);
  const metrics = classMetric(classes);
  const planes = new Int32Array(cells * planeCount(classes));
  const confusions = planes.subarray(metrics * GRID_PLANES.count * cells);
  // On the page WER varies fastest, since its neighbours differ least.
  const pageAxes = axes.toReversed();
  for (let shown = 0; shown < cells; shown++) {
    const position = positionOf(places, axes, shown);
    const cell = cellAt(places, pageAxes, position);
    for (const axis of axes) position[axis] = places[axis][position[axis]]!;
    const source = cellAt(levels, axes, position);
    for (let metric = 0; metric < metrics; metric++) {
      const start = metric * GRID_PLANES.count * cells + cell;
      const interval = metricInterval(surface, metric, source);
      const value = thousandths(interval.value);
      const below = value - thousandths(interval.low);
      planes[start + GRID_PLANES.value * cells] = value;
      planes[start + GRID_PLANES.below * cells] = below;
      planes[start + GRID_PLANES.further * cells] = thousandths(interval.high) - value - below;
      planes[start + GRID_PLANES.floors * cells] = floorsUnder(floors, metric, interval.low);
    }
    const { pooled } = replicatesAt(surface, source);
    for (let entry = 0; entry < classes ** 2; entry++) {
      let sum = 0;
      for (const confusion of pooled) sum += confusion[entry]!;
      confusions[entry * cells + cell] = Math.round(sum / pooled.length);
    }
  }
  return planes;
}

function edgePlanes({ levels, classes, floors }: Packing, { axes, surface }: ModelResult): Int32Array {
  const edges = edgesOf(levels, axes);
  const metrics = classMetric(classes);
  const planes = new Int32Array(edges.count * EDGE_PLANES.count * metrics);
  for (let edge = 0; edge < edges.count; edge++) {
    const source = cellAt(levels, axes, edges.positionOf(edge));
    for (let metric = 0; metric < metrics; metric++) {
      const start = metric * EDGE_PLANES.count * edges.count + edge;
      const { value, low } = metricInterval(surface, metric, source);
      planes[start + EDGE_PLANES.value * edges.count] = Math.round(value * EDGE_SCALE);
      planes[start + EDGE_PLANES.floors * edges.count] = floorsUnder(floors, metric, low);
    }
  }
  return planes;
}

function compress(parts: Int32Array[], count: number): string {
  const bytes = new Uint8Array(5 * count);
  let length = 0;
  let previous = 0;
  for (const part of parts) {
    for (let index = 0; index < part.length; index++) {
      const step = part[index]! - previous;
      previous = part[index]!;
      let zigzag = (step << 1) ^ (step >> 31);
      for (; zigzag > 127; zigzag >>>= 7) bytes[length++] = 128 | (zigzag & 127);
      bytes[length++] = zigzag;
    }
  }
  return gzipSync(bytes.subarray(0, length), { strategy: constants.Z_RLE }).toString('base64');
}

/** Packs every cell's scores, intervals and confusion for the page. */
export function packRun(
  run: Run,
  floors: ExplorerData['floors'],
): Pick<ExplorerData, 'levels' | 'allLevels' | 'results' | 'count' | 'packed'> {
  const { levels, corpus } = run.summary;
  const places = thin(run);
  const packing = { levels, places, floors, classes: corpus.classes.length };
  const parts: Int32Array[] = [];
  let count = 0;
  const append = (part: Int32Array): number => {
    parts.push(part);
    count += part.length;
    return count - part.length;
  };
  const results = run.results.map((result) => ({
    model: result.model,
    training: result.training,
    axes: result.axes.toReversed(),
    grid: append(gridPlanes(packing, result)),
    edges: append(edgePlanes(packing, result)),
  }));
  const shown: Levels = {
    wer: places.wer.map((place) => levels.wer[place]!),
    snr: places.snr.map((place) => levels.snr[place]!),
    face: places.face.map((place) => levels.face[place]!),
  };
  return { levels: shown, allLevels: levels, results, count, packed: compress(parts, count) };
}
