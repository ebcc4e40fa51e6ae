import { CLEANEST, levelPhrase, usedAxes, type AxisName, type Position } from '@noisegrid/metrics';
import * as Plot from '@observablehq/plot';
import { PLANES } from '../explorer-data.ts';
import { colourOf, figure, shape, type Caption } from './figure.ts';
import { numberAt, scoreAt, showsMacroF1, type View } from './view.ts';

interface Cell {
  x: number;
  y: number;
  position: Position;
}

const TITLES = { wer: 'WER', snr: 'added-noise SNR (dB)', face: 'faces tracked' };

/** The map's two axes (the second may be absent), and its cells row by row. */
function layoutOf({ data: { levels }, face }: View) {
  const [across, down] = usedAxes(levels) as [AxisName, AxisName?];
  const [columns, rows] = [levels[across].length, down ? levels[down].length : 1];
  const cells = Array.from({ length: columns * rows }, (_, at): Cell => {
    const [x, y] = [at % columns, Math.floor(at / columns)];
    return { x, y, position: { ...CLEANEST, face, ...(down && { [down]: y }), [across]: x } };
  });
  return { across, down, columns, rows, cells };
}

/** Where a WER falls among the columns; past the last one, on the map's edge. */
function columnOf({ data: { levels } }: View, wer: number): number {
  const at = levels.wer.findIndex(({ level }) => level >= wer);
  if (at <= 0) return at < 0 ? levels.wer.length - 0.5 : 0;
  return at - (levels.wer[at]!.level - wer) / (levels.wer[at]!.level - levels.wer[at - 1]!.level);
}

/** Each recogniser at its WER and the SNR of the audio that it was given, joined into its path through the grid. */
function recogniserMarks(view: View): Plot.Markish {
  const { levels, recognisers } = view.data;
  if (levels.wer.length === 0) return null;
  const last = levels.wer.at(-1)!.level;
  const points = recognisers
    .filter(({ snr }) => snr === null || levels.snr.length > 0)
    .map(({ name, wer, snr }) => {
      const gaps = levels.snr.map(({ level }) => Math.abs((level ?? 1e3) - (snr ?? 1e3)));
      return {
        name,
        x: columnOf(view, wer),
        y: Math.max(0, gaps.indexOf(Math.min(...gaps))),
        text: wer > last ? `${name} (WER ${wer.toFixed(2)})` : name,
      };
    })
    .sort((a, b) => a.y - b.y);
  const firsts = points.filter((point) => points.find(({ name }) => name === point.name) === point);
  return [
    Plot.line(points, { x: 'x', y: 'y', z: 'name', stroke: '#d55e00', strokeWidth: 2 }),
    Plot.dot(points, { x: 'x', y: 'y', fill: '#d55e00', stroke: '#fff', r: 4.5 }),
    Plot.text(firsts, {
      x: 'x',
      y: 'y',
      text: 'text',
      textAnchor: 'end',
      dx: -8,
      dy: 6,
      fill: '#000',
      stroke: '#fff',
    }),
  ];
}

/** A map of the grid that calls `show` with the cell under the pointer or the arrow keys. */
function map(
  view: View,
  caption: Caption,
  fills: Plot.RectOptions,
  extra: Plot.PlotOptions,
  show: (position: Position) => void,
): HTMLElement {
  const { levels } = view.data;
  const { across, down, columns, rows, cells } = layoutOf(view);
  const ticks = (count: number, most: number): number[] =>
    Array.from({ length: count }, (_, at) => at).filter((at) => at % Math.ceil(count / most) === 0);
  const axis = (name: AxisName, most: number) => ({
    label: TITLES[name],
    labelArrow: 'none' as const,
    ticks:
      name === 'snr' && levels.snr.length > most
        ? [
            0,
            ...ticks(levels.snr.length - 1, most)
              .slice(1)
              .map((at) => at + 1),
          ]
        : ticks(levels[name].length, most),
    tickFormat: (at: number) => String(levels[name][at]!.level ?? 'clean'),
  });
  const measured = down === 'snr' && levels.snr.some((each) => each.measured !== null);
  const subtitle = [
    `Trained ${view.result.training}`,
    ...(down === 'snr' && levels.face.length > 0 ? [levelPhrase(levels, 'face', view.face)] : []),
  ].join('; ');
  const { node, svg } = figure(
    { ...caption, subtitle },
    {
      height: down ? Math.min(330, 60 + 45 * rows) : 90,
      marginLeft: down === 'face' ? 76 : 58,
      marginRight: measured ? 54 : 16,
      x: { domain: [-0.5, columns - 0.5], axis: null },
      y: { domain: [rows - 0.5, -0.5], axis: null },
      ...extra,
      marks: [
        Plot.rect(cells, {
          x1: ({ x }: Cell) => x - 0.5,
          x2: ({ x }: Cell) => x + 0.5,
          y1: ({ y }: Cell) => y - 0.5,
          y2: ({ y }: Cell) => y + 0.5,
          shapeRendering: 'crispEdges',
          ...fills,
        }),
        Plot.axisX({ ...axis(across, 11), labelAnchor: 'center' }),
        down && Plot.axisY({ ...axis(down, 9), labelAnchor: 'center' }),
        measured
          ? Plot.axisY({
              ...axis('snr', 9),
              anchor: 'right',
              labelAnchor: 'center',
              label: 'measured SNR (dB)',
              tickFormat: (at: number) => levels.snr[at]!.measured?.toFixed(1).replace('-0.0', '0.0') ?? '',
            })
          : null,
        extra.marks,
        recogniserMarks(view),
      ],
    },
  );

  const [scaleX, scaleY] = [svg.scale('x')!, svg.scale('y')!];
  const cursor = shape(svg, 'rect', { class: 'cursor', fill: 'none', stroke: '#d55e00', 'stroke-width': 2 });
  let current = cells[0]!;
  const moveTo = (x: number, y: number): void => {
    if (x < 0 || x >= columns || y < 0 || y >= rows) return;
    current = cells[y * columns + x]!;
    const [left, top] = [scaleX.apply(x - 0.5) as number, scaleY.apply(y - 0.5) as number];
    const box = { x: left, y: top, width: scaleX.apply(x + 0.5) - left, height: scaleY.apply(y + 0.5) - top };
    for (const [name, value] of Object.entries(box)) cursor.setAttribute(name, String(value));
    show(current.position);
  };
  svg.tabIndex = 0;
  svg.addEventListener('focus', () => moveTo(current.x, current.y));
  svg.addEventListener('pointermove', ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()!.inverse());
    moveTo(Math.round(scaleX.invert!(x) as number), Math.round(scaleY.invert!(y) as number));
  });
  svg.addEventListener('keydown', (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(current.x + step[0]!, current.y + step[1]!);
  });
  return node;
}

/** The edges between safe cells and all else. */
function outline(view: View): Record<'x1' | 'y1' | 'x2' | 'y2', number>[] {
  const { columns, rows, cells } = layoutOf(view);
  const safe = cells.map(({ position }) => scoreAt(view, view.result, PLANES.low, position) >= view.floor);
  const isSafe = (x: number, y: number): boolean =>
    x >= 0 && x < columns && y >= 0 && y < rows && safe[y * columns + x]!;
  return cells
    .filter(({ x, y }) => isSafe(x, y))
    .flatMap(({ x, y }) =>
      (
        [
          [-1, 0],
          [1, 0],
          [0, -1],
          [0, 1],
        ] as const
      )
        .filter(([dx, dy]) => !isSafe(x + dx, y + dy))
        .map(([dx, dy]) => ({
          x1: x + (dx - dy) / 2,
          y1: y + (dy - dx) / 2,
          x2: x + (dx + dy) / 2,
          y2: y + (dy + dx) / 2,
        })),
    );
}

function scoreMap(view: View, show: (position: Position) => void): HTMLElement {
  const { result, rivals, plane, metric } = view;
  // One scale for all the models, so that their maps can be compared.
  const scores = rivals.flatMap((rival) =>
    layoutOf(view).cells.map(({ position }) => scoreAt(view, rival, plane, position)),
  );
  const [low, high] = [scores.reduce((a, b) => Math.min(a, b)), scores.reduce((a, b) => Math.max(a, b))];
  const color: Plot.ScaleOptions = {
    type: 'linear',
    scheme: 'viridis',
    domain: [low, Math.max(high, low + 0.01)],
  };
  const keys = [0, 0.25, 0.5, 0.75, 1]
    .map((share) => low + share * (high - low))
    .map((value) => ({ label: value.toFixed(2), colour: Plot.scale({ color }).apply(value) as string }));
  const edges = showsMacroF1(view) ? outline(view) : [];
  const ends = { x1: 'x1', y1: 'y1', x2: 'x2', y2: 'y2', strokeLinecap: 'square' };
  const safe = showsMacroF1(view)
    ? [
        {
          label: edges.length > 0 ? 'safe region' : 'no cell is safe',
          colour: edges.length > 0 ? '#000' : 'none',
          dash: '',
        },
      ]
    : [];
  const marks = [
    Plot.link(edges, { ...ends, stroke: '#fff', strokeWidth: 4 }),
    Plot.link(edges, { ...ends, stroke: '#000', strokeWidth: 2, ariaDescription: 'safe region' }),
  ];
  return map(
    view,
    { title: `${metric} of ${result.model}`, keys: [...keys, ...safe] },
    { fill: ({ position }: Cell) => scoreAt(view, result, plane, position) },
    { color, marks },
    show,
  );
}

export function bestAt(view: View, position: Position): { best: number; ties: number } {
  const planes = { axes: usedAxes(view.data.levels), at: view.data.best[view.result.training]! };
  return { best: numberAt(view, planes, 0, position), ties: numberAt(view, planes, 1, position) };
}

function bestMap(view: View, show: (position: Position) => void): HTMLElement {
  const winners = new Set(layoutOf(view).cells.map(({ position }) => bestAt(view, position).best));
  const keys = view.rivals.flatMap(({ model }, series) =>
    winners.has(series) ? [{ label: model, colour: colourOf(series) }] : [],
  );
  const fills = {
    fill: ({ position }: Cell) => colourOf(bestAt(view, position).best),
    fillOpacity: ({ position }: Cell) => (bestAt(view, position).ties > 0 ? 0.55 : 1),
  };
  return map(
    view,
    { title: 'Best model by macro-F1 (pale where others tie)', keys },
    fills,
    { color: { type: 'identity' }, opacity: { type: 'identity' } },
    show,
  );
}

export const drawMaps = (view: View, show: (position: Position) => void): HTMLElement[] => [
  scoreMap(view, show),
  ...(view.rivals.length > 1 ? [bestMap(view, show)] : []),
];
