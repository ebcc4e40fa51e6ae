import type { Device, Shape, TensorFunction } from '@noisegrid/engine';
import type { Network } from './network.ts';

/** One call of `join` covers `count` tiles, each a block of one utterance's grid with these lengths. */
export interface Tiling {
  count: number;
  lengths: number[];
}

/** Cells in one call: enough to hide the call's cost, and few enough to stay in the cache. */
const CELLS = { cpu: 2048, gpu: 131_072 };

/** Work that does not depend on an axis is done again for every tile along it. It costs about as much as this many levels. */
const REPEATED_WORK = 0.25;

/** Cells in one tile, at most. */
const LARGEST = 16_384;

/**
 * The tiles that cover the grids with least work, given how many distinct inputs each utterance has on each axis.
 * No axis is shorter than 2: the runtime takes another path for a single row, which rounds differently.
 */
export function chooseTiling(distinct: number[][], device: Device): Tiling {
  const lengths = distinct.map(() => 2);
  let room = LARGEST / 2 ** distinct.length;
  // The innermost axis chooses first, then the outermost; text, which varies most, takes what is left.
  for (const axis of [...distinct.keys()].map((at) => (at + distinct.length - 1) % distinct.length)) {
    let least = Infinity;
    for (let length = 2; length <= Math.min(64, Math.max(2, 2 * room)); length++) {
      const tiles = distinct[axis]!.reduce((sum, own) => sum + Math.ceil(own / length), 0);
      const work = tiles * (length + REPEATED_WORK);
      if (work < least) [least, lengths[axis]] = [work, length];
    }
    room /= lengths[axis]! / 2;
  }
  return { count: Math.max(1, Math.floor(CELLS[device] / lengths.reduce((a, b) => a * b))), lengths };
}

/** The function and input shapes that join one call's tiles: each branch has an axis of its own. */
export function joinTiles(network: Network, { count, lengths }: Tiling): [TensorFunction, Shape[]] {
  const shapes = network.branchWidths.flatMap((widths, axis) =>
    widths.map((width) => [count, ...lengths.map((length, at) => (at === axis ? length : 1)), width]),
  );
  const join: TensorFunction = (inputs, constants) => {
    const rest = [...inputs];
    return [
      network.fusion.join(
        network.branchWidths.map(({ length }) => rest.splice(0, length)),
        network.bind(constants),
      ),
    ];
  };
  return [join, shapes];
}
