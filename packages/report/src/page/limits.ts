import {
  CLEANEST,
  firstCrossing,
  formatLevel,
  formatScore,
  linesOf,
  type Crossing,
  type Line,
} from '@noisegrid/metrics';
import { EDGE_PLANES, EDGE_SCALE, edgesOf, type PackedResult } from '../explorer-data.ts';
import { element, withClass } from './dom.ts';
import { saveTableButton, tableOf } from './table.ts';
import { clearsFloor, metricName, scoreAt, type View } from './view.ts';
import { describeFigure, fixedLevels } from './wording.ts';

/** One plane of a model's edges along a line of the whole grid, at the chosen face level. */
function along(view: View, result: PackedResult, line: Line, plane: number): number[] {
  const { levels, allLevels } = view.data;
  const face = allLevels.face.findIndex(({ level }) => level === levels.face[view.face]!.level);
  const edges = edgesOf(allLevels, result.axes);
  const start = result.edges + (view.metric * EDGE_PLANES.count + plane) * edges.count;
  return line.places.map(
    (place) => view.numbers[start + edges.edgeAt({ ...CLEANEST, face, [line.axis]: place })]!,
  );
}

/** Where a model's curve crosses the floor. `line` is one of the whole grid. */
export function limitAlong(view: View, result: PackedResult, line: Line): Crossing {
  const floor = Math.round(view.floor * EDGE_SCALE);
  const margins = along(view, result, line, EDGE_PLANES.value).map((value) => value - floor);
  return firstCrossing(line.x, margins);
}

function limitText(view: View, result: PackedResult, line: Line): string {
  const limit = limitAlong(view, result, line);
  if (limit === 'clean') return 'starts under the floor';
  if (limit === 'never') return `beyond ${formatLevel(line, line.x.at(-1)!)}`;
  return limit === 'first-step' ? `over ${formatLevel(line, line.x[1]!)}` : formatLevel(line, limit);
}

/** The last level of the unbroken run of safe ones that starts at the cleanest. */
function safeText(view: View, result: PackedResult, line: Line): string {
  const floors = along(view, result, line, EDGE_PLANES.floors);
  const firstUnsafe = floors.findIndex((count) => !clearsFloor(view, count));
  if (firstUnsafe === 0) return 'not safe';
  const last = line.x.at(firstUnsafe < 0 ? -1 : firstUnsafe - 1)!;
  return Number.isFinite(last) ? formatLevel(line, last) : 'clean only';
}

function lineName({ axis, name, measured }: Line): string {
  if (axis === 'snr') return measured ? 'Measured SNR' : 'Added-noise SNR';
  return axis === 'wer' ? 'WER' : `Frames of ${name}`;
}

/** The table of the curves: each model with the chosen training, metric, faces and floor. */
export function drawLimits(view: View): HTMLElement[] {
  const lines = linesOf(view.data.allLevels);
  const header = lines.flatMap((line) => [`${lineName(line)}: safe to`, `${lineName(line)}: limit`]);
  const rows = view.rivals.map((result) => [
    result.model,
    formatScore(scoreAt(view, result, { ...CLEANEST, face: view.face })),
    ...lines.flatMap((line) =>
      result.axes.includes(line.axis)
        ? [safeText(view, result, line), limitText(view, result, line)]
        : ['', ''],
    ),
  ]);
  const table = tableOf([['Model', `${metricName(view)} at the start`, ...header], ...rows]);
  table.querySelectorAll('tbody tr')[view.rivals.indexOf(view.result)]!.classList.add('chosen');
  const title = `Limits of ${metricName(view)}`;
  const setting = [`trained ${view.result.training}`, ...fixedLevels(view, ['wer', 'snr'])].join(', with ');
  const note = `The limit is where the score first crosses the floor of ${view.floor.toFixed(3)}. A level is safe if the whole 95% interval is at or over it. Each column adds one kind of noise only; the map shows them together. The verdict promises less, since it allows for having picked the best model.`;
  return [
    element('h3', `${title}, ${setting}`),
    withClass('note', element('p', note)),
    table,
    saveTableButton(table, describeFigure(view, title, []).name),
  ];
}
