import { InputError } from '@noisegrid/corpus';
import type { AxisName, Position } from '@noisegrid/metrics';
import type { FaceLevel } from '@noisegrid/noise';
import { faceName, parseGrid, type Grid, type Study } from '@noisegrid/study';

const MAX_PREDICTED_CELLS = 100;

type CellRequest = NonNullable<Study['predictions']>[number];

const nameOf = (level: number | FaceLevel): string =>
  typeof level === 'number' ? String(level) : faceName(level);

/** The places on one axis that a request names. An axis that it leaves out is at its cleanest. */
function placesOn(axis: AxisName, request: CellRequest, grid: Grid): number[] {
  const asked = parseGrid({ wer: 0, snr: 'clean', face: 'both', ...request })[axis];
  if (request[axis] === undefined || grid[axis].length === 0) return [0];
  const names = grid[axis].map(nameOf);
  return asked.map(nameOf).map((name) => {
    if (names.includes(name)) return names.indexOf(name);
    throw new InputError({
      cause: `Predictions are asked for at ${axis} ${name}, which is not on the grid.`,
      fix: 'Add that level, or choose another.',
    });
  });
}

function cellsIn(request: CellRequest, grid: Grid): Position[] {
  const wers = placesOn('wer', request, grid);
  const snrs = placesOn('snr', request, grid);
  const faces = placesOn('face', request, grid);
  return wers.flatMap((wer) => snrs.flatMap((snr) => faces.map((face) => ({ wer, snr, face }))));
}

/** The cells whose predictions the study asks for. */
export function chosenCells({ predictions = [] }: Study, grid: Grid): Position[] {
  const cells = predictions.flatMap((request) => cellsIn(request, grid));
  if (cells.length <= MAX_PREDICTED_CELLS) return cells;
  throw new InputError({
    cause: `Predictions are asked for in ${cells.length} cells; the limit is ${MAX_PREDICTED_CELLS}.`,
    fix: 'Choose fewer.',
  });
}
