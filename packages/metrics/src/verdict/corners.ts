import { pointEstimate } from '../conditions.ts';
import {
  cellAt,
  CLEANEST,
  isSameModel,
  positionOf,
  type AxisName,
  type ConditionLevel,
  type Levels,
  type ModelResult,
  type PointResult,
  type Position,
  type Run,
} from '../results.ts';
import { argmax } from '../scores.ts';
import { metricInterval, scoreInterval, type Surface } from '../surface.ts';

/** The model and its corners are picked from the same scores that judge them, so a corner must pass a 99% interval. */
const SURE = 0.01;

const MOST_CORNERS = 3;

/** A further corner must add this share of the cells that those before it cover. */
const LEAST_GAIN = 0.04;

const isSure = (surface: Surface, cell: number, floor: number): boolean =>
  metricInterval(surface, surface.lead, cell, SURE).low >= floor;

export const isSurelySafeAt = ({ points, surface }: PointResult, point: number, floor: number): boolean =>
  points.includes(point) && isSure(surface, points.indexOf(point), floor);

/** Returns whether evidence off the grid speaks against a cell: a real recogniser with no more noise, or the other kind of word errors. */
function contradictions({ summary, points = [] }: Run, result: ModelResult, floor: number) {
  const { levels, conditions = [], otherErrors } = summary;
  const scored = points.find((other) => isSameModel(other, result));
  const isUnsafe = (point: number): boolean => {
    const estimate = scored && pointEstimate(scored, point);
    return estimate !== undefined && scoreInterval(estimate).low < floor;
  };
  const real = conditions.filter(
    ({ isOnPlane, measuredWer, point }) => isOnPlane && measuredWer && isUnsafe(point),
  );
  const others = otherErrors?.levels ?? [];
  const firstUnsafe = others.findIndex(({ point }) => isUnsafe(point));
  const mostWer = firstUnsafe < 0 ? Infinity : (others[firstUnsafe - 1]?.wer ?? 0);

  return ({ wer, snr }: Position): boolean => {
    if (!result.axes.includes('wer')) return false;
    const { level, measured } = levels.wer[wer]!;
    const added = result.axes.includes('snr') ? (levels.snr[snr]!.level ?? Infinity) : -Infinity;
    const isPast = (condition: ConditionLevel): boolean =>
      (measured ?? level) >= condition.measuredWer! && added <= (condition.snr ?? Infinity);
    return level > mostWer || real.some(isPast);
  };
}

/** For each face level, those with no more loss, itself included. */
function facesWithin(faces: Levels['face']): number[][] {
  if (faces.length === 0) return [[0]];
  return faces.map(({ speaker, listener }) =>
    [...faces.keys()].filter(
      (other) => faces[other]!.speaker >= speaker && faces[other]!.listener >= listener,
    ),
  );
}

/**
 * Up to three cells that are safe together with every cell that has no more noise on any axis, chosen to cover the most.
 * The cleanest cell must be safe already.
 */
export function cornersOf(run: Run, result: ModelResult, floor: number): Position[] {
  const { levels } = run.summary;
  const { axes, surface } = result;
  const lengthOf = (axis: AxisName): number => (axes.includes(axis) ? levels[axis].length : 1);
  const within = facesWithin(axes.includes('face') ? levels.face : []);
  const isContradicted = contradictions(run, result, floor);
  const isGood = (position: Position): boolean =>
    isSure(surface, cellAt(levels, axes, position), floor) && !isContradicted(position);

  // For each face level and SNR: how many WER levels are good there and at every higher SNR.
  const runs = within.map((_, face) => {
    let most = lengthOf('wer');
    return Array.from({ length: lengthOf('snr') }, (__, snr) => {
      let wer = 0;
      while (wer < most && isGood({ wer, snr, face })) wer++;
      most = wer;
      return most;
    });
  });
  const candidates = within.flatMap((faces, face) =>
    runs[face]!.map((_, snr) => ({
      wer: Math.min(...faces.map((other) => runs[other]![snr]!)) - 1,
      snr,
      face,
    })),
  );

  const covered = runs.map((bySnr) => bySnr.map(() => 0));
  function gainOf({ wer, snr, face }: Position): number {
    let gain = 0;
    for (const other of within[face]!)
      for (let level = 0; level <= snr; level++) gain += Math.max(0, wer + 1 - covered[other]![level]!);
    return gain;
  }
  const corners: Position[] = [];
  for (let total = 0; corners.length < MOST_CORNERS;) {
    const gains = candidates.map(gainOf);
    const best = argmax(gains);
    if (!(gains[best]! > LEAST_GAIN * total)) break;
    const corner = candidates[best]!;
    corners.push(corner);
    total += gains[best]!;
    for (const other of within[corner.face]!)
      for (let level = 0; level <= corner.snr; level++)
        covered[other]![level] = Math.max(covered[other]![level]!, corner.wer + 1);
  }
  return corners.length > 0 ? corners : [CLEANEST];
}

/** The share of a model's cells that score under the floor, and the one of them with the least noise. */
export function failuresOf(
  levels: Levels,
  { axes, surface }: ModelResult,
  floor: number,
): { share: number; first?: Position } {
  function noiseOf(position: Position): number {
    const along = (axis: AxisName): number => position[axis] / Math.max(1, levels[axis].length - 1);
    const faces = axes.includes('face') ? levels.face[position.face]! : undefined;
    return along('wer') + along('snr') + (faces ? 1 - (faces.speaker + faces.listener) / 2 : 0);
  }
  let count = 0;
  let first: Position | undefined;
  for (let cell = 0; cell < surface.cells; cell++) {
    if (surface.values[cell]! >= floor) continue;
    count++;
    const position = positionOf(levels, axes, cell);
    if (!first || noiseOf(position) < noiseOf(first)) first = position;
  }
  return { share: count / surface.cells, first };
}
