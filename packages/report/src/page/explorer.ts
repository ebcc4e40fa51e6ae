import { CLEANEST, formatScore, levelPhrase, usedAxes, type Position } from '@noisegrid/metrics';
import { PLANES, type ExplorerData } from '../explorer-data.ts';
import { drawCurves } from './curves.ts';
import { element } from './figure.ts';
import { bestAt, drawMaps } from './maps.ts';
import { numberAt, scoreAt, unpack, type View } from './view.ts';

const place = (id: string): HTMLElement => document.getElementById(id)!;

function control(name: string, labels: string[], chosen = 0): HTMLSelectElement {
  const select = element('select', ...labels.map((label) => element('option', label)));
  [select.name, select.selectedIndex] = [name.toLowerCase(), chosen];
  if (labels.length > 1) place('controls').append(element('label', `${name} `, select));
  return select;
}

/** One cell's scores and confusion matrix. */
function describeCell(view: View, position: Position): HTMLElement[] {
  const {
    data: { levels, classes },
    result,
    rivals,
  } = view;
  const [value, low, high] = [PLANES.macroF1, PLANES.low, PLANES.high].map((plane) =>
    scoreAt(view, result, plane, position),
  ) as [number, number, number];
  const { best, ties } = bestAt(view, position);
  const where = usedAxes(levels)
    .map((axis) => levelPhrase(levels, axis, position[axis]))
    .join(', ');
  const winner =
    rivals.length > 1
      ? ` Best here: ${rivals[best]!.model}${ties > 0 ? `, tied with ${ties} more` : ''}.`
      : '';
  const row = (name: string, cells: string[], kind: 'td' | 'th'): HTMLElement =>
    element('tr', element('th', name), ...cells.map((cell) => element(kind, cell)));
  const rows = classes.map((name, label) => {
    const counts = classes.map((_, answer) =>
      String(
        numberAt(view, result, PLANES.confusion(classes.length) + label * classes.length + answer, position),
      ),
    );
    return row(name, [...counts, scoreAt(view, result, PLANES.f1 + label, position).toFixed(3)], 'td');
  });
  return [
    element(
      'p',
      element('b', `${result.model} with ${where}: `),
      `macro-F1 ${formatScore({ value, low, high })}.${winner}`,
    ),
    element('table', row('true ↓ answered →', [...classes, 'F1'], 'th'), ...rows),
    Object.assign(element('p', 'Point at a map, or focus it and use the arrow keys, to see another cell.'), {
      className: 'note',
    }),
  ];
}

export async function startExplorer(data: ExplorerData): Promise<void> {
  const numbers = await unpack(data);
  const { results, levels, floors } = data;
  const models = [...new Set(results.map((result) => result.model))];
  const widest = Math.max(...results.map(({ axes }) => axes.length));
  const metrics = ['Macro-F1', 'Accuracy', ...data.classes.map((name) => `F1 of ${name}`)];
  const trainings = Object.keys(data.best);
  const controls = {
    model: control(
      'Model',
      models,
      models.indexOf(results.find(({ axes }) => axes.length === widest)!.model),
    ),
    training: control('Training', trainings),
    metric: control('Metric', metrics),
    face: control(
      'Faces',
      levels.face.map(({ level }) => level),
    ),
    floor: control(
      'Tolerance',
      floors.map(({ label, value }) => `${label} (floor ${value.toFixed(3)})`),
      data.floor,
    ),
  };

  function draw(): void {
    const rivals = results.filter(({ training }) => training === trainings[controls.training.selectedIndex]);
    const [metric, floor] = [controls.metric.selectedIndex, controls.floor.selectedIndex];
    const view: View = {
      data,
      numbers,
      rivals,
      result: rivals.find(({ model }) => model === models[controls.model.selectedIndex])!,
      plane: metric === 0 ? PLANES.macroF1 : PLANES.accuracy + metric - 1,
      metric: metrics[metric]!,
      face: Math.max(0, controls.face.selectedIndex),
      floor: floors[floor]!.value,
    };
    for (const part of document.querySelectorAll<HTMLElement>('[data-floor]'))
      part.hidden = part.dataset.floor !== String(floor);
    const show = (position: Position): void => place('cell').replaceChildren(...describeCell(view, position));
    place('curves').replaceChildren(...drawCurves(view));
    place('maps').replaceChildren(...drawMaps(view, show));
    show({ ...CLEANEST, face: view.face });
  }
  place('controls').addEventListener('change', draw);
  draw();
}
