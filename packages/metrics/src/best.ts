import { bestWithTies, estimateOf } from './compare.ts';
import { AXES, cellCount, positionOf, type Levels, type ModelResult, type Position } from './results.ts';

/** The axes that a run's models read. */
export const usedAxes = (levels: Levels): ModelResult['axes'] =>
  AXES.filter((axis) => levels[axis].length > 0);

/** The best of `results` at a position, and those that tie with it. */
export const bestAt = (
  levels: Levels,
  results: ModelResult[],
  position: Position,
): ReturnType<typeof bestWithTies> =>
  bestWithTies(results.map((result) => estimateOf(levels, result, position)));

/** Every position of the grid, in the order of its cells. */
export function* positionsOf(levels: Levels): Generator<Position> {
  const axes = usedAxes(levels);
  for (let cell = 0, cells = cellCount(levels, axes); cell < cells; cell++)
    yield positionOf(levels, axes, cell);
}
