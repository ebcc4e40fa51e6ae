import { groupBy } from '@noisegrid/corpus';
import {
  cellCount,
  CountReader,
  leadOf,
  packCounts,
  surfaceOf,
  type Bin,
  type ModelResult,
  type PackedCounts,
  type PointResult,
  type RunSummary,
  type Surface,
  type SurfaceOptions,
} from '@noisegrid/metrics';
import type { Counts } from '../fits/jobs.ts';

type Layout = Pick<RunSummary, 'corpus' | 'levels' | 'units' | 'study'>;
export type UnitFilter = (unit: Layout['units'][number]) => boolean;

/** Some of a group's counts, and the cell that they start at. */
interface Piece {
  group: number;
  first: number;
  counts: PackedCounts;
}

/** The counts of the units that `keep` accepts. */
function piecesOf(units: Layout['units'], tasks: Counts[], keep: UnitFilter = () => true): Piece[] {
  return tasks.flatMap((task) =>
    task.units.flatMap((number, place) => {
      const unit = units[number]!;
      return keep(unit) ? { group: unit.group, first: task.first, counts: task.counts[place]! } : [];
    }),
  );
}

/** Each group's pieces, in the order of the groups. Those with none are left out. */
const byGroup = (pieces: Piece[]): Piece[][] =>
  [...groupBy(pieces, ({ group }) => group)].sort(([a], [b]) => a - b).map(([, ofGroup]) => ofGroup);

function addPieces(pieces: Piece[], cells: number, size: number): PackedCounts {
  const { counts: first } = pieces[0]!;
  // On a fine grid unpacking is dear, and most groups are whole in one task.
  if (pieces.length === 1 && first.length === cells * size) return first;
  const total = new Uint32Array(cells * size);
  for (const piece of pieces) new CountReader(piece.counts).addTo(total, piece.first * size);
  return packCounts(total, first.planeLength);
}

/** The sum of some pieces in some cells alone. */
function addCells(pieces: Piece[], cells: number[], size: number): Uint32Array {
  const total = new Uint32Array(cells.length * size);
  for (const { first, counts } of pieces) {
    const reader = new CountReader(counts);
    for (const [column, cell] of cells.entries()) {
      const start = (cell - first) * size;
      if (start >= 0 && start < counts.length) reader.addTo(total, column * size, start, size);
    }
  }
  return total;
}

/** What a surface is made of: a corpus's units, its classes and the study's target. */
interface Counting extends Pick<Layout, 'units'> {
  corpus: { classes: string[] };
  study: Pick<Layout['study'], 'target'>;
}

const optionsOf = (counting: Counting): SurfaceOptions => ({
  classes: counting.corpus.classes.length,
  lead: leadOf(counting),
});

/** The surface of so many cells from the tasks of each repeat, over the units that `keep` accepts. */
export function wholeSurface(
  counting: Counting,
  cells: number,
  repeats: Counts[][],
  keep?: UnitFilter,
): Surface {
  const options = optionsOf(counting);
  const counts = repeats.map((tasks) =>
    byGroup(piecesOf(counting.units, tasks, keep)).map((pieces) =>
      addPieces(pieces, cells, options.classes ** 2),
    ),
  );
  return surfaceOf(counts, options);
}

/** The same in the cleanest cell alone. */
export function cleanestSurface(counting: Counting, repeats: Counts[][], keep?: UnitFilter): Surface {
  const options = optionsOf(counting);
  const counts = repeats.map((tasks) =>
    byGroup(piecesOf(counting.units, tasks, keep)).map((pieces) =>
      addCells(pieces, [0], options.classes ** 2),
    ),
  );
  return surfaceOf(counts, options);
}

/** The same in some cells. A group with no such unit has zeros, so that all estimates stay paired. */
export function pairedSurface(
  summary: Layout,
  cells: number[],
  repeats: Counts[][],
  keep: UnitFilter,
): Surface {
  const options = optionsOf(summary);
  const counts = repeats.map((tasks) => {
    const groups = groupBy(piecesOf(summary.units, tasks, keep), ({ group }) => group);
    return Array.from({ length: summary.corpus.groups }, (_, group) =>
      addCells(groups.get(group) ?? [], cells, options.classes ** 2),
    );
  });
  return surfaceOf(counts, options);
}

/** One model's result from the counts of each repeat. */
export function resultOf(
  layout: Layout,
  { model, training, axes }: Omit<ModelResult, 'surface'>,
  repeats: Counts[][],
  keep?: UnitFilter,
): ModelResult {
  return {
    model,
    training,
    axes,
    surface: wholeSurface(layout, cellCount(layout.levels, axes), repeats, keep),
  };
}

/** One model's result at its points, from the counts of each repeat. */
export function pointResultOf(
  counting: Counting,
  { model, training, points }: Omit<PointResult, 'surface'>,
  repeats: Counts[][],
): PointResult {
  return { model, training, points, surface: wholeSurface(counting, points.length, repeats) };
}

/** Accepts the units of one bin. */
export function inBin({ splits }: RunSummary, { column, value }: Pick<Bin, 'column' | 'value'>): UnitFilter {
  const split = splits.indexOf(column);
  return ({ values }) => values[split] === value;
}
