import * as Plot from '@observablehq/plot';
import type { Chart, Point } from '../document.ts';
import { colourOf, dashOf, figure } from './figure.ts';

/** Draws one of a page's plain charts. */
export function drawChart({ kind, title, x, y, points }: Chart): HTMLElement {
  const series = [...new Set(points.map((point) => point.series))];
  const names = [...new Set(points.map((point) => point.x))];
  const colour = (point: Point): string => colourOf(series.indexOf(point.series));
  const keys = series.flatMap((label, at) =>
    label === undefined
      ? []
      : [{ label, colour: colourOf(at), dash: kind === 'lines' ? dashOf(at) : undefined }],
  );
  const ranged = points.filter(({ low }) => low !== undefined);
  const value = { label: y, grid: true, nice: true, labelAnchor: 'center', labelArrow: 'none' } as const;
  const labelRoom = Math.min(220, 16 + 6.2 * Math.max(...names.map((name) => String(name).length)));
  const ticks = names.filter((_, at) => at % Math.ceil((names.length * labelRoom) / 520) === 0);

  const options: Record<Chart['kind'], () => Plot.PlotOptions> = {
    bars: () => ({
      height: 50 + 22 * names.length,
      marginLeft: labelRoom,
      x: value,
      y: { label: null, domain: names, type: 'band' },
      marks: [
        Plot.barX(points, { y: 'x', x: 'y', fill: colour }),
        Plot.ruleY(ranged, { y: 'x', x1: 'low', x2: 'high', strokeWidth: 2 }),
        Plot.text(points, { y: 'x', x: 'y', text: 'note', textAnchor: 'start', dx: 6 }),
        Plot.ruleX([0]),
      ],
    }),
    columns: () => ({
      x: { label: x, domain: names, type: 'band', ticks },
      y: value,
      marks: [Plot.barY(points, { x: 'x', y: 'y', fill: colour }), Plot.ruleY([0])],
    }),
    lines: () => ({
      x: typeof names[0] === 'string' ? { label: x, domain: names, type: 'point', ticks } : { label: x },
      y: value,
      marks: [
        Plot.ruleX(ranged, { x: 'x', y1: 'low', y2: 'high', stroke: colour, strokeOpacity: 0.6 }),
        series.map((name, at) =>
          Plot.line(
            points.filter((point) => point.series === name),
            {
              x: 'x',
              y: 'y',
              stroke: colourOf(at),
              strokeDasharray: dashOf(at),
              strokeWidth: 2,
              marker: names.length < 15 && 'dot',
            },
          ),
        ),
      ],
    }),
  };
  return figure({ title, keys }, { color: { type: 'identity' }, ...options[kind]() }).node;
}
