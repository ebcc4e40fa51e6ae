import { CLEANEST, usedAxes, type AxisName, type Position } from '@noisegrid/metrics';
import * as Plot from '@observablehq/plot';
import type { Key } from './caption.ts';
import { shape } from './dom.ts';
import { CENTRED, figure, type Drawing } from './figure.ts';
import { INK } from './palette.ts';
import { recogniserPaths } from './recogniser-paths.ts';
import { isSafeAt, metricName, scoreAt, type View } from './view.ts';
import { ADDED_SNR, describeFigure } from './wording.ts';

const TITLES = { wer: 'word error rate (WER)', snr: ADDED_SNR, face: 'faces tracked' };
const RAMP_STEPS = 32;

const STEPS: Record<string, { dx: number; dy: number }> = {
  ArrowLeft: { dx: -1, dy: 0 },
  ArrowRight: { dx: 1, dy: 0 },
  ArrowUp: { dx: 0, dy: -1 },
  ArrowDown: { dx: 0, dy: 1 },
};

/** The map's two axes (the second may be absent), and its cells row by row. */
function layoutOf({ data: { levels }, face }: View) {
  const [across, down] = usedAxes(levels) as [AxisName, AxisName?];
  const columns = levels[across].length;
  const rows = down ? levels[down].length : 1;
  const cells = Array.from({ length: columns * rows }, (_, index) => {
    const x = index % columns;
    const y = Math.floor(index / columns);
    const position: Position = { ...CLEANEST, face, ...(down && { [down]: y }), [across]: x };
    return { x, y, position };
  });
  const cellAt = (x: number, y: number) => (x >= 0 && x < columns ? cells[y * columns + x] : undefined);
  return { across, down, columns, rows, cells, cellAt };
}
type Layout = ReturnType<typeof layoutOf>;

/** Diagonal lines, by which a mark can be filled. */
function hatching(): SVGElement {
  const definitions = shape(document.createElement('div'), 'defs', {});
  const tile = { width: 6, height: 6, patternUnits: 'userSpaceOnUse', patternTransform: 'rotate(45)' };
  const pattern = shape(definitions, 'pattern', { id: 'hatching', ...tile });
  shape(pattern, 'rect', { width: 1, height: 6, fill: 'white', opacity: 0.4 });
  shape(pattern, 'rect', { x: 1, width: 1, height: 6, fill: 'black', opacity: 0.3 });
  return definitions;
}

const ENDS = { x1: 'x1', y1: 'y1', x2: 'x2', y2: 'y2' };

const boxOf = ({ x, y }: Layout['cells'][number]) => ({ x1: x - 0.5, x2: x + 0.5, y1: y - 0.5, y2: y + 0.5 });

/** An outline around the safe cells, and hatching over all others. */
function safeOutline(view: View, { cells, cellAt }: Layout): { marks: Plot.Markish; key: Key } {
  const safe = new Set(cells.filter(({ position }) => isSafeAt(view, position)));
  const borders = [...safe].flatMap(({ x, y }) =>
    Object.values(STEPS)
      .filter(({ dx, dy }) => !safe.has(cellAt(x + dx, y + dy)!))
      .map(({ dx, dy }) => ({
        x1: x + (dx - dy) / 2,
        y1: y + (dy - dx) / 2,
        x2: x + (dx + dy) / 2,
        y2: y + (dy + dx) / 2,
      })),
  );
  const unsafe: ReturnType<typeof boxOf>[] = [];
  for (const box of cells.filter((cell) => !safe.has(cell)).map(boxOf)) {
    const left = unsafe.at(-1);
    if (left?.y1 === box.y1 && left.x2 === box.x1) left.x2 = box.x2;
    else unsafe.push(box);
  }
  const ends = { ...ENDS, strokeLinecap: 'square' };
  const floor = view.floor.toFixed(3);
  return {
    marks: [
      hatching,
      Plot.rect(unsafe, { ...ENDS, fill: 'url(#hatching)', ariaDescription: 'not safe' }),
      Plot.link(borders, { ...ends, stroke: 'white', strokeWidth: 3.5 }),
      Plot.link(borders, { ...ends, stroke: 'black', strokeWidth: 1.5, ariaDescription: 'safe region' }),
    ],
    key:
      safe.size > 0
        ? { label: `safe at the floor of ${floor}; the rest is hatched`, colour: INK, dash: '' }
        : { label: `no cell is safe at the floor of ${floor}`, colour: 'none' },
  };
}

/** One scale for all the models, so that their maps can be compared. */
function colourScale(view: View, { cells }: Layout) {
  let low = Infinity;
  let high = -Infinity;
  for (const rival of view.rivals) {
    for (const { position } of cells) {
      const { value } = scoreAt(view, rival, position);
      low = Math.min(low, value);
      high = Math.max(high, value, low + 0.01);
    }
  }
  const color: Plot.ScaleOptions = { type: 'linear', scheme: 'viridis', domain: [low, high] };
  const scale = Plot.scale({ color });
  const colours = Array.from(
    { length: RAMP_STEPS },
    (_, step) => scale.apply(low + ((high - low) * step) / (RAMP_STEPS - 1)) as string,
  );
  return { color, ramp: { colours, low: low.toFixed(2), high: high.toFixed(2) } };
}

/** An axis with at most about `most` ticks, at round levels where the grid has them. */
function axisOf({ data: { levels } }: View, axis: AxisName, most: number) {
  const names = levels[axis].map(({ level }) => String(level ?? 'clean'));
  const step = [1, 2, 5, 10, 20, 25, 50].find((size) => names.length <= size * most) ?? names.length;
  const first = names[0] === 'clean' && step > 1 ? 1 : 0;
  const ticks = [...names.keys()].filter(
    (place) => place === 0 || (place > first && (place - first) % step === 0),
  );
  return { label: TITLES[axis], ticks, tickFormat: (place: number) => names[place]!, ...CENTRED };
}

function mapFigure(view: View, layout: Layout) {
  const { across, down, columns, rows, cells } = layout;
  const { snr } = view.data.levels;
  const { color, ramp } = colourScale(view, layout);
  const outline = safeOutline(view, layout);
  const paths = recogniserPaths(view.data);
  const isMeasured = down === 'snr' && snr.some(({ measured }) => measured !== null);
  const measuredAxis = {
    anchor: 'right' as const,
    label: 'measured SNR (dB), speech over all noise',
    tickFormat: (place: number) => snr[place]!.measured?.toFixed(1).replace('-0.0', '0.0') ?? '',
  };
  const boxes = cells.map((cell) => ({
    ...boxOf(cell),
    score: scoreAt(view, view.result, cell.position).value,
  }));
  const title = `${metricName(view)} of the model “${view.result.model}”`;
  const caption = describeFigure(view, title, down ? [across, down] : [across]);
  const heights = { snr: 320, wer: 320, face: Math.min(320, 60 + 45 * rows) };

  return figure({ ...caption, ramp, keys: [outline.key, ...paths.keys] }, (width) => ({
    height: down ? heights[down] : 90,
    marginLeft: down === 'face' ? 76 : 58,
    marginRight: isMeasured ? 56 : 16,
    x: { domain: [-0.5, columns - 0.5], axis: null },
    y: { domain: [rows - 0.5, -0.5], axis: null },
    color,
    marks: [
      Plot.rect(boxes, { ...ENDS, fill: 'score', shapeRendering: 'crispEdges', ariaDescription: 'scores' }),
      Plot.axisX(axisOf(view, across, width / 48)),
      down && Plot.axisY(axisOf(view, down, 10)),
      isMeasured ? Plot.axisY({ ...axisOf(view, 'snr', 10), ...measuredAxis }) : null,
      outline.marks,
      paths.marks,
    ],
  }));
}

/** Returns a function that frames one cell. The frame is never too small to see. */
function addCursor(svg: Drawing): (x: number, y: number) => void {
  const scaleX = svg.scale('x')!;
  const scaleY = svg.scale('y')!;
  const width = Math.max(10, scaleX.apply(1) - scaleX.apply(0));
  const height = Math.max(10, scaleY.apply(1) - scaleY.apply(0));
  const cursor = shape(svg, 'g', { class: 'cursor', fill: 'none' });
  const box = { x: -width / 2, y: -height / 2, width, height };
  shape(cursor, 'rect', { ...box, stroke: 'white', 'stroke-width': 5 });
  shape(cursor, 'rect', { ...box, stroke: '#e0002a', 'stroke-width': 2 });
  return (x, y) => cursor.setAttribute('transform', `translate(${scaleX.apply(x)} ${scaleY.apply(y)})`);
}

/** The chosen model's heat map. A click, a tap or an arrow key calls `choose`; `mark` shows the chosen cell. */
export function drawMap(view: View, choose: (position: Position) => void) {
  const layout = layoutOf(view);
  const { node, svg } = mapFigure(view, layout);
  const moveCursor = addCursor(svg);
  let current = { x: 0, y: 0 };
  const chooseAt = (x: number, y: number): void => {
    const cell = layout.cellAt(x, y);
    if (cell) choose(cell.position);
  };

  svg.tabIndex = 0;
  svg.addEventListener('click', ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()!.inverse());
    chooseAt(
      Math.round(svg.scale('x')!.invert!(x) as number),
      Math.round(svg.scale('y')!.invert!(y) as number),
    );
  });
  svg.addEventListener('keydown', (event) => {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    chooseAt(current.x + step.dx, current.y + step.dy);
  });
  function mark(position: Position): void {
    current = { x: position[layout.across], y: layout.down ? position[layout.down] : 0 };
    moveCursor(current.x, current.y);
  }
  return { node, svg, mark };
}
