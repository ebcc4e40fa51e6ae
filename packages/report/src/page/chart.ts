import * as Plot from '@observablehq/plot';
import type { Chart, Point } from '../document.ts';
import { textWidth, type Key } from './caption.ts';
import { CENTRED, figure } from './figure.ts';
import { colourOf, dashOf } from './palette.ts';

/** A chart, and what all its kinds draw with. */
interface Layout extends Chart {
  series: string[];
  names: Point['x'][];
  /** In pixels: the figure, and the longest name. */
  width: number;
  nameWidth: number;
}

const colourIn =
  ({ series }: Layout) =>
  (point: Point): string =>
    colourOf(Math.max(0, series.indexOf(point.series ?? '')));

const valueAxis = ({ y }: Layout) => ({ label: y, grid: true, nice: true, ...CENTRED });

const withIntervals = ({ points }: Layout): Point[] => points.filter(({ low }) => low !== undefined);

/** As many of the names as fit side by side. */
function ticksOf({ names, nameWidth, width }: Layout): Point['x'][] {
  const step = Math.ceil((names.length * (nameWidth + 8)) / (width - 70));
  return names.filter((_, place) => place % step === 0);
}

function bars(layout: Layout): Plot.PlotOptions {
  const { points, names, width, nameWidth } = layout;
  const room = Math.min(nameWidth + 4, 0.45 * width);
  const isWrapped = room < nameWidth;
  // Names of models have no spaces, so they may break after their marks.
  const tickFormat = (name: Point['x']): string =>
    isWrapped ? String(name).replaceAll(/:(?=\S)/g, ': ') : String(name);
  return {
    height: 50 + (isWrapped ? 30 : 22) * names.length,
    marginLeft: room + 14,
    x: valueAxis(layout),
    y: { label: null, domain: names, type: 'band' },
    marks: [
      Plot.axisY({ tickFormat, lineWidth: isWrapped ? room / 12 : undefined }),
      Plot.barX(points, { y: 'x', x: 'y', fill: colourIn(layout) }),
      Plot.ruleY(withIntervals(layout), { y: 'x', x1: 'low', x2: 'high', strokeWidth: 2 }),
      Plot.text(points, { y: 'x', x: 'y', text: 'note', textAnchor: 'start', dx: 6 }),
      Plot.ruleX([0]),
    ],
  };
}

function columns(layout: Layout): Plot.PlotOptions {
  return {
    x: { label: layout.x, domain: layout.names, type: 'band', ticks: ticksOf(layout) },
    y: valueAxis(layout),
    marks: [Plot.barY(layout.points, { x: 'x', y: 'y', fill: colourIn(layout) }), Plot.ruleY([0])],
  };
}

function lines(layout: Layout): Plot.PlotOptions {
  const { points, names, series } = layout;
  const byName = { domain: names, type: 'point', ticks: ticksOf(layout) } as const;
  const curves = series.map((name, place) =>
    Plot.line(
      points.filter((point) => point.series === name),
      {
        x: 'x',
        y: 'y',
        stroke: colourOf(place),
        strokeDasharray: dashOf(place),
        strokeWidth: 2,
        marker: names.length < 15 && 'dot',
      },
    ),
  );
  const interval = { x: 'x', y1: 'low', y2: 'high', stroke: colourIn(layout), strokeOpacity: 0.6 };
  return {
    x: { label: layout.x, ...CENTRED, ...(typeof names[0] === 'string' && byName) },
    y: valueAxis(layout),
    marks: [Plot.ruleX(withIntervals(layout), interval), curves],
  };
}

const KINDS = { bars, columns, lines };

/** Draws one of a page's plain charts. */
export function drawChart(chart: Chart): HTMLElement {
  const { kind, title, subtitle, points } = chart;
  const drawn = new Set(points.flatMap((point) => point.series ?? []));
  const series = chart.series ?? [...drawn];
  const names = [...new Set(points.map((point) => point.x))];
  const nameWidth = Math.max(...names.map((name) => textWidth(String(name))));
  const keys = series
    .map((label, place): Key => ({
      label,
      colour: colourOf(place),
      dash: kind === 'lines' ? dashOf(place) : undefined,
    }))
    .filter(({ label }) => drawn.has(label));
  return figure({ title, subtitle, keys }, (width) => ({
    color: { type: 'identity' },
    ...KINDS[kind]({ ...chart, series, names, width, nameWidth }),
  })).node;
}
