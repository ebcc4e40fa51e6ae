import type { Position } from '@noisegrid/metrics';
import type { ExplorerData } from '../explorer-data.ts';
import { controlsOf } from './controls.ts';
import { drawCurves } from './curves.ts';
import { onResize } from './figure.ts';
import { drawLimits } from './limits.ts';
import { drawMap } from './map.ts';
import { describeCell } from './readout.ts';
import { unpack, type View } from './view.ts';

const part = (id: string): HTMLElement => document.getElementById(id)!;

function viewOf(
  data: ExplorerData,
  numbers: Int32Array,
  menus: ReturnType<typeof controlsOf>['menus'],
): View {
  const chosen = (name: keyof typeof menus): string => menus[name].options[menus[name].place]!;
  const rivals = data.results.filter(({ training }) => training === chosen('training'));
  const result = rivals.find(({ model }) => model === chosen('model')) ?? rivals[0]!;
  // A model need not have every training.
  menus.model.read(result.model);
  return {
    data,
    numbers,
    rivals,
    result,
    metric: menus.metric.place,
    face: menus.face.place,
    floor: data.floors[menus.floor.place]!.values[menus.metric.place]!,
    showsAllModels: chosen('curves') === 'all',
  };
}

export async function startExplorer(data: ExplorerData): Promise<void> {
  const numbers = await unpack(data);
  const controls = controlsOf(data);
  let view: View;
  let map: ReturnType<typeof drawMap>;

  function showCell(): void {
    map.mark(controls.position());
    part('cell').replaceChildren(...describeCell(view, controls.position()));
  }

  function draw(): void {
    view = viewOf(data, numbers, controls.menus);
    map = drawMap(view, choose);
    for (const version of document.querySelectorAll<HTMLElement>('[data-floor]'))
      version.hidden = version.dataset.floor !== String(controls.menus.floor.place);
    part('map').replaceChildren(map.node);
    part('curves').replaceChildren(...drawCurves(view));
    part('limits').replaceChildren(...drawLimits(view));
    showCell();
  }

  function choose(position: Position): void {
    controls.moveTo(position);
    if (position.face === view.face) showCell();
    else draw();
    map.svg.focus({ preventScroll: true });
    controls.writeAddress();
  }

  function followAddress(): void {
    controls.readAddress();
    draw();
  }

  part('controls').append(...controls.menuNodes);
  part('position').append(...controls.fieldNodes);
  part('controls').addEventListener('change', draw);
  part('position').addEventListener('change', showCell);
  part('explorer').addEventListener('change', () => controls.writeAddress());
  addEventListener('hashchange', followAddress);
  onResize(draw);
  followAddress();
}
