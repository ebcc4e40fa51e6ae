import * as Plot from '@observablehq/plot';
import type { ExplorerData } from '../explorer-data.ts';
import type { Key } from './caption.ts';
import { dashOf } from './palette.ts';

/** These stand out from the map's own colours. */
const COLOURS = ['#ff6a13', '#ff5fc8', '#d01c1c', '#b98b5e'];

/** Where a value falls among rising levels, counted in cells. Outside them it is on the map's edge. */
function placeAmong(levels: number[], value: number): number {
  const next = levels.findIndex((level) => level >= value);
  if (next < 0) return levels.length - 0.5;
  if (levels[next] === value) return next;
  if (next === 0) return -0.5;
  const gap = levels[next]! - levels[next - 1]!;
  return Number.isFinite(gap) ? next - (levels[next]! - value) / gap : next - 0.5;
}

/** Each real recogniser at its WER and the SNR of the audio that it was given, joined into its path through the grid. */
export function recogniserPaths({ levels, recognisers }: ExplorerData): { marks: Plot.Markish; keys: Key[] } {
  if (levels.wer.length === 0) return { marks: null, keys: [] };
  const wers = levels.wer.map(({ level }) => level);
  const noises = levels.snr.map(({ level }) => -(level ?? Infinity));
  const drawn = recognisers.filter(({ snr }) => snr === null || noises.length > 0);
  const paths = [...new Set(drawn.map(({ name }) => name))].map((name, place) => {
    const points = drawn
      .filter((recogniser) => recogniser.name === name)
      .map(({ wer, snr }) => ({
        x: placeAmong(wers, wer),
        y: noises.length > 0 ? placeAmong(noises, -(snr ?? Infinity)) : 0,
      }))
      .sort((a, b) => a.y - b.y);
    const isOutside = points.some(({ x, y }) => x > wers.length - 1 || y > Math.max(0, noises.length - 1));
    return { name, points, isOutside, colour: COLOURS[place % COLOURS.length]!, dash: dashOf(place) };
  });

  const xy = { x: 'x', y: 'y' };
  const lines = paths.map(({ points, colour, dash }) => [
    Plot.line(points, { ...xy, stroke: 'white', strokeWidth: 4 }),
    Plot.line(points, { ...xy, stroke: colour, strokeWidth: 2, strokeDasharray: dash }),
    Plot.dot(points, { ...xy, fill: colour, stroke: 'white', r: 4.5, ariaDescription: 'recogniser' }),
  ]);
  // Each label hangs under the end of its path, at a depth of its own.
  const labels = paths.map(({ name, points }, place) => {
    const end = points.at(-1)!;
    const isLow = end.y > 0.85 * noises.length;
    return Plot.text([end], {
      ...xy,
      text: () => name,
      textAnchor: end.x > wers.length / 2 ? 'end' : 'start',
      dy: (isLow ? -1 : 1) * (13 + 13 * place),
      fill: 'black',
      stroke: 'white',
    });
  });
  const keys = paths.map(({ name, colour, isOutside }) => ({
    label: `real WER of ${name}${isOutside ? ', runs off the map' : ''}`,
    colour,
    isDot: true,
  }));
  return { marks: [lines, labels], keys };
}
