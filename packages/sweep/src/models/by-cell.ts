import { MODALITIES, type Modality } from '@noisegrid/corpus';
import { sizeOf } from '@noisegrid/engine';
import { argmax } from '@noisegrid/metrics';
import type { CellRequest, CountsOf, FoldData, GridRequest, Model, Scoring } from './model.ts';

/** An axis's scorings, one for each of its levels. */
const levelsOf = <Fit>(axis: Scoring<Fit>[]): Scoring<Fit>[] =>
  axis.flatMap((scoring) => scoring.variants.map((variant) => ({ ...scoring, variants: [variant] })));

/** Every cell of a grid, with text outermost and faces innermost. */
export function cellsOf<Fit>(grid: GridRequest<Fit>): CellRequest<Fit>[] {
  let cells: CellRequest<Fit>[] = [{}];
  for (const modality of MODALITIES) {
    const levels = grid[modality] && levelsOf(grid[modality]);
    if (levels) cells = cells.flatMap((cell) => levels.map((level) => ({ ...cell, [modality]: level })));
  }
  return cells;
}

export const levelCount = (axis: Scoring<unknown>[]): number =>
  axis.reduce((sum, { variants }) => sum + variants.length, 0);

/** The cells that the axes of these modalities span. */
export const gridSize = (grid: GridRequest<unknown>, modalities: readonly Modality[] = MODALITIES): number =>
  sizeOf(modalities.map((modality) => (grid[modality] ? levelCount(grid[modality]) : 1)));

/** How far apart in the list of cells two neighbouring levels of a modality are. */
export const strideOf = (grid: GridRequest<unknown>, modality: Modality): number =>
  gridSize(grid, MODALITIES.slice(MODALITIES.indexOf(modality) + 1));

/** Scores a grid with one prediction for each cell. */
export async function scoreByCell<Fit>(
  model: Model<Fit>,
  data: FoldData,
  grid: GridRequest<Fit>,
  countsOf: CountsOf,
): Promise<undefined> {
  const { classes, labels, fold } = data;
  for (const [cell, request] of cellsOf(grid).entries()) {
    const probabilities = await model.predict(data, request);
    for (const [row, utterance] of fold.test.entries()) {
      const answer = argmax(probabilities, row * classes, classes);
      countsOf(utterance)[(cell * classes + labels[utterance]!) * classes + answer]!++;
    }
  }
}
