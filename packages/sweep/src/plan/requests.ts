import { InputError } from '@noisegrid/corpus';
import { AXES, type Position } from '@noisegrid/metrics';
import { faceName, parseGrid, type Grid } from '../study/grid.ts';
import type { Study } from '../study/load.ts';

const MAX_PREDICTED_CELLS = 100;

/** The cells whose predictions the study asks for. */
export function chosenCells({ predictions = [] }: Study, grid: Grid): Position[] {
  const cells = predictions.flatMap((request) => {
    const asked = parseGrid({ wer: 0, snr: 'clean', face: 'both', ...request });
    const [wers, snrs, faces] = AXES.map((axis) => {
      const nameOf = (level: Grid[typeof axis][number]): string =>
        typeof level === 'number' ? String(level) : faceName(level);
      if (request[axis] === undefined || grid[axis].length === 0) return [0];
      return asked[axis].map(nameOf).map((name) => {
        const place = grid[axis].map(nameOf).indexOf(name);
        if (place < 0)
          throw new InputError({
            cause: `Predictions are asked for at ${axis} ${name}, which is not on the grid.`,
            fix: 'Add that level, or choose another.',
          });
        return place;
      });
    });
    return wers!.flatMap((wer) => snrs!.flatMap((snr) => faces!.map((face) => ({ wer, snr, face }))));
  });
  if (cells.length <= MAX_PREDICTED_CELLS) return cells;
  throw new InputError({
    cause: `Predictions are asked for in ${cells.length} cells; the limit is ${MAX_PREDICTED_CELLS}.`,
    fix: 'Choose fewer.',
  });
}
